"""Runs a unit's bit-exact model on arrays of numbers.

The generated model works on bit patterns. This module encodes the operands for it, and decodes
its results, as the unit's manifest describes them.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from .formats import DTYPES, decode, encode, width

# The modes are listed in the order of their codes on `rm`.
ROUNDING_MODES = ["rne", "rtz", "rdn", "rup", "rmm"]
COUNTS = {1: "one operand", 2: "two operands"}


class Model:
    """Computes what the hardware does. Get one from `Unit.model`."""

    bits: Callable[..., Any]
    """The generated `evaluate`, whose arguments and results are the ports' bit patterns."""
    inputs: tuple[str, ...]
    """The names of the operands, in the order in which a call takes them."""
    outputs: tuple[str, ...]
    """The names of the results and of any flags, in the order in which a call returns them."""

    def __init__(self, source: str, manifest: Mapping[str, Any]) -> None:
        module: dict[str, Any] = {}
        exec(compile(source, f"<model of {manifest['module']}>", "exec"), module)  # noqa: S102
        self.bits = module["evaluate"]
        self.outputs = module["OUTPUTS"]
        self.inputs = tuple(max((each["operands"] for each in manifest["operations"]), key=len))
        self._source = source
        self._manifest = manifest

    def __reduce__(self) -> tuple[type["Model"], tuple[str, Mapping[str, Any]]]:
        # A worker process cannot import `bits`, so a pickled model is rebuilt from its source.
        return Model, (self._source, self._manifest)

    def __call__(
        self,
        /,
        *operands: ArrayLike | None,
        op: str | None = None,
        fmt: str | None = None,
        rm: str | None = None,
        **named: ArrayLike | None,
    ) -> Any:  # noqa: ANN401  The unit's options decide between an array and a tuple.
        """Return the one result, or a tuple of all that `outputs` names.

        Give the operands in the order of their ports, or by their ports' names. They broadcast.
        They and the results have their format's dtype, or are bit patterns if it has none. `op`,
        `fmt` and `rm` are names; `fmt` defaults to the format that suits the operands' dtypes.
        """
        options, op_codes = self._manifest["options"], self._manifest["op_codes"]
        formats = options["format"].split(",")
        modes = ROUNDING_MODES if options["rounding"] == "dynamic" else [options["rounding"]]
        op = choose("op", op, list(op_codes))
        # The manifest describes the operation once for each format.
        kinds = {each["format"]: each for each in self._manifest["operations"] if each["op"] == op}
        names = kinds[formats[0]]["operands"]
        given = bind(op, names, operands, named)
        fmt = choose("fmt", format_of(given, kinds) if fmt is None else fmt, formats)
        rm = choose("rm", modes[0] if rm is None else rm, modes)

        # With NaN-boxing, a narrow operand is padded with ones to the widest format's width.
        box_width = max(map(width, formats)) if options.get("nan_box") else 0
        inputs = {"op": op_codes[op], "fmt": formats.index(fmt), "rm": ROUNDING_MODES.index(rm)}
        for name, format in zip(names, kinds[fmt]["operand_formats"], strict=True):
            inputs[name] = encode(name, given[name], format, box_width)
        # Pass the inputs in the order of `evaluate`'s parameters, with 0 for any operand that this
        # operation does not read.
        ports = inspect.signature(self.bits).parameters
        results = self.bits(*(inputs.get(port, 0) for port in ports))
        outputs = list(results) if isinstance(results, tuple) else [results]
        for position, format in enumerate(kinds[fmt]["result_formats"]):
            outputs[position] = decode(outputs[position], format)
        return tuple(outputs) if len(outputs) > 1 else outputs[0]


def bind(
    op: str,
    names: Sequence[str],
    operands: Sequence[ArrayLike | None],
    named: Mapping[str, ArrayLike | None],
) -> dict[str, ArrayLike]:
    """Return each operand under its port's name. An operand of None counts as left out."""
    in_order = [operand for operand in operands if operand is not None]
    by_name = {name: operand for name, operand in named.items() if operand is not None}
    if len(in_order) > len(names) or set(by_name) != set(names[len(in_order) :]):
        count = COUNTS.get(len(names), f"{len(names)} operands")
        raise TypeError(f"{op} takes {count}: {', '.join(names)}")
    return dict(zip(names, in_order, strict=False)) | by_name


def format_of(operands: Mapping[str, ArrayLike], kinds: Mapping[str, Any]) -> str | None:
    """Return the unit's format under which an operand has the dtype that it was given, or None.

    The first operand whose format depends on `fmt` decides.
    """
    for position, name in enumerate(next(iter(kinds.values()))["operands"]):
        choices = {kind["operand_formats"][position]: fmt for fmt, kind in kinds.items()}
        if len(choices) > 1:
            dtype = getattr(operands[name], "dtype", object)
            fitting = (own for own in choices if own in DTYPES and DTYPES[own] == dtype)
            return choices.get(next(fitting, None))
    return None


def choose(port: str, name: str | None, names: Sequence[str]) -> str:
    """Return `name`, which must be one of `names`. It may be None if there is only one choice."""
    if name is None and len(names) == 1:
        return names[0]
    if not isinstance(name, str) or name not in names:
        raise ValueError(f"this unit needs {port}={' or '.join(map(repr, names))}, not {name!r}")
    return name
