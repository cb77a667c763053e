"""Interleaved rounds, so that a slow spell of the machine falls on every side alike."""

from collections.abc import Callable, Mapping
from statistics import median
from typing import TypeVar

T = TypeVar("T")


def interleave(sides: Mapping[str, Callable[[], T]], rounds: int) -> dict[str, list[T]]:
    """Each side's figure in each round, after a round of warm-up. A different side opens each round."""
    names = list(sides)
    for name in names:
        sides[name]()
    figures: dict[str, list[T]] = {name: [] for name in names}
    for round in range(rounds):
        first = round % len(names)
        for name in names[first:] + names[:first]:
            figures[name].append(sides[name]())
    return figures


def ratio(over: list[float], under: list[float]) -> float:
    return median(over) / median(under)
