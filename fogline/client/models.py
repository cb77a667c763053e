"""The classes that the typed reads return.

Each class has the name of its GraphQL type, and its fields decide what the client's queries select. A field
is None if the map has not learned it, or if the token may not read it.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

T = TypeVar("T")
# Selected only if the token has CONTENT_READ, so that the query is not refused for other tokens.
Content = Annotated[T | None, "CONTENT_READ"]
# Not selected from a server of the first release, which lacks the field. It then has its default.
Later = Annotated[T, "LATER"]

KnowledgeState = Literal["UNKNOWN", "RUMORED", "TRAVERSED", "SURVEYED", "EXPLORED", "CHARTED", "STALE"]
TerrainFamily = Literal["PLAINS", "FOREST", "MARSH", "HILLS", "MOUNTAIN", "OCEAN", "LAKE", "RIVER"]
BiomeHint = Literal["OPEN", "WOODED", "WET", "RUGGED", "WATER"]
HazardLevel = Literal["LOW", "MODERATE", "HIGH"]
YieldBand = Literal["POOR", "FAIR", "RICH"]
MovementClass = Literal["ROAD", "TRAIL", "WILDERNESS"]
ElevationBand = Literal["LOWLAND", "UPLAND", "HIGHLAND", "PEAK"]
DriftTier = Literal["SLOW", "MEDIUM", "FAST", "EXTREME"]
ChartKind = Literal["TILE_SNAPSHOT", "ROUTE_CHART", "MAP_SHEET", "SITE_CHART"]
ChartDetail = Literal["TERRAIN_ONLY", "FULL"]
ChartScale = Literal[
    "STRUCTURAL", "SETTLEMENT", "REGIONAL", "COUNTY", "DUCHY", "KINGDOM", "CONTINENT", "WORLD"
]


class ChunkKey(NamedTuple):
    """A chunk's position: its column and row in the grid of chunks."""

    x: int
    y: int


class Model(Struct, frozen=True, rename="camel", omit_defaults=True):
    """The base of the client's frozen data classes. Fields are snake_case here and camelCase in GraphQL."""


class Hex(Model, frozen=True, order=True):
    """A hex's position, in axial coordinates."""

    q: int
    r: int


class Area(Model, frozen=True):
    """A named area of the public atlas."""

    id: str
    name: str


class Character(Model, frozen=True):
    """A character's id and name."""

    id: str
    name: str


class ResourceNode(Model, frozen=True):
    """A resource on a hex, and how much it yields."""

    kind: str
    yield_band: YieldBand


class CreaturePresence(Model, frozen=True):
    """One kind of creature on a hex."""

    kind: str
    density: Literal["SPARSE", "COMMON", "TEEMING"]
    aggression: Literal["PASSIVE", "WARY", "HOSTILE"]


class Quality(Model, frozen=True):
    """How far a record or a chart can be trusted. Each figure is from 0 to 100."""

    confidence: int
    freshness: int
    precision: int


class WorldEvent(Model, frozen=True):
    """An event, such as a raid, that makes knowledge of nearby hexes go stale sooner."""

    id: str
    kind: str
    raised_at: datetime
    ends_at: datetime


class Site(Model, frozen=True):
    """A ruin, den, spring, town or the like, as one map knows it."""

    id: str
    kind: str
    name: str | None


class RatedSite(Site, frozen=True):
    """A site with the lowest of each figure on its hexes. `quality` is None if any of them shows none."""

    quality: Quality | None


class Tile(Model, frozen=True):
    """One hex, as one map knows it.

    A field is None if the map has not learned it at this `state`. The fields from `resources` to
    `disputed_since` are also None if the token lacks CONTENT_READ.

    `custom` has an entry for each field that the game has declared, under its GraphQL name, as in
    `tile.custom["magicLevel"]`. One that is known from EXPLORED is None without CONTENT_READ.
    """

    q: int
    r: int
    state: KnowledgeState
    biome_hint: BiomeHint | None
    route_hint: bool | None
    warnings: list[WorldEvent] | None
    terrain: TerrainFamily | None
    terrain_kind: str | None
    movement_class: MovementClass | None
    passable: bool | None
    travel_minutes: int | None
    hazard_level: HazardLevel | None
    first_hand: bool | None
    seen_at: datetime | None
    scale: ChartScale | None
    elevation_band: ElevationBand | None
    water_coverage: float | None
    hazard_tags: list[str] | None
    visibility_tags: list[str] | None
    site: Site | None
    area: Area | None
    resources: Content[list[ResourceNode]] = None
    creatures: Content[list[CreaturePresence]] = None
    treasure_flags: Content[list[str]] = None
    drift_tier: Content[DriftTier] = None
    drift_score: Content[float] = None
    explored_at: Content[datetime] = None
    disputed: Content[bool] = None
    quality: Content[Quality] = None
    stale_at: Content[datetime] = None
    stale_since: Content[datetime] = None
    disputed_fields: Later[Content[list[str]]] = None
    disputed_since: Later[Content[datetime]] = None
    custom: Annotated[dict[str, Any], "DECLARED"] = {}
    site_presence: Later[Literal["PRESENT", "NONE", "NONE_IN_SIGHT", "NOT_RECORDED"] | None] = None

    def __hash__(self) -> int:
        return hash((self.q, self.r, self.state))  # a dict has no hash

    @property
    def hex(self) -> Hex:
        """The tile's position."""
        return Hex(self.q, self.r)


class ChunkRef(Model, frozen=True):
    """A chunk's position and version, without its tiles."""

    x: int
    y: int
    version: str

    @property
    def key(self) -> ChunkKey:
        """The chunk's position."""
        return ChunkKey(self.x, self.y)


class Chunk(ChunkRef, frozen=True):
    """A square block of one map's tiles, with the leads that lie in it."""

    tiles: Annotated[list[Tile], "(knownOnly: $knownOnly)"]
    leads: list[Hex]


class MapChange(Model, frozen=True):
    """The chunks that have a new version. With `resync`, changes may have been missed: compare versions."""

    chunks: list[ChunkRef]
    resync: bool


class TileFilter(Model, frozen=True):
    """What `search` looks for. A tile must match every field that is given.

    `near` sorts the tiles by their distance from a hex, and `within` limits that distance.

        TileFilter(resource="iron", min_yield="RICH", near=Hex(10, 5), within=20)

    `custom` tests the game's own fields, with `equals`, `anyOf`, `atLeast`, `atMost` or `contains`.

        TileFilter(terrain_kind="lava", custom={"magicLevel": {"atLeast": 5}})
    """

    states: list[KnowledgeState] | None = None
    terrains: list[TerrainFamily] | None = None
    hazard: str | None = None
    site_kind: str | None = None
    resource: str | None = None
    min_yield: YieldBand | None = None
    creature: str | None = None
    disputed: bool | None = None
    min_freshness: int | None = None
    near: Hex | None = None
    within: int | None = None
    terrain_kind: str | None = None
    custom: Mapping[str, Mapping[str, Any]] | None = None
    resources: list[str] | None = None
    area_id: str | None = None
    site_name: str | None = None


class RouteSafety(Model, frozen=True):
    """What a map knows of the dangers along a route."""

    rating: Literal["SAFE", "UNCERTAIN", "RISKY", "DANGEROUS"]
    worst_hazard: HazardLevel | None


class Route(Model, frozen=True):
    """A way between two hexes, planned from what one map knows."""

    hexes: list[Hex]
    estimated_minutes: int
    unknown_hexes: int
    safety: RouteSafety


class Marker(Model, frozen=True):
    """A note placed on a hex of a map. `editor` is whoever last moved or rewrote it."""

    id: str
    hex: Hex
    kind: str
    text: str
    placed_at: datetime
    author: Later[Character | None] = None
    editor: Later[Character | None] = None
    edited_at: Later[datetime | None] = None


class GuildPin(Marker, frozen=True):
    """A marker on a guild's map, with that map's id."""

    map_id: str = ""


class Viewport(Model, frozen=True):
    """A rectangle of one map, cut to the world's bounds. Its tiles go row by row."""

    column: int
    row: int
    columns: int
    rows: int
    tiles: Annotated[list[Tile], "(knownOnly: $knownOnly)"]
    markers: list[Marker]


class MapKinds(Model, frozen=True):
    """The words that a search of one map can find."""

    sites: list[str]
    resources: Content[list[str]] = None
    creatures: Content[list[str]] = None


class Coverage(Model, frozen=True):
    """How much of an area a map holds. `area` is None for the hexes that it cannot place in any area."""

    area: Area | None
    known_hexes: int
    percent: int | None


class CustomTerrain(Model, frozen=True):
    """A terrain that the game has declared. A tile of it has `name` as its `terrain_kind`."""

    name: str
    family: TerrainFamily
    passable: bool
    travel_minutes: int | None
    biome_hint: BiomeHint
    color: str | None


class CustomField(Model, frozen=True):
    """A tile field that the game has declared. `name` is its key in a tile's `custom`."""

    name: str
    description: str
    type: Literal["INT", "FLOAT", "BOOLEAN", "TEXT", "CHOICE"]
    is_list: bool
    choices: tuple[str, ...]
    known_from: KnowledgeState


class World(Model, frozen=True):
    """The world's name, size and clock, and what the game has declared. `now` is game time."""

    id: str
    name: str
    columns: int
    rows: int
    chunk_size: int
    now: datetime
    clock_speed: float
    navigation: bool
    expeditions_enabled: Later[bool] = True
    custom_terrains: Later[tuple[CustomTerrain, ...]] = ()
    custom_fields: Later[tuple[CustomField, ...]] = ()
    clear_sky: bool = False
    sunrise: Later[int] = 6
    sunset: Later[int] = 18
    roaming: Later[bool] = False
    uncertain_below: Later[int] = 60


class ApiKey(Model, frozen=True):
    """An API key's details, without its secret."""

    id: str
    name: str
    expires_at: datetime | None
    guild_id: str | None


class Viewer(Model, frozen=True):
    """Who a token acts as, and which scopes it has."""

    scopes: list[str]
    character: Character | None
    key: ApiKey | None


class Expedition(Model, frozen=True):
    """A character's journey, under way or ended."""

    id: str
    kind: Literal["MARCH", "ROUTE_SURVEY", "AREA_SWEEP", "SITE_VERIFICATION", "EMERGENCY_RECON"]
    status: Literal["UNDERWAY", "COMPLETED", "BLOCKED", "RECALLED", "STRAYED"]
    start: Hex
    path: list[Hex]
    started_at: datetime
    estimated_end: datetime
    ended_at: datetime | None
    ended_on: Hex | None


class Chart(Model, frozen=True):
    """A chart's description. To read its hexes, pass `chart_map_id(id)` to a map method as `map_id`."""

    id: str
    kind: ChartKind
    title: str
    detail: ChartDetail
    scale: ChartScale
    generation: int
    made_at: datetime
    hex_count: int
    quality: Quality
    creator: Character | None


class Listing(Model, frozen=True):
    """A chart for sale on the market."""

    id: str
    price: int
    listed_at: datetime
    chart: Chart
    seller: Character | None
    title: Later[str] = ""


class GuildMember(Model, frozen=True):
    """A character's rank and permissions in a guild."""

    rank: Literal["MEMBER", "OFFICER", "LEADER"]
    permissions: list[Literal["READ", "SUBMIT", "COPY_OUT", "CURATE"]]
    joined_at: datetime
    character: Character | None


class Contribution(Model, frozen=True):
    """What one contributor has given to a guild's archive."""

    contributor: Character | None
    entry_count: int
    hex_count: int
    hexes_taken: int
    last_submitted_at: datetime
