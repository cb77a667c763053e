"""Each terrain's colour and symbol on a character's map. The symbols mean that colour is not the only cue."""

from collections.abc import Mapping
from functools import cache
from math import sqrt

from PIL import ImageColor

from fogline.rules.map.records import Record
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import BiomeHint, TerrainFamily
from fogline.worlds.pictures.frame import Point
from fogline.worlds.pictures.pen import INK, PAPER, Pen

_R = 1 / sqrt(3)
# The side that faces a hex's nth neighbour ends on its nth corner.
HEXAGON = ((_R, 0), (_R / 2, -0.5), (-_R / 2, -0.5), (-_R, 0), (-_R / 2, 0.5), (_R / 2, 0.5))

# The web client's colours.
FAMILIES = {
    TerrainFamily.PLAINS: "#cdd08a",
    TerrainFamily.FOREST: "#92b070",
    TerrainFamily.MARSH: "#9db89a",
    TerrainFamily.HILLS: "#d3b97f",
    TerrainFamily.MOUNTAIN: "#bdaf96",
    TerrainFamily.OCEAN: "#84b3bf",
    TerrainFamily.LAKE: "#99c6cb",
    TerrainFamily.RIVER: "#bfcb86",
}
KINDS = {
    "desert": "#ebcf8c",
    "badlands": "#d6a072",
    "tundra": "#d3d9c6",
    "taiga": "#8dab8e",
    "jungle": "#6fa56d",
    "glacier": "#e3eced",
}
RUMORS = {
    BiomeHint.OPEN: "#dfdcab",
    BiomeHint.WOODED: "#c3cfa6",
    BiomeHint.WET: "#c2d5c4",
    BiomeHint.RUGGED: "#d7c4a7",
    BiomeHint.WATER: "#bbd2d3",
}


def declared_colours(rules: Rules) -> dict[str, str]:
    return {name: it.color for name, it in rules.terrains.items() if it.color}


def colour_of(record: Record, pallor: float, kinds: Mapping[str, str]) -> str:
    if ground := record.ground:
        return _paled(kinds.get(ground.terrain_kind or "", FAMILIES[ground.terrain]), pallor)
    return _paled(RUMORS[record.biome_hint] if record.biome_hint else PAPER, pallor)


def draw_sign(pen: Pen, at: Point, record: Record, pallor: float) -> None:
    def stroke(colour: str, *points: Point) -> None:
        pen.line([(at[0] + x, at[1] + y) for x, y in points], _paled(colour, pallor), 0.035)

    def shape(colour: str, *points: Point, edge: str | None = INK) -> None:
        pen.shape(at, points, _paled(colour, pallor), edge and _paled(edge, pallor))

    match record.ground and record.ground.terrain:
        case None:
            pen.dot(at, 0.05, "#9a8a68")
        case TerrainFamily.MOUNTAIN:
            shape("#e9e1cd", (-0.42, 0.28), (-0.03, -0.42), (0.42, 0.28))
            shape("#85775f", (-0.03, -0.42), (0.42, 0.28), (0.08, 0.28), (0.09, 0), edge=None)
        case TerrainFamily.HILLS:
            stroke("#6b5630", (-0.34, 0.14), (-0.22, -0.06), (-0.08, -0.15), (0.06, -0.08), (0.16, 0.08))
            stroke("#6b5630", (0.02, 0.24), (0.12, 0.1), (0.22, 0.06), (0.31, 0.12), (0.37, 0.24))
        case TerrainFamily.FOREST:
            for x, y in ((0.02, -0.14), (-0.2, 0.12), (0.2, 0.16)):
                shape("#55804a", (x - 0.13, y + 0.13), (x, y - 0.21), (x + 0.13, y + 0.13), edge="#35512e")
        case TerrainFamily.MARSH:
            stroke("#3f6450", (-0.26, 0.14), (0.26, 0.14))
            for lean in (-0.16, 0, 0.16):
                stroke("#3f6450", (lean / 3, 0.14), (lean, -0.14))
        case TerrainFamily.OCEAN | TerrainFamily.LAKE:
            stroke("#4f8395", (-0.24, 0.03), (-0.12, -0.04), (0, 0.03), (0.12, -0.04), (0.24, 0.03))
        case TerrainFamily.PLAINS:
            for x, y in ((-0.17, -0.06), (0.16, 0.17)):
                stroke("#8a9150", (x - 0.05, y - 0.08), (x, y), (x + 0.05, y - 0.1))


@cache
def _paled(colour: str, pallor: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(PAPER), strict=True)
    return "#" + "".join(f"{round(ink + pallor * (paper - ink)):02x}" for ink, paper in pairs)
