"""Times an epoch of training in icelet and in PyTorch, on one core, with the same networks and a batch of 64.

usage: python benchmark.py CLASSES.npz VALUES.npz [ICELET]

The recurrent networks learn CLASSES.npz, whose `y` is each input's shares. The TCN learns VALUES.npz, whose `y` is
measurements at every step. The figures are CPU milliseconds. PyTorch's is its fastest epoch. icelet's is the mean:
the difference between a long run and a run of one epoch, so it includes the saves on the way.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

CLASSES, VALUES, ICELET = sys.argv[1], sys.argv[2], sys.argv[3] if len(sys.argv) > 3 else "icelet"
BATCH = 64
THEIR_EPOCHS, OUR_EPOCHS = 5, 40
FILTERS, KERNEL, DILATIONS = 24, 3, (1, 2, 4, 8)


class Recurrent(nn.Module):
    def __init__(self, cell: type[nn.RNNBase], layers: int, width: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.cells = cell(inputs, width, layers, batch_first=True)
        self.output = nn.Linear(width, outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.output(self.cells(x)[0][:, -1])


def causal(inputs: int, dilation: int) -> list[nn.Module]:
    padding = nn.ConstantPad1d(((KERNEL - 1) * dilation, 0), 0.0)
    return [padding, nn.Conv1d(inputs, FILTERS, KERNEL, dilation=dilation), nn.ReLU()]


class Tcn(nn.Module):
    """The network of `icelet train tcn`: residual blocks of two convolutions, whose branches are summed."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.shortcut = nn.Conv1d(inputs, FILTERS, 1)
        self.blocks = nn.ModuleList(
            nn.Sequential(*causal(FILTERS if block else inputs, dilation), *causal(FILTERS, dilation))
            for block, dilation in enumerate(DILATIONS)
        )
        self.head = nn.Sequential(nn.Linear(FILTERS, FILTERS // 2), nn.ReLU(), nn.Linear(FILTERS // 2, outputs))

    def forward(self, x: Tensor) -> Tensor:
        x = x.transpose(1, 2)
        trunk, branch = self.shortcut(x), self.blocks[0](x)
        skips = branch
        for block in self.blocks[1:]:
            trunk = torch.relu(trunk + branch)
            branch = block(trunk)
            skips = skips + branch
        return self.head(skips.transpose(1, 2))


def theirs(data: str, network: Callable[[int, int], nn.Module], loss: Callable[[Tensor, Tensor], Tensor]) -> float:
    x, y = (torch.from_numpy(np.load(data)[name].astype(np.float32)) for name in "xy")
    model = network(x.shape[-1], y.shape[-1])
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.004, fused=True)

    def epoch() -> float:
        start = time.process_time()
        for batch in torch.randperm(len(x)).split(BATCH):
            optimiser.zero_grad()
            loss(model(x[batch]), y[batch]).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
        return time.process_time() - start

    return min(epoch() for _ in range(THEIR_EPOCHS))


def ours(data: str, shape: str) -> float:
    def seconds(epochs: int, model: Path) -> float:
        options = f"--epochs {epochs} --batch {BATCH} --validation 0 --jobs 1 --json"
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        words = [ICELET, "train", *shape.split(), data, *options.split(), "-o", str(model)]
        assert json.loads(subprocess.run(words, check=True, capture_output=True).stdout)["epochs"] == epochs
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    with tempfile.TemporaryDirectory() as folder:
        short, long = (seconds(epochs, Path(folder) / f"{epochs}.icelet") for epochs in (1, 1 + OUR_EPOCHS))
    return (long - short) / OUR_EPOCHS


def show(name: str, icelet: float, pytorch: float) -> None:
    print(f"| {name} | {1000 * icelet:.0f} | {1000 * pytorch:.0f} | {pytorch / icelet:.1f}x |", flush=True)


def main() -> None:
    torch.set_num_threads(1)
    # Gradients that vanish would otherwise slow PyTorch down.
    torch.set_flush_denormal(True)
    print(f"| Network | icelet, ms | PyTorch {torch.__version__}, ms | Ratio |\n|---|---|---|---|")
    for cell, layers, width in ((nn.RNN, 4, 13), (nn.GRU, 2, 24), (nn.LSTM, 1, 20)):
        show(
            f"{cell.__name__} {layers}x{width}",
            ours(CLASSES, f"{cell.__name__} --layers {layers} --width {width}"),
            theirs(CLASSES, partial(Recurrent, cell, layers, width), nn.functional.cross_entropy),
        )
    shape = f"tcn --filters {FILTERS} --kernel {KERNEL} --dilations {','.join(map(str, DILATIONS))} --padding causal"
    show(f"TCN of {FILTERS} filters", ours(VALUES, shape), theirs(VALUES, Tcn, nn.functional.mse_loss))


if __name__ == "__main__":
    main()
