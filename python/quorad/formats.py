"""Converts between NumPy's numbers and the bit patterns of quorad's formats.

A format that has a NumPy or ml_dtypes type is converted by viewing the same bytes as unsigned
integers. Any other format, such as fixed point, is passed through as bit patterns.
"""

import math
import re
from typing import Any, SupportsFloat

import ml_dtypes
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

DTYPES: dict[str, np.dtype[Any]] = {
    "binary16": np.dtype(np.float16),
    "binary32": np.dtype(np.float32),
    "binary64": np.dtype(np.float64),
    "bfloat16": np.dtype(ml_dtypes.bfloat16),
    **{name: np.dtype(f"float8_{name}") for name in ["e5m2", "e4m3", "e3m4", "e4m3fn"]},
    **{name: np.dtype(f"float8_{name}") for name in ["e4m3fnuz", "e5m2fnuz"]},
    "e8m0": np.dtype(ml_dtypes.float8_e8m0fnu),
    **{name: np.dtype(f"float6_{name}") for name in ["e3m2fn", "e2m3fn"]},
    "e2m1fn": np.dtype(ml_dtypes.float4_e2m1fn),
    **{f"s{bits}": np.dtype(f"int{bits}") for bits in [2, 4, 8, 16, 32, 64]},
    **{f"u{bits}": np.dtype(f"uint{bits}") for bits in [2, 4, 8, 16, 32, 64]},
}

# The formats whose names do not tell their widths. `e8m0` has no sign.
IRREGULAR_WIDTHS = {"tf32": 19, "e8m0": 8}


def width(format: str) -> int:
    """Return the number of bits in the format of this name."""
    if format in IRREGULAR_WIDTHS:
        return IRREGULAR_WIDTHS[format]
    # The numbers in any other name add up to its width, as in `binary16` or `sq4.12`. A float that
    # is named by its fields, such as `e5m2`, has one more bit for its sign.
    return sum(map(int, re.findall(r"\d+", format))) + format.startswith("e")


def encode(port: str, operand: ArrayLike, format: str, box_width: int) -> ArrayLike:
    """Return the operand's bit patterns, NaN-boxed if `box_width` is above the format's width."""
    if format not in DTYPES:
        return operand
    array = numbers(port, operand, DTYPES[format])
    return boxed(array.view(f"u{array.itemsize}") & ones(width(format)), format, box_width)


def boxed(bits: Array, format: str, box_width: int) -> Array:
    """Fill the bits above a format with ones, up to `box_width`, as RISC-V's NaN-boxing does."""
    if box_width <= width(format):
        return bits
    box = ones(box_width) - ones(width(format))
    return np.asarray(np.asarray(bits).astype(np.uint64 if box_width <= 64 else object) | box)


def decode(bits: Array, format: str) -> Array:
    """Return the low bits of each pattern as a number, or `bits` if the format has no dtype."""
    if format not in DTYPES:
        return bits
    dtype = DTYPES[format]
    return np.asarray(bits & ones(width(format))).astype(f"u{dtype.itemsize}").view(dtype)


def numbers(port: str, operand: ArrayLike, dtype: np.dtype[Any]) -> Array:
    """Return the operand as an array of `dtype`.

    It refuses to round, because the user would mistake that error for the unit's.
    """
    if isinstance(operand, np.ndarray | np.generic):
        if operand.dtype != dtype:
            raise TypeError(
                f"{port} takes {dtype}, not {operand.dtype}: "
                "convert it with astype, or give bit patterns to model.bits"
            )
        return np.asarray(operand)
    given = np.asarray(operand, dtype=object)
    try:
        with np.errstate(over="ignore"):
            array = given.astype(dtype)
    except (OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"{port} takes numbers that {dtype} holds: {error}") from None
    for before, after in zip(given.flat, array.ravel().tolist(), strict=True):
        if before != after and not (is_nan(before) and is_nan(after)):
            raise ValueError(f"{port} takes numbers that {dtype} holds exactly, not {before!r}")
    return array


def is_nan(number: object) -> bool:
    return isinstance(number, SupportsFloat) and math.isnan(number)


def ones(count: int) -> int:
    return (1 << count) - 1
