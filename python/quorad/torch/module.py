"""Wraps a unit as a `torch.nn.Module`.

The unit's NumPy model gives the values, on the CPU. Where a gradient is wanted, the exact function
is computed beside it in binary64, and the values are put in the place of its results.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..formats import DTYPES, Array, boxed
from ..model import bind
from ..rounding import grid, real, rounded
from ..unit import Unit
from . import exact

# The dtypes that a result may have, from the narrowest.
FORMATS = {
    torch.float16: "binary16",
    torch.bfloat16: "bfloat16",
    torch.float32: "binary32",
    torch.float64: "binary64",
}


class Module(torch.nn.Module):
    """Gives a unit's results on tensors, with the gradient of its exact function.

    `op`, `fmt` and `rm` choose among those of a unit that has several, as in `Unit.model`. `dim` is
    the dimension along which a row unit's rows lie, and is the last unless it is given.
    """

    def __init__(
        self,
        unit: Unit,
        *,
        op: str | None = None,
        fmt: str | None = None,
        rm: str | None = None,
        dim: int | None = None,
    ) -> None:
        super().__init__()
        self.unit = unit
        self.selection = selection = unit.model.select(op=op, fmt=fmt, rm=rm)
        has_rows = "row" in unit.manifest["options"]
        if dim is not None and not has_rows:
            raise ValueError(f"{unit.name} works on single elements, not on rows: leave dim out")
        self.dim = -1 if dim is None and has_rows else dim
        for format in [*selection.operand_formats, *selection.result_formats]:
            grid(format)
        self.trees = [
            exact.read(iter(words.split()), selection.operands)
            for words in unit.model.exact[selection.op]
        ]

    def extra_repr(self) -> str:
        return self.unit.name + ("" if self.dim is None else f", dim={self.dim}")

    # The compiler would turn the model's NumPy calls into PyTorch's, which have no unsigned words.
    @torch.compiler.disable  # type: ignore[untyped-decorator]
    def forward(self, /, *operands: Tensor | float, **named: Tensor | float) -> Any:  # noqa: ANN401
        """Return the one result, or a tuple of the results. There are no flags.

        Give the operands in the order of their ports, or by their ports' names. They broadcast, and
        each is rounded to its port's format. The results lie on the device of the first tensor.
        """
        selection = self.selection
        bound = bind(selection.op, selection.operands, operands, named)
        given = [bound[port] for port in selection.operands]
        tensors = [each for each in given if isinstance(each, Tensor)]
        inputs = [on_cpu(port, bound[port]) for port in selection.operands]
        if self.dim is not None:
            inputs = [x.movedim(self.dim, -1) for x in inputs]

        formats = selection.operand_formats
        arrays = [x.numpy(force=True) for x in inputs]
        held = list(map(rounded, selection.operands, arrays, formats))
        dtypes = [result_dtype(format, tensors) for format in selection.result_formats]
        results = list(map(as_tensor, self.run_model(held), selection.result_formats, dtypes))

        if any(x.requires_grad for x in inputs) and torch.is_grad_enabled():
            # Rounding an operand passes its gradient straight through.
            points = map(as_tensor, held, formats, [torch.float64] * len(held))
            points = map(with_gradient_of, inputs, points)
            ports = dict(zip(selection.operands, broadcast(*points), strict=True))
            ideal = [exact.value(tree, ports).expand(results[0].shape) for tree in self.trees]
            results = list(map(with_gradient_of, ideal, results))

        if self.dim is not None:
            results = [y.movedim(-1, self.dim).contiguous() for y in results]
        results = [y.to(tensors[0].device if tensors else "cpu") for y in results]
        return tuple(results) if len(results) > 1 else results[0]

    def run_model(self, operands: Sequence[Array]) -> Sequence[Array]:
        selection = self.selection
        # The model boxes an array of numbers itself, but takes bit patterns as they are.
        operands = [
            x if format in DTYPES else boxed(x, format, selection.box_width)
            for x, format in zip(operands, selection.operand_formats, strict=True)
        ]
        outputs = self.unit.model(*operands, op=selection.op, fmt=selection.fmt, rm=selection.rm)
        return outputs if isinstance(outputs, tuple) else [outputs]


def on_cpu(port: str, operand: Tensor | float) -> Tensor:
    """Return an operand on the CPU, in binary32 if that holds it and otherwise in binary64."""
    if isinstance(operand, int | float):
        return torch.tensor(operand, dtype=torch.float64, device="cpu")
    if not isinstance(operand, Tensor) or operand.is_complex():
        kind = operand.dtype if isinstance(operand, Tensor) else type(operand).__name__
        raise TypeError(f"{port} takes a tensor of real numbers, or one number, not {kind}")
    is_short = operand.is_floating_point() and operand.element_size() <= 4
    return operand.cpu().to(torch.float32 if is_short else torch.float64)


def result_dtype(format: str, operands: Sequence[Tensor]) -> torch.dtype:
    """Return the operands' widest float dtype, or a wider one if that would round the result."""
    given = [x.dtype for x in operands if x.dtype in FORMATS]
    widest = [max(given, key=list(FORMATS).index)] if given else []
    choices = [*widest, torch.float32, torch.float64]
    return next(dtype for dtype in choices if grid(FORMATS[dtype]).holds(grid(format)))


def as_tensor(array: Array, format: str, dtype: torch.dtype) -> Tensor:
    numbers = real(array, format, np.float64 if dtype == torch.float64 else np.float32)
    return torch.from_numpy(numbers).to(dtype)


def broadcast(*tensors: Tensor) -> list[Tensor]:
    shape = np.broadcast_shapes(*(x.shape for x in tensors))
    return [x.expand(shape) for x in tensors]


class Substitute(torch.autograd.Function):
    """Gives the values of its second operand, and passes the gradient to its first."""

    @staticmethod
    def forward(ideal: Tensor, values: Tensor) -> Tensor:
        return values.clone()

    @staticmethod
    def setup_context(ctx: object, inputs: object, output: object) -> None:
        """Save nothing, since the backward pass only hands its gradient on."""

    @staticmethod
    def backward(ctx: object, gradient: Tensor) -> tuple[Tensor, None]:
        return gradient, None


def with_gradient_of(ideal: Tensor, values: Tensor) -> Tensor:
    result: Tensor = Substitute.apply(ideal, values)  # type: ignore[no-untyped-call]
    return result
