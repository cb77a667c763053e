"""A chart of the home country, drawn over by hand."""

from collections.abc import Iterator, Sequence

from fogline.cli.demo.stage import Stage
from fogline.rules.charts.drawings import Drawing, DrawingShape
from fogline.rules.hexes import Hex, neighbours
from fogline.rules.world.land import TOWNS, MovementClass, TerrainFamily

STAMPS = {
    TerrainFamily.FOREST: "forest",
    TerrainFamily.HILLS: "hills",
    TerrainFamily.MARSH: "marsh",
    TerrainFamily.MOUNTAIN: "mountain",
    TerrainFamily.PLAINS: "grass",
}


def drawn_over(stage: Stage, hexes: Sequence[Hex]) -> tuple[Drawing, ...]:
    land, home = stage.draft.hexes, stage.home
    water = tuple(hex for hex in hexes if not land[hex].passable)
    drawings = [Drawing(DrawingShape.REGION, water, "water")] if water else []
    rivers = {hex for hex in hexes if land[hex].terrain is TerrainFamily.RIVER}
    drawings += [Drawing(DrawingShape.LINE, course, "river") for course in _courses(rivers) if course[1:]]
    roads = dict.fromkeys((home, *(hex for hex in road if hex in hexes)) for road in stage.roads[:5])
    drawings += [Drawing(DrawingShape.LINE, road, "road") for road in roads]
    wild = [
        hex for hex in hexes if land[hex].movement_class is MovementClass.WILDERNESS and not land[hex].site
    ]
    for terrain, symbol in STAMPS.items():
        if stamped := tuple(hex for hex in wild if land[hex].terrain is terrain):
            drawings.append(Drawing(DrawingShape.STAMP, stamped, symbol))
    sites = {
        site.key: (hex, site) for hex in reversed(hexes) if (site := land[hex].site) and not site.concealed
    }
    drawings += [
        Drawing(DrawingShape.STAMP, (hex,), "town" if site.kind in TOWNS else "ruin", name=site.name)
        for hex, site in sites.values()
    ]
    return tuple(drawings)


def _courses(left: set[Hex]) -> Iterator[tuple[Hex, ...]]:
    while left:
        course = [min(left, key=lambda hex: (len(left.intersection(neighbours(hex))), hex))]
        left.remove(course[0])
        while ahead := left.intersection(neighbours(course[-1])):
            course.append(min(ahead))
            left.remove(course[-1])
        yield tuple(course)
