"""Drawing a chart from what its maker has explored in person."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from fogline.auth.scopes import Scope
from fogline.commands.charts.holding import held, make_chart
from fogline.commands.game import Act
from fogline.commands.map.memories import rewrite
from fogline.commands.observe.forging import inventor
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
from fogline.rules.charts.drafting import Leaf
from fogline.rules.charts.forgery import Alteration, Forger
from fogline.rules.charts.names import Naming, Voter
from fogline.rules.hexes import Hex, chunks_of
from fogline.rules.map.records import CHARTED, Record
from fogline.rules.refusals import ErrorCode, Refusal, invalid, not_allowed
from fogline.storage import ids
from fogline.storage.charts.charts import charts
from fogline.storage.charts.names import file_names, voter_for
from fogline.storage.db.chunks import chunk_number
from fogline.views.charts.charts import leaves as leaves_on
from fogline.views.map.maps import KnownMap, Patch
from fogline.views.map.sites import seen_sites, site_extents

D = TypeVar("D", bound=Design)


async def create_chart(
    act: Act, design: Design, namings: Sequence[Naming] = (), alterations: Sequence[Alteration] = ()
) -> Chart:
    maker = await act.actor()
    design = checked_design(act, maker, design)
    patch = await KnownMap(act, maker.id).around(design.hexes)
    own = {hex: explored(act, patch, hex, "hexes", index) for index, hex in enumerate(design.hexes)}
    claimed = await forged(act, maker.id, own, alterations)
    shown = drafting.shown(claimed, design, act.rules)
    # A site that is claimed is whole as it is.
    if not any(
        each.claims.get("site") and shown[each.hex].site_at(act.requester.depth) for each in alterations
    ):
        await check_site(KnownMap(act, maker.id, act.requester.depth), design, shown)
    design = named(act, design, namings, shown, Literacy(maker.languages))
    return await draw(act, maker, design, patch, claimed, alterations=alterations)


async def reverify_chart(act: Act, chart_id: str) -> Chart:
    maker, old = await act.actor(), await held(act, chart_id)
    if len(old.hexes) > most_hexes(old, maker.cartography, act.rules):
        check_shape(old, maker.cartography, act.rules, "chartId")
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
    act: Act,
    chart_id: str,
    title: str | None,
    annotations: Sequence[Annotation] | None,
    namings: Sequence[Naming] | None = None,
) -> Chart:
    """Writing that the maker cannot read stays, since they could not write it out again."""
    if annotations is not None:
        act.requester.require(Scope.CHARTS_READ, what="Annotating a chart")
    if namings is not None:
        act.requester.require(Scope.CHARTS_READ, Scope.MAP_READ, what="Writing names on a chart")
    maker, old = await act.actor(), await held(act, chart_id, unlisted=True)
    if old.maker_id != maker.id or old.origin is ChartOrigin.COPIED:
        raise not_allowed("Only its maker can edit a chart, and no one can edit a copy.", "chartId")
    chart, writer = old, Literacy(maker.languages)
    if title is not None:
        chart = replace(chart, title=checks.name(title, "title"))
    if annotations is not None:
        written = checked_annotations(annotations, chart.hexes, maker.cartography, writer, act.rules)
        unread = tuple(each for each in old.annotations if not writer.reads(each.language))
        chart = replace(chart, annotations=unread + written)
        checks.at_most(chart.annotations, MAX_ANNOTATIONS, "annotations")
    if namings is not None:
        shown = {hex: leaf.record for hex, leaf in (await leaves_on(act, chart)).items()}
        chart = named(act, chart, namings, shown, writer)
    return await save_writing(act, old, chart)


async def save_writing(act: Act, old: Chart, chart: Chart) -> Chart:
    if chart.names != old.names:
        writer_id = act.requester.character_id
        voter = Voter(writer_id) if writer_id else await voter_for(act.tx, chart.id)
        await file_names(act.tx, chart.id, voter, chart.names, old.names)
        # A site on a chart's map goes by the chart's name for it.
        act.tx.notify(*(f"{chart.id}:{chunk_number(key)}" for key in chunks_of(chart.hexes)))
    return await charts.save(act.tx, chart)


def checked_design(act: Act, maker: Character, design: Design, writer: Literacy | None = None) -> Design:
    check_shape(design, maker.cartography, act.rules, "hexes")
    for index, hex in enumerate(design.hexes):
        checks.in_world(hex, act.world.size, "hexes", index)
    writer = writer or Literacy(maker.languages)
    annotations = checked_annotations(design.annotations, design.hexes, maker.cartography, writer, act.rules)
    return replace(design, title=checks.name(design.title, "title"), annotations=annotations)


async def forged(
    act: Act, forger_id: str | None, own: Mapping[Hex, Leaf], alterations: Sequence[Alteration]
) -> dict[Hex, Leaf]:
    if not alterations:
        return dict(own)
    depth, claims_a_site = act.requester.depth, any(each.claims.get("site") for each in alterations)
    known = await seen_sites(KnownMap(act, forger_id, depth)) if forger_id and claims_a_site else []
    return Forger(depth, known, await inventor(act, forger_id), act.rules).forged(own, alterations)


def named(act: Act, design: D, namings: Sequence[Naming], shown: Mapping[Hex, Record], writer: Literacy) -> D:
    return replace(
        design, names=names.written(namings, shown, writer, act.requester.depth, ids.new_stamp, design.names)
    )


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


async def check_site(map: KnownMap, design: Design, shown: Mapping[Hex, Record]) -> None:
    """A site counts only if the chart will show it, and the key may see it."""
    if design.kind is ChartKind.SITE_CHART:
        marks = {site.mark for record in shown.values() if (site := record.site_at(map.depth))}
        extents = (await site_extents(map, marks)).values()
        if not any(it.footprint and shown.keys() >= set(it.footprint) for it in extents):
            raise invalid("A SITE_CHART must hold the whole known footprint of a site.", "hexes")


async def draw(
    act: Act,
    maker: Character,
    design: Design,
    patch: Patch,
    own: dict[Hex, Leaf],
    old: Chart | None = None,
    alterations: Sequence[Alteration] = (),
    promised: bool = False,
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
    return await make_chart(
        act, maker.id, design, leaves, origin, int(redrawn), [old] if old else [], alterations, promised
    )
