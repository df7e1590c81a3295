"""How accurate must the rsqrt of RMSNorm be, and the exp and the reciprocal of softmax?

Both layers work in binary32 and store bfloat16, as transformers commonly do. For each unit this
prints the layer's largest relative error before that store, and the share of stored values that
differ from those of a binary64 computation. The inputs are synthetic.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from units import COST_HEADING, Doubles, Floats, Unit, cost

CHOICES = [
    "--accuracy faithful --out-format bfloat16",
    "--accuracy 8bits",
    "--accuracy 12bits",
    "--accuracy 16bits",
    "--accuracy faithful",
]
EPSILON = 1e-6


def activations() -> Floats:
    """Rows at scales far apart, with a few channels much larger than the rest."""
    random = np.random.default_rng(1)
    x = random.normal(size=(2048, 512)) * np.exp(random.uniform(-4, 4, size=(2048, 1)))
    x[:, ::100] *= 20
    return x.astype(np.float32)


def logits() -> Floats:
    return np.random.default_rng(2).normal(scale=3, size=(2048, 512)).astype(np.float32)


def rmsnorm(rsqrt: Unit) -> tuple[Floats, Doubles]:
    x = activations()
    wide = x.astype(np.float64)
    exact = wide / np.sqrt(np.mean(wide * wide, axis=1, keepdims=True) + EPSILON)
    return x * rsqrt(np.mean(x * x, axis=1, keepdims=True) + np.float32(EPSILON)), exact


def softmax(exp: Unit, recip: Unit) -> tuple[Floats, Doubles]:
    x = logits()
    x -= x.max(axis=1, keepdims=True)
    powers, wide = exp(x), np.exp(x.astype(np.float64))
    return powers * recip(powers.sum(axis=1, keepdims=True)), wide / wide.sum(axis=1, keepdims=True)


def to_bfloat16(x: Floats) -> NDArray[np.uint32]:
    """Round to nearest, ties to even."""
    bits = x.view(np.uint32)
    return ((bits + 0x7FFF + ((bits >> 16) & 1)) >> 16).astype(np.uint32)


def report(
    title: str, ops: list[str], layer: Callable[..., tuple[Floats, Doubles]], choices: list[str]
) -> None:
    print(f"{title:42}{COST_HEADING}  max error  changed")
    for options in choices:
        units = [Unit(op, options) for op in ops]
        result, exact = layer(*units)
        error = np.max(np.abs(result / exact - 1))
        changed = np.mean(to_bfloat16(result) != to_bfloat16(exact.astype(np.float32)))
        print(f"{options:42}{cost(units)}{error:11.1e}{changed:9.3%}")


if __name__ == "__main__":
    report("RMSNorm: rsqrt of binary32", ["rsqrt"], rmsnorm, [*CHOICES, "--accuracy correct"])
    print()
    report("softmax: exp and recip of binary32", ["exp", "recip"], softmax, CHOICES)
