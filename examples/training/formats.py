"""Prints what each weight format and multiplier costs a TCN, and what fine-tuning wins back.

usage: python formats.py MODEL.onnx TRAIN.npz TEST.npz [ICELET]

The model gives a movement at every step. Each cell has the mean Fréchet distance on TEST.npz, over the true
trajectory's length, and then R². The layout is that of Table II in Serdyuk et al., 2023, which docs/tcn.md cites.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

MODEL, TRAIN, TEST, ICELET = *sys.argv[1:4], sys.argv[4] if len(sys.argv) > 4 else "icelet"
FORMATS = ("5,8", "8,16", "8,24")
MULTIPLIERS = ("exact", "mitchell")
EPOCHS = (1, 5, 10)


def icelet(*words: object) -> Any:
    return json.loads(subprocess.run([ICELET, *map(str, words), "--json"], check=True, capture_output=True).stdout)


def scores(weight_format: str, multiplier: str) -> list[Any]:
    """The test scores of the model as it is imported, and after each length of tuning."""
    with tempfile.TemporaryDirectory() as folder:
        models = {epochs: Path(folder) / f"{epochs}.icelet" for epochs in (0, *EPOCHS)}
        formats = ["--weight-format", weight_format, "--multiplier", multiplier]
        icelet("import", MODEL, "--calib", TRAIN, *formats, "-o", models[0])
        for epochs in EPOCHS:
            icelet("tune", models[0], TRAIN, "--epochs", epochs, "-o", models[epochs])
        return [icelet("run", model, TEST) for model in models.values()]


def figures(score: Any) -> str:
    return f"{score['frechet']:.2f} / {score['r2']:.3f}"


def show(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    columns = [cell for name in MULTIPLIERS for cell in (f"{name}: imported", *(f"tuned {n}" for n in EPOCHS))]
    show("Format", *columns)
    show(*["---"] * (1 + len(columns)))
    for weight_format in FORMATS:
        row = [score for multiplier in MULTIPLIERS for score in scores(weight_format, multiplier)]
        show(f"({weight_format})", *map(figures, row))
    print(f"\nThe float network has {figures(row[0]['float'])}.")


if __name__ == "__main__":
    main()
