"""Draws one character's map in ink on paper, from only their records and the public atlas."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from fogline.rules.hexes import Hex, Size, neighbours
from fogline.rules.map.records import (
    EXPLORED,
    RUMORED,
    STALE,
    SURVEYED,
    TRAVERSED,
    KnowledgeState,
    Record,
    SeenSite,
)
from fogline.rules.ruleset import Rules
from fogline.rules.world.atlas import Atlas
from fogline.rules.world.land import OPEN_WATER, TOWNS, MovementClass, TerrainFamily
from fogline.worlds.pictures.fields import mottle
from fogline.worlds.pictures.frame import Frame, Point, centre
from fogline.worlds.pictures.pen import INK, PAPER, RED, Pen, joined, letter, rounded
from fogline.worlds.pictures.signs import HEXAGON, KINDS, colour_of, declared_colours, draw_sign

MARGIN, NARROWEST = 4, 24  # hexes
FAINT, WATER, BANK = "#b5a582", "#9ccbd3", "#4b7482"
# How much of the paper shows through ground that is less well known.
PALLOR = {RUMORED: 0.15, TRAVERSED: 0.45, SURVEYED: 0.22}


class Known(NamedTuple):
    state: KnowledgeState
    record: Record


def draw_fogged(
    size: Size,
    known: Mapping[Hex, Known],
    atlas: Atlas,
    pixels: int,
    rules: Rules | None = None,
    corners: Sequence[Hex] = (),
) -> Image.Image:
    """Draws the known hexes, cropped to fit them, or else to fit `corners`.

    Unknown ground is bare paper, except for the atlas.
    """
    known = dict(sorted(known.items(), key=lambda item: centre(item[0])[::-1]))
    if corners:
        frame = _around(corners, pixels, MARGIN / 2, NARROWEST / 3)
    else:
        frame = _around(list(known) or [Hex(0, 0), Hex.at(size.columns - 1, size.rows - 1)], pixels)
    sheet = Image.new("RGB", frame.doubled().pixels, PAPER)
    pen = Pen(sheet, frame.doubled())
    for lines, width in ((atlas.coastlines, 0.08), (atlas.roads, 0.05)):
        for line in lines:
            pen.line(rounded([centre(hex) for hex in line]), FAINT, width)
    _draw_ground(pen, known, KINDS | declared_colours(rules or Rules()))
    _draw_ways(pen, known)
    _hatch(sheet, pen.frame, [hex for hex, (state, _) in known.items() if state is STALE])
    for town in atlas.towns:
        pen.dot(centre(town.hex), 0.22, "#8d7c5c")
    names = _draw_sites(pen, known)

    picture = _aged(sheet.reduce(2), frame)
    seen = {name for _, name in names}
    names += [(centre(town.hex), town.name) for town in atlas.towns if town.name not in seen]
    if frame.scale >= 6:
        letter(
            picture, [(frame.at(at), name) for at, name in names], max(11, pixels // 85), 0.4 * frame.scale
        )
    return picture


def _around(hexes: Sequence[Hex], pixels: int, margin: float = MARGIN, least: float = NARROWEST) -> Frame:
    points = np.array([centre(hex) for hex in hexes])
    low, high = points.min(axis=0), points.max(axis=0)
    sides = np.maximum(high - low + 2 * margin, least)
    sides = np.maximum(sides, 0.6 * sides.max())
    left, top = ((low + high - sides) / 2).tolist()
    return Frame.of(left, top, float(sides[0]), float(sides[1]), pixels)


def _draw_ground(pen: Pen, known: Mapping[Hex, Known], kinds: Mapping[str, str]) -> None:
    for hex, (state, record) in known.items():
        pen.shape(centre(hex), HEXAGON, colour_of(record, PALLOR.get(state, 0), kinds))
    for hex, (_, record) in known.items():
        x, y = centre(hex)
        for side, other in enumerate(neighbours(hex) if record.ground else ()):
            beyond = known[other].record.ground if other in known else None
            edge = [(x + dx, y + dy) for dx, dy in (HEXAGON[side - 1], HEXAGON[side])]
            if beyond is None:
                pen.line(edge, "#8d7c5c", 0.04)
            elif beyond.terrain in OPEN_WATER and record.ground and record.ground.terrain not in OPEN_WATER:
                pen.line(edge, BANK, 0.07)
    for hex, (state, record) in known.items() if pen.frame.scale >= 16 else ():
        draw_sign(pen, centre(hex), record, PALLOR.get(state, 0))


def _draw_ways(pen: Pen, known: Mapping[Hex, Known]) -> None:
    grounds = {hex: record.ground for hex, (_, record) in known.items() if record.ground}
    rivers = joined({hex: 0 for hex, ground in grounds.items() if ground.terrain is TerrainFamily.RIVER})
    for hex, ends in rivers.items():
        if len(ends) < 2:
            ends += [
                each for each in neighbours(hex) if each in grounds and grounds[each].terrain in OPEN_WATER
            ][:1]
    for ink, width in ((BANK, 0.3), (WATER, 0.2)):
        for hex, ends in rivers.items():
            pen.way(hex, ends, ink, width)
    ways = {
        hex: way
        for hex, each in grounds.items()
        if (way := each.movement_class) is not MovementClass.WILDERNESS
    }
    for hex, ends in joined(ways).items():
        pen.way(hex, ends, "#7d3520", 0.13 if ways[hex] is MovementClass.ROAD else 0.055)


def _hatch(sheet: Image.Image, frame: Frame, stale: Sequence[Hex]) -> None:
    area, lines = Image.new("L", sheet.size), Image.new("L", sheet.size)
    pen, draw, gap = Pen(area, frame), ImageDraw.Draw(lines), max(8, round(frame.scale / 5))
    for hex in stale:
        pen.shape(centre(hex), HEXAGON, 255)
    for x in range(0, sheet.width + sheet.height, gap):
        draw.line((x, 0, x - sheet.height, sheet.height), 110, gap // 5)
    sheet.paste(INK, mask=ImageChops.multiply(area, lines))


def _draw_sites(pen: Pen, known: Mapping[Hex, Known]) -> list[tuple[Point, str]]:
    """Draws the known sites, and returns their positions and names, towns first."""
    sites: dict[int, tuple[Point, SeenSite]] = {}
    for hex, (_, record) in known.items():
        on_way = record.ground and record.ground.movement_class is not MovementClass.WILDERNESS
        if (site := record.site_at(EXPLORED)) and (on_way or site.mark not in sites):
            sites[site.mark] = centre(hex), site
    for at, site in sites.values():
        if site.kind in TOWNS:
            for radius, colour in ((0.33, INK), (0.27, PAPER), (0.16, RED)):
                pen.dot(at, radius, colour)
        else:
            pen.shape(at, ((0, -0.24), (0.2, 0), (0, 0.24), (-0.2, 0)), RED, INK)
    ordered = sorted(sites.values(), key=lambda each: each[1].kind not in TOWNS)
    return [(at, site.name) for at, site in ordered if site.name]


def _aged(picture: Image.Image, frame: Frame) -> Image.Image:
    """Stains the paper, and rules a border."""
    span = max(frame.pixels) / frame.scale
    stains = sum(depth * mottle(frame, span / count, "paper") for count, depth in ((5, 3), (23, 2), (400, 2)))
    shade = Image.fromarray(np.clip(249 + np.asarray(stains), 0, 255).astype(np.uint8))
    picture = ImageChops.multiply(picture, shade.convert("RGB"))
    draw, rule = ImageDraw.Draw(picture), max(1, max(frame.pixels) // 800)
    for inset, colour, width in ((0, PAPER, 10), (5, INK, 2), (9, INK, 1)):
        edge = inset * rule
        draw.rectangle(
            (edge, edge, picture.width - 1 - edge, picture.height - 1 - edge), None, colour, width * rule
        )
    return picture
