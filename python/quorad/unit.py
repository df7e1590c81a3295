"""Generates a unit, and holds its files."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from .clashes import warn_of_clash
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

    @property
    def verilog(self) -> str:
        if f"{self.name}.v" not in self.files:
            raise Error(f"{self.name} has no Verilog: generate it with language='verilog'")
        return self.files[f"{self.name}.v"]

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

    def write(self, folder: str | PathLike[str]) -> dict[str, Path]:
        """Put every file in the folder, each whole or not at all. Return their paths, by name."""
        folder = Path(folder).resolve()
        # Renaming onto a link would leave the file that it leads to out of date.
        paths = {name: (folder / name).resolve() for name in self.files}
        for path in paths.values():
            if path.exists() and not path.is_file():
                raise FileExistsError(f"cannot write {path}: it is not a file")
        warn_of_clash(folder, self.name, self.manifest["command"])
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".quorad-", dir=folder) as staging:
            for name, text in self.files.items():
                Path(staging, name).write_bytes(text.encode())
            for name, path in paths.items():
                Path(staging, name).replace(path)
        return paths


def generate(
    *, out: str | PathLike[str] | None = None, proof: bool = False, **options: Option
) -> Unit:
    """Run `quorad gen`. Each keyword is one of its options, with `_` for `-`.

    A list is a comma list, a boolean turns a switch on or off, and None leaves the option out.
    Nothing is written without `out`. Raises `Error` with the command's message if it refuses.
    """
    with TemporaryDirectory() as folder:
        own = ["--json", "--model=python", f"--out={folder}", *(["--proof"] if proof else [])]
        report = json.loads(run(["gen", *own, *flags(options)]))
        if "units" in report:
            names = ", ".join(unit["module"] for unit in report["units"])
            raise Error(f"the config file has several units: pick one with name= ({names})")
        files = {path.name: path.read_bytes().decode() for path in map(Path, report["files"])}
    unit = Unit(report["module"], files)
    if out is not None:
        unit.write(out)
    return unit
