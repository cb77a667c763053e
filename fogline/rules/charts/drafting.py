"""What happens to a record when it is put on paper, copied, or learned from paper."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from fogline.rules.charts.charts import ChartDetail, Design
from fogline.rules.hexes import Hex
from fogline.rules.map import drift
from fogline.rules.map.drift import Quality, RecordQuality
from fogline.rules.map.records import CHARTED, EXPLORED, RUMORED, SURVEYED, ChartScale, Record
from fogline.rules.ruleset import Cartographer, Rules, in_hundredths
from fogline.rules.world.events import HexHistory
from fogline.rules.world.land import MovementClass


class ChartHex(NamedTuple):
    """One hex of a chart. It keeps the quality of its field work, even if it shows only terrain."""

    record: Record
    quality: RecordQuality
    history: HexHistory

    def quality_at(self, now: int) -> Quality:
        return Quality(
            self.quality.confidence, drift.freshness(self.quality, self.history, now), self.quality.precision
        )

    def with_quality(self, quality: RecordQuality) -> "ChartHex":
        return ChartHex(replace(self.record, quality=quality), quality, self.history)


def mean_quality(qualities_of_hexes: Iterable[tuple[RecordQuality, HexHistory]], now: int) -> Quality:
    count = confidence = grains = precision = 0
    for quality, history in qualities_of_hexes:
        count += 1
        confidence += quality.confidence
        grains += drift.grains(quality, history, now)
        precision += quality.precision
    count = count or 1
    return Quality(confidence // count, grains // (count * drift.POINT), precision // count)


def shown(chart_hexes: Mapping[Hex, ChartHex], design: Design, rules: Rules) -> dict[Hex, Record]:
    """What a chart of this design would show of each hex."""
    depth = EXPLORED if design.detail is ChartDetail.FULL else SURVEYED
    return {
        hex: rules.scales.abridged(chart_hex.record.cut_to(depth), design.scale)
        for hex, chart_hex in chart_hexes.items()
    }


def on_paper(record: Record, scale: ChartScale, rules: Rules) -> Record:
    """A record as a chart stores it: cut to the chart's scale, and without any dispute that has ended.

    No reader could see an ended dispute, yet it would affect merges.
    """
    return rules.scales.abridged(replace(record, dispute=record.open_dispute), scale)


def drawn(
    own: Mapping[Hex, ChartHex], detail: ChartDetail, maker: Cartographer, now: int, rules: Rules
) -> dict[Hex, ChartHex]:
    """The maker's own field work, as it appears on their new chart."""

    def on_chart(record: Record, quality: RecordQuality) -> Record:
        record = replace(
            record, state=CHARTED, first_hand=False, disputed=False, dispute=None, quality=quality
        )
        return (
            replace(record.cut_to(SURVEYED), quality=quality)
            if detail is ChartDetail.TERRAIN_ONLY
            else record
        )

    def transcribed(quality: RecordQuality, history: HexHistory) -> RecordQuality:
        return drift.transcribed(
            replace(quality, precision=maker.precision, deducted=0),
            history,
            now,
            rules.drift.stale_below,
            loss=0,
            retention=in_hundredths(maker.retention),
            copy_penalty=quality.copy_penalty,
        )

    return _rewritten(own, on_chart, transcribed)


def copied(
    source: Mapping[Hex, ChartHex], copier: Cartographer, now: int, rules: Rules
) -> dict[Hex, ChartHex]:
    """The hexes of a chart, as they appear on a copy."""

    def transcribed(quality: RecordQuality, history: HexHistory) -> RecordQuality:
        return drift.transcribed(
            replace(quality, precision=min(quality.precision, copier.precision)),
            history,
            now,
            rules.drift.stale_below,
            loss=copier.copy_loss,
            retention=quality.retention,
            copy_penalty=quality.copy_penalty + in_hundredths(copier.copy_penalty),
        )

    return _rewritten(source, lambda record, it: replace(record, source_id=None, quality=it), transcribed)


def _rewritten(
    chart_hexes: Mapping[Hex, ChartHex],
    new_record: Callable[[Record, RecordQuality], Record],
    new_quality: Callable[[RecordQuality, HexHistory], RecordQuality],
) -> dict[Hex, ChartHex]:
    """Works out each distinct quality once, since a chart has only a few."""
    known: dict[tuple[RecordQuality, int], RecordQuality] = {}
    written = {}
    for hex, (record, old, history) in chart_hexes.items():
        key = old, id(history)
        quality = known.get(key) or known.setdefault(key, new_quality(old, history))
        written[hex] = ChartHex(new_record(record, quality), quality, history)
    return written


def marked_charted(held: Record, maker: Cartographer) -> Record:
    """The maker's own record of a hex that they have just charted. It drifts as before."""
    if held.imported:
        return replace(held, own=marked_charted(held.in_person, maker))
    quality = held.quality and replace(held.quality, precision=max(held.quality.precision, maker.precision))
    return replace(held, state=CHARTED, quality=quality)


def taught(chart_hex: ChartHex, on_route: bool, now: int, rules: Rules) -> Record:
    """What consuming a chart teaches of one hex."""
    if chart_hex.record.state is SURVEYED:
        return chart_hex.record.cut_to(SURVEYED)
    confidence, freshness, _ = chart_hex.quality_at(now)
    if freshness < rules.drift.stale_below or min(confidence, freshness) >= rules.charts.teaches_from:
        return chart_hex.record
    ground = chart_hex.record.ground
    has_way = ground is not None and ground.movement_class is not MovementClass.WILDERNESS
    return Record(RUMORED, chart_hex.record.biome_hint, route_hint=on_route or has_way)


def detail_of(chart_hexes: Collection[ChartHex]) -> ChartDetail:
    """FULL only if every hex holds content, so that a mixed chart never claims more than it has."""
    return (
        ChartDetail.FULL
        if all(chart_hex.record.holds_content for chart_hex in chart_hexes)
        else ChartDetail.TERRAIN_ONLY
    )
