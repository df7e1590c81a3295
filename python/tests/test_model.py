"""Tests a unit's bit-exact model on NumPy arrays."""

import pickle

import ml_dtypes
import numpy as np
import pytest

import quorad

pytestmark = pytest.mark.filterwarnings("error")

FLOATS = {
    "binary16": np.float16,
    "binary32": np.float32,
    "binary64": np.float64,
    "bf16": ml_dtypes.bfloat16,
    "e5m2": ml_dtypes.float8_e5m2,
    "e4m3": ml_dtypes.float8_e4m3,
    "e3m4": ml_dtypes.float8_e3m4,
    "e4m3fn": ml_dtypes.float8_e4m3fn,
    "e3m2fn": ml_dtypes.float6_e3m2fn,
    "e2m3fn": ml_dtypes.float6_e2m3fn,
    "e2m1fn": ml_dtypes.float4_e2m1fn,
    "e4m3fnuz": ml_dtypes.float8_e4m3fnuz,
    "e5m2fnuz": ml_dtypes.float8_e5m2fnuz,
    "e8m0": ml_dtypes.float8_e8m0fnu,
}


def assert_same(found, expected):
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    np.testing.assert_array_equal(found.astype(np.float64), expected.astype(np.float64))


@pytest.mark.parametrize(("format", "dtype"), FLOATS.items())
def test_floats_divide_as_numpy_does(format, dtype):
    # A quotient by a power of two has no divider, and so no method.
    method = "auto" if format == "e8m0" else "recurrence"
    model = quorad.generate(op="div", format=format, method=method).model
    random = np.random.default_rng(1)
    a, b = random.uniform(-4, 4, (50, 1)).astype(dtype), random.uniform(1, 4, 80).astype(dtype)[::2]
    y, flags = model(a, b)
    assert_same(y, (a.astype(np.float64) / b.astype(np.float64)).astype(dtype))
    assert (flags.dtype, flags.shape) == (np.uint8, (50, 40))


@pytest.mark.parametrize(
    ("format", "dtype", "a", "b", "y", "r"),
    [
        ("s4", ml_dtypes.int4, -7, 2, -3, -1),
        ("u2", ml_dtypes.uint2, 3, 2, 1, 1),
        ("int32", np.int32, -100, 7, -14, -2),
        ("u64", np.uint64, 2**64 - 1, 2, 2**63 - 1, 1),
    ],
)
def test_integers_keep_their_sign(format, dtype, a, b, y, r):
    model = quorad.generate(op="div", format=format, remainder=True, method="recurrence").model
    results = model(np.array([a], dtype), b)
    assert [(result.dtype, result.tolist()) for result in results] == [(dtype, [y]), (dtype, [r])]
    for bad in [1.5, 2**64, "1"]:
        with pytest.raises(ValueError, match="^b takes numbers"):
            model(a, bad)


def test_each_port_has_its_own_format():
    unit = quorad.generate(op="div", format="binary16", b_format="e4m3fn", out_format="bfloat16")
    y, _ = unit.model(np.float16(1), ml_dtypes.float8_e4m3fn(3))
    assert_same(y, np.array(1 / 3, ml_dtypes.bfloat16))


def test_a_format_without_a_dtype_is_bit_patterns():
    assert quorad.generate(op="sqrt", format="uq4.4").model([0x40, 0x90]).tolist() == [0x20, 0x30]


@pytest.mark.parametrize("widest", ["binary32", "tf32", "binary64", "e11m60"])
def test_narrow_floats_are_boxed_and_unboxed(widest):
    unit = quorad.generate(op="div", format=[widest, "binary16"], nan_box=True, arch="iterative")
    assert_same(unit.model(np.array([1, -6], np.float16), 4)[0], np.array([0.25, -1.5], np.float16))
    assert_same(unit.model(np.float16(1), 4)[0], np.array(0.25, np.float16))
    assert unit.model.bits(0x3C00, 0x4400, fmt=1)[0] & 0xFFFF == 0x7E00


@pytest.fixture(scope="module")
def model():
    formats = ["binary16", "bfloat16", "e5m3"]
    return quorad.generate(op=["div", "sqrt"], format=formats, rounding="dynamic").model


def test_operations_formats_and_modes_go_by_name(model):
    assert_same(model(np.float16(9), op="sqrt")[0], np.array(3, np.float16))
    assert_same(model(ml_dtypes.bfloat16(9), op="sqrt")[0], np.array(3, ml_dtypes.bfloat16))
    assert model(17 << 3, op="sqrt", fmt="e5m3")[0] == 16 << 3
    assert np.isnan(model(float("nan"), op="sqrt", fmt="binary16")[0])
    modes = [None, "rne", "rtz", "rdn", "rup", "rmm"]
    found = [model([1, -1], 3, op="div", fmt="bfloat16", rm=rm)[0] * 512 for rm in modes]
    assert [result.tolist() for result in found] == [
        [171, -171],
        [171, -171],
        [170, -170],
        [170, -171],
        [171, -170],
        [171, -171],
    ]
    assert model.bits(0x3C00, 0x4200, op=0, fmt=0, rm=0) == (0x3555, 1)


def test_a_model_can_go_to_another_process(model):
    assert pickle.loads(pickle.dumps(model))(np.float16(4), op="sqrt")[0] == 2


@pytest.mark.parametrize(
    ("operands", "names", "error", "message"),
    [
        ([np.float16(1)], {}, ValueError, "op='div' or 'sqrt'"),
        ([np.float16(1)], {"op": "exp"}, ValueError, "not 'exp'"),
        ([np.float16(1)], {"op": "div"}, TypeError, "two operands"),
        ([np.float16(1), 2], {"op": "sqrt"}, TypeError, "one operand"),
        ([np.float16(1)], {"op": "sqrt", "rm": 0}, ValueError, "rm='rne' or"),
        ([np.float32(1)], {"op": "sqrt"}, ValueError, "fmt='binary16' or"),
        ([np.float16(1), np.ones(2)], {"op": "div"}, TypeError, "b takes float16, not float64"),
        ([np.float16(1), np.uint16(1)], {"op": "div"}, TypeError, "model.bits"),
        ([np.float16(1), [1, 0.1]], {"op": "div"}, ValueError, "exactly, not 0.1"),
        ([np.float16(1), 1e9], {"op": "div"}, ValueError, "exactly"),
    ],
)
def test_a_bad_argument_is_refused(model, operands, names, error, message):
    with pytest.raises(error, match=message):
        model(*operands, **names)


def test_an_operand_goes_by_its_position_or_by_the_name_of_its_port(model):
    assert model(b=np.float16(2), a=np.float16(8), op="div")[0] == 4
    square = quorad.generate(function="mask*mask", format="e4m3").model
    assert square(3) == square(mask=3) == 9
    with pytest.raises(TypeError, match="one operand: mask"):
        square(a=3)


def test_a_nan_among_numpy_scalars_gives_a_nan():
    model = quorad.generate(op="recip", format="binary16", no_flags=True).model
    for scalar in [np.float16, np.float32, ml_dtypes.bfloat16]:
        assert_same(model([scalar(2), scalar("nan")]), np.array([0.5, np.nan], np.float16))


def test_an_operand_outside_the_range_raises():
    model = quorad.generate(op="exp", format="bfloat16", range="-20:0").model
    assert_same(model([0.0, -0.0]), np.ones(2, ml_dtypes.bfloat16))
    for outside in [0.5, -21.0, np.nan]:
        with pytest.raises(ValueError, match="keep to -20 <= a <= 0"):
            model([-1.0, outside])


def test_the_range_is_that_of_the_divisor_or_the_only_operand():
    options = {"op": "div,sqrt", "format": "e5m2,binary16", "range": "1:<4", "no_flags": True}
    model = quorad.generate(**options).model
    assert model(np.float16(8), np.float16(2), op="div") == 4
    assert model(np.float16(2.25), op="sqrt") == 1.5
    with pytest.raises(ValueError, match="b = 0x4400 is outside"):
        model(np.float16(2), np.float16(4), op="div")
    with pytest.raises(ValueError, match="a = 0x44 is outside"):
        model(ml_dtypes.float8_e5m2(4), op="sqrt")


def test_a_formula_has_named_ports_in_formats_of_their_own(run_example):
    example = run_example("Several inputs and results")
    model, u, v = example["unit"].model, example["u"], example["v"]
    assert (model.inputs, model.outputs) == (("s", "u", "v"), ("u_out", "v_out"))
    assert_same(model(4, u, v=v)[0], example["u_out"])
    with pytest.raises(ValueError, match="keep to 1 <= s <= 1000000"):
        model(0.5, u, v)
    with pytest.raises(TypeError, match="s takes float32"):
        model(u, u, v)


def test_the_operand_that_follows_fmt_chooses_it():
    model = quorad.generate(
        op="mul", format=["e5m2", "binary16"], port_format={"a": "u8"}, no_flags=True
    ).model
    for dtype in [np.float16, ml_dtypes.float8_e5m2]:
        assert_same(model(np.uint8(3), np.array([2], dtype)), np.array([6], dtype))
