"""The part of Fogline's schema that the benchmark asks for."""

from enum import IntEnum

import strawberry
from strawberry import Info, Private
from strawberry.extensions import ParserCache, ValidationCache

from benchmarks.peers.textbook.loaders import (
    BIOME,
    CONFIDENCE,
    CREATURES,
    ELEVATION,
    EXPLORED_AT,
    HAZARD,
    MOVEMENT,
    PRECISION,
    RATE,
    RESOURCES,
    RULES,
    STATE,
    TAGS,
    TERRAIN,
    TREASURE,
    WATER,
)
from benchmarks.peers.textbook.permissions import HasScope, Knows, NullUnless
from fogline.rules.map import records
from fogline.rules.world import land

SIDE = 20
POINT = 86_400 * 100**4  # rate x seconds, for one point of freshness


def _enum(kind: type[IntEnum]) -> type[IntEnum]:
    return strawberry.enum(IntEnum(kind.__name__, {each.name: each.value for each in kind}))


State = _enum(records.KnowledgeState)
BiomeHint, TerrainFamily = _enum(land.BiomeHint), _enum(land.TerrainFamily)
MovementClass, HazardLevel = _enum(land.MovementClass), _enum(land.HazardLevel)
ElevationBand, YieldBand = _enum(land.ElevationBand), _enum(land.YieldBand)
Density, Aggression = _enum(land.Density), _enum(land.Aggression)


def gated(state: State):
    """A plain attribute, behind its permissions."""
    scopes = [HasScope("CONTENT_READ")] if state >= State.EXPLORED else []
    return strawberry.field(default=None, extensions=[NullUnless(Knows(state), *scopes)])


@strawberry.type
class ResourceNode:
    kind: str
    yield_band: YieldBand


@strawberry.type
class CreaturePresence:
    kind: str
    density: Density
    aggression: Aggression


@strawberry.type
class Quality:
    confidence: int
    freshness: int
    precision: int


@strawberry.type
class Tile:
    q: int
    r: int
    state: State
    biome_hint: BiomeHint | None = gated(State.RUMORED)
    terrain: TerrainFamily | None = gated(State.TRAVERSED)
    movement_class: MovementClass | None = gated(State.TRAVERSED)
    travel_minutes: int | None = gated(State.TRAVERSED)
    hazard_level: HazardLevel | None = gated(State.TRAVERSED)
    elevation_band: ElevationBand | None = gated(State.SURVEYED)
    water_coverage: float | None = gated(State.SURVEYED)
    hazard_tags: list[str] | None = gated(State.SURVEYED)
    treasure_flags: list[str] | None = gated(State.EXPLORED)
    resources: list[ResourceNode] | None = gated(State.EXPLORED)
    creatures: list[CreaturePresence] | None = gated(State.EXPLORED)
    quality: Quality | None = gated(State.CHARTED)


def _tile(q: int, r: int, record: list | None, now: int) -> Tile:
    """Holds all that the record does. The permissions decide what is served."""
    if record is None:
        return Tile(q=q, r=r, state=State.UNKNOWN)
    tile = Tile(q=q, r=r, state=State(record[STATE]), biome_hint=record[BIOME])
    if len(record) > TERRAIN:
        tile.terrain, tile.movement_class = record[TERRAIN], record[MOVEMENT]
        tile.travel_minutes = RULES["minutes"][record[TERRAIN]][record[MOVEMENT]]
        tile.hazard_level = record[HAZARD]
    if len(record) > ELEVATION:
        tile.elevation_band, tile.water_coverage = record[ELEVATION], record[WATER]
        tile.hazard_tags = record[TAGS]
    if len(record) > RESOURCES:
        tile.treasure_flags = record[TREASURE]
        tile.resources = [
            ResourceNode(kind=it["kind"], yield_band=YieldBand[it["yieldBand"]]) for it in record[RESOURCES]
        ]
        tile.creatures = [
            CreaturePresence(
                kind=it["kind"], density=Density[it["density"]], aggression=Aggression[it["aggression"]]
            )
            for it in record[CREATURES]
        ]
        freshness = max(0, (100 * POINT - record[RATE] * (now - record[EXPLORED_AT])) // POINT)
        tile.quality = Quality(
            confidence=record[CONFIDENCE], freshness=freshness, precision=record[PRECISION]
        )
        if freshness < RULES["staleBelow"]:
            tile.state = State.STALE
    return tile


@strawberry.type
class Chunk:
    key: Private[tuple[int, int]]

    @strawberry.field
    async def tiles(self, info: Info) -> list[Tile]:
        (x, y), now, world, tiles = self.key, info.context.now, info.context.arrival, []
        for cell, record in enumerate(await info.context.chunks.load(self.key)):
            q, row = x * SIDE + cell % SIDE, y * SIDE + cell // SIDE
            if q < world["columns"] and row < world["rows"]:
                tiles.append(_tile(q, row - q // 2, record, now))
        return tiles


@strawberry.type
class MapView:
    @strawberry.field
    def chunk(self, info: Info, x: int, y: int) -> Chunk | None:
        world = info.context.arrival
        inside = 0 <= x * SIDE < world["columns"] and 0 <= y * SIDE < world["rows"]
        return Chunk(key=(x, y)) if inside else None


@strawberry.type
class World:
    name: str


@strawberry.type
class Query:
    @strawberry.field
    def world(self, info: Info) -> World:
        return World(name=info.context.arrival["name"])

    @strawberry.field(extensions=[NullUnless(HasScope("MAP_READ"))])
    def map(self, info: Info) -> MapView | None:
        return MapView() if info.context.arrival["character_id"] else None


schema = strawberry.Schema(Query, extensions=[ParserCache, ValidationCache])
