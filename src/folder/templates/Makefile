# {{ core }} on the {{ board }}. Nothing here needs icelet.
#
{% if image %}
#   make            {{ image }}: the bitstream{{ ", then the weights" if weights }}
{% if program %}
#   make flash      write it to the board
{% endif %}
{% else %}
#   make            check size and speed on stand-ins; only iCEcube2 makes a {{ device }} bitstream
{% endif %}
#   make lint       verilator -Wall on the core
#   make simulate   the self-checking bench; takes SIM=icarus|verilator, SEED=N and VCD=FILE
#   make cocotb     the cocotb test; needs `pip install 'cocotb>=2' cocotbext-axi`
#   make clean

YOSYS     ?= yosys
NEXTPNR   ?= nextpnr-ice40
ICEPACK   ?= icepack
VERILATOR ?= verilator
IVERILOG  ?= iverilog
VVP       ?= vvp
PYTHON    ?= python3
SIM       ?= icarus
SEED      ?= 1

# The placer's seeds, tried in turn until timing closes.
SEEDS ?= {{ seeds | join(" ") }}

CORE := \
	{{ core_sources | join(" \\\n\t") }}

BOARD := \
	{{ board_sources | join(" \\\n\t") }}

{% if primitives %}
# Yosys's models of the iCE40 primitives.
ICE40_CELLS ?= {{ cell_models }}
{% endif %}
{% set cells = " $(ICE40_CELLS)" if primitives %}
VERILATE := $(VERILATOR) -DNO_ICE40_DEFAULT_ASSIGNMENTS test/waivers.vlt{{ " -v" ~ cells if primitives }}
PLUSARGS := +seed=$(SEED) $(if $(VCD),+vcd=$(VCD))

.PHONY: all bitstream {{ "flash" if image else "fit" }} lint simulate simulate-icarus simulate-verilator cocotb clean
.DELETE_ON_ERROR:

{% set place %}
	{{ steps.synthesise }} $(CORE) $(BOARD)
{% if not image %}
	{{ steps.size }}
	awk '/ICESTORM_LC:/ { cells = $$3 + 0 } /ICESTORM_RAM:/ { rams = $$3 + 0 } END { \
		print cells " of {{ capacity.logic_cells }} logic cells, " rams " of {{ capacity.ebr }} block RAMs"; \
		exit !(cells > 0 && cells <= {{ capacity.logic_cells }} && rams <= {{ capacity.ebr }}) }' {{ size_log }}
{% endif %}
	for seed in $(SEEDS); do \
		{{ steps.route }} --seed $$seed && exit 0; \
	done; exit 1
{%- endset %}
{% if image %}
all: bitstream
bitstream: {{ image }}

# Do not add -dsp: it rewrites the mode of an instantiated SB_MAC16 without a word.
{{ image }}: $(CORE) $(BOARD) {{ constraints }}{{ " " ~ weights.file if weights }}
	mkdir -p build
	rm -f $@
{{ place }}
	{{ steps.pack }}
{% if weights %}
	dd if={{ weights.file }} of=$@ bs={{ weights.offset }} seek=1 conv=notrunc
{% endif %}

flash: {{ image }}
{% if program %}
	{{ program | replace("$", "$$") }}
{% else %}
	@echo "The board file has no program command: write $< to the flash from address 0."; exit 1
{% endif %}
{% else %}
all: fit

# The LP1K has the same cells and the UP5K the same speed. Neither chip's bitstream would work, so none is made.
fit:
	mkdir -p build
{{ place }}

bitstream:
	@echo "No open tool makes a {{ device }} bitstream: give iCEcube2 the files in rtl/ and board/."; exit 1
{% endif %}

lint:
	$(VERILATE) --lint-only -Wall --top-module {{ core }} $(CORE)

simulate: simulate-$(SIM)

simulate-icarus:
	mkdir -p build
	$(IVERILOG) -DNO_ICE40_DEFAULT_ASSIGNMENTS -s {{ name }}_tb -o build/bench.vvp {{ bench }} $(CORE){{ cells }}
	$(VVP) -n build/bench.vvp $(PLUSARGS)

simulate-verilator:
	mkdir -p build
	$(VERILATE) --binary $(if $(VCD),--trace) -Wno-fatal -Mdir build/verilated --top-module {{ name }}_tb {{ bench }} $(CORE)
	build/verilated/V{{ name }}_tb $(PLUSARGS)

cocotb:
	PATIENCE={{ vectors.patience }} $(PYTHON) -B test/test_core.py {{ core }} $(CORE){{ cells }}

clean:
	rm -rf build/verilated build/cocotb build/bench.vvp
	rm -f {{ products | join(" \\\n\t\t") }}
