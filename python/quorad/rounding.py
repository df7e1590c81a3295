"""Rounds real numbers to any of quorad's formats, and reads a format's numbers back.

`Model` never rounds, and takes bit patterns where NumPy has no dtype. This module lets a caller
work in binary64 alone, with any format whose numbers binary64 holds.
"""

import re
from dataclasses import dataclass

import ml_dtypes
import numpy as np

from .formats import DTYPES, Array, decode, ones, width


@dataclass(frozen=True)
class Grid:
    """The finite numbers of a format.

    They are the multiples of 2**`finest` with at most `precision` bits, from `least` to `most`.
    """

    precision: int
    finest: int
    least: float
    most: float

    def holds(self, other: "Grid") -> bool:
        is_as_fine = self.precision >= other.precision and self.finest <= other.finest
        return is_as_fine and self.least <= other.least and other.most <= self.most

    def nearest(self, numbers: Array) -> Array:
        """Round to nearest, with ties to even, as if there were no largest number."""
        place = np.maximum(np.frexp(numbers)[1] - self.precision, self.finest)
        return np.asarray(np.ldexp(np.rint(np.ldexp(numbers, -place)), place))


def fixed_point(format: str) -> tuple[bool, int] | None:
    """Return whether a fixed-point or integer format is signed, and its fraction bits."""
    found = re.fullmatch(r"([su])q?\d+(?:\.(\d+))?", format)
    return (found[1] == "s", int(found[2] or 0)) if found else None


def fields(format: str) -> tuple[int, int] | None:
    """Return the exponent and fraction bits of a float with IEEE 754's infinities and NaNs."""
    names = {"binary16": "e5m10", "bfloat16": "e8m7", "tf32": "e8m10", "binary32": "e8m23"}
    names |= {"binary64": "e11m52", "binary128": "e15m112"}
    found = re.fullmatch(r"e(\d+)m([1-9]\d*)", names.get(format, format))
    return (int(found[1]), int(found[2])) if found else None


def grid(format: str) -> Grid:
    """Describe a format. Raises `ValueError` if binary64 does not hold all of its numbers."""
    if fixed := fixed_point(format):
        is_signed, fraction_bits = fixed
        bits = width(format) - is_signed
        if bits <= 53:
            step = 2.0**-fraction_bits
            return Grid(bits, -fraction_bits, -(is_signed << bits) * step, ones(bits) * step)
    elif ieee := fields(format):
        exponent_bits, fraction_bits = ieee
        if exponent_bits <= 11 and fraction_bits <= 52:
            bias = ones(exponent_bits - 1)
            most = (2 - 2.0**-fraction_bits) * 2.0**bias
            return Grid(fraction_bits + 1, 1 - bias - fraction_bits, -most, most)
    else:
        facts = ml_dtypes.finfo(DTYPES[format])  # type: ignore[no-untyped-call]
        return Grid(facts.nmant + 1, facts.minexp - facts.nmant, float(facts.min), float(facts.max))
    raise ValueError(
        f"binary64 does not hold every number of {format}: use a format of at most 53 significant "
        "bits, such as binary64 or s32, or call unit.model"
    )


def rounded(port: str, numbers: Array, format: str) -> Array:
    """Round binary32 or binary64 numbers to nearest, and return them as `Model` takes them.

    A format without infinities saturates. One without NaNs raises `ValueError` for a NaN.
    """
    points, fixed, ieee = grid(format), fixed_point(format), fields(format)
    with np.errstate(all="ignore"):
        # ml_dtypes rounds a binary32 number once, but a binary64 number twice.
        if ieee and format in DTYPES and numbers.dtype == np.float32:
            return numbers.astype(DTYPES[format])
        nearest = points.nearest(numbers.astype(np.float64))
        if ieee:
            return decode(ieee_bits(nearest, points, *ieee), format)
        has_nan = not fixed and np.isnan(np.float32("nan").astype(DTYPES[format]))
    if not has_nan and np.isnan(nearest).any():
        raise ValueError(f"{port} has a NaN, which {format} lacks: replace it with a number")
    nearest = np.asarray(np.clip(nearest, points.least, points.most))
    if fixed:
        steps = np.ldexp(nearest, -points.finest).astype(np.int64)
        return decode(np.asarray(steps & ones(width(format))).astype(np.uint64), format)
    # e8m0 has only positive numbers, and the hardware converts a negative one to its NaN.
    if points.least > 0:
        nearest = np.where(numbers < 0, np.nan, nearest)
    return nearest.astype(DTYPES[format])


def ieee_bits(numbers: Array, points: Grid, exponent_bits: int, fraction_bits: int) -> Array:
    """Encode numbers that are rounded already, though they may be beyond the largest."""
    magnitude = np.abs(numbers)
    is_finite = magnitude <= points.most
    magnitude = np.where(is_finite, magnitude, 0)
    place = np.maximum(np.frexp(magnitude)[1] - points.precision, points.finest)
    binades = np.where(magnitude == 0, 0, place - points.finest).astype(np.int64)
    # A normal number's leading bit adds one to the exponent field.
    finite = (binades << fraction_bits) + np.ldexp(magnitude, -place).astype(np.int64)
    infinity = ones(exponent_bits) << fraction_bits
    special = np.where(np.isnan(numbers), infinity | 1 << (fraction_bits - 1), infinity)
    sign = np.signbit(numbers).astype(np.uint64) << (exponent_bits + fraction_bits)
    return np.asarray(np.where(is_finite, finite, special).astype(np.uint64) | sign)


def real(given: Array, format: str, dtype: type[np.floating] = np.float64) -> Array:
    """Return an operand or a result of `Model` as numbers of `dtype`, which must hold them."""
    if format in DTYPES:
        return given.astype(dtype)
    bits = np.asarray(given & ones(width(format))).astype(np.uint64)
    top = width(format) - 1
    is_negative, points = (bits >> top).astype(np.int64), grid(format)
    if fixed := fixed_point(format):
        steps = bits.astype(np.int64) - ((is_negative & fixed[0]) << width(format))
        return np.asarray(np.ldexp(steps, points.finest), dtype)
    fraction_bits = points.precision - 1
    rank = (bits & ones(top)).astype(np.int64)
    infinity = ones(top) - ones(fraction_bits)
    binades = np.maximum((np.minimum(rank, infinity - 1) >> fraction_bits) - 1, 0)
    with np.errstate(over="ignore"):
        finite = np.ldexp(rank - (binades << fraction_bits), binades + points.finest)
    magnitude = np.select([rank < infinity, rank == infinity], [finite, np.inf], np.nan)
    return np.asarray(np.where(is_negative, -magnitude, magnitude), dtype)
