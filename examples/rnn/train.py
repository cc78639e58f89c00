"""Trains a recurrent network in PyTorch and exports it for icelet.

usage: train.py WATCH.npz [FOLDER]

WATCH.npz is the smartwatch recording described in README.md. The script writes model.onnx, calib.npy and test.npz.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

STEPS = 35
EVERY = 4  # The recording is at 50 Hz. Averaging each four samples makes a window 2.8 s long.
HELD_OUT = (9, 10)  # The people whom training never sees.
EPOCHS = 20


class Classifier(nn.Module):
    """TinyCowNet's shape: a stack of recurrent layers, and a dense layer on the last step."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.rnn = nn.GRU(3, 12, num_layers=2, batch_first=True)
        self.dense = nn.Linear(12, classes)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        states, _ = self.rnn(x)
        return self.dense(states[:, -1])


def windows(path: Path) -> tuple[NDArray[np.float32], NDArray[np.int64], NDArray[np.int64]]:
    """Cuts the accelerometer's samples into windows within each segment. Returns them, their labels and people."""
    data = np.load(path)
    acc, label, subject, segment = (data[key] for key in ("acc", "label", "subject", "segment"))
    span = STEPS * EVERY
    starts = np.arange(0, len(acc) - span, span // 4)
    starts = starts[segment[starts] == segment[starts + span - 1]]
    x = acc[starts[:, None] + np.arange(span)].reshape(-1, STEPS, EVERY, 3).mean(axis=2)
    return x.astype(np.float32), label[starts].astype(np.int64), subject[starts].astype(np.int64)


def train(network: Callable[[int], nn.Module], x: torch.Tensor, y: torch.Tensor) -> nn.Module:
    model = network(int(y.max()) + 1)
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.02, weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, EPOCHS)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(x)).split(128):
            optimiser.zero_grad()
            nn.functional.cross_entropy(model(x[batch]), y[batch]).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
        schedule.step()
    return model.eval()


def export(model: nn.Module, path: Path) -> None:
    """One example input, [batch, steps, channels], is all that the exporter needs.

    The core takes sequences of any length, whatever length the example has.
    """
    example = (torch.zeros(1, STEPS, 3),)
    axes = {"acceleration": {0: "batch"}}
    torch.onnx.export(model, example, str(path), input_names=["acceleration"], dynamic_axes=axes, dynamo=False)


def main(recording: Path, folder: Path, network: Callable[[int], nn.Module] = Classifier) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    x, y, person = windows(recording)
    unseen = np.isin(person, HELD_OUT)
    model = train(network, torch.from_numpy(x[~unseen]), torch.from_numpy(y[~unseen]))
    right = model(torch.from_numpy(x[unseen])).argmax(dim=1).numpy() == y[unseen]
    print(f"accuracy on {unseen.sum()} windows of the people held out: {right.mean():.1%}")

    export(model, folder / "model.onnx")
    # Calibration data should be training data that spans what the sensor will see. It needs no labels.
    random = np.random.default_rng(0)
    np.save(folder / "calib.npy", x[random.choice(np.flatnonzero(~unseen), 160, replace=False)])
    test = random.choice(np.flatnonzero(unseen), 256, replace=False)
    np.savez(folder / "test.npz", x=x[test], y=y[test].astype(np.uint8))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else Path(__file__).parent)
