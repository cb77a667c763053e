"""How much of each area a character has surveyed, and the codex entries that this earns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from fogline.rules.map.memory import ChunkSummary
from fogline.rules.world.atlas import Atlas, AtlasArea


class CodexKind(IntEnum):
    SURVEY_MASTER = 1


@dataclass(frozen=True, kw_only=True)
class CodexEntry:
    id: str
    character_id: str
    kind: CodexKind
    area_id: int
    area_name: str  # a copy, since the entry remains if the area is renamed or deleted
    earned_at: int


@dataclass(frozen=True)
class AreaCompletion:
    area: AtlasArea
    surveyed_hexes: int

    @property
    def percent(self) -> int:
        # An area can have grown since its count was published.
        return min(100, self.surveyed_hexes * 100 // self.area.hex_count)


def completions(atlas: Atlas, summaries: Iterable[ChunkSummary]) -> list[AreaCompletion]:
    surveyed: Counter[int] = Counter()
    for summary in summaries:
        surveyed.update(summary.surveyed_by_area)
    return [AreaCompletion(area, surveyed[area.id]) for area in atlas.areas]
