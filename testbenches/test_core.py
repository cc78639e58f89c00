"""Holds the core to the golden model's vectors under cocotb 2, with cocotbext-axi on its streams.

usage: test_core.py TOP SOURCE...

`make cocotb` runs it. SIM names the simulator (default: icarus), and COCOTB_RANDOM_SEED seeds the stalls.
The results go to build/cocotb/results.xml, as JUnit XML.
"""

import itertools
import logging
import os
import random
import sys
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, with_timeout
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from cocotbext.axi import AxiStreamBus, AxiStreamSink, AxiStreamSource

HERE = Path(__file__).resolve().parent
PERIOD_NS = 20


def frames(name: str) -> list[list[int]]:
    """The sequences in a vector file. Each line is a beat: tlast, an underscore, then tdata."""
    sequences: list[list[int]] = [[]]
    for line in (HERE / name).read_text().split():
        last, data = line.split("_")
        sequences[-1].append(int(data, 16))
        if last == "1":
            sequences.append([])
    return sequences[:-1]


def attach(kind: Any, dut: Any, prefix: str, stalls: bool) -> Any:
    """A source or sink that moves one whole value a beat."""
    end = kind(AxiStreamBus.from_prefix(dut, prefix), dut.clk, dut.rst, byte_lanes=1)
    end.log.setLevel(logging.WARNING)
    if stalls:
        end.set_pause_generator(random.random() < 0.5 for _ in itertools.count())
    return end


async def feed_weights(source: Any) -> None:
    """Offers the weights round and round, as the flash reader does."""
    (image,) = frames("weights.hex")
    source.queue_occupancy_limit_frames = 1
    while True:
        await source.send(image)


@cocotb.test()
@cocotb.parametrize(stalls=[False, True])
async def equals_golden_model(dut: Any, stalls: bool) -> None:
    source, sink = attach(AxiStreamSource, dut, "s_axis", stalls), attach(AxiStreamSink, dut, "m_axis", stalls)
    weights = attach(AxiStreamSource, dut, "w_axis", stalls) if hasattr(dut, "w_axis_tdata") else None
    dut.r_axis_tvalid.value = 0  # only for a batteryless core
    dut.rst.value = 1
    Clock(dut.clk, PERIOD_NS, "ns").start(start_high=False)
    await ClockCycles(dut.clk, 2)
    dut.rst.value = 0
    if weights is not None:
        cocotb.start_soon(feed_weights(weights))

    for sequence in frames("inputs.hex"):
        await source.send(sequence)
    patience_ns = int(os.environ["PATIENCE"]) * PERIOD_NS
    for index, expected in enumerate(frames("expected.hex")):
        answer = await with_timeout(sink.recv(), patience_ns, "ns")
        assert list(answer.tdata) == expected, f"the answer to input {index} differs from the golden model's"


def main(top: str, *sources: str) -> bool:
    runner, folder = get_runner(os.environ.get("SIM", "icarus")), HERE.parent / "build" / "cocotb"
    defines = {"NO_ICE40_DEFAULT_ASSIGNMENTS": 1}
    runner.build(
        sources=sources, hdl_toplevel=top, defines=defines, build_dir=folder, timescale=("1ns", "1ps"), always=True
    )
    tests, failures = get_results(runner.test(Path(__file__).stem, top, build_dir=folder))
    return tests > 0 and failures == 0


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
