"""What merging records into a map would do. The preview and the real merge share this calculation."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from fogline import pacing
from fogline.rules.charts.charts import Chart, ChartKind
from fogline.rules.charts.drafting import taught
from fogline.rules.hexes import Hex, cell_of, chunk_of
from fogline.rules.map.merging import Decision, Merge, decisions_at
from fogline.rules.map.records import CHARTED, RUMORED, STALE, SURVEYED, KnowledgeState, Record
from fogline.views.charts.charts import chart_hexes
from fogline.views.map.maps import KnownMap, LoadedChunks

HEXES_A_STEP = 100


@dataclass(frozen=True)
class MergeResult:
    loaded: LoadedChunks
    held: dict[Hex, Record]  # before the merge
    records: dict[Hex, Record]
    decisions: tuple[Decision, ...]

    @cached_property
    def counts(self) -> dict[str, int]:
        taken = Counter(each.offered for each in self.decisions if each.taken)
        taught = {state.name.lower(): taken[state] for state in (CHARTED, SURVEYED, RUMORED, STALE)}
        return taught | {"unchanged": len(self.decisions) - taken.total()}

    def as_read(self, depth: KnowledgeState) -> "MergeResult":
        return replace(self, decisions=decisions_at(self.decisions, depth))

    def taken(self, state: KnowledgeState | None = None) -> int:
        return sum(each.taken and state in (None, each.offered) for each in self.decisions)


async def offering(map: KnownMap, offered: Mapping[Hex, Record]) -> MergeResult:
    """The result of merging the `offered` records into the map. Writes nothing."""
    ctx, loaded = map.ctx, await map.around(offered)
    # `loaded` has no events for chunks that the map does not know yet, so read them here.
    chunk_events = await ctx.chunk_events(loaded)
    held, merged = loaded.records(offered), {}
    async for some in pacing.in_steps(offered.items(), HEXES_A_STEP):
        for hex, record in some:
            history = chunk_events[chunk_of(hex)].at(cell_of(hex))
            merged[hex] = Merge(hex, history, ctx.now, ctx.rules).of(held[hex], record)
    records = {hex: record for hex, (record, _) in merged.items()}
    return MergeResult(loaded, held, records, tuple(decision for _, decision in merged.values()))


async def consuming(map: KnownMap, chart: Chart) -> MergeResult:
    """The result of consuming the chart into the map. Writes nothing."""
    ctx, on_route = map.ctx, chart.kind is ChartKind.ROUTE_CHART
    on_paper = await chart_hexes(ctx, chart)
    offered = {
        hex: taught(chart_hex, on_route, ctx.now, ctx.rules)
        async for some in pacing.in_steps(on_paper.items(), HEXES_A_STEP)
        for hex, chart_hex in some
    }
    return await offering(map, offered)
