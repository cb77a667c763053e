"""Making a chart from other charts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from fogline.auth.tokens import Requester
from fogline.commands import limits
from fogline.commands.charts.holding import destroy, held, make_chart
from fogline.commands.game import CommandContext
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
    as_copied,
    check_shape,
    too_unskilled,
)
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.charts.drawings import Drawing, check_amount, shapes_for
from fogline.rules.charts.names import MAX_NAMES
from fogline.rules.hexes import Hex
from fogline.rules.map.merging import MergeKind
from fogline.rules.map.records import ChartScale
from fogline.rules.refusals import invalid, not_allowed
from fogline.storage.charts.charts import bare_charts
from fogline.views.charts.charts import chart_hexes
from fogline.views.charts.merged_sheets import MergedSheet
from fogline.views.context import ReadContext

Mark = TypeVar("Mark", Annotation, Drawing)

MAX_MERGED = 20


async def copy_chart(ctx: CommandContext, chart_id: str) -> Chart:
    return await copy_of(ctx, await ctx.actor(), await held(ctx, chart_id))


async def copy_of(ctx: CommandContext, copier: Character, source: Chart, kept: bool = True) -> Chart:
    """Copies a whole chart. See `make_chart` for `kept`."""
    design = as_copied(source, ctx.rules.cartography[copier.cartography])
    return await transcribe(ctx, copier, design, await chart_hexes(ctx, source), [source], kept)


async def transcribe(
    ctx: CommandContext,
    copier: Character,
    design: Design,
    read: Mapping[Hex, ChartHex],
    sources: Sequence[Chart],
    kept: bool = True,
) -> Chart:
    """Makes a copy from the hexes in `read`, losing as much quality as the copier's skill dictates."""
    skill = ctx.rules.cartography[copier.cartography]
    if not skill.copies:
        raise too_unskilled("copy a chart", copier.cartography)
    written = drafting.copied(read, skill, ctx.now, ctx.rules)
    generation = 1 + max(source.generation for source in sources)
    return await make_chart(
        ctx, copier.id, design, written, ChartOrigin.COPIED, generation, sources, kept=kept
    )


async def prepare_merge(ctx: ReadContext, requester: Requester, chart_ids: Sequence[str]) -> MergedSheet:
    """Does the slow part of `merge_charts` before its transaction begins.

    The result is empty if there are too many charts, or the requester does not hold them all.
    """
    ids = list(dict.fromkeys(chart_ids))
    found = await bare_charts.by_id(ctx.sql, ids) if len(ids) <= MAX_MERGED else {}
    given = [found[id] for id in ids if id in found and found[id].holder_id == requester.character_id]
    if requester.character_id is None or len(given) < len(chart_ids):
        return MergedSheet()
    return await MergedSheet.of(ctx, sorted(given, key=lambda chart: chart.made_at))


async def merge_charts(
    ctx: CommandContext,
    chart_ids: Sequence[str],
    title: str,
    scale: ChartScale | None = None,
    sheet: MergedSheet | None = None,
) -> Chart:
    maker = await ctx.actor()
    if not ctx.rules.cartography[maker.cartography].merges:
        raise too_unskilled("merge charts", maker.cartography)
    if not 2 <= len(set(chart_ids)) == len(chart_ids) <= MAX_MERGED:
        raise invalid(f"Name from 2 to {MAX_MERGED} charts, each once.", "chartIds")
    given = [await held(ctx, id, "chartIds", index, unlisted=True) for index, id in enumerate(chart_ids)]
    for index, each in enumerate(given):
        if each.plan:
            raise not_allowed(
                "A chart of a place cannot be merged: its plan would be lost.", "chartIds", index
            )
    sources = sorted(given, key=lambda chart: chart.made_at)
    scale = _scale_of(sources, scale)
    sheet = sheet or await MergedSheet.of(ctx, sources)
    await sheet.check(ctx, sources)
    merged, decisions = sheet.chart_hexes, sheet.decisions
    reader, shapes = Literacy(maker.languages), shapes_for(scale)
    drawings = (each for source in sources for each in source.drawings if each.shape in shapes)
    design = Design(
        kind=ChartKind.MAP_SHEET,
        title=checks.name(title, "title"),
        hexes=tuple(merged),
        annotations=_without_repeats((each for source in sources for each in source.annotations), reader),
        scale=scale,
        drawings=_without_repeats(drawings, reader),
        names=tuple(each for source in sources for each in source.names),
    )
    check_shape(design, maker.cartography, ctx.rules, "chartIds")
    check_amount(design.drawings, "chartIds")
    if len(design.annotations) > MAX_ANNOTATIONS:
        raise invalid(f"Together they have more than the {MAX_ANNOTATIONS} annotations that fit.", "chartIds")
    if len({each.feature for each in design.names if each.shows_at(ctx.requester.depth)}) > MAX_NAMES:
        raise invalid(f"Together they have more than the {MAX_NAMES} names that fit.", "chartIds")
    generation = max(source.generation for source in sources)
    # A character at the limit of kept charts may still merge charts of their own making, since that does not
    # raise their count.
    if frees_room := any(each.with_maker for each in sources):
        await limits.spend(ctx, maker.id, Daily.CHARTS)
    chart = await make_chart(
        ctx, maker.id, design, merged, ChartOrigin.MERGED, generation, sources, promised=frees_room
    )
    await log_merge(
        ctx, maker.id, MergeKind.CHARTS_MERGED, tuple(each.title for each in sources), tuple(decisions)
    )
    for source in sources:
        await destroy(ctx, source)
    return chart


def _without_repeats(marks: Iterable[Mark], maker: Literacy) -> tuple[Mark, ...]:
    """Keeps repeats in languages that the maker does not read: they could not recognise those."""
    return tuple(
        {
            each if each.language is None or maker.reads(each.language) else index: each
            for index, each in enumerate(marks)
        }.values()
    )


def _scale_of(sources: Sequence[Chart], asked: ChartScale | None) -> ChartScale:
    """The merged sheet's scale.

    Merging destroys the sources, so mixed scales need an explicit choice: a wider scale loses detail for
    good.
    """
    scales = {source.scale for source in sources}
    if asked is None and len(scales) > 1:
        raise invalid("These charts differ in scale. Say which the sheet is to have.", "scale")
    if asked is not None and asked < max(scales):
        raise invalid(
            f"One of these is at {max(scales).name} scale, and the sheet cannot be closer.", "scale"
        )
    return asked or max(scales)
