"""What merging records into a map would do. The preview and the deed are this one calculation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from fogline import pacing
from fogline.rules.charts.charts import Chart, ChartKind
from fogline.rules.charts.drafting import taught
from fogline.rules.hexes import Hex, cell_of, chunk_of
from fogline.rules.map.merging import Decision, Merge, decisions_at
from fogline.rules.map.records import CHARTED, RUMORED, STALE, SURVEYED, KnowledgeState, Record
from fogline.views.charts.charts import leaves
from fogline.views.map.maps import KnownMap, Patch

HEXES_A_STEP = 100


@dataclass(frozen=True)
class Lesson:
    patch: Patch
    records: dict[Hex, Record]
    decisions: tuple[Decision, ...]

    @cached_property
    def counts(self) -> dict[str, int]:
        taught = {state.name.lower(): self.taken(state) for state in (CHARTED, SURVEYED, RUMORED, STALE)}
        return taught | {"unchanged": len(self.decisions) - self.taken()}

    def as_read(self, depth: KnowledgeState) -> "Lesson":
        return replace(self, decisions=decisions_at(self.decisions, depth))

    def taken(self, state: KnowledgeState | None = None) -> int:
        return sum(each.taken and state in (None, each.offered) for each in self.decisions)


async def offering(map: KnownMap, offered: Mapping[Hex, Record]) -> Lesson:
    scene, patch = map.scene, await map.around(offered)
    # The patch has no news for a chunk that the map knows nothing of yet.
    news = await scene.news(patch)
    merged = {
        hex: Merge(hex, news[chunk_of(hex)].at(cell_of(hex)), scene.now, scene.rules).of(
            patch.tile(hex).record, record
        )
        async for some in pacing.in_steps(offered.items(), HEXES_A_STEP)
        for hex, record in some
    }
    records = {hex: record for hex, (record, _) in merged.items()}
    return Lesson(patch, records, tuple(decision for _, decision in merged.values()))


async def consuming(map: KnownMap, chart: Chart) -> Lesson:
    scene, on_route = map.scene, chart.kind is ChartKind.ROUTE_CHART
    on_paper = await leaves(scene, chart)
    offered = {
        hex: taught(leaf, on_route, scene.now, scene.rules)
        async for some in pacing.in_steps(on_paper.items(), HEXES_A_STEP)
        for hex, leaf in some
    }
    return await offering(map, offered)
