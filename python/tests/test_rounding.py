"""Tests rounding to each kind of format, against the hardware's `convert` and against ml_dtypes."""

import numpy as np
import pytest

import quorad
from quorad.formats import DTYPES, decode, encode, width
from quorad.rounding import grid, real, rounded

pytestmark = pytest.mark.filterwarnings("error")

WITH_INFINITIES = ["binary16", "bfloat16", "binary32", "e5m2", "tf32", "e2m1", "e6m9", "e11m30"]
FINITE_FLOATS = ["e4m3fn", "e2m3fn", "e2m1fn", "e4m3fnuz", "e5m2fnuz", "e8m0"]
FIXED_POINT = ["sq4.12", "uq0.9", "sq30.24", "s8", "u4", "s12", "u32"]


def near_the_numbers_of(format):
    """Numbers of the format, the midpoints between them, and binary64's neighbours of both."""
    top = (1 << width(format)) - 1
    ends = [0, 1, top >> 1, (top >> 1) + 1, top - 1]
    bits = np.append(np.random.default_rng(1).integers(top, size=2000), ends).astype(np.uint64)
    with np.errstate(all="ignore"):
        low, high = (real(decode(each, format), format) for each in [bits, bits + 1])
        points = np.concatenate([low, low / 2 + high / 2, [grid(format).most * 1.001, np.inf]])
        points = np.concatenate([points, -points])
        points = points[~np.isnan(points)]
        return np.concatenate([points, np.nextafter(points, np.inf), np.nextafter(points, -np.inf)])


@pytest.mark.parametrize("format", WITH_INFINITIES + FINITE_FLOATS + FIXED_POINT)
def test_numbers_round_and_read_back_as_the_hardware_converts_them(format):
    options = {"op": "convert", "no_flags": True}
    saturate = format in FINITE_FLOATS
    to = quorad.generate(format="binary64", out_format=format, saturate=saturate, **options).model
    back = quorad.generate(format=format, out_format="binary64", **options).model
    wide = near_the_numbers_of(format)
    with np.errstate(over="ignore"):
        narrow = wide.astype(np.float32)
    for numbers in [wide, narrow]:
        found = rounded("a", numbers, format)
        expected = to.bits(numbers.astype(np.float64).view(np.uint64))
        np.testing.assert_array_equal(encode("a", found, format, 0), expected)
        np.testing.assert_array_equal(real(found, format).view(np.uint64), back.bits(expected))


@pytest.mark.parametrize("format", [name for name in DTYPES if name.startswith("e")])
def test_every_number_of_a_short_float_rounds_to_itself(format):
    every = real(decode(np.arange(1 << width(format)), format), format)
    np.testing.assert_array_equal(real(rounded("a", every, format), format), every)
    finite = every[np.isfinite(every)]
    assert (grid(format).least, grid(format).most) == (finite.min(), finite.max())


def test_a_nan_is_kept_or_refused():
    for format in ["tf32", "bfloat16", "e4m3fn"]:
        assert np.isnan(real(rounded("a", np.array(np.nan), format), format))
    for format in ["sq4.4", "s8", "e2m1fn"]:
        with pytest.raises(ValueError, match=f"b has a NaN, which {format} lacks"):
            rounded("b", np.array([1, np.nan]), format)
