"""Trains a temporal convolutional network in PyTorch and exports it for icelet.

usage: python -m examples.tcn.train WATCH.npz [FOLDER]

The windows, the training and the export are those of the recurrent example. The script writes model.onnx, calib.npy
and test.npz.
"""

import sys
from pathlib import Path

import torch
from torch import nn

from examples.rnn.train import main

FILTERS = 16
KERNEL = 3
DILATIONS = (2, 4, 8)


def causal(inputs: int, dilation: int) -> nn.Module:
    """A convolution that sees only the past, and its ReLU."""
    padding = nn.ConstantPad1d(((KERNEL - 1) * dilation, 0), 0.0)
    return nn.Sequential(padding, nn.Conv1d(inputs, FILTERS, KERNEL, dilation=dilation), nn.ReLU())


class Classifier(nn.Module):
    """Residual dilated convolutions that see 31 steps, and a dense layer on the last step."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.stem = causal(3, 1)
        self.blocks = nn.ModuleList(causal(FILTERS, dilation) for dilation in DILATIONS)
        self.dense = nn.Linear(FILTERS, classes)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = self.stem(x.transpose(1, 2))
        for block in self.blocks:
            x = x + block(x)
        return self.dense(x[:, :, -1])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else Path(__file__).parent, Classifier)
