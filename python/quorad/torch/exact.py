"""Computes the exact function of a unit with PyTorch's operations, so that autograd can follow it.

The generated model spells that function in `EXACT`, as words in prefix notation. They are only
ever looked up in the tables here, so nothing of a user's formula is run as code.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional


def cbrt(x: Tensor) -> Tensor:
    sign = torch.ones_like(x).copysign(x.detach())
    return sign * (sign * x).pow(1 / 3)


# PyTorch has these under the names that the formula language gives them.
SAME_NAMES = """
    abs sqrt rsqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh
    asinh acosh atanh erf erfc erfinv relu sigmoid floor ceil trunc
"""
UNARY: dict[str, Callable[[Tensor], Tensor]] = {
    **{name: getattr(torch, name) for name in SAME_NAMES.split()},
    "~": torch.neg,
    "cbrt": cbrt,
    # Whole turns come off exactly, so the product with pi loses nothing of a large operand.
    "sinpi": lambda x: torch.sin(math.pi * x.fmod(2)),
    "cospi": lambda x: torch.cos(math.pi * x.fmod(2)),
    "silu": functional.silu,
    "gelu": functional.gelu,
    # Above this threshold, the function is x to within a rounding of binary64.
    "softplus": lambda x: functional.softplus(x, threshold=40),
    "softmax": lambda x: torch.softmax(x, -1),
}
BINARY: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "+": torch.add,
    "-": torch.sub,
    "*": torch.mul,
    "/": torch.div,
    "pow": torch.pow,
    "min": torch.minimum,
    "max": torch.maximum,
    "atan2": torch.atan2,
    "hypot": torch.hypot,
    "rmsnorm": lambda x, epsilon: functional.rms_norm(x, x.shape[-1:], eps=float(epsilon)),
    "layernorm": lambda x, epsilon: functional.layer_norm(x, x.shape[-1:], eps=float(epsilon)),
}
COMPARISONS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "<": torch.lt,
    "<=": torch.le,
    ">": torch.gt,
    ">=": torch.ge,
    "==": torch.eq,
    "!=": torch.ne,
}


class Tree(NamedTuple):
    """A port or a number, or an operator with its operands."""

    word: str
    operands: tuple["Tree", ...]


def read(words: Iterator[str], ports: list[str]) -> Tree:
    """Take one whole expression from `words`."""
    word = next(words)
    count = 4 if word in COMPARISONS else 2 if word in BINARY else 1 if word in UNARY else 0
    # A formula's input may be called `softmax`, since that is no function of the language.
    return Tree(word, tuple(read(words, ports) for _ in range(0 if word in ports else count)))


def value(tree: Tree, inputs: Mapping[str, Tensor]) -> Tensor:
    """Evaluate a tree on binary64 tensors of one shape, which lie on the CPU."""
    word, operands = tree
    if word in inputs:
        return inputs[word]
    if not operands:
        return torch.tensor(float(word), dtype=torch.float64, device="cpu")
    if len(operands) == 1:
        return UNARY[word](value(operands[0], inputs))
    first, second = value(operands[0], inputs), value(operands[1], inputs)
    if len(operands) == 2:
        return BINARY[word](first, second)
    holds = COMPARISONS[word](first, second)
    # A branch sends no gradient to the inputs where it is not taken. It may have no value there, as
    # in `if(x > 0, sqrt(x), 0)`, and zero times its gradient would be a NaN.
    taken = {port: torch.where(holds, x, x.detach()) for port, x in inputs.items()}
    other = {port: torch.where(holds, x.detach(), x) for port, x in inputs.items()}
    return torch.where(holds, value(operands[2], taken), value(operands[3], other))
