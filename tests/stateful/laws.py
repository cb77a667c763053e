"""What must hold after every command. Each law takes one `Step`."""

from collections import defaultdict
from dataclasses import dataclass

from fogline.rules.clock import DAY
from fogline.rules.records import EXPLORED
from fogline.rules.trade import ContractStatus
from tests.stateful.snapshot import Snapshot

FIELD_WORK = "startExpedition"
PURSE = 200
HORIZONS = (0, 1, DAY, 10 * DAY, 45 * DAY, 400 * DAY)


@dataclass(frozen=True)
class Step:
    command: str
    actor_id: str | None
    before: Snapshot
    after: Snapshot
    copied_from: dict  # chart: hex: the record that it was copied from, which may since have been destroyed


def coins_are_conserved(step):
    it = step.after
    in_escrow = sum(contract.reward for contract in it.rows("contracts", status=ContractStatus.OPEN))
    assert sum(each.coins for each in it.rows("characters")) + in_escrow == PURSE * len(it["characters"])
    for character in it.rows("characters"):
        balance = 0
        for line in it.rows("ledger", character_id=character.id):
            assert line.balance == (balance := balance + line.change) >= 0
        assert character.coins == balance


def a_chart_has_one_holder(step):
    it = step.after
    for chart in it.rows("charts"):
        archived = [entry.guild_id for entry in it.rows("entries", chart_id=chart.id)]
        assert archived == ([chart.archive_id] if chart.archive_id else [])
        assert bool(chart.holder_id) + bool(chart.archive_id) == bool(it.maps[chart.id])
        assert [each.seller_id for each in it.rows("listings", chart_id=chart.id)] in ([], [chart.holder_id])
        if (old := step.before["charts"].get(chart.id)) and old.holder_id != chart.holder_id:
            assert old.holder_id is not None
            assert it.rows("grants", chart_id=chart.id) == it.rows("listings", chart_id=chart.id) == []


def no_copy_exceeds_its_source(step):
    it = step.after
    for chart_id, sources in step.copied_from.items():
        for hex, copy in it.maps[chart_id].items():
            source = sources[hex]
            assert copy.wear.confidence <= source.wear.confidence
            assert copy.wear.precision <= source.wear.precision
            for later in HORIZONS:
                assert it.freshness(hex, copy, later) <= it.freshness(hex, source, later)


def only_field_work_raises_freshness(step):
    before, after = _freshest(step.before), _freshest(step.after)
    for work, freshness in after.items():
        assert freshness <= before[work] if work in before else step.command == FIELD_WORK
    for chart_id in step.before["charts"]:
        for hex, record in step.after.maps[chart_id].items():
            assert step.after.freshness(hex, record) <= step.before.freshness(
                hex, step.before.maps[chart_id][hex]
            )


def imports_never_count_as_first_hand(step):
    for holder_id in step.before["characters"]:
        if (step.command, step.actor_id) != (FIELD_WORK, holder_id):
            assert _seen_in_person(step.after.maps[holder_id]) == _seen_in_person(step.before.maps[holder_id])
    for holder_id in (*step.after["charts"], *step.after["guilds"]):
        assert not any(record.first_hand for record in step.after.maps[holder_id].values())


def an_archives_entries_never_change(step):
    before, after = step.before, step.after
    for entry in before.rows("entries"):
        assert after["entries"][entry.id] == entry
        assert after["charts"][entry.chart_id] == before["charts"][entry.chart_id]
        assert after.maps[entry.chart_id] == before.maps[entry.chart_id]
    assert before["verdicts"].items() <= after["verdicts"].items()


def a_common_name_has_the_most_holders(step):
    holders, coined = defaultdict(set), defaultdict(list)
    for chart in step.after.rows("charts"):
        for name in chart.names:
            holders[name.feature, name.text].add(chart.holder_id or chart.archive_id)
            coined[name.feature, name.text].append(name.coined)
    ranked = sorted(holders, key=lambda name: (len(holders[name]), -min(coined[name])))
    assert {each.id: each.text for each in step.after.rows("common_names")} == dict(ranked)


def _freshest(it):
    """For each spell of field work on each hex, the best that any map, chart or archive has of it."""
    best = {}
    for records in it.maps.values():
        for hex, top in records.items():
            for record in (top, top.in_person):
                if record.wear:
                    work = hex, record.wear.explored_at
                    best[work] = max(best.get(work, 0), it.freshness(hex, record))
    return best


def _seen_in_person(records):
    return {
        hex: (min(own.state, EXPLORED), own.seen_at, own.content, own.wear and own.wear.explored_at)
        for hex, record in records.items()
        if record.first_hand and (own := record.in_person)
    }


LAWS = (
    coins_are_conserved,
    a_chart_has_one_holder,
    no_copy_exceeds_its_source,
    only_field_work_raises_freshness,
    imports_never_count_as_first_hand,
    an_archives_entries_never_change,
    a_common_name_has_the_most_holders,
)
