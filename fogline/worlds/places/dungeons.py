"""A dungeon: rooms cut in rock, joined by passages that reach every one of them from the entrance."""

from random import Random

from fogline.rules.places.places import PlaceKind, PlaceTokenKind, Zoom
from fogline.rules.places.squares import Canvas, Plot, Spot, Square, around, beside, box
from fogline.worlds.places import rooms
from fogline.worlds.places.layouts import Layout, Pin

WIDTH, HEIGHT = 57, 43
MARGIN = 5
LOOPS = 3
FOES = (
    rooms.Foe("Restless dead", "Skeleton", "Bones lie here in suspiciously good order."),
    rooms.Foe("Goblin camp", "Goblin", "Smoke, and an argument."),
    rooms.Foe("Spiders' nest", "Cave spider", "The webs are as thick as rope."),
    rooms.Foe("Cultists' vigil", "Cultist", "Someone keeps these candles lit."),
    rooms.Foe("Ghouls' larder", "Ghoul", "The smell comes first."),
)
WARDENS = (
    rooms.Foe("The last king's guard", "Barrow wight", "Frost furs the walls."),
    rooms.Foe("The troll's hoard", "Troll", "Something large is breathing slowly."),
)
SIGHTS = (
    ("Old shrine", "flag", "The face of its statue has been chiselled off."),
    ("Strongroom", "chest", "One chest is still locked."),
    ("Scriptorium", "scroll", "Most of the pages have gone to dust."),
)
TRAPS = ("Pit trap", "Falling block", "Dart trap")


def dungeon(dice: Random) -> Layout:
    canvas = Canvas(WIDTH, HEIGHT, Square.ROCK)
    plots = _rooms(dice)
    for plot in plots:
        canvas.fill(*plot, Square.FLOOR)
    indoors = {spot for plot in plots for spot in box(*plot)}
    # The southernmost room has nothing but rock between it and the open air.
    first = max(plots, key=lambda plot: plot.y + plot.height)
    for one, other in _links(dice, plots):
        _dig(canvas, dice, _odd_middle(one), _odd_middle(other))
    entrance = _odd_middle(first)[0], first.y + first.height + 1
    _dig(canvas, dice, _odd_middle(first), entrance)
    _doors(canvas, dice, indoors)
    passages = [spot for spot, square in canvas.items() if square is Square.FLOOR and spot not in indoors]
    _weather(canvas, dice, entrance)
    steps = _steps_from(canvas, entrance)
    plots.sort(key=lambda plot: steps[plot.middle])
    for plot in plots:
        _furnish(canvas, dice, plot)
    pins = [
        Pin(entrance, PlaceTokenKind.LOCATION, "Entrance", "gate", "Steps lead down into the dark."),
        *_dwellers(dice, plots),
        *(
            Pin(at, PlaceTokenKind.LOCATION, dice.choice(TRAPS), "trap", zoom=Zoom.CITY, hidden=True)
            for at in dice.sample([spot for spot in passages if spot != entrance], 3)
        ),
    ]
    return Layout(PlaceKind.WILDERNESS, canvas, pins, f"{len(plots)} chambers, cut in the living rock.")


def _rooms(dice: Random) -> list[Plot]:
    """Places rooms on odd coordinates, like passages, so that a wall always separates any two."""
    plots: list[Plot] = []
    taken: set[Spot] = set()
    wanted = dice.randint(11, 14)
    for attempt in range(2000):
        width, height = (dice.choice([5, 5, 7, 9]), dice.choice([3, 5, 5, 7])) if attempt < 200 else (3, 3)
        x = dice.randrange(MARGIN + 2, WIDTH - MARGIN - width, 2)
        y = dice.randrange(MARGIN, HEIGHT - MARGIN - height - 1, 2)
        if taken.isdisjoint(box(x, y, width, height)):
            plots.append(Plot(x, y, width, height))
            taken.update(box(x - 2, y - 2, width + 4, height + 4))
            if len(plots) == wanted:
                break
    return plots


def _odd_middle(plot: Plot) -> Spot:
    x, y = plot.middle
    return x | 1, y | 1


def _links(dice: Random, plots: list[Plot]) -> list[tuple[Plot, Plot]]:
    """A minimum spanning tree of the rooms, plus a few more links so that there are loops."""
    pairs = sorted(
        ((one, other) for one in plots for other in plots if one < other),
        key=lambda pair: sum(abs(a - b) for a, b in zip(pair[0].middle, pair[1].middle, strict=True)),
    )
    joined, links = {plots[0]}, []
    while len(joined) < len(plots):
        links.append(next(pair for pair in pairs if (pair[0] in joined) != (pair[1] in joined)))
        joined.update(links[-1])
    return links + dice.sample([pair for pair in pairs if pair not in links][: 2 * LOOPS], LOOPS)


def _dig(canvas: Canvas, dice: Random, start: Spot, end: Spot) -> None:
    corner = dice.choice([(start[0], end[1]), (end[0], start[1])])
    for x, y in (start, end):
        left, top = min(x, corner[0]), min(y, corner[1])
        canvas.fill(left, top, abs(x - corner[0]) + 1, abs(y - corner[1]) + 1, Square.FLOOR)


def _doors(canvas: Canvas, dice: Random, indoors: set[Spot]) -> None:
    for spot, square in canvas.items():
        if square is Square.FLOOR and spot not in indoors and not indoors.isdisjoint(beside(spot)):
            canvas[spot] = Square.DOOR if dice.random() < 0.7 else square


def _weather(canvas: Canvas, dice: Random, entrance: Spot) -> None:
    """Trims the solid rock back to a crag around the rooms, and opens a path out from the entrance."""
    dug = [spot for spot, square in canvas.items() if square is not Square.ROCK]
    crag = {near for spot in dug for near in around(spot, 3 if dice.random() < 0.15 else 2)}
    outside = [(0, 0)]
    canvas[0, 0] = Square.OUTSIDE
    for spot in outside:
        for near in beside(spot):
            if near not in crag and canvas.get(near) is Square.ROCK:
                canvas[near] = Square.OUTSIDE
                outside.append(near)
    x, y = entrance
    canvas[entrance] = Square.STAIRS
    while canvas.get((x, y := y + 1)) is Square.ROCK:
        canvas[x, y] = Square.ROAD


def _steps_from(canvas: Canvas, start: Spot) -> dict[Spot, int]:
    steps, frontier = {start: 0}, [start]
    for spot in frontier:
        for near in beside(spot):
            if near not in steps and canvas[near] in (Square.FLOOR, Square.DOOR):
                steps[near] = steps[spot] + 1
                frontier.append(near)
    return steps


def _furnish(canvas: Canvas, dice: Random, plot: Plot) -> None:
    """Obstacles go only on even coordinates, so that they can never block a route."""
    _, y, width, height = plot
    posts = [spot for spot in box(*plot) if spot[0] % 2 == spot[1] % 2 == 0 and spot != plot.middle]
    style = dice.random()
    if style < 0.4 and min(width, height) >= 5:
        canvas.update({spot: Square.PILLAR for spot in posts if spot[1] in (y + 1, y + height - 2)})
    elif 0.4 <= style < 0.65:
        sunken = [dice.choice(floor := list(box(*plot)))]
        for _ in range(len(floor)):
            sunken.append(dice.choice([near for near in beside(dice.choice(sunken)) if near in floor]))
        canvas.update(dict.fromkeys(sunken, Square.HOLLOW))
    else:
        canvas.update(dict.fromkeys(dice.sample(posts, min(2, len(posts))), Square.FURNITURE))


def _dwellers(dice: Random, plots: list[Plot]) -> list[Pin]:
    """Fills the rooms, which are sorted by depth. The first stays empty, and the last has the worst foe."""
    _, *between, deepest = plots
    dice.shuffle(between)
    foes = [(deepest, dice.choice(WARDENS), Zoom.COUNTRY, False, dice.randint(1, 2))]
    for foe, hidden in zip(dice.sample(FOES, 4), (False, False, False, True), strict=True):
        foes.append((between.pop(), foe, Zoom.STATE, hidden, dice.randint(3, 6)))
    pins = []
    for plot, foe, zoom, hidden, count in foes:
        fight = rooms.fight(dice, foe, Square.ROCK, count)
        pins.append(Pin(plot.middle, PlaceTokenKind.ENEMY, foe.band, "enemy", foe.sign, zoom, hidden, fight))
    for plot, (name, icon, tooltip) in zip(between, SIGHTS, strict=False):
        pins.append(Pin(plot.middle, PlaceTokenKind.LOCATION, name, icon, tooltip, Zoom.CITY))
    return pins
