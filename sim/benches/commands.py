"""Times whole icelet commands on Linux: the first result, threads, `golden` against ONNX Runtime, and peak memory.

usage: python sim/benches/commands.py [--icelet BINARY] [--onnx FOLDER..] [TABLE..]

It needs numpy, onnx and onnxruntime. Its models have seeded random weights.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

REPEATS = 3
CHANNELS, OUTPUTS, FEATURES = 3, 4, 784
GATES = {"RNN": 1, "GRU": 3, "LSTM": 4}
RANDOM = np.random.default_rng(1)

# The cell, layers, width and steps of the networks that `golden` runs.
NETWORKS = (("RNN", 4, 13, 35), ("RNN", 1, 8, 12), ("GRU", 2, 24, 38), ("GRU", 4, 4, 21), ("LSTM", 2, 12, 32))
GOLDEN_INPUTS = 32768
ONNX_BATCHES = (64, 256, 1024, 4096)

# A child's peak memory starts at its parent's, so a bare interpreter starts the command and reports on it.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""

Row = list[str]


class Ran(NamedTuple):
    """A command's JSON, and what it took."""

    result: Any
    seconds: float
    cpu_seconds: float
    peak_mib: float


def icelet(words: str) -> Ran:
    command = [sys.executable, "-ISc", LAUNCHER, "./icelet", *words.split(), "--json"]
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"icelet {words}\n{done.stderr}")
    result, costs = done.stdout.strip().rsplit("\n", 1)
    return Ran(json.loads(result), *map(float, costs.split()))


def save_sequences(count: int, steps: int) -> None:
    np.save("data.npy", RANDOM.uniform(-1, 1, (count, steps, CHANNELS)).astype(np.float32))


def forget_files() -> None:
    """Drops the command, the model and the data from the system's file cache."""
    for path in Path().iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def first_result() -> Iterator[Row]:
    yield ["RNN 4x13, one input", "Median, ms", "Slowest of 20"]
    icelet("new rnn --layers 4 --width 13 --steps 35 -o model.icelet")
    save_sequences(1, 35)
    for name, prepare in (("files in memory", lambda: None), ("files read from disk", forget_files)):
        times = []
        for _ in range(20):
            prepare()
            times.append(1e3 * icelet("run model.icelet data.npy --engine sim").seconds)
        yield [name, f"{statistics.median(times):.0f}", f"{max(times):.0f}"]


def threads() -> Iterator[Row]:
    cores = len(os.sched_getaffinity(0))
    counts = sorted({min(1 << power, cores) for power in range(6)})
    yield ["Seconds", "Inputs", *(f"`--jobs {jobs}`" for jobs in counts)]
    for name, shape, count, steps in (
        ("RNN 4x13", "rnn --layers 4 --width 13 --steps 35", 32768, 35),
        ("GRU 2x24", "gru --layers 2 --width 24 --steps 38", 8192, 38),
        ("TCN, 16 filters", "tcn --steps 32", 16384, 32),
        ("Tsetlin rle, 500 clauses", f"tsetlin --inputs {FEATURES} --outputs 10", 65536, None),
    ):
        icelet(f"new {shape} -o model.icelet")
        if steps:
            save_sequences(count, steps)
        else:
            np.save("data.npy", RANDOM.integers(0, 2, (count, FEATURES), np.uint8))
        run = "run model.icelet data.npy --engine sim -o out.npy --jobs"
        times = [min(icelet(f"{run} {jobs}").seconds for _ in range(REPEATS)) for jobs in counts]
        yield [name, f"{count:,}", f"{times[0]:.2f}", *(f"{each:.2f} ({times[0] / each:.1f}x)" for each in times[1:])]


def save_network(cell: str, layers: int, width: int, steps: int) -> None:
    """Recurrent layers under a dense one, in ONNX's own operators."""
    constants = [numpy_helper.from_array(np.array([1]), "direction"), numpy_helper.from_array(np.array(-1), "end")]

    def weights(*shape: int) -> str:
        values = RANDOM.uniform(-1, 1, shape) / np.sqrt(width)
        constants.append(numpy_helper.from_array(values.astype(np.float32), f"w{len(constants)}"))
        return constants[-1].name

    nodes = [helper.make_node("Transpose", ["x"], ["h0"], perm=[1, 0, 2])]
    rows, form = GATES[cell] * width, {"linear_before_reset": 1} if cell == "GRU" else {}
    for layer in range(layers):
        own = [weights(1, rows, width if layer else CHANNELS), weights(1, rows, width), weights(1, 2 * rows)]
        nodes.append(helper.make_node(cell, [f"h{layer}", *own], [f"y{layer}"], hidden_size=width, **form))
        nodes.append(helper.make_node("Squeeze", [f"y{layer}", "direction"], [f"h{layer + 1}"]))
    nodes.append(helper.make_node("Gather", [f"h{layers}", "end"], ["last"]))
    nodes.append(helper.make_node("Gemm", ["last", weights(width, OUTPUTS), weights(OUTPUTS)], ["y"]))
    x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["batch", steps, CHANNELS])
    y = helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, ["batch", OUTPUTS])
    graph = helper.make_graph(nodes, cell, [x], [y], constants)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), "model.onnx")


def onnx_runtime() -> float:
    """The CPU seconds from the data's file to the outputs', at the best batch size, once the model is loaded."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession("model.onnx", options, providers=["CPUExecutionProvider"])
    port, best = session.get_inputs()[0], float("inf")
    for size in [port.shape[0]] if isinstance(port.shape[0], int) else ONNX_BATCHES:
        start = time.process_time()
        data = np.load("data.npy")
        outputs = [session.run(None, {port.name: data[at : at + size]})[0] for at in range(0, len(data), size)]
        np.save("expected.npy", np.concatenate(outputs))
        best = min(best, time.process_time() - start)
    return best


def against_onnx_runtime(name: str) -> Row:
    icelet("import model.onnx --calib calib.npy -o model.icelet")
    calibration = np.load("calib.npy")
    np.save("data.npy", np.resize(calibration, (GOLDEN_INPUTS, *calibration.shape[1:])))
    ours = min(icelet("run model.icelet data.npy --jobs 1 -o out.npy").cpu_seconds for _ in range(REPEATS))
    theirs = onnx_runtime()
    if (error := np.abs(np.load("out.npy") - np.load("expected.npy")).mean()) > 0.01:
        sys.exit(f"{name}: the two differ by {error} on average")
    return [name, f"{GOLDEN_INPUTS / theirs / 1e3:.0f}", f"{GOLDEN_INPUTS / ours / 1e3:.0f} ({theirs / ours:.1f}x)"]


def golden(folders: list[Path]) -> Iterator[Row]:
    yield ["Thousands of inputs a second", f"ONNX Runtime {onnxruntime.__version__}", "`golden`"]
    for folder in folders:
        for name in ("model.onnx", "calib.npy"):
            shutil.copyfile(folder / name, name)
        yield against_onnx_runtime(folder.name)
    for cell, layers, width, steps in () if folders else NETWORKS:
        save_network(cell, layers, width, steps)
        save_sequences(256, steps)
        os.rename("data.npy", "calib.npy")
        yield against_onnx_runtime(f"{cell} {layers}x{width}, {steps} steps")


def memory() -> Iterator[Row]:
    yield ["GRU 2x24", "Million cycles", "Peak MiB", "Ten times the cycles"]
    icelet("new gru --layers 2 --width 24 --steps 38 -o model.icelet")
    for name, options, count, steps in (
        ("one stream", "--batch 1", 30, 38),
        ("data set", "", 64, 38),
        ("board top", "--link spi", 30, 38),
        ("VCD", "--wave run.vcd --wave-inputs 0..", 1, 38),
        ("FST", "--wave run.fst --wave-inputs 0..", 1, 38),
    ):
        runs = []
        for factor in (1, 10):
            save_sequences(count, factor * steps)
            runs.append(icelet(f"run model.icelet data.npy --engine sim --jobs 1 -o out.npy {options}"))
        cycles = count * runs[0].result["cycles_per_input"]
        yield [name, f"{cycles / 1e6:.1f}", *(f"{run.peak_mib:.0f}" for run in runs)]


def main() -> None:
    tables: dict[str, Callable[[], Iterator[Row]]] = {
        "first-result": first_result,
        "threads": threads,
        "golden": lambda: golden(arguments.onnx),
        "memory": memory,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(tables)} (default: all)")
    parser.add_argument("--icelet", type=Path, default=Path(__file__).parents[2] / "target/release/icelet")
    own_models = "folders with a model.onnx and a calib.npy, for `golden` to run in place of the random networks"
    parser.add_argument("--onnx", nargs="+", type=lambda name: Path(name).resolve(), default=[], help=own_models)
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(tables):
        parser.error(f"there is no table {', '.join(unknown)}")
    if not arguments.icelet.is_file():
        parser.error(f"there is no {arguments.icelet}: run `cargo build --release`, or give --icelet")

    # Beside the binary is a disk, which the temporary folder may not be.
    with tempfile.TemporaryDirectory(dir=arguments.icelet.resolve().parent) as folder:
        shutil.copy(arguments.icelet, Path(folder) / "icelet")
        os.chdir(folder)
        for name in arguments.tables or tables:
            for at, row in enumerate(tables[name]()):
                print(f"| {' | '.join(row)} |" + ("" if at else "\n" + "|---" * len(row) + "|"), flush=True)
            print()


if __name__ == "__main__":
    main()
