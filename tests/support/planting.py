"""Full records at every state, which no play could produce: only the gates then stand in the way."""

from random import Random

from msgspec.structs import replace

from fogline.rules.hexes import CHUNK_CELLS, Hex, cell_of, chunk_of
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import CHARTED, EXPLORED, STALE, Dispute, KnowledgeState
from fogline.rules.map.sight import Sight
from fogline.rules.ruleset import Rules
from fogline.rules.world import land
from fogline.rules.world.clock import DAY
from fogline.rules.world.tile_fields import with_values
from fogline.storage.map.maps import save_memories
from tests.promise.lands import random_value
from tests.support.server import START

RICH_LAND = land.TrueHex(
    land.TerrainFamily.HILLS,
    land.MovementClass.TRAIL,
    land.ElevationBand.UPLAND,
    water_coverage=0.25,
    terrain_kind="moor",
    hazard_tags=("rockfall",),
    visibility_tags=("vantage",),
    resources=(land.ResourceNode("iron", land.YieldBand.RICH),),
    creatures=(land.CreaturePresence("wolf", land.Density.COMMON, land.Aggression.HOSTILE),),
    treasure_flags=("cache",),
    site=land.TrueSite("tower", "ruin", "Old Tower"),
)

# With a value for each of Fogline's own fields that has been added since.
RICH_LAND = with_values(RICH_LAND, {each: random_value(each, Random(0)) for each in Rules().fields.extra})

WHERE = {state.name: Hex(state.value, 5) for state in KnowledgeState}


def full_record(state, truth=RICH_LAND, rules=None):
    seen = Sight(START - (40 * DAY if state is STALE else 0), 0, {}, b"salt", rules or Rules()).see(
        truth, EXPLORED, 70
    )
    return replace(seen, state=min(state, CHARTED), disputed=True, dispute=Dispute(START, ("resources",)))


def plant(server, holder_id, records):
    chunks = {}
    for hex, record in records.items():
        chunks.setdefault(chunk_of(hex), [None] * CHUNK_CELLS)[cell_of(hex)] = record
    server.write(
        lambda tx: save_memories(tx, holder_id, {key: ChunkMemory.of(each) for key, each in chunks.items()})
    )


def plant_every_state(server, holder_id, truth=RICH_LAND):
    plant(
        server,
        holder_id,
        {WHERE[state.name]: full_record(state, truth, server.game.rules) for state in KnowledgeState},
    )
