"""Trains machines in pyTsetlinMachine and tmu, exports them, and checks that icelet predicts what each library does.

usage: python check_export.py [ICELET]     Needs `pip install 'numpy<2' pyTsetlinMachine tmu`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from export import export
from numpy.typing import NDArray
from pyTsetlinMachine.tm import MultiClassTsetlinMachine  # type: ignore[import-not-found]
from tmu.models.classification.coalesced_classifier import TMCoalescedClassifier  # type: ignore[import-not-found]
from tmu.models.classification.vanilla_classifier import TMClassifier  # type: ignore[import-not-found]

ICELET = sys.argv[1] if len(sys.argv) > 1 else "icelet"


def icelet_predicts(machine: Any, x: NDArray[Any], clamp: bool | None) -> NDArray[Any]:
    with tempfile.TemporaryDirectory() as folder:
        source, model, inputs, out = (Path(folder, name) for name in ("m.npz", "m.icelet", "x.npy", "out.npy"))
        export(machine, source, clamp=clamp)
        np.save(inputs, x)
        subprocess.run([ICELET, "import", source, "-o", model], check=True, stdout=subprocess.DEVNULL)
        subprocess.run([ICELET, "run", model, inputs, "-o", out], check=True, stdout=subprocess.DEVNULL)
        return np.asarray(np.load(out))


def main() -> int:
    # Noisy labels and a low T leave many ties and many sums beyond the clamp.
    random = np.random.default_rng(1)
    x = random.integers(0, 2, (2000, 45), dtype=np.uint32)
    y = np.where(random.random(len(x)) < 0.2, random.integers(0, 4, len(x)), (x[:, 0] ^ x[:, 44]) + 2 * x[:, 20])
    y = y.astype(np.uint32)
    machines: dict[str, tuple[Any, bool | None]] = {
        "pyTsetlinMachine": (MultiClassTsetlinMachine(40, 2, 3.0), None),
        "pyTsetlinMachine, not indexed": (MultiClassTsetlinMachine(40, 2, 3.0, indexed=False), None),
        "pyTsetlinMachine, weighted": (MultiClassTsetlinMachine(40, 8, 3.0, weighted_clauses=True), None),
        "pyTsetlinMachine, no negations": (MultiClassTsetlinMachine(40, 4, 3.0, append_negated=False), None),
        "tmu": (TMClassifier(40, 2, 3.0, seed=1), None),
        "tmu, weighted": (TMClassifier(40, 8, 3.0, weighted_clauses=True, seed=1), None),
        "tmu, clamped": (TMClassifier(40, 2, 3.0, seed=1), True),
        "tmu, coalesced": (TMCoalescedClassifier(60, 20, 3.0, weighted_clauses=True, seed=1), None),
    }
    failures = 0
    for name, (machine, clamp) in machines.items():
        machine.fit(x[:1000], y[:1000], **({"epochs": 2} if name.startswith("py") else {}))
        want = machine.predict(x, clip_class_sum=True) if clamp else machine.predict(x)
        differing = int((icelet_predicts(machine, x, clamp) != want).sum())
        print(f"{name}: {differing} of {len(x)} predictions differ")
        failures += differing > 0
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
