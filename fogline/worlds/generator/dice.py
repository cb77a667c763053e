"""The generator's only source of randomness."""

from collections.abc import Sequence
from hashlib import shake_256
from typing import TypeVar

import numpy as np

from fogline.worlds.generator.grid import Floats

T = TypeVar("T")

BATCH = 256


class Dice:
    """One stage's random numbers: SHAKE-256 of the seed, the stage's name and a counter.

    A player may work out some rolls from names or coastlines. Because they are hashes, those reveal nothing
    about the seed or about any other roll.
    """

    def __init__(self, seed: int, stage: str) -> None:
        self._label = f"fogline:{seed}:{stage}"
        self._draws = 0
        self._batch: list[float] = []

    def _bytes(self, count: int) -> bytes:
        self._draws += 1
        return shake_256(f"{self._label}:{self._draws}".encode()).digest(count)

    def rolls(self, count: int) -> Floats:
        """Uniform random numbers, each at least 0 and less than 1."""
        return np.frombuffer(self._bytes(4 * count), dtype="<u4").astype(np.float64) / (1 << 32)

    def roll(self) -> float:
        if not self._batch:
            self._batch = self.rolls(BATCH).tolist()
        return self._batch.pop()

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.roll()

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.roll() * len(options))]

    def key(self) -> str:
        """A site key that is too long to guess."""
        return self._bytes(8).hex()
