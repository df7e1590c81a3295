"""Casts every encoding of one type to another, and prints the results' encodings in hex.

Arguments: the two types, and `true` to saturate. A NaN result is printed as `nan`.
"""

import sys

import ml_dtypes
import numpy as np

source, target = (np.dtype(getattr(ml_dtypes, name, name)) for name in sys.argv[1:3])
with np.errstate(all="ignore"):
    encodings = np.arange(2 ** ml_dtypes.finfo(source).bits, dtype=f"u{source.itemsize}")
    values = encodings.view(source).astype(np.float32)
    # quorad's NaNs have no sign.
    values[np.isnan(values)] = np.nan
    if sys.argv[3] == "true":
        largest = float(ml_dtypes.finfo(target).max)
        values = np.clip(values, -largest, largest)
        if target == ml_dtypes.float8_e8m0fnu:
            # It has no zero, so its range has a lower end too.
            values[values == 0] = float(ml_dtypes.finfo(target).tiny)
    results = values.astype(target)
    for bits, is_nan in zip(results.view(f"u{target.itemsize}"), np.isnan(results), strict=True):
        print("nan" if is_nan else f"{bits:x}")
