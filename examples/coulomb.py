"""Direct Coulomb summation: the potential at a point is the sum of q / r over every charge.

The charges are a cube of rock salt. Their terms nearly cancel, which magnifies the error of each
1/sqrt(r^2). For each unit this prints the crystal's Madelung constant, which is 1.747565, and the
error of a map of the potential in a plane between two layers of ions, against binary64.
"""

from collections.abc import Callable

import numpy as np
from units import COST_HEADING, Doubles, Unit, cost

CHOICES = [
    f"--accuracy {a}" for a in ["8bits", "12bits", "16bits", "20bits", "faithful", "correct"]
]
REACH = 8

Rsqrt = Callable[[Doubles], Doubles]


def crystal() -> tuple[Doubles, Doubles]:
    """The ions around one at the origin. Those on the surface count in part (Evjen's method)."""
    steps = np.arange(-REACH, REACH + 1)
    sites = np.stack(np.meshgrid(steps, steps, steps), axis=-1).reshape(-1, 3)
    sites = sites[np.any(sites != 0, axis=1)]
    signs = np.where(sites.sum(axis=1) % 2 == 0, -1.0, 1.0)
    return sites.astype(np.float64), signs * 0.5 ** np.sum(np.abs(sites) == REACH, axis=1)


def potential(points: Doubles, rsqrt: Rsqrt) -> Doubles:
    sites, charges = crystal()
    squares = np.sum((points[:, np.newaxis] - sites) ** 2, axis=-1)
    return rsqrt(squares) @ charges


def through(unit: Unit) -> Rsqrt:
    return lambda squares: unit(squares.astype(np.float32)).astype(np.float64)


def main() -> None:
    steps = np.linspace(-2.9, 3.1, 16)
    plane = np.array([(x, y, 0.3) for x in steps for y in steps])
    exact = potential(plane, lambda squares: 1 / np.sqrt(squares))
    print(f"{'rsqrt of binary32':22}{COST_HEADING}   Madelung  map's relative RMS error")
    for options in CHOICES:
        unit = Unit("rsqrt", options)
        madelung = potential(np.zeros((1, 3)), through(unit))[0]
        error = np.linalg.norm(potential(plane, through(unit)) - exact) / np.linalg.norm(exact)
        print(f"{options:22}{cost([unit])}{madelung:11.6f}{error:10.1e}")


if __name__ == "__main__":
    main()
