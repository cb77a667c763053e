"""What is drawn on charts: drawings, and plans of places. Also the game's tile art."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import convert

from fogline.client.calls import call
from fogline.client.models import Chart, Hex, Model
from fogline.client.operations import query, selection
from fogline.client.places import PlaceGrid, Zoom
from fogline.client.session import Session, optional, required


class Box(Model, frozen=True):
    """Where a room lies, in fractions of the chart's plan, or without one, of the room's hexes."""

    x: float
    y: float
    width: float
    height: float


class Drawing(Model, frozen=True):
    """A picture on a chart, to read or to send. Only a STRUCTURAL chart or a plan has rooms."""

    shape: Literal["STAMP", "LINE", "REGION", "RECTANGULAR_ROOM", "ROUND_ROOM"]
    hexes: Sequence[Hex]
    symbol: str | None = None
    variant: int = 0
    box: Box | None = None
    name: str | None = None  # None too in a language that the reader lacks
    language: str | None = None


class PlanToken(Model, frozen=True):
    """Someone or something on a plan, to read or to make up. `x` and `y` are from 0 to 1."""

    kind: Literal["LOCATION", "SHOPKEEPER", "ENEMY"]
    name: str
    x: float
    y: float
    icon: str | None = None
    tooltip: str | None = None
    zoom: Zoom = "CONTINENT"


class Plan(Model, frozen=True):
    """The inside of a place, as a chart has it."""

    grid: PlaceGrid | None
    tokens: list[PlanToken]


class TileChoice(Model, frozen=True):
    """Which tile draws one terrain or square. Tiles count from 0, along each row of the sheet."""

    name: str
    tile: int


class TileArt(Model, frozen=True):
    """A sheet of 64x64 tiles, and what they draw. `Client.image` downloads the sheet."""

    url: str
    columns: int
    rows: int
    terrains: list[TileChoice]
    squares: list[TileChoice]


DRAWINGS = query("Drawings", f"chart(id: $id) {{ drawings {selection(Drawing)} }}")
PLAN = query("Plan", f"chart(id: $id) {{ plan {selection(Plan)} }}")
TILE_ART = query("TileArt", f"world {{ tileArt {selection(TileArt)} }}")


class Pictures(Session):
    """The client's methods for plans, drawings and tile art."""

    @call
    async def chart_place(
        self,
        place_id: str,
        title: str,
        *,
        drawings: Sequence[Drawing] = (),
        omit: Sequence[str] = (),
        add: Sequence[PlanToken] = (),
        squares: Mapping[tuple[int, int], str] | None = None,
        idempotency_key: str | None = None,
    ) -> Chart:
        """Draws a chart of a place that the character has opened.

        To forge it, `omit` tokens by id, `add` others, or give `squares` a symbol for each (x, y).
        """
        claimed = [{"x": x, "y": y, "symbol": symbol} for (x, y), symbol in (squares or {}).items()]
        alterations = {"omit": omit, "add": add, "squares": claimed}
        input = {"placeId": place_id, "title": title, "drawings": drawings, "alterations": alterations}
        made = await self.mutate(
            "chartPlace", input, f"chart {selection(Chart)}", idempotency_key=idempotency_key
        )
        return convert(made["chart"], Chart)

    @call
    async def plan(self, chart_id: str) -> Plan | None:
        """Returns a chart's plan. None unless it is a chart of a place, which the token may read."""
        return optional(required(await self.execute(PLAN, {"id": chart_id}), "chart")["plan"], Plan)

    @call
    async def drawings(self, chart_id: str) -> list[Drawing]:
        """Returns what is drawn on a chart. Change the list and pass it to `edit_chart`."""
        return convert(
            required(await self.execute(DRAWINGS, {"id": chart_id}), "chart.drawings"), list[Drawing]
        )

    @call
    async def tile_art(self) -> TileArt | None:
        """Returns the game's tile art, if it has any."""
        return optional((await self.execute(TILE_ART))["world"]["tileArt"], TileArt)

    @call
    async def set_tile_art(
        self,
        sheet: bytes | None = None,
        *,
        sample: bool = False,
        terrains: Mapping[str, int] | None = None,
        squares: Mapping[str, int] | None = None,
    ) -> TileArt:
        """Takes a new sheet or the `sample`, if asked, and says which tile draws what. Needs ADMIN."""
        if sample and sheet is not None:
            raise ValueError("Give a sheet or ask for the sample, but not both.")
        if sheet is not None:
            await self._transport.put("world/tiles", sheet)
        input = {
            field: [TileChoice(*each) for each in chosen.items()]
            for field, chosen in (("terrains", terrains), ("squares", squares))
            if chosen is not None
        }
        done = await self.mutate("setTileArt", {"sample": sample, **input}, f"tileArt {selection(TileArt)}")
        return convert(done["tileArt"], TileArt)

    @call
    async def remove_tile_art(self) -> None:
        """Deletes the sheet and the choices. Needs ADMIN."""
        await self.mutate("setTileArt", {"remove": True})
