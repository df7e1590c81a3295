"""How much faster is a NumPy model when it looks its results up than when it computes them?

Each time is the least processor time of several runs, in ns for each operand of a large call and in
microseconds for a whole small one. Install what it needs with: pip install .
"""

import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

import quorad

UNITS = [
    ("rsqrt", "bfloat16"),
    ("sqrt", "binary16"),
    ("exp", "binary16"),
    ("gelu", "bfloat16"),
    ("tanh", "sq4.12"),
    ("div", "e4m3fn"),
]
LARGE, SMALL = 1 << 20, 16


def evaluate_of(unit: quorad.Unit, *, looks_up: bool) -> Callable[..., Any]:
    """Load the model anew, so that it has no tables yet."""
    model = quorad.Model(unit.files[f"{unit.name}.py"], unit.manifest)
    if not looks_up:
        model.bits.__globals__["LOOKUP_BITS"] = 0
    return model.bits


def seconds(unit: quorad.Unit, size: int, *, looks_up: bool, is_first: bool) -> float:
    """Time the first call of a new model, or a call after many others."""
    random = np.random.default_rng(1)
    widths = [port.width for port in unit.ports if port.name in unit.model.inputs]
    operands = [random.integers(1 << width, size=size, dtype=f"u{width // 8}") for width in widths]

    def timed() -> float:
        evaluate = evaluate_of(unit, looks_up=looks_up)
        runs = 1 if is_first else max(3, 1000 // size)
        return min(
            timeit.repeat(
                lambda: evaluate(*operands), timer=time.process_time, repeat=runs, number=1
            )
        )

    return min(timed() for _ in range(5))


def main() -> None:
    print(f"{'':16}{f'{LARGE} operands, ns each':>30}{f'{SMALL} operands, microseconds':>35}")
    print(f"{'unit':16}  computed  looked up    ratio   computed  first call  later call")
    for op, format in UNITS:
        unit = quorad.generate(op=op, format=format)
        slow, fast = (
            1e9 / LARGE * seconds(unit, LARGE, looks_up=looks_up, is_first=False)
            for looks_up in [False, True]
        )
        plain, first, later = (
            1e6 * seconds(unit, SMALL, looks_up=looks_up, is_first=is_first)
            for looks_up, is_first in [(False, True), (True, True), (True, False)]
        )
        large = f"{slow:10.1f}{fast:11.2f}{slow / fast:9.0f}"
        print(f"{f'{op} {format}':16}{large}{plain:11.0f}{first:12.0f}{later:12.0f}")


if __name__ == "__main__":
    main()
