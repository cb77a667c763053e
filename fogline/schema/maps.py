"""Maps, and what can be asked of one."""

from strawberry import ID

from fogline.auth.access import map_id_of
from fogline.auth.gates import REACHED
from fogline.auth.scopes import Scope
from fogline.rules import markers
from fogline.rules.land import HazardLevel, TerrainFamily, YieldBand
from fogline.rules.records import KnowledgeState
from fogline.schema.declaring import field, given, input, output
from fogline.schema.scalars import DateTime
from fogline.schema.senses import Sensing
from fogline.schema.shared import Hex, HexInput, Payload
from fogline.schema.weights import Weight, long
from fogline.views import routes
from fogline.views.maps import KnownMap
from fogline.views.tiles import KnownChunk


@output(
    "The world as one holder knows it. A character, a chart, a guild archive and the game master each have "
    "one, so a client renders all four with the same fragments.",
    of=KnownMap,
)
class MapView:
    id: ID = field(REACHED, "Pass it to `mapView`.")


@output("A block of 20 by 20 hexes.", of=KnownChunk)
class Chunk:
    id: ID = field(REACHED, "Differs from map to map.")
    x: int = field(REACHED, "It holds columns `20x` to `20x + 19`.", at="key.x")
    y: int = field(REACHED, "It holds rows `20y` to `20y + 19`.", at="key.y")
    version: str = field(
        REACHED,
        "A digest of what the requester can read here. An event's warning changes it, and so does a new "
        "`staleAt`; freshness ticking down does not.",
        cost=Weight(points=50),
    )
    leads: list[Hex] = field(
        REACHED,
        "Hexes marked as worth a look. Only a character's map has any. "
        "Those to concealed sites need CONTENT_READ.",
        cost=long(20),
    )
    senses: list[Sensing] = field(
        REACHED,
        "What was last sensed from each hex that the character stopped on.",
        scope=Scope.CONTENT_READ,
        cost=long(20),
    )


@output("What a map knows of the dangers on the hexes that a route enters.", of=routes.Safety)
class RouteSafety:
    rating: routes.SafetyRating = field(REACHED, "In one word.")
    worst_hazard: HazardLevel | None = field(REACHED, "Null if no hex of it is TRAVERSED or better.")
    hazardous_hexes: int = field(REACHED, "How many have a hazard level above LOW.")
    warned_hexes: int = field(REACHED, "How many are under an event's warning.")
    stale_hexes: int = field(REACHED, "How many are STALE.")
    hostile_hexes: int = field(
        REACHED, "How many are known to hold hostile creatures.", scope=Scope.CONTENT_READ
    )


@output("A way across a map.", of=routes.Route)
class Route:
    hexes: list[Hex] = field(REACHED, "From the start to the goal, both included.", cost=long(100))
    estimated_minutes: int = field(
        REACHED, "At the holder's pace on a character's map, and unladen on others."
    )
    unknown_hexes: int = field(REACHED, "How many of the hexes are a guess.", at="safety.unknown_hexes")
    safety: RouteSafety = field(REACHED, "What the map knows of its dangers.")


@output("A note on a hex.", of=markers.Marker)
class Marker:
    id: ID = field(REACHED, "Pass it to `editMarker` or `deleteMarker`.")
    map_id: ID = field(REACHED, "The map that it is on.", at=lambda it: map_id_of(it.holder_id))
    hex: Hex = field(REACHED, "Where it is. The map need not know the hex.")
    kind: str = field(REACHED, "The client's own word, such as an icon's name.")
    text: str = field(REACHED, "The note.")
    placed_at: DateTime = field(REACHED, "When it was first placed.")


@input("A chunk's place.")
class ChunkInput:
    x: int = given("Counts from the west.")
    y: int = given("Counts from the north.")


@input("A tile must match every field given.")
class TileFilter:
    states: list[KnowledgeState] | None = given("Any of these. By default, all but UNKNOWN.", default=None)
    terrains: list[TerrainFamily] | None = given("Any of these.", default=None)
    hazard: str | None = given("Has this hazard tag.", default=None)
    site_kind: str | None = given("Has a site of this kind.", default=None)
    resource: str | None = given("Has a resource of this kind.", default=None, scope=Scope.CONTENT_READ)
    min_yield: YieldBand | None = given(
        "The resource, or any resource, yields at least this.", default=None, scope=Scope.CONTENT_READ
    )
    creature: str | None = given("Has creatures of this kind.", default=None, scope=Scope.CONTENT_READ)
    disputed: bool | None = given("Is, or is not, disputed.", default=None, scope=Scope.CONTENT_READ)
    min_freshness: int | None = given(
        "Is at least this fresh. An EXPLORED hex shows no freshness, and counts as only just not stale.",
        default=None,
        scope=Scope.CONTENT_READ,
    )
    near: HexInput | None = given("Puts the tiles in order of distance from this hex.", default=None)
    within: int | None = given("Is at most this many hexes from `near`.", default=None)


@input("A new marker.")
class PlaceMarkerInput:
    hex: HexInput = given("Any hex of the world.")
    text: str = given("At most 2,000 characters.")
    kind: str = given("The client's own word, such as an icon's name.", default="note")
    map_id: ID | None = given("By default the requester's own map, or the game master's.", default=None)


@input("A field left out stays as it is.")
class EditMarkerInput:
    marker_id: ID = given("The marker.")
    hex: HexInput | None = given("Where to move it.", default=None)
    text: str | None = given("Its new note.", default=None)
    kind: str | None = given("Its new kind.", default=None)


@input("Which marker to delete.")
class DeleteMarkerInput:
    marker_id: ID = given("The marker.")


@output("The answer to `placeMarker`.")
class PlaceMarkerPayload(Payload):
    marker: markers.Marker | None = field(REACHED, "The new marker.", default=None)


@output("The answer to `editMarker`.")
class EditMarkerPayload(Payload):
    marker: markers.Marker | None = field(REACHED, "The marker as it is now.", default=None)


@output("The answer to `deleteMarker`.")
class DeleteMarkerPayload(Payload):
    marker_id: ID | None = field(REACHED, "The id that it had.", default=None)
