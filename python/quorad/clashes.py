"""Notices different units under one module name, as options like --latency do not show in it."""

import warnings
from collections.abc import Hashable

# A hash of the unit last seen under each name, in each place.
last_seen: dict[tuple[Hashable, str], int] = {}


def advice(name: str) -> str:
    return f"two different units are named {name}: give each its own, with generate(name=...)"


def warn_of_clash(place: Hashable, name: str, text: str) -> None:
    """Only warns, because a program may also be building one design after another."""
    if last_seen.get((place, name), hash(text)) != hash(text):
        warnings.warn(advice(name), stacklevel=3)
    last_seen[place, name] = hash(text)
