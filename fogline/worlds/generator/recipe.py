"""Parses and checks the generator's inputs: the seed, the size and the sea level."""

import re

from fogline.rules.hexes import Size
from fogline.worlds.draft import WorldError, check_size

MIN_SIDE = 20
MAX_SEED = 2**128
_NO_SEED = "A seed must be a whole number from 0 to 2**128."


def check_recipe(seed: int, size: Size, sea_level: float) -> None:
    if min(size) < MIN_SIDE:
        raise WorldError(f"A world of {size} is too small to generate: the least is {MIN_SIDE}x{MIN_SIDE}.")
    check_size(size)
    if not 0 <= seed <= MAX_SEED:
        raise WorldError(_NO_SEED)
    if not 0 <= sea_level <= 100:
        raise WorldError(f"The sea level must be from 0% to 100%, not {sea_level:g}%.")


def read_seed(text: str) -> int:
    if not re.fullmatch(r"\s*\d{1,39}\s*", text, re.ASCII):
        raise WorldError(_NO_SEED)
    return int(text)


def read_size(text: str) -> Size:
    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", text)
    if sides is None:
        raise WorldError(f"A size is columns by rows, such as 160x120, not {text[:40]!r}.")
    return Size(int(sides[1]), int(sides[2]))


def read_sea_level(text: str) -> float:
    percent = re.fullmatch(r"(-?\d{1,9}(?:\.\d+)?) ?%?", text.strip())
    if percent is None:
        raise WorldError(f"The sea level is a percentage, such as 35, not {text[:40]!r}.")
    return float(percent[1])
