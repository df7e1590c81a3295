"""Runs the `quorad` command that was installed with this module.

Python values become its flags, a failure becomes an `Error`, and its notes become warnings.
"""

import subprocess
import warnings
from collections.abc import Mapping, Sequence
from importlib.metadata import files
from os import PathLike

Value = str | int | float | PathLike[str]
Option = Value | Sequence[Value] | Mapping[str, str | tuple[Value, Value]] | None


class Error(Exception):
    """A request that quorad refused, with the reason."""


def flags(options: Mapping[str, Option]) -> list[str]:
    """Return a command-line flag for each option that is not None."""
    # Join with `=`, so that a value such as `-x^2` is not parsed as another flag.
    return [
        f"--{key.replace('_', '-')}={text(value, '; ' if key == 'function' else ',')}"
        for key, value in options.items()
        if value is not None
    ]


def text(value: Option, separator: str) -> str:
    """Spell a value as the command expects it: `true` or `false`, a list, or its `str`.

    A mapping gives a value to each port that it names, and a pair there is a range's two ends.
    """
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return ",".join(f"{port}={text(each, ':')}" for port, each in value.items())
    if isinstance(value, Sequence) and not isinstance(value, str):
        return separator.join(text(each, separator) for each in value)
    return str(value)


def run(arguments: Sequence[str]) -> str:
    """Return what the command prints. Its notes become warnings."""
    # Find the program in the package's list of installed files, since it may not be on PATH.
    [program] = (file.locate() for file in files("quorad") or [] if file.stem == "quorad")
    ran = subprocess.run(
        [program, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if ran.returncode:
        message = ran.stderr.partition("\n\nUsage:")[0].removeprefix("error: ").strip()
        raise Error(message or f"quorad ended with status {ran.returncode}")
    for note in ran.stderr.splitlines():
        # The warning points at the caller of `generate` or `Unit.write`.
        warnings.warn(note.removeprefix("note: "), stacklevel=3)
    return ran.stdout
