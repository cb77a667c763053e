"""The part of Fogline's schema that the benchmark asks for."""

from enum import IntEnum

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


def gate(state: State):
    scopes = [HasScope("CONTENT_READ")] if state >= State.EXPLORED else []
    return strawberry.field(extensions=[NullUnless(Knows(state), *scopes)])


def loaded(name: str, kind: object, state: State):
    """A gated field that is just what its loader gives."""

    async def resolve(root, info: Info) -> kind | None:
        return await info.context.fields[name].load(root.place)

    return gate(state)(resolve)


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

    @gate(State.EXPLORED)
    async def resources(self, info: Info) -> list[ResourceNode] | None:
        found = await info.context.fields["resources"].load(self.place)
        return [ResourceNode(kind=it["kind"], yield_band=YieldBand[it["yieldBand"]]) for it in found]

    @gate(State.EXPLORED)
    async def creatures(self, info: Info) -> list[CreaturePresence] | None:
        return [
            CreaturePresence(
                kind=it["kind"], density=Density[it["density"]], aggression=Aggression[it["aggression"]]
            )
            for it in await info.context.fields["creatures"].load(self.place)
        ]

    @gate(State.CHARTED)
    async def quality(self, info: Info) -> Quality | None:
        confidence, precision = await info.context.fields["quality"].load(self.place)
        return Quality(confidence=confidence, freshness=self.freshness, precision=precision)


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
