"""Everything that the database holds of charts, trade, guilds, parties and rumors, at one moment."""

from dataclasses import dataclass, field

from sqlalchemy import select

from fogline.rules.hexes import cell_of, chunk_of, hex_in
from fogline.rules.map import drift
from fogline.storage.characters.characters import characters, parties, party_invitations
from fogline.storage.charts.charts import charts, grants
from fogline.storage.charts.names import common_names
from fogline.storage.expeditions.expeditions import expeditions, participations
from fogline.storage.guilds.guilds import archive_entries, guild_invitations, guilds, memberships, verdicts
from fogline.storage.map.maps import load_whole_maps, map_chunks
from fogline.storage.map.rumors import rumors
from fogline.storage.trade.trade import barred_areas, contracts, ledger, listings, undertakings
from fogline.storage.truth.timetables import timetables

TABLES = {
    "characters": characters,
    "charts": charts,
    "common_names": common_names,
    "grants": grants,
    "listings": listings,
    "bars": barred_areas,
    "contracts": contracts,
    "undertakings": undertakings,
    "ledger": ledger,
    "guilds": guilds,
    "members": memberships,
    "invitations": guild_invitations,
    "entries": archive_entries,
    "verdicts": verdicts,
    "parties": parties,
    "party_invitations": party_invitations,
    "expeditions": expeditions,
    "participations": participations,
    "journeys": timetables,
    "rumors": rumors,
}


@dataclass(frozen=True)
class Snapshot:
    now: int
    tables: dict  # name: id: row, in order of making
    maps: dict  # holder: hex: record
    leads: dict  # holder: {(hex, the id of the player's rumor that it rests on, if any)}
    chunk_events: dict = field(compare=False)
    _grains: dict = field(default_factory=dict, compare=False, repr=False)  # the laws ask the same many times

    def __getitem__(self, table):
        return self.tables[table]

    def rows(self, table, **equal):
        listed = self.tables[table].values()
        return [row for row in listed if all(getattr(row, name) == value for name, value in equal.items())]

    def freshness(self, hex, record, later=0):
        """Exact, so that a rise too small to show is caught as well."""
        key = hex, record.quality, later
        if (found := self._grains.get(key)) is None:
            history = self.chunk_events[chunk_of(hex)].at(cell_of(hex))
            found = self._grains[key] = drift.grains(record.quality, history, self.now + later)
        return found


async def take_snapshot(game):
    ctx = await game.read_context()
    tables = {name: {row.id: row for row in await table.all(ctx.sql)} for name, table in TABLES.items()}
    # Whatever has ended is asked for too, since it must have left nothing behind.
    holders = [id for (id,) in await ctx.sql.rows(select(map_chunks.c.holder_id).distinct())]
    holders = sorted({*holders, *tables["characters"], *tables["charts"], *tables["guilds"]})
    stored = await load_whole_maps(ctx.sql, holders)
    leads = {
        holder: {
            (hex_in(key, it.cell), it.rumor_id) for key, memory in memories.items() for it in memory.leads
        }
        for holder, memories in stored.items()
    }
    maps = {holder: by_hex(memories) for holder, memories in stored.items()}
    return Snapshot(ctx.now, tables, maps, leads, await ctx.chunk_events(ctx.world.size.chunks()))


def by_hex(memories):
    return {
        hex_in(key, cell): record
        for key, memory in sorted(memories.items())
        for cell, record in enumerate(memory.records)
        if record.state
    }
