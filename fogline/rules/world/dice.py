"""Chance that stores nothing."""

from hashlib import blake2b
from typing import NamedTuple


class Dice(NamedTuple):
    """Repeatable dice: an occasion and turn always give the same roll, which only the salt can predict."""

    salt: bytes
    occasion: str

    def roll(self, turn: int, sides: int) -> int:
        digest = blake2b(
            f"{self.occasion}/{turn}".encode(), key=self.salt, digest_size=8, person=b"navigation"
        )
        return int.from_bytes(digest.digest()) % sides
