"""Charting a place that the maker has opened."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from fogline.commands.charts.drawing import checked_design
from fogline.commands.charts.holding import make_chart
from fogline.commands.game import CommandContext
from fogline.rules.charts import drafting
from fogline.rules.charts.charts import (
    Altered,
    Chart,
    ChartDetail,
    ChartKind,
    ChartOrigin,
    Design,
    too_unskilled,
)
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.charts.drawings import Drawing
from fogline.rules.charts.plans import PlanAlterations, drawn_plan
from fogline.rules.map.drift import RecordQuality, drift_rate
from fogline.rules.map.records import SURVEYED, ChartScale
from fogline.rules.places.places import PlaceKind
from fogline.rules.refusals import invalid, not_found
from fogline.rules.ruleset import in_hundredths
from fogline.storage.charts.charts import charts
from fogline.storage.world.events import last_event_by
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownTile
from fogline.views.places.places import grids_on, known_places, tokens_on


async def chart_place(
    ctx: CommandContext,
    place_id: str,
    title: str,
    drawings: Sequence[Drawing] = (),
    alterations: PlanAlterations | None = None,
) -> Chart:
    """Its one hex is where the maker went in."""
    maker, alterations = await ctx.actor(), alterations or PlanAlterations()
    place = (await known_places(ctx, ctx.requester, [place_id])).get(place_id)
    if place is None:
        raise not_found("place", "placeId")
    if place.row.kind is PlaceKind.WORLD:
        raise invalid("The world is charted by its hexes, with `createChart`.", "placeId")
    skill, parent_id = ctx.rules.cartography[maker.cartography], str(place.row.parent_id)
    if not (skill.site_chart or skill.tile_snapshot):
        raise too_unskilled("chart a place", maker.cartography)
    hex = place.hex or (await known_places(ctx, ctx.requester, [parent_id]))[parent_id].hex
    assert hex
    design = Design(
        kind=ChartKind.SITE_CHART if skill.site_chart else ChartKind.TILE_SNAPSHOT,
        title=title,
        hexes=(hex,),
        scale=ChartScale.SETTLEMENT if place.row.kind is PlaceKind.SETTLEMENT else ChartScale.STRUCTURAL,
        drawings=tuple(drawings),
        place_id=place_id,
    )
    design, map = checked_design(ctx, maker, design), KnownMap(ctx, maker.id)
    grid = (await grids_on(map, [place]))[place].rows if place.row.grid else None
    seen = {token.id: token for token in (await tokens_on(ctx, ctx.requester, [place_id]))[place_id]}
    design = replace(design, plan=drawn_plan(grid, seen, alterations))

    door = await _door(ctx, (await map.around([hex])).tile(hex))
    detail = ChartDetail.FULL if door.record.holds_content else ChartDetail.TERRAIN_ONLY
    chart_hexes = drafting.drawn({hex: door}, detail, skill, ctx.now, ctx.rules)
    # As with hexes, one visit yields one original.
    since = charts.c.made_at >= door.quality.explored_at
    redrawn = await charts.count(
        ctx.tx, since, maker_id=maker.id, place_id=place_id, origin=ChartOrigin.DRAWN
    )
    if redrawn:
        chart_hexes = drafting.copied(chart_hexes, skill, ctx.now, ctx.rules)
    origin, generation = (ChartOrigin.REDRAWN, 1) if redrawn else (ChartOrigin.DRAWN, 0)
    altered = [Altered(hex, ("plan",))] if alterations else []
    return await make_chart(ctx, maker.id, design, chart_hexes, origin, generation, altered=altered)


async def _door(ctx: CommandContext, tile: KnownTile) -> ChartHex:
    """The maker's own field work on the hex, however old. With none, the survey that led them in."""
    own = tile.record.in_person
    if own.holds_content and own.quality:
        return ChartHex(own, own.quality, tile.history)
    record, rules = tile.record.cut_to(SURVEYED), ctx.rules
    quality = RecordQuality(
        explored_at=record.surveyed_at,
        last_event=await last_event_by(ctx.tx, record.surveyed_at),
        confidence=rules.fieldwork.quality.route_survey,
        precision=rules.fieldwork.uncharted_precision,
        rate=drift_rate(in_hundredths(rules.drift.base.medium), 100),
    )
    return ChartHex(structs.replace(record, imported=False, own=None, source_id=None), quality, tile.history)
