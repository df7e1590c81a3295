"""Runs the module unit_amd, from the current folder, between cocotbext-axi's sources and sink.

bench.json has its parameters, and each channel's transfers as tdata, tuser and tlast.
"""

import itertools
import json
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

BENCH = json.loads(Path("bench.json").read_text())


def pauses(seed: str) -> Iterator[bool]:
    """Spells of no pauses, of some, and of little else."""
    generator = random.Random(seed)
    for odds in itertools.cycle([0.0, 0.3, 0.9]):
        for _ in range(generator.randrange(10, 60)):
            yield generator.random() < odds


async def stall(dut: HierarchyObject) -> None:
    """Lowers aclken at random, of which the sources and the sink know nothing."""
    generator = random.Random(3)
    while True:
        dut.aclken.value = generator.random() < 0.7
        await RisingEdge(dut.aclk)


def packets(channel: str) -> Iterator[AxiStreamFrame]:
    data, user = [], []
    for tdata, tuser, tlast in BENCH[channel]:
        data.append(tdata)
        user.append(tuser)
        if tlast:
            yield AxiStreamFrame(data, tuser=user)
            data, user = [], []


@cocotb.test(timeout_time=200, timeout_unit="us")
async def results_arrive_in_order(dut: HierarchyObject) -> None:
    def attach(kind: type, prefix: str) -> AxiStreamSource | AxiStreamSink:
        bus = AxiStreamBus.from_prefix(dut, prefix)
        end = kind(bus, dut.aclk, dut.aresetn, False, byte_lanes=1)
        end.set_pause_generator(pauses(prefix))
        return end

    channels = [name for name in "abc" if hasattr(dut, f"s_axis_{name}_tdata")]
    sources = {name: attach(AxiStreamSource, f"s_axis_{name}") for name in channels}
    sink = attach(AxiStreamSink, "m_axis_result")
    if hasattr(dut, "aclken"):
        cocotb.start_soon(stall(dut))

    async def reset() -> None:
        dut.aresetn.value = 0
        await ClockCycles(dut.aclk, 1)
        dut.aresetn.value = 1

    Clock(dut.aclk, 10, "ns").start(start_high=False)
    await reset()

    # Each channel takes an operand without the others, and a reset drops it.
    if len(sources) > 1 and BENCH["parameters"].get("BLOCKING") != 0:
        for source in sources.values():
            await source.send([1])
            await source.wait()
            await reset()

    for name, source in sources.items():
        for packet in packets(name):
            await source.send(packet)
    for index, want in enumerate(packets("result")):
        got = await sink.recv(compact=False)
        assert list(got.tdata) == want.tdata, index
        assert got.tuser == (want.tuser if hasattr(dut, "m_axis_result_tuser") else []), index
    await ClockCycles(dut.aclk, 200)
    assert sink.empty() and sink.idle()


if __name__ == "__main__":
    runner = get_runner("icarus")
    runner.build(
        sources=["unit.v", "unit_amd.v"],
        hdl_toplevel="unit_amd",
        parameters=BENCH["parameters"],
        build_args=["-g2005"],
        timescale=("1ns", "1ns"),
    )
    results = runner.test(test_module=Path(__file__).stem, hdl_toplevel="unit_amd", test_dir=".")
    sys.exit(get_results(results) != (1, 0))
