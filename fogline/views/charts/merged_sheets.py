"""Merges charts hex by hex. That takes seconds for the largest, so it is done before the transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fogline import pacing
from fogline.rules.charts.charts import Chart
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.hexes import Hex
from fogline.rules.map.merging import Decision, Merge
from fogline.rules.map.records import BLANK
from fogline.storage.map.maps import PackedMemories, load_memories
from fogline.views.charts.charts import chart_hexes
from fogline.views.context import Outdated, ReadContext

_HEXES_PER_STEP = 100


@dataclass(frozen=True)
class MergedSheet:
    chart_hexes: dict[Hex, ChartHex] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    papers: dict[str, PackedMemories] = field(default_factory=dict)  # each source's map as it was read

    @classmethod
    async def of(cls, ctx: ReadContext, sources: Sequence[Chart]) -> "MergedSheet":
        sheet = cls()
        for source in sources:
            sheet.papers[source.id] = await load_memories(ctx.sql, source.id, None)
            for index, (hex, chart_hex) in enumerate((await chart_hexes(ctx, source)).items()):
                if not index % _HEXES_PER_STEP:
                    await pacing.step()
                before = sheet.chart_hexes[hex].record if hex in sheet.chart_hexes else BLANK
                record, decision = Merge(hex, chart_hex.history, ctx.now, ctx.rules).of(
                    before, chart_hex.record
                )
                sheet.chart_hexes[hex] = (chart_hex if decision.taken else sheet.chart_hexes[hex])._replace(
                    record=record
                )
                sheet.decisions.append(decision)
        return sheet

    async def check(self, ctx: ReadContext, sources: Sequence[Chart]) -> None:
        """Raises `Outdated` if the sources have changed since this sheet was merged."""
        if list(self.papers) != [source.id for source in sources]:
            raise Outdated
        for id, paper in self.papers.items():
            if not paper.is_same_as(await load_memories(ctx.sql, id, None)):
                raise Outdated
