"""Times icelet and pyTsetlinMachine on MNIST, on one core, with the same machines.

usage: python benchmark.py MNIST_FOLDER [ICELET]     The folder holds the four gzipped IDX files.

The figures are CPU seconds. icelet's are for whole commands, files included; pyTsetlinMachine's are for `fit` and
`predict` alone, and for the faster of its plain and indexed forms.
"""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyTsetlinMachine.tm import MultiClassTsetlinMachine  # type: ignore[import-not-found]

MNIST, ICELET = Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "icelet"
# Clauses, T, s, weighted.
MACHINES = ((50, 10, 5.0, False), (200, 400, 8.0, True))
THEIR_EPOCHS = 3
# The same work, and then enough more that icelet's accuracy is at least theirs.
OUR_EPOCHS = (3, 5)

Examples = tuple[NDArray[Any], NDArray[Any]]
Figures = tuple[float, float, float]


def read(part: str) -> Examples:
    images, labels = (
        np.frombuffer(gzip.decompress((MNIST / f"{part}-{name}-ubyte.gz").read_bytes()), np.uint8, offset=header)
        for name, header in (("images-idx3", 16), ("labels-idx1", 8))
    )
    return (images.reshape(-1, 784) > 75).astype(np.uint8), labels


def icelet(*words: object) -> tuple[Any, float]:
    """The command's JSON, and its CPU seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([ICELET, *map(str, words), "--jobs", "1", "--json"], check=True, capture_output=True)
    return json.loads(done.stdout), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def ours(folder: Path, clauses: int, threshold: int, specificity: float, weighted: bool, epochs: int) -> Figures:
    shape = ["--clauses", clauses, "--threshold", threshold, "--specificity", specificity] + ["--weighted"] * weighted
    run = ["--epochs", epochs, "--validation", 0]
    _, training = icelet("train", "tsetlin", folder / "train.npz", *shape, *run, "-o", folder / "m.icelet")
    _, inference = icelet("run", folder / "m.icelet", folder / "train.npz")
    return training, inference, icelet("run", folder / "m.icelet", folder / "test.npz")[0]["accuracy"]


def theirs(machine: Any, train: Examples, test: Examples) -> Figures:
    start = time.process_time()
    machine.fit(*train, epochs=THEIR_EPOCHS)
    fitted = time.process_time()
    machine.predict(train[0])
    return fitted - start, time.process_time() - fitted, float((machine.predict(test[0]) == test[1]).mean())


def show(who: str, epochs: int, figures: Figures) -> None:
    training, inference, accuracy = figures
    print(f"  {who:17} {epochs} epochs {training:.2f} s, inference {inference:.2f} s, accuracy {accuracy:.2%}")


def main() -> None:
    train, test = read("train"), read("t10k")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.savez(folder / "train.npz", x=train[0], y=train[1])
        np.savez(folder / "test.npz", x=test[0], y=test[1])
        for clauses, threshold, specificity, weighted in MACHINES:
            forms = (
                MultiClassTsetlinMachine(clauses, threshold, specificity, weighted_clauses=weighted, indexed=indexed)
                for indexed in (False, True)
            )
            training, inference, accuracy = zip(*(theirs(machine, train, test) for machine in forms), strict=True)
            print(f"{clauses} clauses a class, T {threshold}, s {specificity}, weighted: {weighted}")
            show("pyTsetlinMachine", THEIR_EPOCHS, (min(training), min(inference), max(accuracy)))
            for epochs in OUR_EPOCHS:
                show("icelet", epochs, ours(folder, clauses, threshold, specificity, weighted, epochs))


if __name__ == "__main__":
    main()
