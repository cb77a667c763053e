"""Fogline's knowledge, copied into the packing that suits its peers: one JSON value a chunk.

A record is a flat array that ends with its last known layer. That parses faster than an object, and
so do numbers for enums. Resources and creatures are objects, ready to be served with no resolver.
"""

import orjson
from sqlalchemy import text

from benchmarks.seeding.worlds import Seeded, tidy
from fogline.rules.map.records import KnowledgeState, Record, SeenSite
from fogline.rules.ruleset import Rules
from fogline.rules.world import land
from fogline.storage.db.database import Transaction
from fogline.storage.map.maps import load_memories
from fogline.storage.migrate import opened

TABLE = """CREATE TABLE peer_chunks (
  holder_id text COLLATE "C", x integer, y integer, records text NOT NULL, PRIMARY KEY (holder_id, x, y)
)"""
INSERT = "INSERT INTO peer_chunks VALUES (:holder_id, :x, :y, :records)"
ENUMS = (
    KnowledgeState,
    land.BiomeHint,
    land.TerrainFamily,
    land.MovementClass,
    land.HazardLevel,
    land.ElevationBand,
)


async def repack(world: Seeded) -> None:
    async def work(tx: Transaction) -> None:
        await tx.run(text(TABLE))
        for player in world.players:
            rows = [
                {"holder_id": player.id, **key._asdict(), "records": _json([*map(_packed, memory.records)])}
                for key, memory in (await load_memories(tx, player.id, None)).items()
            ]
            await tx.run_each(text(INSERT), rows)

    async with opened(world.url) as database:
        await database.write(work)
    await tidy(world.url)


def rules() -> str:
    """The game's numbers, and the enums' names. Each table is indexed by an enum's number."""
    game = Rules()
    names = {kind.__name__: _indexed({each: each.name for each in kind}) for kind in ENUMS}
    minutes = {
        terrain: _indexed(
            {way: game.land.minutes_to_enter(land.TrueHex(terrain, way)) for way in land.MovementClass}
        )
        for terrain in land.TerrainFamily
    }
    return _json({"names": names, "minutes": _indexed(minutes), "staleBelow": game.drift.stale_below})


def _packed(record: Record | None) -> list | None:
    if record is None:
        return None
    packed = [record.state, record.biome_hint, int(record.route_hint)]
    if ground := record.ground:  # from 3
        packed += [ground.terrain, ground.movement_class, ground.hazard_level, ground.terrain_kind]
        packed += [int(record.first_hand), record.seen_at]
    if survey := record.survey:  # from 9
        packed += [survey.elevation_band, survey.water_coverage, survey.hazard_tags, survey.visibility_tags]
        packed += [survey.area_id, _site(survey.site)]
    if (content := record.content) and (quality := record.quality):  # from 15
        resources = [{"kind": it.kind, "yieldBand": it.yield_band.name} for it in content.resources]
        creatures = [
            {"kind": it.kind, "density": it.density.name, "aggression": it.aggression.name}
            for it in content.creatures
        ]
        packed += [resources, creatures, content.treasure_flags]
        packed += [quality.explored_at, quality.rate, quality.confidence, quality.precision]
        packed += [content.drift_tier, content.drift_score, _site(content.concealed_site)]
    return packed


def _site(site: SeenSite | None) -> list | None:
    return site and [str(site.mark), site.kind, site.name]


def _indexed(values: dict) -> list:
    return [values.get(number) for number in range(max(values) + 1)]


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
