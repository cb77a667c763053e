"""Drawing a chart from what its maker has explored in person."""

from collections.abc import Sequence
from dataclasses import replace

from fogline.commands.charts.holding import held, make_chart
from fogline.commands.game import Act
from fogline.commands.memories import rewrite
from fogline.rules import checks, drafting
from fogline.rules.characters import Character
from fogline.rules.charts import (
    Annotation,
    Chart,
    ChartDetail,
    ChartKind,
    ChartOrigin,
    Design,
    check_shape,
    checked_annotations,
)
from fogline.rules.drafting import Leaf
from fogline.rules.hexes import Hex
from fogline.rules.records import CHARTED, SURVEYED
from fogline.rules.refusals import ErrorCode, Refusal, invalid, not_allowed
from fogline.storage.charts import charts
from fogline.views.maps import KnownMap, Patch
from fogline.views.sites import site_extents


async def create_chart(act: Act, design: Design) -> Chart:
    maker = await act.actor()
    design = checked_design(act, maker, design)
    patch = await KnownMap(act, maker.id).around(design.hexes)
    own = {hex: explored(act, patch, hex, "hexes", index) for index, hex in enumerate(design.hexes)}
    # A concealed site counts only if the chart will show it, and the key may see it.
    depth = act.requester.depth if design.detail is ChartDetail.FULL else SURVEYED
    await check_site(KnownMap(act, maker.id, depth), design, own)
    return await draw(act, maker, design, patch, own)


async def reverify_chart(act: Act, chart_id: str) -> Chart:
    maker, old = await act.actor(), await held(act, chart_id)
    if len(old.hexes) > act.rules.cartography[maker.cartography].most_hexes(old.kind):
        check_shape(old.kind, old.hexes, maker.cartography, act.rules, "chartId")
    patch = await KnownMap(act, maker.id).around(old.hexes)
    own = {hex: explored(act, patch, hex, "chartId") for hex in old.hexes}
    for hex, leaf in own.items():
        if leaf.wear.explored_at <= old.made_at:
            raise Refusal(
                ErrorCode.NOT_EXPLORED, f"You have not explored {hex} since it was charted.", "chartId"
            )
    annotations = old.annotations if act.rules.cartography[maker.cartography].annotates else ()
    return await draw(act, maker, replace(old, annotations=annotations), patch, own, old)


async def edit_chart(
    act: Act, chart_id: str, title: str | None, annotations: Sequence[Annotation] | None
) -> Chart:
    maker, chart = await act.actor(), await held(act, chart_id, unlisted=True)
    if chart.maker_id != maker.id or chart.origin is ChartOrigin.COPIED:
        raise not_allowed("Only its maker can edit a chart, and no one can edit a copy.", "chartId")
    if title is not None:
        chart = replace(chart, title=checks.name(title, "title"))
    if annotations is not None:
        chart = replace(
            chart, annotations=checked_annotations(annotations, chart.hexes, maker.cartography, act.rules)
        )
    return await charts.save(act.tx, chart)


def checked_design(act: Act, maker: Character, design: Design) -> Design:
    check_shape(design.kind, design.hexes, maker.cartography, act.rules, "hexes")
    for index, hex in enumerate(design.hexes):
        checks.in_world(hex, act.world.size, "hexes", index)
    annotations = checked_annotations(design.annotations, design.hexes, maker.cartography, act.rules)
    return replace(design, title=checks.name(design.title, "title"), annotations=annotations)


def explored(act: Act, patch: Patch, hex: Hex, *field: str | int) -> Leaf:
    tile = patch.tile(hex)
    own = tile.record.in_person
    if not (own.holds_content and own.wear):
        raise Refusal(ErrorCode.NOT_EXPLORED, f"You have not explored {hex} in person.", *field)
    leaf = Leaf(own, own.wear, tile.history)
    if leaf.quality(act.now).freshness < act.rules.drift.stale_below:
        raise Refusal(
            ErrorCode.NOT_EXPLORED, f"What you saw of {hex} has gone stale. Explore it again.", *field
        )
    return leaf


async def check_site(map: KnownMap, design: Design, leaves: dict[Hex, Leaf]) -> None:
    if design.kind is ChartKind.SITE_CHART:
        marks = {site.mark for leaf in leaves.values() if (site := leaf.record.site_at(map.depth))}
        extents = (await site_extents(map, marks)).values()
        if not any(extent.footprint and leaves.keys() >= set(extent.footprint) for extent in extents):
            raise invalid("A SITE_CHART must hold the whole known footprint of a site.", "hexes")


async def draw(
    act: Act, maker: Character, design: Design, patch: Patch, own: dict[Hex, Leaf], old: Chart | None = None
) -> Chart:
    skill = act.rules.cartography[maker.cartography]
    leaves = {
        hex: drafting.drawn(leaf, design.detail, skill, act.now, act.rules) for hex, leaf in own.items()
    }
    origin = ChartOrigin.REVERIFIED if old else ChartOrigin.DRAWN
    # One spell of field work yields one original.
    if redrawn := 2 * sum(leaf.record.state is CHARTED for leaf in own.values()) > len(own):
        leaves = {hex: drafting.copied(leaf, skill, act.now, act.rules) for hex, leaf in leaves.items()}
        origin = ChartOrigin.REDRAWN
    await rewrite(
        act, maker.id, patch, {hex: drafting.marked_charted(patch.tile(hex).record, skill) for hex in own}
    )
    return await make_chart(act, maker.id, design, leaves, origin, int(redrawn), [old] if old else [])
