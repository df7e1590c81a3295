"""Runs unit.v, in the current folder, between cocotbext-axi's source and sink.

Each line of vectors.txt has, in hex, an operation's tdata and tuser, then its result's.
"""

import itertools
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.handle import HierarchyObject
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource


def pauses(seed: int) -> Iterator[bool]:
    """Spells of no pauses, of some, and of little else."""
    generator = random.Random(seed)
    for odds in itertools.cycle([0.0, 0.3, 0.95]):
        for _ in range(generator.randrange(20, 100)):
            yield generator.random() < odds


async def stall(dut: HierarchyObject) -> None:
    """Lowers ce at random, of which the source and the sink know nothing."""
    generator = random.Random(3)
    while True:
        dut.ce.value = generator.random() < 0.7
        await RisingEdge(dut.aclk)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def results_arrive_in_order(dut: HierarchyObject) -> None:
    lines = Path("vectors.txt").read_text().splitlines()
    vectors = [[int(word, 16) for word in line.split()] for line in lines]
    clocking = (dut.aclk, dut.aresetn, False)
    source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), *clocking)
    sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), *clocking)
    source.set_pause_generator(pauses(1))
    sink.set_pause_generator(pauses(2))

    if hasattr(dut, "ce"):
        cocotb.start_soon(stall(dut))
    dut.flush.value = 0
    dut.aresetn.value = 0
    Clock(dut.aclk, 10, "ns").start(start_high=False)
    await ClockCycles(dut.aclk, 1)
    dut.aresetn.value = 1

    # Without tlast, each transfer is a packet. With it, packets have 1, 2, 3... transfers.
    lengths = itertools.count(1) if hasattr(dut, "s_axis_tlast") else itertools.repeat(1)
    rest = iter(vectors)
    packets = list(itertools.takewhile(bool, (list(itertools.islice(rest, n)) for n in lengths)))

    def frame(words: list[tuple[int, int]], lanes: int, tid: int) -> AxiStreamFrame:
        data = b"".join(word.to_bytes(lanes, "little") for word, _ in words)
        users = [user for _, user in words for _ in range(lanes)]
        return AxiStreamFrame(data, tuser=users, tid=[tid % 256] * len(data))

    for index, packet in enumerate(packets):
        await source.send(frame([(v[0], v[1]) for v in packet], source.byte_lanes, index))
    for index, packet in enumerate(packets):
        got = await sink.recv(compact=False)
        want = frame([(v[2], v[3]) for v in packet], sink.byte_lanes, index)
        assert (got.tdata, got.tuser, got.tid) == (want.tdata, want.tuser, want.tid), index
    await ClockCycles(dut.aclk, 300)
    assert sink.empty()


if __name__ == "__main__":
    runner = get_runner("icarus")
    runner.build(sources=["unit.v"], hdl_toplevel="unit", timescale=("1ns", "1ns"))
    results = runner.test(test_module=Path(__file__).stem, hdl_toplevel="unit", test_dir=".")
    sys.exit(get_results(results) != (1, 0))
