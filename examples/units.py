"""Generates a unit with the quorad command and loads its Python model.

Set QUORAD to the command's path to use an installed one; otherwise Cargo builds it.
"""

import json
import os
import runpy
import subprocess
import tempfile
from pathlib import Path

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
    """An ECP5 unit from binary32 to binary32 or bfloat16. It does an operation, or a formula."""

    def __init__(self, function: str, options: str) -> None:
        asked = ["gen", "--op" if function.isidentifier() else "--function", function]
        common = "--format binary32 --subnormals flush --target ecp5 --no-flags"
        with tempfile.TemporaryDirectory() as folder:
            files = ["--model", "python", "--name", "unit", "--out", folder]
            arguments = [*command(), *asked, *common.split(), *options.split(), *files]
            subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
            self.manifest = json.loads(Path(folder, "unit.json").read_text())
            self.evaluate = runpy.run_path(str(Path(folder, "unit.py")))["evaluate"]

    def __call__(self, *operands: Floats) -> Floats:
        y = self.evaluate(*(x.view(np.uint32) for x in operands))
        # A bfloat16 is the upper half of a binary32.
        bits: NDArray[np.uint32] = y.astype(np.uint32) << (32 - 8 * y.itemsize)
        return bits.view(np.float32)


def cost(units: list[Unit]) -> str:
    """The planner's estimates, added up, in the columns of COST_HEADING."""
    areas = [unit.manifest["estimates"]["area"] for unit in units]
    luts, dsps, brams = (sum(area[key] for area in areas) for key in ("luts", "dsps", "brams"))
    return f"{luts:5}{dsps:5}{brams:5}{sum(unit.manifest['latency'] for unit in units):8}"
