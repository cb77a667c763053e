"""Drawing a chart from what its maker has explored in person."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from fogline.auth.scopes import Scope
from fogline.commands.charts.holding import held, make_chart
from fogline.commands.game import CommandContext
from fogline.commands.map.memories import rewrite
from fogline.commands.observe.forging import forged_site_ids
from fogline.rules import checks
from fogline.rules.characters.characters import Character
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts import drafting, names
from fogline.rules.charts.charts import (
    MAX_ANNOTATIONS,
    Annotation,
    Chart,
    ChartKind,
    ChartOrigin,
    Design,
    check_shape,
    checked_annotations,
    most_hexes,
)
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.charts.drawings import Drawing, checked_drawings
from fogline.rules.charts.forgery import Alteration, Forger
from fogline.rules.charts.names import Naming, Voter
from fogline.rules.hexes import Hex, chunks_of
from fogline.rules.map import drift
from fogline.rules.map.records import CHARTED, Record
from fogline.rules.refusals import ErrorCode, Refusal, invalid, not_allowed
from fogline.storage import ids
from fogline.storage.charts.charts import charts
from fogline.storage.charts.names import index_chart_names, voter_for
from fogline.storage.db.chunks import chunk_number
from fogline.views.charts.charts import chart_hexes as chart_hexes_on
from fogline.views.map.maps import KnownMap, LoadedChunks
from fogline.views.map.sites import seen_sites, site_extents

D = TypeVar("D", bound=Design)


async def create_chart(
    ctx: CommandContext,
    design: Design,
    namings: Sequence[Naming] = (),
    alterations: Sequence[Alteration] = (),
) -> Chart:
    maker = await ctx.actor()
    design = checked_design(ctx, maker, design)
    loaded = await KnownMap(ctx, maker.id).around(design.hexes)
    own = {hex: explored(ctx, loaded, hex, "hexes", index) for index, hex in enumerate(design.hexes)}
    claimed = await forged(ctx, maker.id, own, alterations)
    shown = drafting.shown(claimed, design, ctx.rules)
    # A forged site needs no footprint check: its footprint is whatever the forger claims.
    if not any(each.site and shown[each.hex].site_at(ctx.requester.depth) for each in alterations):
        await check_site(KnownMap(ctx, maker.id, ctx.requester.depth), design, shown)
    design = named(ctx, design, namings, shown, Literacy(maker.languages))
    return await draw(ctx, maker, design, loaded, claimed, alterations=alterations)


async def reverify_chart(ctx: CommandContext, chart_id: str) -> Chart:
    """Draws a new chart of an old chart's hexes, all of which the maker must have explored since."""
    maker, old = await ctx.actor(), await held(ctx, chart_id)
    if old.plan:
        raise not_allowed("A chart of a place cannot be reverified. Chart the place again.", "chartId")
    if len(old.hexes) > most_hexes(old, maker.cartography, ctx.rules):
        check_shape(old, maker.cartography, ctx.rules, "chartId")
    loaded = await KnownMap(ctx, maker.id).around(old.hexes)
    own = {hex: explored(ctx, loaded, hex, "chartId") for hex in old.hexes}
    for hex, chart_hex in own.items():
        if chart_hex.quality.explored_at <= old.made_at:
            raise Refusal(
                ErrorCode.NOT_EXPLORED, f"You have not explored {hex} since it was charted.", "chartId"
            )
    annotations = old.annotations if ctx.rules.cartography[maker.cartography].annotates else ()
    return await draw(ctx, maker, replace(old, annotations=annotations), loaded, own, old)


async def edit_chart(
    ctx: CommandContext,
    chart_id: str,
    title: str | None,
    annotations: Sequence[Annotation] | None,
    namings: Sequence[Naming] | None = None,
    drawings: Sequence[Drawing] | None = None,
) -> Chart:
    """Replaces a chart's title, annotations, names or drawings.

    Writing in a language that the maker cannot read is kept, since they could not have sent it back in the
    new list.
    """
    if annotations is not None:
        ctx.requester.require(Scope.CHARTS_READ, what="Annotating a chart")
    if drawings is not None:
        ctx.requester.require(Scope.CHARTS_READ, what="Drawing on a chart")
    if namings is not None:
        ctx.requester.require(Scope.CHARTS_READ, Scope.MAP_READ, what="Writing names on a chart")
    maker, old = await ctx.actor(), await held(ctx, chart_id, unlisted=True)
    if old.maker_id != maker.id or old.origin is ChartOrigin.COPIED:
        raise not_allowed("Only its maker can edit a chart, and no one can edit a copy.", "chartId")
    chart, writer = old, Literacy(maker.languages)
    if title is not None:
        chart = replace(chart, title=checks.name(title, "title"))
    if annotations is not None:
        written = checked_annotations(annotations, chart.hexes, maker.cartography, writer, ctx.rules)
        unread = tuple(each for each in old.annotations if not writer.reads(each.language))
        chart = replace(chart, annotations=unread + written)
        checks.at_most(chart.annotations, MAX_ANNOTATIONS, "annotations")
    if namings is not None:
        shown = {hex: chart_hex.record for hex, chart_hex in (await chart_hexes_on(ctx, chart)).items()}
        chart = named(ctx, chart, namings, shown, writer)
    if drawings is not None:
        chart = replace(
            chart, drawings=checked_drawings(drawings, old.hexes, old.shapes, writer, old.drawings)
        )
    return await save_writing(ctx, old, chart)


async def save_writing(ctx: CommandContext, old: Chart, chart: Chart) -> Chart:
    """Saves a chart whose text has changed, and updates the index of names."""
    if chart.names != old.names:
        writer_id = ctx.requester.character_id
        voter = Voter(writer_id) if writer_id else await voter_for(ctx.tx, chart.id)
        await index_chart_names(ctx.tx, chart.id, voter, chart.names, old.names)
        # A chart's map shows each site under the chart's name for it, so its chunks have changed.
        ctx.tx.notify(*(f"{chart.id}:{chunk_number(key)}" for key in chunks_of(chart.hexes)))
    return await charts.save(ctx.tx, chart)


def checked_design(
    ctx: CommandContext, maker: Character, design: Design, writer: Literacy | None = None
) -> Design:
    check_shape(design, maker.cartography, ctx.rules, "hexes")
    for index, hex in enumerate(design.hexes):
        checks.in_world(hex, ctx.world.size, "hexes", index)
    writer = writer or Literacy(maker.languages)
    annotations = checked_annotations(design.annotations, design.hexes, maker.cartography, writer, ctx.rules)
    drawings = checked_drawings(design.drawings, design.hexes, design.shapes, writer)
    title = checks.name(design.title, "title")
    return replace(design, title=title, annotations=annotations, drawings=drawings)


async def forged(
    ctx: CommandContext, forger_id: str | None, own: Mapping[Hex, ChartHex], alterations: Sequence[Alteration]
) -> dict[Hex, ChartHex]:
    """Returns the hexes with the forger's alterations applied."""
    if not alterations:
        return dict(own)
    depth, claims_a_site = ctx.requester.depth, any(each.site for each in alterations)
    known = await seen_sites(KnownMap(ctx, forger_id, depth)) if forger_id and claims_a_site else []
    return Forger(depth, known, await forged_site_ids(ctx, forger_id), ctx.rules).forged(own, alterations)


def named(
    ctx: CommandContext, design: D, namings: Sequence[Naming], shown: Mapping[Hex, Record], writer: Literacy
) -> D:
    """Returns the design with these names checked and written on it."""
    return replace(
        design, names=names.written(namings, shown, writer, ctx.requester.depth, ids.new_stamp, design.names)
    )


def explored(ctx: CommandContext, loaded: LoadedChunks, hex: Hex, *field: str | int) -> ChartHex:
    """The character's own field work on a hex, ready to chart. Refuses if there is none, or it is stale."""
    tile = loaded.tile(hex)
    own = tile.record.in_person
    if not (own.holds_content and own.quality):
        raise Refusal(ErrorCode.NOT_EXPLORED, f"You have not explored {hex} in person.", *field)
    chart_hex = ChartHex(own, own.quality, tile.history)
    if drift.freshness(own.quality, chart_hex.history, ctx.now) < ctx.rules.drift.stale_below:
        raise Refusal(
            ErrorCode.NOT_EXPLORED, f"What you saw of {hex} has gone stale. Explore it again.", *field
        )
    return chart_hex


async def check_site(map: KnownMap, design: Design, shown: Mapping[Hex, Record]) -> None:
    """Checks that a site chart covers a whole site, which the chart will show and the key may see."""
    if design.kind is ChartKind.SITE_CHART:
        marks = {site.mark for record in shown.values() if (site := record.site_at(map.depth))}
        extents = (await site_extents(map, marks)).values()
        if not any(it.footprint and shown.keys() >= set(it.footprint) for it in extents):
            raise invalid("A SITE_CHART must hold the whole known footprint of a site.", "hexes")


async def draw(
    ctx: CommandContext,
    maker: Character,
    design: Design,
    loaded: LoadedChunks,
    own: dict[Hex, ChartHex],
    old: Chart | None = None,
    alterations: Sequence[Alteration] = (),
    promised: bool = False,
) -> Chart:
    """Makes a chart from the maker's own field work, and marks those hexes as charted on their map."""
    skill = ctx.rules.cartography[maker.cartography]
    chart_hexes = drafting.drawn(own, design.detail, skill, ctx.now, ctx.rules)
    origin = ChartOrigin.REVERIFIED if old else ChartOrigin.DRAWN
    # Field work yields only one original. If most of the hexes are charted already, the new chart is degraded
    # like a copy.
    if redrawn := 2 * sum(chart_hex.record.state is CHARTED for chart_hex in own.values()) > len(own):
        chart_hexes = drafting.copied(chart_hexes, skill, ctx.now, ctx.rules)
        origin = ChartOrigin.REDRAWN
    await rewrite(
        ctx,
        maker.id,
        loaded,
        {hex: drafting.marked_charted(it, skill) for hex, it in loaded.records(own).items()},
    )
    altered = [each.summary for each in alterations]
    return await make_chart(
        ctx, maker.id, design, chart_hexes, origin, int(redrawn), [old] if old else [], altered, promised
    )
