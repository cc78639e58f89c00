# `make demo` ends with a verified bitstream in build/demo; `make test` runs the tests.
# Both first install the tools that they do not find (see scripts/install-tools).

VENV := $(CURDIR)/build/venv

.PHONY: demo test lint rtl-out

demo:
	@scripts/install-tools demo
	cargo run --release --locked -- demo -o build/demo

test: $(VENV)/installed
	PATH="$(VENV)/bin:$$PATH" cargo test --locked --all-features --no-fail-fast

lint: $(VENV)/installed
	cargo fmt --all --check
	cargo clippy --locked --all-features --all-targets -- -D warnings
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy

# Rewrites the demos' Verilog after a change to a core or to the printer.
rtl-out:
	ICELET_BLESS=1 cargo test --locked --all-features --test command rtl_out

$(VENV)/installed: requirements-test.txt scripts/install-tools
	@scripts/install-tools test
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement requirements-test.txt
	@touch $@
