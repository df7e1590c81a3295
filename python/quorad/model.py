"""Runs a unit's bit-exact model on arrays of numbers.

The generated model works on bit patterns. This module encodes the operands for it, and decodes
its results, as the unit's manifest describes them.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from numpy.typing import ArrayLike

from .formats import DTYPES, decode, encode, width

# The modes are listed in the order of their codes on `rm`.
ROUNDING_MODES = ["rne", "rtz", "rdn", "rup", "rmm"]
COUNTS = {1: "one operand", 2: "two operands"}

Operand = TypeVar("Operand")


class Selection(NamedTuple):
    """One operation of a unit in one format and rounding mode, with the formats of its ports."""

    op: str
    fmt: str
    rm: str
    operands: list[str]
    operand_formats: list[str]
    result_formats: list[str]
    # With NaN-boxing, a narrow operand is padded with ones to this width. It is 0 without.
    box_width: int


class Model:
    """Computes what the hardware does. Get one from `Unit.model`."""

    bits: Callable[..., Any]
    """The generated `evaluate`, whose arguments and results are the ports' bit patterns."""
    inputs: tuple[str, ...]
    """The names of the operands, in the order in which a call takes them."""
    outputs: tuple[str, ...]
    """The names of the results and of any flags, in the order in which a call returns them."""
    exact: Mapping[str, Sequence[str]]
    """The generated `EXACT`, which spells the exact function of each operation's results."""

    def __init__(self, source: str, manifest: Mapping[str, Any]) -> None:
        module: dict[str, Any] = {}
        exec(compile(source, f"<model of {manifest['module']}>", "exec"), module)  # noqa: S102
        self.bits = module["evaluate"]
        self.outputs = module["OUTPUTS"]
        self.exact = module["EXACT"]
        self.inputs = tuple(max((each["operands"] for each in manifest["operations"]), key=len))
        self._source = source
        self._manifest = manifest

    def __reduce__(self) -> tuple[type["Model"], tuple[str, Mapping[str, Any]]]:
        # A worker process cannot import `bits`, so a pickled model is rebuilt from its source.
        return Model, (self._source, self._manifest)

    def select(
        self, *, op: str | None = None, fmt: str | None = None, rm: str | None = None
    ) -> Selection:
        """Check the names of a call. One may be left out if there is no choice, and so may `rm`."""
        options = self._manifest["options"]
        formats = options["format"].split(",")
        modes = ROUNDING_MODES if options["rounding"] == "dynamic" else [options["rounding"]]
        op, kinds = self._kinds(op)
        fmt = choose("fmt", fmt, formats)
        rm = choose("rm", modes[0] if rm is None else rm, modes)
        ports = [kinds[fmt][key] for key in ["operands", "operand_formats", "result_formats"]]
        box_width = max(map(width, formats)) if options.get("nan_box") else 0
        return Selection(op, fmt, rm, ports[0], ports[1], ports[2], box_width)

    def _kinds(self, op: str | None) -> tuple[str, dict[str, Any]]:
        """Return the chosen operation, and the manifest's description of it in each format."""
        op = choose("op", op, list(self._manifest["op_codes"]))
        return op, {
            each["format"]: each for each in self._manifest["operations"] if each["op"] == op
        }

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
        A row unit takes its rows on the last axis.
        """
        op, kinds = self._kinds(op)
        given = bind(op, next(iter(kinds.values()))["operands"], operands, named)
        chosen = self.select(op=op, fmt=format_of(given, kinds) if fmt is None else fmt, rm=rm)
        inputs = {
            "op": self._manifest["op_codes"][op],
            "fmt": self._manifest["options"]["format"].split(",").index(chosen.fmt),
            "rm": ROUNDING_MODES.index(chosen.rm),
        }
        for name, format in zip(chosen.operands, chosen.operand_formats, strict=True):
            inputs[name] = encode(name, given[name], format, chosen.box_width)
        # Pass the inputs in the order of `evaluate`'s parameters, with 0 for any operand that this
        # operation does not read.
        ports = inspect.signature(self.bits).parameters
        results = self.bits(*(inputs.get(port, 0) for port in ports))
        outputs = list(results) if isinstance(results, tuple) else [results]
        for position, format in enumerate(chosen.result_formats):
            outputs[position] = decode(outputs[position], format)
        return tuple(outputs) if len(outputs) > 1 else outputs[0]


def bind(
    op: str,
    names: Sequence[str],
    operands: Sequence[Operand | None],
    named: Mapping[str, Operand | None],
) -> dict[str, Operand]:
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
