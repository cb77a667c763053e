"""Opening sites, and the places inside them."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Literal, Protocol

from msgspec import convert

from fogline.client import operations
from fogline.client.calls import call, iterate
from fogline.client.models import Hex, Model
from fogline.client.session import Session, optional

Zoom = Literal["CONTINENT", "COUNTRY", "STATE", "CITY"]


class Place(Model, frozen=True):
    """The world, a settlement or wilderness inside a site, or an encounter inside one of those."""

    id: str
    kind: Literal["WORLD", "SETTLEMENT", "WILDERNESS", "SHOP", "QUEST", "COMBAT"]
    name: str


class PlaceImage(Model, frozen=True):
    """A place's picture at one zoom level. `Client.image` downloads it."""

    zoom: Zoom
    width: int
    height: int
    url: str


class Served(Protocol):
    """A `PlaceImage`, or the sheet of a `TileArt`."""

    @property
    def url(self) -> str:
        """Its path on the server."""


class GridSymbol(Model, frozen=True):
    """What one character in a grid's rows stands for."""

    symbol: str
    name: str
    passable: bool


class PlaceGrid(Model, frozen=True):
    """A place's layout: a string for each row of squares, and a legend of their symbols."""

    rows: list[str]
    legend: list[GridSymbol]


class PlaceToken(Model, frozen=True):
    """Someone or something marked on a place. `link` is the place that it leads to."""

    id: str
    kind: Literal["LOCATION", "SHOPKEEPER", "ENEMY"]
    name: str
    icon: str
    tooltip: str | None
    x: float
    y: float
    zoom: Zoom
    hex: Hex | None
    link: Place | None


class PlaceInFull(Place, frozen=True):
    """A place with its pictures, grid, tokens and encounters."""

    description: str | None
    parent: Place | None
    encounters: list[Place]
    images: list[PlaceImage] | None
    grid: PlaceGrid | None
    tokens: list[PlaceToken] | None


class Opening(Model, frozen=True):
    """A site that a character has gone into, as they found it."""

    site_kind: str
    site_name: str | None
    hex: Hex
    opened_at: datetime
    xp: int
    place: Place | None


class OpenSitePayload(Model, frozen=True):
    """The result of `open_site`."""

    opening: Opening
    xp_gained: int


PLACE = operations.query("Place", f"place(id: $placeId) {operations.selection(PlaceInFull)}")
OPENINGS = operations.query("Openings", operations.own(operations.pages("openings", Opening)))


class Places(Session):
    """The client's methods for opening sites and reading places."""

    @call
    async def open_site(self) -> OpenSitePayload:
        """Opens the site that the character stands on. Raises `Refused` if they cannot."""
        select = f"xpGained opening {operations.selection(Opening)}"
        return convert(await self.mutate("openSite", {}, select), OpenSitePayload)

    @iterate
    async def openings(self) -> AsyncGenerator[Opening, None]:
        """Yields the sites that the character has opened, newest first."""
        async for opening in self._each(Opening, OPENINGS):
            yield opening

    @call
    async def place(self, id: str | None = None) -> PlaceInFull | None:
        """Returns a place, or the world's own place without `id`. None unless the token may enter it."""
        return optional((await self.execute(PLACE, {"placeId": id}))["place"], PlaceInFull)

    @call
    async def promote_marker(self, marker_id: str, name: str | None = None) -> Place:
        """Makes a site of a town or dungeon marker on the true map, and returns its place. Needs ADMIN."""
        select = f"place {operations.selection(Place)}"
        made = await self.mutate("promoteMarker", {"markerId": marker_id, "name": name}, select)
        return convert(made["place"], Place)

    @call
    async def image(self, image: Served) -> bytes:
        """Downloads a picture as WebP. Raises `NotFound` if it is gone, or the token may not see it."""
        # Beside the endpoint, whatever prefix the server believes that it is under.
        return await self._transport.fetch(f"images/{image.url.rpartition('/')[2]}")
