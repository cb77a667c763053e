"""Places, with their images, grids and tokens; and opening the sites that they lie in."""

from strawberry import ID

from fogline.auth.gates import FURNISHED, GAME_MASTER, REACHED
from fogline.auth.scopes import Scope
from fogline.rules import places
from fogline.rules.opening import OpenedSite
from fogline.rules.places import PlaceKind, PlaceTokenKind, Zoom
from fogline.schema.declaring import field, given, input, output
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import Hex, HexInput, Payload
from fogline.schema.weights import long
from fogline.views.places import KnownGrid, KnownPlace


@output(
    "The world, the inside of a site, or an encounter. It exists only for those who may enter.", of=KnownPlace
)
class Place:
    id: ID = field(REACHED, "The same for everyone.", at="row.id")
    kind: PlaceKind = field(REACHED, "Where it stands in the tree.", at="row.kind")
    name: str = field(REACHED, "What it is called.")
    hex: Hex | None = field(REACHED, "Where the requester went in. Null for the world and for an encounter.")
    description: str | None = field(FURNISHED, "What a visitor is told, if anything.", at="row.description")
    published: bool | None = field(
        GAME_MASTER,
        "Whether players see the world's images and tokens.",
        scope=Scope.ADMIN,
        at="row.published",
    )
    site_key: str | None = field(
        GAME_MASTER, "The site that it lies in, if any.", scope=Scope.ADMIN, at="row.site_key"
    )


@output("A picture of a place, in WebP.", of=places.PlaceImage)
class PlaceImage:
    id: ID = field(REACHED, "New with each upload.")
    zoom: Zoom = field(REACHED, "The level that it is for.")
    width: int = field(REACHED, "In pixels.")
    height: int = field(REACHED, "In pixels.")
    url: str = field(
        REACHED,
        "A path on this server. It needs the `Authorization` header, and is useless to anyone else.",
    )


@output("What one symbol of a grid stands for.")
class GridSymbol:
    symbol: str = field(REACHED, "One character.")
    name: str = field(REACHED, "Such as wall, door or water. The list may grow.")
    passable: bool = field(REACHED, "Whether it can be walked on.")


def _legend(grid: KnownGrid) -> list[GridSymbol]:
    return [GridSymbol(symbol=it.value, name=it.name.lower(), passable=it.passable) for it in grid.legend]


@output(
    "A generated map of squares. Its outskirts show the ground that the requester's own map knows.",
    of=KnownGrid,
)
class PlaceGrid:
    width: int = field(REACHED, "In squares.", at=lambda it: len(it.rows[0]))
    height: int = field(REACHED, "In squares.", at=lambda it: len(it.rows))
    rows: list[str] = field(REACHED, "From the north, with a symbol for each square.")
    legend: list[GridSymbol] = field(REACHED, "The symbols that it uses.", at=_legend, cost=long(20))


@output("Someone or something on a place.", of=places.Token)
class PlaceToken:
    id: ID = field(REACHED, "The same for everyone.")
    kind: PlaceTokenKind = field(REACHED, "What it stands for.")
    name: str = field(REACHED, "Its label.")
    icon: str = field(REACHED, "The client's own word: anvil, gate, chest...")
    tooltip: str | None = field(REACHED, "What pointing at it tells, if anything.")
    x: float = field(REACHED, "From 0 at the left edge to 1 at the right.")
    y: float = field(REACHED, "From 0 at the top to 1 at the bottom.")
    zoom: Zoom = field(REACHED, "The farthest level that shows it.")
    hex: Hex | None = field(REACHED, "The hex that it offers travel to, if any.")
    hidden: bool | None = field(GAME_MASTER, "Whether it is kept from players.", scope=Scope.ADMIN)


@output("A site that a character has gone into, as they found it.", of=OpenedSite)
class Opening:
    id: ID = field(REACHED, "The opening's own.")
    site_kind: str = field(REACHED, "The game's own word: ruin, den, town...", at="kind")
    site_name: str | None = field(REACHED, "Null where it was unnamed.", at="name")
    hex: Hex = field(REACHED, "Where they went in.")
    opened_at: DateTime = field(REACHED, "When they first did.")
    xp: Amount = field(REACHED, "What it earned them.")


@input("Which site to open.")
class OpenSiteInput:
    hex: HexInput | None = given(
        "Where the character expects to be. By default, wherever they stand.", default=None
    )


@output("The answer to `openSite`.")
class OpenSitePayload(Payload):
    opening: OpenedSite | None = field(
        REACHED, "The same one each time.", scope=Scope.CONTENT_READ, default=None
    )
    xp_gained: Amount | None = field(REACHED, "0 for a minor site, and after the first time.", default=None)
