"""Notices when two different units have the same module name.

That happens easily, because a default name does not show options such as --latency. `claim`
remembers a hash of the last unit that used each name in each place, and compares the next with it.
A place is an output folder, or None for Amaranth designs that are elaborated without a platform.
"""

import warnings
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from .command import Error

# A hash of the unit last seen under each name, in each place.
last_seen: dict[tuple[Hashable, str], int] = {}


def advice(name: str) -> str:
    return f"two different units are named {name}: give each its own, with generate(name=...)"


@contextmanager
def claim(place: Hashable, name: str, text: str, *, strict: bool) -> Iterator[None]:
    """Records that the unit `text` has `name` in `place`, once the `with` block has succeeded.

    If another unit had that name there, it raises `Error` when `strict`, and otherwise warns.
    """
    if last_seen.get((place, name), hash(text)) != hash(text):
        if strict:
            raise Error(advice(name))
        # The warning points past this function, `contextmanager` and our caller, at the user.
        warnings.warn(advice(name), stacklevel=4)
    yield
    last_seen[place, name] = hash(text)
