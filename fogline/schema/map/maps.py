"""Maps, and what can be asked of one."""

from strawberry import ID

from fogline.auth.access import map_id_of
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, Weight, field, input, input_field, output
from fogline.rules.map import markers
from fogline.rules.map.records import KnowledgeState
from fogline.rules.world.land import HazardLevel, TerrainFamily, YieldBand
from fogline.schema.map.senses import Sensing
from fogline.schema.map.tile_fields import TileCustomFilter
from fogline.schema.map.tiles import Quality
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex, HexInput, Node, Payload
from fogline.schema.weights import usual_length
from fogline.views.map import kinds, routes, viewports
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownChunk


@output(
    "The world as one holder knows it. A character, a chart, a guild archive and the game master each have "
    "one, so a client renders all four with the same fragments.",
    of=KnownMap,
)
class MapView(Node):
    id: ID = field(INHERITED, "Pass it to `mapView`.")


@output("A block of 20 by 20 hexes.", of=KnownChunk)
class Chunk(Node):
    id: ID = field(INHERITED, "Differs from map to map.")
    x: int = field(INHERITED, "It holds columns `20x` to `20x + 19`.", at="key.x")
    y: int = field(INHERITED, "It holds rows `20y` to `20y + 19`.", at="key.y")
    version: str = field(
        INHERITED,
        "A digest of what the requester can read here. An event's warning changes it, and so does a new "
        "`staleAt`; freshness ticking down does not.",
        cost=Weight(points=50),
    )
    leads: list[Hex] = field(
        INHERITED,
        "Hexes marked as worth a look. Only a character's map has any. "
        "Those to concealed sites need CONTENT_READ.",
        cost=usual_length(20),
    )
    senses: list[Sensing] = field(
        INHERITED,
        "What was last sensed from each hex that the character stopped on.",
        scope=Scope.CONTENT_READ,
        cost=usual_length(20),
    )


@output("A rectangle of one map, cut to the world's bounds.", of=viewports.Viewport)
class Viewport:
    column: int = field(INHERITED, "Its westernmost.", at="across.start")
    row: int = field(INHERITED, "Its northernmost.", at="down.start")
    columns: int = field(
        INHERITED, "How many of those asked for lie in the world.", at=lambda it: len(it.across)
    )
    rows: int = field(INHERITED, "How many of those asked for lie in the world.", at=lambda it: len(it.down))


@output("The words that a search of one map can find, in order, and each in one letter case.", of=kinds.Kinds)
class MapKinds:
    resources: list[str] = field(INHERITED, "For `resources` in a filter.", scope=Scope.CONTENT_READ)
    creatures: list[str] = field(INHERITED, "For `creature`.", scope=Scope.CONTENT_READ)
    sites: list[str] = field(INHERITED, "For `siteKind`. Those of concealed sites need CONTENT_READ.")


@output("What a map knows of the dangers on the hexes that a route enters.", of=routes.Safety)
class RouteSafety:
    rating: routes.SafetyRating = field(INHERITED, "In one word.")
    worst_hazard: HazardLevel | None = field(INHERITED, "Null if no hex of it is TRAVERSED or better.")
    hazardous_hexes: int = field(INHERITED, "How many have a hazard level above LOW.")
    warned_hexes: int = field(INHERITED, "How many are under an event's warning.")
    stale_hexes: int = field(INHERITED, "How many are STALE.")
    hostile_hexes: int = field(
        INHERITED, "How many are known to hold hostile creatures.", scope=Scope.CONTENT_READ
    )


@output("A way across a map.", of=routes.Route)
class Route:
    hexes: list[Hex] = field(INHERITED, "From the start to the goal, both included.", cost=usual_length(100))
    estimated_minutes: int = field(
        INHERITED, "At the holder's pace on a character's map, and unladen on others."
    )
    unknown_hexes: int = field(INHERITED, "How many of the hexes are a guess.", at="safety.unknown_hexes")
    safety: RouteSafety = field(INHERITED, "What the map knows of its dangers.")
    quality: Quality | None = field(
        INHERITED,
        "The lowest of each figure on its `hexes`. Null if any of them shows no quality.",
        scope=Scope.CONTENT_READ,
    )


@output("A note on a hex.", of=markers.Marker)
class Marker(Node):
    id: ID = field(INHERITED, "Pass it to `editMarker` or `deleteMarker`.")
    map_id: ID = field(INHERITED, "The map that it is on.", at=lambda it: map_id_of(it.holder_id))
    hex: Hex = field(INHERITED, "Where it is. The map need not know the hex.")
    kind: str = field(INHERITED, "The client's own word, such as an icon's name.")
    text: str = field(INHERITED, "The note.")
    placed_at: DateTime = field(INHERITED, "When it was first placed.")
    edited_at: DateTime | None = field(INHERITED, "When it was last moved or rewritten, if ever.")


@input("A chunk's place.")
class ChunkInput:
    x: int = input_field("Counts from the west.")
    y: int = input_field("Counts from the north.")


@input("A tile must match every field given. Kinds and tags match in any letter case.")
class TileFilter:
    states: list[KnowledgeState] | None = input_field(
        "Any of these. By default, all but UNKNOWN.", default=None
    )
    terrains: list[TerrainFamily] | None = input_field("Any of these.", default=None)
    terrain_kind: str | None = input_field("Has this kind, in any letter case.", default=None)
    custom: TileCustomFilter | None = input_field("The game's own fields.", default=None)
    area_id: ID | None = input_field("Has this `area`, which only a SURVEYED hex shows.", default=None)
    hazard: str | None = input_field("Has this hazard tag.", default=None)
    site_kind: str | None = input_field("Has a site of this kind.", default=None)
    site_name: str | None = input_field("Has a site with this in its name, in any letter case.", default=None)
    resource: str | None = input_field("Has a resource of this kind.", default=None, scope=Scope.CONTENT_READ)
    resources: list[str] | None = input_field(
        "Has a resource of any of these kinds. At most 100.", default=None, scope=Scope.CONTENT_READ
    )
    min_yield: YieldBand | None = input_field(
        "The resource, or any resource, yields at least this.", default=None, scope=Scope.CONTENT_READ
    )
    creature: str | None = input_field("Has creatures of this kind.", default=None, scope=Scope.CONTENT_READ)
    disputed: bool | None = input_field("Is, or is not, disputed.", default=None, scope=Scope.CONTENT_READ)
    min_freshness: int | None = input_field(
        "Is at least this fresh. An EXPLORED hex shows no freshness, and counts as only just not stale.",
        default=None,
        scope=Scope.CONTENT_READ,
    )
    near: HexInput | None = input_field("Puts the tiles in order of distance from this hex.", default=None)
    within: int | None = input_field("Is at most this many hexes from `near`.", default=None)


@input("A new marker.")
class PlaceMarkerInput:
    hex: HexInput = input_field("Any hex of the world.")
    text: str = input_field("At most 2,000 characters.")
    kind: str = input_field("The client's own word, such as an icon's name.", default="note")
    map_id: ID | None = input_field("By default the requester's own map, or the game master's.", default=None)


@input("A field left out stays as it is.")
class EditMarkerInput:
    marker_id: ID = input_field("The marker.")
    hex: HexInput | None = input_field("Where to move it.", default=None)
    text: str | None = input_field("Its new note.", default=None)
    kind: str | None = input_field("Its new kind.", default=None)


@input("Which marker to delete.")
class DeleteMarkerInput:
    marker_id: ID = input_field("The marker.")


@output("The answer to `placeMarker`.")
class PlaceMarkerPayload(Payload):
    marker: markers.Marker | None = field(INHERITED, "The new marker.", default=None)


@output("The answer to `editMarker`.")
class EditMarkerPayload(Payload):
    marker: markers.Marker | None = field(INHERITED, "The marker as it is now.", default=None)


@output("The answer to `deleteMarker`.")
class DeleteMarkerPayload(Payload):
    marker_id: ID | None = field(INHERITED, "The id that it had.", default=None)
