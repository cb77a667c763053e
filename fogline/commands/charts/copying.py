"""Making a chart from other charts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fogline.auth.tokens import Requester
from fogline.commands import limits
from fogline.commands.charts.holding import destroy, held, make_chart
from fogline.commands.game import Act
from fogline.commands.limits import Daily
from fogline.commands.map.memories import log_merge
from fogline.rules import checks
from fogline.rules.characters.characters import Character
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts import drafting
from fogline.rules.charts.charts import (
    MAX_ANNOTATIONS,
    Annotation,
    Chart,
    ChartKind,
    ChartOrigin,
    Design,
    check_shape,
    copied_annotations,
    too_unskilled,
)
from fogline.rules.charts.drafting import Leaf
from fogline.rules.charts.names import MAX_NAMES
from fogline.rules.hexes import Hex
from fogline.rules.map.merging import MergeKind
from fogline.rules.map.records import ChartScale
from fogline.rules.refusals import invalid
from fogline.storage.charts.charts import bare_charts
from fogline.views.charts.charts import leaves
from fogline.views.charts.merged_sheets import Blend
from fogline.views.context import Scene

MAX_MERGED = 20


async def copy_chart(act: Act, chart_id: str) -> Chart:
    return await copy_of(act, await act.actor(), await held(act, chart_id))


async def copy_of(act: Act, copier: Character, source: Chart, kept: bool = True) -> Chart:
    annotations = copied_annotations(source.annotations, act.rules.cartography[copier.cartography])
    return await transcribe(
        act, copier, replace(source, annotations=annotations), await leaves(act, source), [source], kept
    )


async def transcribe(
    act: Act,
    copier: Character,
    design: Design,
    read: Mapping[Hex, Leaf],
    sources: Sequence[Chart],
    kept: bool = True,
) -> Chart:
    skill = act.rules.cartography[copier.cartography]
    if not skill.copies:
        raise too_unskilled("copy a chart", copier.cartography)
    written = {hex: drafting.copied(leaf, skill, act.now, act.rules) for hex, leaf in read.items()}
    generation = 1 + max(source.generation for source in sources)
    return await make_chart(
        act, copier.id, design, written, ChartOrigin.COPIED, generation, sources, kept=kept
    )


async def blend_for(scene: Scene, requester: Requester, chart_ids: Sequence[str]) -> Blend:
    """The long part of `merge_charts`. It is empty unless these are a few of the requester's own charts."""
    ids = list(dict.fromkeys(chart_ids))
    found = await bare_charts.by_id(scene.sql, ids) if len(ids) <= MAX_MERGED else {}
    given = [found[id] for id in ids if id in found and found[id].holder_id == requester.character_id]
    if requester.character_id is None or len(given) < len(chart_ids):
        return Blend()
    return await Blend.of(scene, sorted(given, key=lambda chart: chart.made_at))


async def merge_charts(
    act: Act,
    chart_ids: Sequence[str],
    title: str,
    scale: ChartScale | None = None,
    blend: Blend | None = None,
) -> Chart:
    maker = await act.actor()
    if not act.rules.cartography[maker.cartography].merges:
        raise too_unskilled("merge charts", maker.cartography)
    if not 2 <= len(set(chart_ids)) == len(chart_ids) <= MAX_MERGED:
        raise invalid(f"Name from 2 to {MAX_MERGED} charts, each once.", "chartIds")
    given = [await held(act, id, "chartIds", index, unlisted=True) for index, id in enumerate(chart_ids)]
    sources = sorted(given, key=lambda chart: chart.made_at)
    blend = blend or await Blend.of(act, sources)
    await blend.check(act, sources)
    merged, decisions = blend.leaves, blend.decisions
    design = Design(
        kind=ChartKind.MAP_SHEET,
        title=checks.name(title, "title"),
        hexes=tuple(merged),
        annotations=_gathered(sources, Literacy(maker.languages)),
        scale=_scale_of(sources, scale),
        names=tuple(each for source in sources for each in source.names),
    )
    check_shape(design, maker.cartography, act.rules, "chartIds")
    if len(design.annotations) > MAX_ANNOTATIONS:
        raise invalid(f"Together they have more than the {MAX_ANNOTATIONS} annotations that fit.", "chartIds")
    if len({each.feature for each in design.names if each.shows_at(act.requester.depth)}) > MAX_NAMES:
        raise invalid(f"Together they have more than the {MAX_NAMES} names that fit.", "chartIds")
    generation = max(source.generation for source in sources)
    # Someone who keeps too many may still merge their own, which leaves them no more than before.
    if frees_room := any(each.with_maker for each in sources):
        await limits.spend(act, maker.id, Daily.CHARTS)
    chart = await make_chart(
        act, maker.id, design, merged, ChartOrigin.MERGED, generation, sources, promised=frees_room
    )
    await log_merge(
        act, maker.id, MergeKind.CHARTS_MERGED, tuple(each.title for each in sources), tuple(decisions)
    )
    for source in sources:
        await destroy(act, source)
    return chart


def _gathered(sources: Sequence[Chart], maker: Literacy) -> tuple[Annotation, ...]:
    """Only an annotation that the maker can read is known to be a repeat."""
    every = enumerate(each for source in sources for each in source.annotations)
    return tuple({each if maker.reads(each.language) else index: each for index, each in every}.values())


def _scale_of(sources: Sequence[Chart], asked: ChartScale | None) -> ChartScale:
    """The sources are destroyed, so what a wider scale leaves out is never lost unasked."""
    scales = {source.scale for source in sources}
    if asked is None and len(scales) > 1:
        raise invalid("These charts differ in scale. Say which the sheet is to have.", "scale")
    if asked is not None and asked < max(scales):
        raise invalid(
            f"One of these is at {max(scales).name} scale, and the sheet cannot be closer.", "scale"
        )
    return asked or max(scales)
