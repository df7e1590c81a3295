"""Generates a unit with the quorad command and loads its Python model, and adds up units' costs.

Set QUORAD to the command's path to use an installed one; otherwise Cargo builds it.
"""

import json
import os
import runpy
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

COST_HEADING = "  LUT  DSP  RAM  cycles"


def command() -> list[str]:
    if "QUORAD" in os.environ:
        return [os.environ["QUORAD"]]
    manifest = Path(__file__).resolve().parent.parent / "Cargo.toml"
    return ["cargo", "run", "--quiet", "--release", "--manifest-path", str(manifest), "--"]


class Unit:
    """An ECP5 unit that computes a formula in binary32."""

    def __init__(self, function: str, options: str) -> None:
        asked = ["gen", "--function", function]
        common = "--format binary32 --subnormals flush --target ecp5 --no-flags"
        with tempfile.TemporaryDirectory() as folder:
            files = ["--model", "python", "--name", "unit", "--out", folder]
            arguments = [*command(), *asked, *common.split(), *options.split(), *files]
            subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
            self.manifest = json.loads(Path(folder, "unit.json").read_text())
            self.evaluate = runpy.run_path(str(Path(folder, "unit.py")))["evaluate"]

    def __call__(self, *operands: Floats) -> Floats:
        bits: NDArray[np.uint32] = self.evaluate(*(x.view(np.uint32) for x in operands))
        return bits.view(np.float32)


def cost(manifests: Sequence[Mapping[str, Any]]) -> str:
    """The planner's estimates, added up, in the columns of COST_HEADING."""
    areas = [manifest["estimates"]["area"] for manifest in manifests]
    luts, dsps, brams = (sum(area[key] for area in areas) for key in ("luts", "dsps", "brams"))
    return f"{luts:5}{dsps:5}{brams:5}{sum(each['latency'] for each in manifests):8}"
