"""Generates a unit, and holds its files.

`generate` runs `quorad gen` in a temporary folder and reads the files into a `Unit`. `Unit.write`
has the command copy them to a folder, so that it protects a user's files as `gen` does.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from .clashes import claim
from .command import Error, Option, flags, run
from .model import Model


class Port(NamedTuple):
    name: str
    dir: Literal["input", "output"]
    width: int


@dataclass(frozen=True)
class Unit:
    """What `quorad gen` writes. `files` has each file's text, by its name."""

    name: str
    files: Mapping[str, str] = field(repr=False, hash=False)
    # Two different units under one default name are an error. If the program chose the name, they
    # give only a warning, since it may be building one design after another under that name.
    has_default_name: bool = field(default=False, repr=False, compare=False)

    @property
    def module_name(self) -> str:
        """The name of the module in `verilog`. It is `name`, unless an adapter has taken that."""
        return str(self.manifest.get("unit_module", self.name))

    @property
    def verilog(self) -> str:
        file = f"{self.module_name}.v"
        if file not in self.files:
            raise Error(f"{self.name} has no Verilog: generate it with language='verilog'")
        return self.files[file]

    @property
    def manifest(self) -> dict[str, Any]:
        manifest: dict[str, Any] = json.loads(self.files[f"{self.name}.json"])
        return manifest

    @property
    def ports(self) -> list[Port]:
        return [Port(port["name"], port["dir"], port["width"]) for port in self.manifest["ports"]]

    @cached_property
    def model(self) -> Model:
        return Model(self.files[f"{self.name}.py"], self.manifest)

    def write(self, folder: str | PathLike[str], *, force: bool = False) -> dict[str, Path]:
        """Put all the files in the folder, or none, as `gen` does. Return their paths, by name.

        Without `force`, raises `Error` rather than replace a file that quorad did not write, one
        that was edited since, or another unit that this program wrote under the same default name.
        """
        folder = Path(folder).resolve()
        strict = self.has_default_name and not force
        with (
            claim(folder, self.name, self.manifest["command"], strict=strict),
            TemporaryDirectory() as source,
        ):
            for name, text in self.files.items():
                Path(source, name).write_bytes(text.encode())
            forcing = ["--force"] if force else []
            run(["write-files", f"--from={source}", f"--out={folder}", *forcing])
        return {name: (folder / name).resolve() for name in self.files}


def generate(
    *,
    out: str | PathLike[str] | None = None,
    force: bool = False,
    proof: bool = False,
    **options: Option,
) -> Unit:
    """Run `quorad gen`. Each keyword is one of its options, with `_` for `-`.

    A list is a comma list, a boolean turns a switch on or off, and None leaves the option out.
    `function` may be a list of statements, and `port_format` and `range` dicts by port.
    Nothing is written without `out`. Raises `Error` with the command's message if it refuses.
    """
    with TemporaryDirectory() as folder:
        fixed = ["--json", "--model=python", f"--out={folder}", *(["--proof"] if proof else [])]
        report = json.loads(run(["gen", *fixed, *flags(options)]))
        if "units" in report:
            names = ", ".join(unit["module"] for unit in report["units"])
            raise Error(f"the config file has several units: pick one with name= ({names})")
        files = {path.name: path.read_bytes().decode() for path in map(Path, report["files"])}
    has_default_name = options.get("name") is None and options.get("config") is None
    unit = Unit(report["module"], files, has_default_name)
    if out is not None:
        unit.write(out, force=force)
    return unit
