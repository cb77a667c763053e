"""How long to measure for."""

from typing import NamedTuple


class Effort(NamedTuple):
    rounds: int
    seconds: float  # of load on one server in one round
    samples: int  # of a cheap request in one round
    checked: int  # characters whose answers a slow server must match; a fast one must match them all
    steps: int  # in the search for each capacity, after the one that estimates it
    step_seconds: float


FULL = Effort(rounds=5, seconds=2, samples=100, checked=40, steps=4, step_seconds=16)
QUICK = Effort(rounds=2, seconds=0.5, samples=20, checked=8, steps=2, step_seconds=6)
