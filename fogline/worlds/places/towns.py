"""A walled town: four gates, a market square, lanes, houses, and fields outside."""

from random import Random

from fogline.rules.places.places import PlaceKind, PlaceTokenKind, Zoom
from fogline.rules.places.squares import ROOFS, Canvas, Plot, Spot, Square, around, beside, box
from fogline.worlds.places import rooms
from fogline.worlds.places.layouts import Layout, Pin

WIDTH, HEIGHT = 64, 48
# Each with its icon, and what its keeper says.
TRADES = (
    ("Smithy", "anvil", "Shoes, nails, and an edge put back on anything."),
    ("Inn", "mug", "A bed, a bowl, and all the news of the road."),
    ("Map Shop", "scroll", "Charts bought and sold. Fresh ones fetch more."),
    ("Apothecary", "flask", "Salves for blisters, and worse."),
    ("Provisions", "shop", "Rope, lamp oil and hard bread."),
    ("Stables", "shop", "Sound mules, by the day or for good."),
)
ERRANDS = (
    "A carter is three days overdue, and so is the salt that he carried.",
    "The boundary stones have been moved. Someone must walk the old line.",
    "Lights were seen beyond the fields. The watch will not go and look.",
    "The last survey of the roads is older than the reeve, who wants a new one.",
)
GANGS = (
    rooms.Foe("Smugglers' cellar", "Smuggler", "Carts come here after dark, and leave lighter."),
    rooms.Foe("Cutpurses' den", "Cutpurse", "The shutters stay closed all day."),
    rooms.Foe("Rat-ridden granary", "Giant rat", "Something has gnawed through the door."),
)


def town(dice: Random) -> Layout:
    canvas = Canvas(WIDTH, HEIGHT, Square.OUTSIDE)
    across, down = dice.randint(17, 21), dice.randint(13, 15)
    bounds = Plot(WIDTH // 2 - across, HEIGHT // 2 - down, 2 * across + 1, 2 * down + 1)
    cross = WIDTH // 2 + dice.randint(-3, 3), HEIGHT // 2 + dice.randint(-2, 2)
    _wall(canvas, dice, bounds)
    gates = _streets(canvas, dice, bounds, cross)
    houses = _houses(canvas, dice)
    _gardens_and_fields(canvas, dice, gates)
    pins = [
        Pin(
            (cross[0], cross[1] + 2),
            PlaceTokenKind.LOCATION,
            "Market square",
            "flag",
            "Stalls stand around the well.",
        ),
        *(
            Pin(at, PlaceTokenKind.LOCATION, f"{side} gate", "gate", zoom=Zoom.STATE)
            for side, at in gates.items()
        ),
    ]
    pins += _townsfolk(dice, houses, cross, [pin.at for pin in pins])
    return Layout(PlaceKind.SETTLEMENT, canvas, pins, "A walled town, built around its market square.")


def _wall(canvas: Canvas, dice: Random, bounds: Plot) -> None:
    """Draws the wall: a rectangle with notched corners, a tower at each turn, and a street just inside."""
    inside = set(box(*bounds))
    for right in (0, 1):
        for bottom in (0, 1):
            width, height = dice.randint(4, 8), dice.randint(3, 6)
            x, y = bounds.x + right * (bounds.width - width), bounds.y + bottom * (bounds.height - height)
            inside -= set(box(x, y, width, height))
    wall = {spot for spot in inside if not inside.issuperset(around(spot))}
    for x, y in inside:
        if (x, y) in wall:
            is_straight = {(x - 1, y), (x + 1, y)} <= wall or {(x, y - 1), (x, y + 1)} <= wall
            canvas[x, y] = Square.WALL if is_straight else Square.TOWER
        else:
            canvas[x, y] = Square.GRASS if wall.isdisjoint(around((x, y))) else Square.ROAD


def _streets(canvas: Canvas, dice: Random, bounds: Plot, cross: Spot) -> dict[str, Spot]:
    (x, y), right, bottom = cross, bounds.x + bounds.width - 1, bounds.y + bounds.height - 1
    for left, width in ((bounds.x + 1, x - bounds.x - 2), (x + 2, right - x - 2)):
        for top, height in ((bounds.y + 1, y - bounds.y - 2), (y + 2, bottom - y - 2)):
            _lanes(canvas, dice, Plot(left, top, width, height))
    for avenue in (box(x - 1, bounds.y, 3, bounds.height), box(bounds.x, y - 1, bounds.width, 3)):
        for spot in avenue:
            canvas[spot] = Square.TOWER if canvas[spot] is Square.WALL else Square.PAVING
    canvas.fill(x - 4, y - 3, 9, 7, Square.PAVING)
    canvas[cross] = Square.WELL
    for stall in dice.sample([(x + dx, y + dy) for dx in (-3, 3) for dy in (-2, 2)], 3):
        canvas[stall] = Square.FURNITURE
    gates = {"North": (x, bounds.y), "East": (right, y), "South": (x, bottom), "West": (bounds.x, y)}
    for gate in gates.values():
        canvas[gate] = Square.DOOR
        canvas.update({spot: Square.ROAD for spot in beside(gate) if canvas[spot] is Square.OUTSIDE})
    return gates


def _lanes(canvas: Canvas, dice: Random, block: Plot) -> None:
    """Splits a block recursively. Each lane crosses its whole block, so each lane meets a street."""
    x, y, width, height = block
    if max(width, height) < 10:
        return
    if width >= height:
        cut = dice.randint(4, width - 5)
        lane, halves = (
            box(x + cut, y, 1, height),
            [(x, y, cut, height), (x + cut + 1, y, width - cut - 1, height)],
        )
    else:
        cut = dice.randint(4, height - 5)
        lane, halves = (
            box(x, y + cut, width, 1),
            [(x, y, width, cut), (x, y + cut + 1, width, height - cut - 1)],
        )
    canvas.update({spot: Square.ROAD for spot in lane if canvas[spot] is Square.GRASS})
    for half in halves:
        _lanes(canvas, dice, Plot(*half))


def _houses(canvas: Canvas, dice: Random) -> list[Plot]:
    """Builds houses along the streets. Adjacent houses get different roofs, so the grid tells them apart."""
    houses = []
    for x, y in [spot for spot, square in canvas.items() if square is Square.GRASS]:
        if canvas[x, y] is not Square.GRASS or dice.random() < 0.2:
            continue
        for width, height in dice.sample([(2, 2), (3, 2), (2, 3), (3, 2), (4, 2), (2, 4), (4, 3)], 4):
            plot = list(box(x, y, width, height))
            if any(canvas[spot] is not Square.GRASS for spot in plot):
                continue
            touching = {canvas[near] for spot in plot for near in beside(spot)}
            roofs = [roof for roof in ROOFS if roof not in touching]
            if roofs and touching & {Square.ROAD, Square.PAVING}:
                canvas.fill(x, y, width, height, dice.choice(roofs))
                houses.append(Plot(x, y, width, height))
                break
    return houses


def _gardens_and_fields(canvas: Canvas, dice: Random, gates: dict[str, Spot]) -> None:
    for spot, square in canvas.items():
        if square is Square.GRASS and dice.random() < 0.25:
            canvas[spot] = Square.TREE
    for _ in range(120):
        width, height = dice.choice([(4, 3), (5, 2), (3, 3), (3, 4), (2, 2)])
        x, y = dice.randint(8, WIDTH - 8 - width), dice.randint(6, HEIGHT - 6 - height)
        is_clear = all(canvas[spot] is Square.OUTSIDE for spot in box(x - 1, y - 1, width + 2, height + 2))
        # Near the wall, since farther out there may be sea; and clear of the gates, which roads must reach.
        is_near = (2 * x + width - WIDTH) ** 2 / WIDTH**2 + (2 * y + height - HEIGHT) ** 2 / HEIGHT**2 < 0.66
        if is_clear and is_near and all(abs(x - gx) + abs(y - gy) > 7 for gx, gy in gates.values()):
            canvas.fill(x, y, width, height, Square.THATCHED_ROOF if width == 2 else Square.FIELD)


def _townsfolk(dice: Random, houses: list[Plot], cross: Spot, taken: list[Spot]) -> list[Pin]:
    def address(choices: list[Plot]) -> Spot:
        """Picks the house, out of six, that is farthest from other pins, so that labels seldom overlap."""
        spots = [house.middle for house in dice.sample(choices, 6)]
        x, y = max(spots, key=lambda at: min(max(abs(at[0] - x), 2 * abs(at[1] - y)) for x, y in taken))
        taken.append((x, y))
        return x, y

    houses = sorted(houses, key=lambda it: abs(it.middle[0] - cross[0]) + abs(it.middle[1] - cross[1]))
    reeve, *keepers = dice.sample(rooms.NAMES, len(TRADES) + 1)
    hall = rooms.hall(dice, f"Reeve {reeve}", dice.choice(ERRANDS))
    pins = [
        Pin(
            address(houses[:6]),
            PlaceTokenKind.LOCATION,
            "Town hall",
            "quest",
            "The reeve has work.",
            encounter=hall,
        )
    ]
    for trade, icon, greeting in dice.sample(TRADES, dice.randint(4, len(TRADES))):
        name, shop = f"{keepers[-1]}'s {trade}", rooms.shop(dice, keepers.pop(), greeting)
        pins.append(
            Pin(
                address(houses), PlaceTokenKind.SHOPKEEPER, name, icon, greeting, Zoom.COUNTRY, encounter=shop
            )
        )
    # The hidden gang is placed last, so that no visible pin's position depends on it.
    for gang, hidden in zip(dice.sample(GANGS, 2), (False, True), strict=True):
        fight, at = (
            rooms.fight(dice, gang, Square.WALL, dice.randint(2, 4)),
            address(houses[len(houses) // 2 :]),
        )
        pins.append(Pin(at, PlaceTokenKind.ENEMY, gang.band, "enemy", gang.sign, Zoom.CITY, hidden, fight))
    return pins
