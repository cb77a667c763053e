"""Places, with their images, grids and tokens; and opening the sites that they lie in."""

from strawberry import ID

from fogline.auth.gates import FURNISHED, GAME_MASTER
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.places import places
from fogline.rules.places.opening import OpenedSite
from fogline.rules.places.places import PlaceKind, PlaceTokenKind, Zoom
from fogline.schema.scalars import Amount, DateTime
from fogline.schema.shared import Hex, HexInput, Node, Payload
from fogline.schema.weights import usual_length
from fogline.views.places.places import KnownGrid, KnownPlace


@output(
    "The world, the inside of a site, or an encounter. It exists only for those who may enter.", of=KnownPlace
)
class Place(Node):
    id: ID = field(INHERITED, "The same for everyone.", at="row.id")
    kind: PlaceKind = field(INHERITED, "Where it stands in the tree.", at="row.kind")
    name: str = field(INHERITED, "What it is called.")
    hex: Hex | None = field(
        INHERITED, "Where the requester went in. Null for the world and for an encounter."
    )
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
    id: ID = field(INHERITED, "New with each upload.")
    zoom: Zoom = field(INHERITED, "The level that it is for.")
    width: int = field(INHERITED, "In pixels.")
    height: int = field(INHERITED, "In pixels.")


@output("What one symbol of a grid stands for.")
class GridSymbol:
    symbol: str = field(INHERITED, "One character.")
    name: str = field(INHERITED, "Such as wall, door or water. The list may grow.")
    passable: bool = field(INHERITED, "Whether it can be walked on.")


def _legend(grid: KnownGrid) -> list[GridSymbol]:
    return [GridSymbol(symbol=it.value, name=it.name.lower(), passable=it.passable) for it in grid.legend]


@output(
    "A generated map of squares. Its outskirts show the ground that the requester's own map knows.",
    of=KnownGrid,
)
class PlaceGrid:
    width: int = field(INHERITED, "In squares.", at=lambda it: len(it.rows[0]))
    height: int = field(INHERITED, "In squares.", at=lambda it: len(it.rows))
    rows: list[str] = field(INHERITED, "From the north, with a symbol for each square.")
    legend: list[GridSymbol] = field(
        INHERITED, "The symbols that it uses.", at=_legend, cost=usual_length(20)
    )


@output("Someone or something on a place.", of=places.Token)
class PlaceToken:
    id: ID = field(INHERITED, "The same for everyone.")
    kind: PlaceTokenKind = field(INHERITED, "What it stands for.")
    name: str = field(INHERITED, "Its label.")
    icon: str = field(INHERITED, "The client's own word: anvil, gate, chest...")
    tooltip: str | None = field(INHERITED, "What pointing at it tells, if anything.")
    x: float = field(INHERITED, "From 0 at the left edge to 1 at the right.")
    y: float = field(INHERITED, "From 0 at the top to 1 at the bottom.")
    zoom: Zoom = field(INHERITED, "The farthest level that shows it.")
    hex: Hex | None = field(INHERITED, "The hex that it offers travel to, if any.")
    hidden: bool | None = field(GAME_MASTER, "Whether it is kept from players.", scope=Scope.ADMIN)


@output("A site that a character has gone into, as they found it.", of=OpenedSite)
class Opening:
    id: ID = field(INHERITED, "The opening's own.")
    site_kind: str = field(INHERITED, "The game's own word: ruin, den, town...", at="kind")
    site_name: str | None = field(INHERITED, "Null where it was unnamed.", at="name")
    hex: Hex = field(INHERITED, "Where they went in.")
    opened_at: DateTime = field(INHERITED, "When they first did.")
    xp: Amount = field(INHERITED, "What it earned them.")


@input("Which site to open.")
class OpenSiteInput:
    hex: HexInput | None = input_field(
        "Where the character expects to be. By default, wherever they stand.", default=None
    )


@output("The answer to `openSite`.")
class OpenSitePayload(Payload):
    opening: OpenedSite | None = field(
        INHERITED, "The same one each time.", scope=Scope.CONTENT_READ, default=None
    )
    xp_gained: Amount | None = field(INHERITED, "0 for a minor site, and after the first time.", default=None)
