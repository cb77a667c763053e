"""What happens to a record when it is put on paper, copied, or learned from paper."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from fogline.rules.charts.charts import ChartDetail, Design
from fogline.rules.hexes import Hex
from fogline.rules.map import drift
from fogline.rules.map.drift import Quality, Wear
from fogline.rules.map.records import CHARTED, EXPLORED, RUMORED, SURVEYED, ChartScale, Record
from fogline.rules.ruleset import Cartographer, Rules, in_hundredths
from fogline.rules.world.events import HexHistory


class Leaf(NamedTuple):
    """One hex of a chart. Even where it shows terrain only, it keeps the wear of its field work."""

    record: Record
    wear: Wear
    history: HexHistory

    def quality(self, now: int) -> Quality:
        return Quality(
            self.wear.confidence, drift.freshness(self.wear, self.history, now), self.wear.precision
        )

    def worn(self, wear: Wear) -> "Leaf":
        return Leaf(replace(self.record, wear=wear), wear, self.history)


def mean_quality(wears: Iterable[tuple[Wear, HexHistory]], now: int) -> Quality:
    count = confidence = grains = precision = 0
    for wear, history in wears:
        count += 1
        confidence += wear.confidence
        grains += drift.grains(wear, history, now)
        precision += wear.precision
    count = count or 1
    return Quality(confidence // count, grains // (count * drift.POINT), precision // count)


def shown(leaves: Mapping[Hex, Leaf], design: Design, rules: Rules) -> dict[Hex, Record]:
    """What a chart of this design would show of each hex."""
    depth = EXPLORED if design.detail is ChartDetail.FULL else SURVEYED
    return {
        hex: rules.scales.abridged(leaf.record.cut_to(depth), design.scale) for hex, leaf in leaves.items()
    }


def on_paper(record: Record, scale: ChartScale, rules: Rules) -> Record:
    """A dispute that has ended stays off a chart, where no reader could see it and it would sway merges."""
    return rules.scales.abridged(replace(record, dispute=record.open_dispute), scale)


def drawn(own: Leaf, detail: ChartDetail, maker: Cartographer, now: int, rules: Rules) -> Leaf:
    record = replace(own.record, state=CHARTED, first_hand=False, disputed=False, dispute=None)
    if detail is ChartDetail.TERRAIN_ONLY:
        record = record.cut_to(SURVEYED)
    wear = drift.transcribed(
        replace(own.wear, precision=maker.precision, deducted=0),
        own.history,
        now,
        rules.drift.stale_below,
        loss=0,
        retention=in_hundredths(maker.retention),
        copy_penalty=own.wear.copy_penalty,
    )
    return own._replace(record=record).worn(wear)


def copied(source: Leaf, copier: Cartographer, now: int, rules: Rules) -> Leaf:
    wear = drift.transcribed(
        replace(source.wear, precision=min(source.wear.precision, copier.precision)),
        source.history,
        now,
        rules.drift.stale_below,
        loss=copier.copy_loss,
        retention=source.wear.retention,
        copy_penalty=source.wear.copy_penalty + in_hundredths(copier.copy_penalty),
    )
    return source._replace(record=replace(source.record, source_id=None)).worn(wear)


def marked_charted(held: Record, maker: Cartographer) -> Record:
    """The maker's own record of a hex that they have just charted. It drifts as before."""
    if held.imported:
        return replace(held, own=marked_charted(held.in_person, maker))
    wear = held.wear and replace(held.wear, precision=max(held.wear.precision, maker.precision))
    return replace(held, state=CHARTED, wear=wear)


def taught(leaf: Leaf, on_route: bool, now: int, rules: Rules) -> Record:
    """What consuming a chart teaches of one hex."""
    if leaf.record.state is SURVEYED:
        return leaf.record.cut_to(SURVEYED)
    confidence, freshness, _ = leaf.quality(now)
    if freshness < rules.drift.stale_below or min(confidence, freshness) >= rules.charts.teaches_from:
        return leaf.record
    return Record(RUMORED, leaf.record.biome_hint, route_hint=on_route)


def detail_of(leaves: Collection[Leaf]) -> ChartDetail:
    """A chart of mixed leaves claims no more than all of them bear out."""
    return ChartDetail.FULL if all(leaf.record.holds_content for leaf in leaves) else ChartDetail.TERRAIN_ONLY
