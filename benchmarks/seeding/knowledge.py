"""Chunks as play leaves them: patches of hexes, each looked at on one occasion."""

from collections.abc import Iterator
from random import Random

from benchmarks.seeding.history import NOW, YEAR, History
from fogline.rules.charts.drafting import marked_charted
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, Hex, cell_of, chunk_of, hex_in, within
from fogline.rules.map.memory import ChunkMemory
from fogline.rules.map.records import CHARTED, EXPLORED, RUMORED, SURVEYED, TRAVERSED, KnowledgeState, Record
from fogline.rules.map.sight import Sight
from fogline.rules.ruleset import Rules
from fogline.rules.world.clock import DAY
from fogline.rules.world.land import as_published
from fogline.worlds.draft import WorldDraft

# Of a chunk's 400 hexes, 70% are known and half of those explored. Age makes some of them stale.
HEXES_AT = {CHARTED: 50, EXPLORED: 90, SURVEYED: 60, TRAVERSED: 50, RUMORED: 30}
RECENT_SHARE, RECENT = 0.75, 21 * DAY


class Explorer:
    def __init__(self, draft: WorldDraft, salt: bytes, history: History, dice: Random, rules: Rules) -> None:
        self._land = as_published(draft.hexes)
        self._areas = {area.id: area for area in draft.areas}
        self._salt, self._history, self._dice, self._rules = salt, history, dice, rules

    def partly(self, key: ChunkKey) -> ChunkMemory:
        """Mostly seen in the last weeks, and the rest at any time in the year."""
        records: list[Record | None] = [None] * CHUNK_CELLS
        for state, wanted in HEXES_AT.items():
            for patch in self._patches(key, records, wanted):
                age = self._dice.randrange(RECENT if self._dice.random() < RECENT_SHARE else YEAR)
                self._look(records, patch, state, age)
        return ChunkMemory.of(records)

    def wholly(self, key: ChunkKey) -> ChunkMemory:
        """Explored in the last hours, so that any of it can be drawn on a sheet."""
        records: list[Record | None] = [None] * CHUNK_CELLS
        for patch in self._patches(key, records, CHUNK_CELLS):
            state = self._dice.choice((EXPLORED, EXPLORED, CHARTED))
            self._look(records, patch, state, self._dice.randrange(DAY // 8))
        return ChunkMemory.of(records)

    def _patches(self, key: ChunkKey, records: list[Record | None], wanted: int) -> Iterator[list[Hex]]:
        """Sweeps of 19 or 37 hexes, less what is known already or lies in another chunk."""
        while wanted:
            center = hex_in(key, self._dice.choice([cell for cell, it in enumerate(records) if it is None]))
            swept = within(center, self._dice.choice((2, 3)))
            patch = [hex for hex in swept if chunk_of(hex) == key and records[cell_of(hex)] is None][:wanted]
            wanted -= len(patch)
            yield patch

    def _look(self, records: list[Record | None], patch: list[Hex], state: KnowledgeState, age: int) -> None:
        sight = Sight(NOW - age, self._history.last_event_by(NOW - age), self._areas, self._salt, self._rules)
        quality = self._dice.choice((76, 82, 88, 94))
        for hex in patch:
            seen = sight.see(self._land[hex], min(state, EXPLORED), quality)
            charted = state is CHARTED
            records[cell_of(hex)] = marked_charted(seen, self._rules.cartography.skilled) if charted else seen
