"""Fogline's own sheet of tiles. It is drawn here, so the package ships no one else's art."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

from fogline.rules.world.tile_art import TILE_SIDE, TileChoice
from fogline.worlds.places.images import Picture, as_tile_sheet

COLUMNS = 8
_SIDE = 32  # a tile is drawn at this size, and then doubled

Pen = ImageDraw.ImageDraw
Motif = Callable[[Pen], None]
Spots = tuple[tuple[int, int], ...]


def _on(spots: Spots, draw: Callable[[Pen, int, int], None]) -> Motif:
    def motif(pen: Pen) -> None:
        for x, y in spots:
            draw(pen, x, y)

    return motif


def _tuft(pen: Pen, x: int, y: int) -> None:
    pen.line([(x - 2, y - 2), (x, y), (x, y - 3), (x, y), (x + 2, y - 2)], "#5f8a3c")


def _wave(pen: Pen, x: int, y: int) -> None:
    pen.line([(x - 4, y), (x - 2, y - 1), (x, y), (x + 2, y - 1), (x + 4, y)], "#cfe8ee")


def _reeds(pen: Pen, x: int, y: int) -> None:
    pen.ellipse((x - 5, y - 1, x + 5, y + 3), "#6fa3a4")
    for across in -2, 0, 2:
        pen.line([(x + across, y), (x + across, y - 5 + abs(across))], "#3e5a2e")


def _tree(pen: Pen, x: int, y: int, size: int = 5) -> None:
    pen.rectangle((x, y, x + 1, y + size + 2), "#5a3d22")
    pen.ellipse((x - size, y - size, x + size + 1, y + size - 1), "#3f7a3a", "#24492a")
    pen.ellipse((x - size + 2, y - size + 2, x, y - 1), "#62a04c")


def _pine(pen: Pen, x: int, y: int) -> None:
    pen.rectangle((x, y + 4, x, y + 6), "#4a321e")
    pen.polygon([(x, y - 7), (x + 4, y + 4), (x - 4, y + 4)], "#2f6148", "#1d3d30")


def _hill(pen: Pen, x: int, y: int) -> None:
    pen.chord((x - 8, y - 6, x + 8, y + 8), 180, 360, "#cdb877", "#7d6a38")
    pen.line([(x + 3, y - 3), (x + 5, y)], "#9a8548")


def _peak(pen: Pen) -> None:
    pen.polygon([(16, 4), (29, 26), (3, 26)], "#b5ada0", "#4a4239")
    pen.polygon([(16, 5), (28, 25), (18, 25), (15, 15)], "#7f776c")
    pen.polygon([(16, 5), (20, 12), (17, 11), (15, 14), (12, 12)], "#f7f7f2")


def _courses(colour: str, height: int, width: int) -> Motif:
    """Rows of bricks, flags or slates, each offset from the last."""

    def motif(pen: Pen) -> None:
        for row, y in enumerate(range(0, _SIDE, height)):
            pen.line([(0, y), (_SIDE, y)], colour)
            for x in range(row % 2 * width // 2, _SIDE, width):
                pen.line([(x, y), (x, y + height)], colour)

    return motif


def _disc(radius: int, fill: str, core: str) -> Motif:
    def motif(pen: Pen) -> None:
        pen.circle((15.5, 15.5), radius, fill, "#3a332b")
        pen.circle((15.5, 15.5), radius / 2, core)

    return motif


def _pebble(pen: Pen, x: int, y: int) -> None:
    pen.ellipse((x - 2, y - 2, x + 3, y + 2), "#9a9080", "#5c5447")


def _boards(pen: Pen) -> None:
    pen.rectangle((3, 3, 28, 28), "#a06a35", "#4a2f17")
    for x in 9, 16, 22:
        pen.line([(x, 4), (x, 27)], "#7a4e26")


def _door(pen: Pen) -> None:
    _boards(pen)
    pen.circle((24, 16), 2, "#f0c24b")


_THREE: Spots = ((10, 11), (22, 13), (15, 22))
_TWO: Spots = ((13, 13), (19, 23))
_GRASS, _FLAGS = "#9dbb62", "#d9cdb0"
_flags = _courses("#b8ab8c", 16, 16)

# Each tile's ground, its motifs, and the terrains (left of the bar) and squares that it draws.
_TILES: list[tuple[str, list[Motif], str]] = [
    (_GRASS, [_on(_THREE, _tuft)], "PLAINS RIVER | grass"),
    ("#79a352", [_on(((10, 10), (21, 12), (15, 20)), _tree)], "FOREST |"),
    ("#86a06b", [_on(_TWO, _reeds)], "MARSH | marsh"),
    ("#b3b068", [_on(_TWO, _hill)], "HILLS | hill"),
    ("#a19a80", [_peak], "MOUNTAIN | crag"),
    ("#4a86ad", [_on(_TWO, _wave)], "OCEAN |"),
    ("#68a7c2", [_on(_TWO, _wave)], "LAKE | water"),
    ("#e6c985", [_on(_TWO, _hill)], "desert badlands |"),
    ("#cbd2c0", [_on(_THREE, _tuft)], "tundra |"),
    ("#7f9f83", [_on(_THREE, _pine)], "taiga |"),
    ("#e4eef0", [_peak], "glacier |"),
    (_GRASS, [lambda pen: _tree(pen, 15, 13, 11)], "| tree"),
    ("#9ccbd0", [_on(_TWO, _wave)], "| shallows"),
    ("#d8bf68", [_courses("#b0953f", 4, 64)], "| field"),
    ("#d8c394", [], "| road"),
    ("#ad8250", [_courses("#6f4e2a", 4, 64)], "| bridge"),
    ("#cfc6b2", [_courses("#a99f8a", 8, 8)], "| paving"),
    ("#cfc6b2", [_disc(13, "#8d8576", "#5e9db5")], "| well"),
    ("#8f897c", [_courses("#5c574d", 8, 16)], "| wall"),
    ("#8f897c", [_disc(15, "#aaa393", "#6d675b")], "| tower"),
    ("#bb6743", [_courses("#8a4329", 4, 8)], "| tiled_roof"),
    ("#76808b", [_courses("#515a64", 4, 8)], "| slate_roof"),
    ("#d0ad5c", [_courses("#a5843a", 16, 2)], "| thatched_roof"),
    ("#4a4139", [], "| rock"),
    (_FLAGS, [_flags], "| floor"),
    (_FLAGS, [_door], "| door"),
    ("#a89e88", [_courses("#4a4139", 5, 64)], "| stairs"),
    (_FLAGS, [_flags, _disc(10, "#9d9585", "#bdb5a3")], "| pillar"),
    (_FLAGS, [_flags, _on(_THREE, _pebble)], "| rubble"),
    (_FLAGS, [_boards], "| furniture"),
]

TERRAINS, SQUARES = (
    tuple(
        TileChoice(name, tile)
        for tile, (*_, draws) in enumerate(_TILES)
        for name in draws.split("|")[side].split()
    )
    for side in (0, 1)
)


@cache
def sheet() -> Picture:
    image = Image.new("RGBA", (COLUMNS * TILE_SIDE, -(-len(_TILES) // COLUMNS) * TILE_SIDE))
    for index, (ground, motifs, _) in enumerate(_TILES):
        tile, dice = Image.new("RGB", (_SIDE, _SIDE), ground), Random(index)
        grain = ImageDraw.Draw(tile, "RGBA")
        for shade in ["#ffffff18", "#00000012"] * 50:
            grain.point((dice.randrange(_SIDE), dice.randrange(_SIDE)), shade)
        for motif in motifs:
            motif(ImageDraw.Draw(tile))
        row, column = divmod(index, COLUMNS)
        doubled = tile.resize((TILE_SIDE, TILE_SIDE), Image.Resampling.NEAREST)
        image.paste(doubled, (column * TILE_SIDE, row * TILE_SIDE))
    image.save(file := BytesIO(), "PNG")
    return as_tile_sheet(file.getvalue())
