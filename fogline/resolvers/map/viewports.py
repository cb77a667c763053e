"""Reading just the hexes that are on the screen."""

from typing import cast

from strawberry import Parent

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, Weight, extends
from fogline.rules.hexes import CHUNK_CELLS
from fogline.rules.map.markers import Marker
from fogline.schema.map.maps import MapView, Viewport
from fogline.schema.shared import HexInput, as_hexes
from fogline.views.costs import CHUNK_POINTS
from fogline.views.map import viewports
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownTile

READ = Scope.MAP_READ


@extends(
    MapView,
    INHERITED,
    "A rectangle of at most 100 by 100 hexes. A hex's column is `q`, and its row is `r + floor(q / 2)`.",
    scope=READ,
    cost=Weight(page_of=("columns", "rows")),
)
def viewport(map: Parent[KnownMap], column: int, row: int, columns: int, rows: int) -> viewports.Viewport:
    return viewports.viewport_of(map, column, row, columns, rows)


@extends(
    Viewport,
    INHERITED,
    "Its hexes, row by row.",
    cost=Weight(points=CHUNK_POINTS, each=2 * CHUNK_POINTS / CHUNK_CELLS, is_page=True),
)
async def tiles(view: Parent[viewports.Viewport], known_only: bool = False) -> list[KnownTile]:
    return cast(list[KnownTile], await viewports.tiles_in(view, known_only))


@extends(Viewport, INHERITED, "The notes on its hexes, oldest first.", cost=Weight(points=100, length=100))
async def markers(view: Parent[viewports.Viewport]) -> list[Marker]:
    return await viewports.markers_in(view)


@extends(
    MapView,
    INHERITED,
    "At most 500 hexes, in the order asked. Null for each outside the world's bounds.",
    scope=READ,
    cost=Weight(points=CHUNK_POINTS, each=2, length_of="at"),
    name="tiles",
)
async def tiles_at(map: Parent[KnownMap], at: list[HexInput]) -> list[KnownTile | None]:
    return await viewports.tiles_at(map, as_hexes(at))
