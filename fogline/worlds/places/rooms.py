"""The encounters inside generated places. Each is one room, with its occupants."""

from random import Random
from typing import NamedTuple

from fogline.rules.places.places import PlaceKind, PlaceTokenKind
from fogline.rules.places.squares import Canvas, Square, box
from fogline.worlds.places.layouts import Layout, Pin

NAMES = (
    *("Ada", "Bram", "Corin", "Dessa", "Edric", "Fenna", "Garth", "Hesper", "Ivo", "Jessamy", "Kester"),
    *("Linnet", "Maud", "Nye", "Odile", "Perrin", "Quill", "Rosamund", "Sabin", "Tamsin", "Ulric", "Wyn"),
)


class Foe(NamedTuple):
    """A kind of enemy: the name of the group, the name of one member, and a hint of their presence."""

    band: str
    one: str
    sign: str


def shop(dice: Random, keeper: str, greeting: str) -> Layout:
    canvas = _indoors(dice)
    middle = canvas.width // 2
    canvas.fill(middle - 2, 3, 5, 1, Square.FURNITURE)
    for x in (1, canvas.width - 2):
        canvas.fill(x, dice.randint(1, 3), 1, dice.randint(2, 4), Square.FURNITURE)
    return Layout(
        PlaceKind.SHOP, canvas, [Pin((middle, 2), PlaceTokenKind.SHOPKEEPER, keeper, "shopkeeper", greeting)]
    )


def hall(dice: Random, host: str, errand: str) -> Layout:
    canvas = _indoors(dice)
    middle = canvas.width // 2
    for y in range(2, canvas.height - 2, 2):
        canvas[2, y] = canvas[canvas.width - 3, y] = Square.PILLAR
    canvas.fill(middle - 1, 3, 3, 1, Square.FURNITURE)
    return Layout(PlaceKind.QUEST, canvas, [Pin((middle, 2), PlaceTokenKind.LOCATION, host, "quest", errand)])


def fight(dice: Random, foe: Foe, walls: Square, count: int) -> Layout:
    canvas = _indoors(dice, walls, larger=4)
    # Cover stands on every other square, so that it can never wall anyone in.
    far_side = list(box(2, 2, canvas.width - 4, canvas.height - 6))
    for spot in dice.sample([(x, y) for x, y in far_side if x % 2 == y % 2 == 0], 6):
        canvas[spot] = dice.choice([Square.PILLAR, Square.RUBBLE, Square.FURNITURE])
    stands = dice.sample([spot for spot in far_side if canvas[spot] is Square.FLOOR], count)
    return Layout(
        PlaceKind.COMBAT, canvas, [Pin(at, PlaceTokenKind.ENEMY, foe.one, "enemy") for at in stands], foe.sign
    )


def _indoors(dice: Random, walls: Square = Square.WALL, larger: int = 0) -> Canvas:
    canvas = Canvas(dice.choice([11, 13]) + larger, dice.choice([9, 10]) + larger, walls)
    canvas.fill(1, 1, canvas.width - 2, canvas.height - 2, Square.FLOOR)
    canvas[canvas.width // 2, canvas.height - 1] = Square.DOOR
    return canvas
