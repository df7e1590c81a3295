# amaranth: UnusedElaboratable=no
"""Tests the C and NumPy models of row units against their Verilog, and their Amaranth wrapper."""

import ctypes
import functools
import itertools
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from amaranth.back import rtlil
from simulators import run, simulate, stream

import quorad
from quorad.amaranth import Component
from quorad.formats import encode, width
from quorad.rounding import grid, rounded

OPS = ["softmax", "rmsnorm", "layernorm"]
SHAPES = [
    {"format": "bfloat16", "lanes": 4, "row": 32, "subnormals": "flush", "target": "ecp5"},
    {"format": "binary32", "row": 7},
    {"format": "sq6.6", "out_format": "binary16", "lanes": 3, "row": 12, "accuracy": "8bits"},
    {"format": "e4m3fn", "out_format": "sq4.8", "lanes": 2, "row": 8},
    {"format": "s8", "out_format": "sq4.8", "lanes": 4, "row": 4},
]
STRICTLY = "-std=c99 -pedantic -Wall -Wextra -Wconversion -Werror -ffreestanding -nostdlib"


def rows_of(format, length):
    """Returns hard rows and random ones of this length, as bit patterns."""
    random, points = np.random.default_rng(length), grid(format)
    ramp, tiny = np.arange(length, dtype=float), 2.0**points.finest
    normal = functools.partial(random.normal, size=length)
    rows = [
        *(np.full(length, each) for each in [0, 1.5, tiny, points.most, points.least, -np.inf]),
        *(np.where(ramp == at, points.most, normal()) for at in [0, length - 1]),
        *(slope * ramp for slope in [0.75, -0.75, 20, -20, tiny]),
        *(np.where(ramp < at, normal(), -np.inf) for at in [1, length // 2]),
        np.where(ramp < length - 1, -np.inf, 1),
        np.where(ramp == length // 2, np.inf, normal()),
        *(normal(mean, scale) for mean, scale in itertools.product([0, 10], [0.01, 1, 5])),
    ]
    numbers = encode("a", rounded("a", np.array(rows), format), format, 0)
    noise = random.integers(1 << width(format), size=(6, length))
    return np.concatenate([numbers.astype(np.uint32), noise.astype(np.uint32)])


def c_function(unit):
    """Compiles the C model, and returns a function from a row to its status and its results."""
    files = unit.write(".")
    flags = [*STRICTLY.split(), "-O1", "-shared", "-fPIC"]
    run("cc", *flags, "-o", "model.so", files[f"{unit.name}.c"])
    function = getattr(ctypes.CDLL(Path("model.so").resolve()), f"{unit.name}_eval")
    [operation] = unit.manifest["operations"]
    [operand, result] = (
        np.min_scalar_type((1 << width(operation[key][0])) - 1)
        for key in ["operand_formats", "result_formats"]
    )

    def evaluate(row, *, in_place=False):
        a = np.array(row, operand)
        y = a if in_place else np.zeros(len(a), result)
        return function(a.ctypes, y.ctypes, len(a)), y.tolist()

    return evaluate


@pytest.mark.parametrize("options", SHAPES, ids=lambda options: options["format"])
@pytest.mark.parametrize("op", OPS)
def test_both_models_give_the_verilogs_bits(op, options):
    unit = quorad.generate(op=op, model="c", **options)
    lanes, longest = options.get("lanes", 1), options["row"]
    lengths = sorted({lanes, min(3 * lanes, longest), longest})
    batches = [rows_of(options["format"], length) for length in lengths]
    rows = [row for batch in batches for row in batch]
    expected = stream(unit, rows)
    assert [row for batch in batches for row in unit.model.bits(batch).tolist()] == expected
    assert [unit.model.bits(row.tolist()).tolist() for row in rows[::7]] == expected[::7]
    in_c = c_function(unit)
    assert [in_c(row) for row in rows] == [(0, row) for row in expected]
    if "out_format" not in options:
        assert [in_c(row, in_place=True)[1] for row in rows] == expected


@pytest.mark.parametrize("op", OPS)
def test_many_rows_at_once_give_what_each_gives_alone(op):
    """There are enough of them to fill the steps' tables, and to go through in several blocks."""
    unit = quorad.generate(op=op, format="bfloat16", lanes=2, row=256, model="c")
    unit.model.bits.__globals__["BLOCK"] = 1 << 17
    x = np.random.default_rng(1).normal(size=(256, 3, 200)).astype(ml_dtypes.bfloat16).T
    y, in_c = unit.model(x), c_function(unit)
    assert (y.dtype, y.shape) == (x.dtype, x.shape)
    expected = [in_c(row)[1] for row in x.reshape(-1, 256).view(np.uint16)]
    assert y.reshape(-1, 256).view(np.uint16).tolist() == expected


def test_a_row_of_the_wrong_length_is_refused():
    unit = quorad.generate(op="rmsnorm", format="e5m2", lanes=4, row=16, model="c")
    in_c = c_function(unit)
    for length, message in [
        (6, "4 lanes: give it 8 elements, or generate the unit with --lanes 2"),
        (20, "longer than the 16 that this unit holds: generate it with --row 20"),
    ]:
        with pytest.raises(ValueError, match=message):
            unit.model([1] * length)
        assert in_c([0x3C] * length) == (-1, [0] * length)
    with pytest.raises(ValueError, match="a takes rows on its last axis"):
        unit.model(1)
    assert in_c([]) == (0, [])
    for shape in [(0, 8), (3, 0)]:
        assert unit.model.bits(np.zeros(shape, np.uint8)).shape == shape


def test_the_amaranth_component_streams_a_row():
    unit = quorad.generate(op="softmax", format="e5m2", lanes=2, row=4)
    row, idle = np.array([0x3C, 0x40, 0xBC, 0x38], np.uint8), [0] * (unit.manifest["latency"] + 4)
    inputs = {
        "rst": [0, 0, 0, *idle],
        "flush": [0, 0, 0, *idle],
        "m_axis_tready": [1] * (3 + len(idle)),
        "s_axis_tvalid": [0, 1, 1, *idle],
        "s_axis_tdata": [0, *row.view("<u2").tolist(), *idle],
        "s_axis_tlast": [0, 0, 1, *idle],
    }
    outputs = ["m_axis_tvalid", "m_axis_tdata", "m_axis_tlast"]
    cycles = simulate(rtlil.convert(Component(unit)), unit, inputs, outputs)
    first, second = unit.model.bits(row).view("<u2").tolist()
    assert [cycle for cycle in cycles if cycle[0] != 0] == [[1, first, 0], [1, second, 1]]
