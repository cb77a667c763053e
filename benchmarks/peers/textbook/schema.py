"""The part of Fogline's schema that the benchmark asks for."""

from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import Any

import strawberry
from strawberry import Info, Private
from strawberry.extensions import ParserCache, ValidationCache

from benchmarks.peers.textbook.loaders import EXPLORED_AT, RATE, RULES, STATE, Place
from benchmarks.peers.textbook.permissions import HasScope, Knows, NullUnless
from fogline.rules import land, records

SIDE = 20
POINT = 86_400 * 100**4  # rate x seconds, for one point of freshness


def _enum(kind: type[IntEnum]) -> type[IntEnum]:
    return strawberry.enum(IntEnum(kind.__name__, {each.name: each.value for each in kind}))


State = _enum(records.KnowledgeState)
BiomeHint, TerrainFamily = _enum(land.BiomeHint), _enum(land.TerrainFamily)
MovementClass, HazardLevel = _enum(land.MovementClass), _enum(land.HazardLevel)
ElevationBand, YieldBand = _enum(land.ElevationBand), _enum(land.YieldBand)
Density, Aggression = _enum(land.Density), _enum(land.Aggression)


def loaded(name: str, kind: object, state: State, build: Callable[[Any, "Tile"], object] | None = None):
    """A gated field, from its own loader."""

    async def built(loading: Awaitable, tile: "Tile") -> object:
        return build(await loading, tile)

    # Not `async def`, so that the permissions are checked at once and a denied field costs no task.
    def resolve(root, info: Info) -> kind | None:
        loading = info.context.fields[name].load(root.place)
        return built(loading, root) if build else loading

    scopes = [HasScope("CONTENT_READ")] if state >= State.EXPLORED else []
    return strawberry.field(resolve, extensions=[NullUnless(Knows(state), *scopes)])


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


def _resources(found: list[dict], tile: "Tile") -> list[ResourceNode]:
    return [ResourceNode(kind=it["kind"], yield_band=YieldBand[it["yieldBand"]]) for it in found]


def _creatures(found: list[dict], tile: "Tile") -> list[CreaturePresence]:
    return [
        CreaturePresence(
            kind=it["kind"], density=Density[it["density"]], aggression=Aggression[it["aggression"]]
        )
        for it in found
    ]


def _quality(found: tuple[int, int], tile: "Tile") -> Quality:
    return Quality(confidence=found[0], freshness=tile.freshness, precision=found[1])


@strawberry.type
class Tile:
    q: int
    r: int
    state: State
    place: Private[Place]
    freshness: Private[int]

    biome_hint = loaded("biome_hint", BiomeHint, State.RUMORED)
    terrain = loaded("terrain", TerrainFamily, State.TRAVERSED)
    movement_class = loaded("movement_class", MovementClass, State.TRAVERSED)
    travel_minutes = loaded("travel_minutes", int, State.TRAVERSED)
    hazard_level = loaded("hazard_level", HazardLevel, State.TRAVERSED)
    elevation_band = loaded("elevation_band", ElevationBand, State.SURVEYED)
    water_coverage = loaded("water_coverage", float, State.SURVEYED)
    hazard_tags = loaded("hazard_tags", list[str], State.SURVEYED)
    treasure_flags = loaded("treasure_flags", list[str], State.EXPLORED)
    resources = loaded("resources", list[ResourceNode], State.EXPLORED, _resources)
    creatures = loaded("creatures", list[CreaturePresence], State.EXPLORED, _creatures)
    quality = loaded("quality", Quality, State.CHARTED, _quality)


@strawberry.type
class Chunk:
    key: Private[tuple[int, int]]

    @strawberry.field
    async def tiles(self, info: Info) -> list[Tile]:
        (x, y), now, world, tiles = self.key, info.context.now, info.context.arrival, []
        for cell, record in enumerate(await info.context.chunks.load(self.key)):
            q, row = x * SIDE + cell % SIDE, y * SIDE + cell // SIDE
            state, freshness = State(record[STATE] if record else 0), 0
            if state >= State.EXPLORED:
                freshness = max(0, (100 * POINT - record[RATE] * (now - record[EXPLORED_AT])) // POINT)
                if freshness < RULES["staleBelow"]:
                    state = State.STALE
            if q < world["columns"] and row < world["rows"]:
                place = self.key, cell
                tiles.append(Tile(q=q, r=row - q // 2, state=state, place=place, freshness=freshness))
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
