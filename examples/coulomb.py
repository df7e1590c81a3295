"""Direct Coulomb summation: the potential at a point is the sum of q / r over every charge.

One unit gives each term, from the charge and the coordinates of the point and of the charge. The
charges are a cube of rock salt. Their terms nearly cancel, which magnifies the error of each. For
each unit this prints the crystal's Madelung constant, which is 1.747565, and the error of a map of
the potential in a plane between two layers of ions, against binary64.
"""

from collections.abc import Callable

import numpy as np
from units import COST_HEADING, Doubles, Unit, cost

# The potential at the point p of the charge q at the site s.
PAIR = "q*rsqrt((px - sx)^2 + (py - sy)^2 + (pz - sz)^2)"
CHOICES = [f"--accuracy {a}" for a in ["8bits", "12bits", "16bits", "20bits", "faithful"]]
REACH = 8

# Takes the inputs of PAIR, in the order in which it names them.
Pair = Callable[..., Doubles]


def crystal() -> tuple[Doubles, Doubles]:
    """The ions around one at the origin. Those on the surface count in part (Evjen's method)."""
    steps = np.arange(-REACH, REACH + 1)
    sites = np.stack(np.meshgrid(steps, steps, steps), axis=-1).reshape(-1, 3)
    sites = sites[np.any(sites != 0, axis=1)]
    signs = np.where(sites.sum(axis=1) % 2 == 0, -1.0, 1.0)
    return sites.astype(np.float64), signs * 0.5 ** np.sum(np.abs(sites) == REACH, axis=1)


def potential(points: Doubles, pair: Pair) -> Doubles:
    sites, charges = crystal()
    (px, py, pz), (sx, sy, sz) = points.T[..., np.newaxis], sites.T
    total: Doubles = pair(charges, px, sx, py, sy, pz, sz).sum(axis=1)
    return total


def through(unit: Unit) -> Pair:
    return lambda *inputs: unit(*(x.astype(np.float32) for x in inputs)).astype(np.float64)


def in_binary64(q: Doubles, *coordinates: Doubles) -> Doubles:
    px, sx, py, sy, pz, sz = coordinates
    return q / np.sqrt((px - sx) ** 2 + (py - sy) ** 2 + (pz - sz) ** 2)


def main() -> None:
    # A binary32 holds each of these coordinates exactly.
    steps = np.linspace(-2.875, 3.25, 8)
    plane = np.array([(x, y, 0.3125) for x in steps for y in steps])
    exact = potential(plane, in_binary64)
    print(f"{'q / r in binary32':22}{COST_HEADING}   Madelung  map's relative RMS error")
    for options in CHOICES:
        unit = Unit(PAIR, options)
        madelung = potential(np.zeros((1, 3)), through(unit))[0]
        error = np.linalg.norm(potential(plane, through(unit)) - exact) / np.linalg.norm(exact)
        print(f"{options:22}{cost([unit.manifest])}{madelung:11.6f}{error:10.1e}")


if __name__ == "__main__":
    main()
