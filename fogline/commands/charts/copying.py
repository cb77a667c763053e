"""Making a chart from other charts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fogline.commands.charts.holding import destroy, held, make_chart
from fogline.commands.game import Act
from fogline.commands.memories import log_merge
from fogline.rules import checks, drafting
from fogline.rules.characters import Character
from fogline.rules.charts import (
    MAX_ANNOTATIONS,
    Chart,
    ChartKind,
    ChartOrigin,
    Design,
    check_shape,
    copied_annotations,
    too_unskilled,
)
from fogline.rules.drafting import Leaf
from fogline.rules.hexes import Hex
from fogline.rules.merging import Merge, MergeKind
from fogline.rules.records import BLANK
from fogline.rules.refusals import invalid
from fogline.views.charts import leaves

MAX_MERGED = 20


async def copy_chart(act: Act, chart_id: str) -> Chart:
    return await copy_of(act, await act.actor(), await held(act, chart_id))


async def copy_of(act: Act, copier: Character, source: Chart) -> Chart:
    annotations = copied_annotations(source.annotations, act.rules.cartography[copier.cartography])
    return await transcribe(
        act, copier, replace(source, annotations=annotations), await leaves(act, source), [source]
    )


async def transcribe(
    act: Act, copier: Character, design: Design, read: Mapping[Hex, Leaf], sources: Sequence[Chart]
) -> Chart:
    skill = act.rules.cartography[copier.cartography]
    if not skill.copies:
        raise too_unskilled("copy a chart", copier.cartography)
    written = {hex: drafting.copied(leaf, skill, act.now, act.rules) for hex, leaf in read.items()}
    generation = 1 + max(source.generation for source in sources)
    return await make_chart(act, copier.id, design, written, ChartOrigin.COPIED, generation, sources)


async def merge_charts(act: Act, chart_ids: Sequence[str], title: str) -> Chart:
    maker = await act.actor()
    if not act.rules.cartography[maker.cartography].merges:
        raise too_unskilled("merge charts", maker.cartography)
    if not 2 <= len(set(chart_ids)) == len(chart_ids) <= MAX_MERGED:
        raise invalid(f"Name from 2 to {MAX_MERGED} charts, each once.", "chartIds")
    given = [await held(act, id, "chartIds", index, unlisted=True) for index, id in enumerate(chart_ids)]
    sources = sorted(given, key=lambda chart: chart.made_at)
    merged: dict[Hex, Leaf] = {}
    decisions = []
    for source in sources:
        for hex, leaf in (await leaves(act, source)).items():
            before = merged[hex].record if hex in merged else BLANK
            record, decision = Merge(hex, leaf.history, act.now, act.rules).of(before, leaf.record)
            merged[hex] = (leaf if decision.taken else merged[hex])._replace(record=record)
            decisions.append(decision)
    design = Design(
        kind=ChartKind.MAP_SHEET,
        title=checks.name(title, "title"),
        hexes=tuple(merged),
        annotations=tuple(dict.fromkeys(each for source in sources for each in source.annotations)),
        detail=drafting.detail_of(merged.values()),
    )
    check_shape(design.kind, design.hexes, maker.cartography, act.rules, "chartIds")
    if len(design.annotations) > MAX_ANNOTATIONS:
        raise invalid(f"Together they have more than the {MAX_ANNOTATIONS} annotations that fit.", "chartIds")
    generation = max(source.generation for source in sources)
    chart = await make_chart(act, maker.id, design, merged, ChartOrigin.MERGED, generation, sources)
    await log_merge(
        act, maker.id, MergeKind.CHARTS_MERGED, tuple(each.title for each in sources), tuple(decisions)
    )
    for source in sources:
        await destroy(act, source)
    return chart
