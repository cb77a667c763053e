"""What must hold after every command. Each law takes one `Step`."""

from dataclasses import replace

from fogline.rules.guilds.guilds import EntryStatus
from fogline.rules.map.records import EXPLORED
from fogline.rules.trade.trade import ContractStatus
from fogline.rules.world.clock import DAY

PURSE = 200
HORIZONS = (0, 1, DAY, 10 * DAY, 45 * DAY, 400 * DAY)
# The game master's ways of changing what an archive keeps.
MODERATION = ("strikeName", "removeText", "withdrawEntry")


def coins_are_conserved(step):
    it = step.after
    buried = sum(_worth(step.before, each) for each in step.gone("characters"))
    before, after = (
        sum(_worth(then, each) for each in then.rows("characters")) for then in (step.before, it)
    )
    assert after == before + PURSE * len(step.new("characters")) - buried
    for character in it.rows("characters"):
        balance = 0
        for line in it.rows("ledger", character_id=character.id):
            assert line.balance == (balance := balance + line.change) >= 0
        assert character.coins == balance


def _worth(it, character):
    in_escrow = it.rows("contracts", poster_id=character.id, status=ContractStatus.OPEN)
    return character.coins + sum(contract.reward for contract in in_escrow)


def a_chart_has_one_holder(step):
    it = step.after
    withdrawn = {each.id for each in it.rows("verdicts", status=EntryStatus.WITHDRAWN)}
    for chart in it.rows("charts"):
        archived = [
            each.guild_id for each in it.rows("entries", chart_id=chart.id) if each.id not in withdrawn
        ]
        assert archived == ([chart.archive_id] if chart.archive_id else [])
        assert bool(chart.holder_id) + bool(chart.archive_id) == bool(it.maps[chart.id])
        assert [each.seller_id for each in it.rows("listings", chart_id=chart.id)] in ([], [chart.holder_id])
        if (old := step.before["charts"].get(chart.id)) and old.holder_id != chart.holder_id:
            assert old.holder_id is not None
            assert it.rows("grants", chart_id=chart.id) == it.rows("listings", chart_id=chart.id) == []


def no_copy_exceeds_its_source(step):
    it = step.after
    for chart_id, sources in step.past.copied_from.items():
        for hex, copy in it.maps[chart_id].items():
            source = sources[hex]
            assert copy.quality.confidence <= source.quality.confidence
            assert copy.quality.precision <= source.quality.precision
            for later in HORIZONS:
                assert it.freshness(hex, copy, later) <= it.freshness(hex, source, later)


def only_field_work_raises_freshness(step):
    before, after = _freshest(step.before), _freshest(step.after)
    for work, freshness in after.items():
        assert freshness <= before[work] if work in before else step.back_from_the_field
    for chart_id in step.before["charts"]:
        for hex, record in step.after.maps[chart_id].items():
            assert step.after.freshness(hex, record) <= step.before.freshness(
                hex, step.before.maps[chart_id][hex]
            )


def imports_never_count_as_first_hand(step):
    for holder_id in step.before["characters"].keys() - step.back_from_the_field:
        if holder_id in step.after["characters"]:
            assert _seen_in_person(step.after.maps[holder_id]) == _seen_in_person(step.before.maps[holder_id])
    for holder_id in (*step.after["charts"], *step.after["guilds"]):
        assert not any(record.first_hand for record in step.after.maps[holder_id].values())


def an_archives_entries_never_change(step):
    before, after = step.before, step.after
    for entry in before.rows("entries"):
        if entry.guild_id not in after["guilds"]:
            continue
        contributor_id = entry.contributor_id if entry.contributor_id in after["characters"] else None
        assert after["entries"][entry.id] == replace(entry, contributor_id=contributor_id)
        if not step.did(*MODERATION):
            chart = before["charts"][entry.chart_id]
            maker_id = chart.maker_id if chart.maker_id in after["characters"] else None
            assert after["charts"][chart.id] in (chart, replace(chart, maker_id=maker_id))
            assert after.maps[chart.id] == before.maps[chart.id]
        if entry.id in before["verdicts"] and not (
            step.did("withdrawEntry") and step.input["entryId"] == entry.id
        ):
            assert after["verdicts"][entry.id] == before["verdicts"][entry.id]


def _freshest(it):
    """For each spell of field work on each hex, the best that any map, chart or archive has of it."""
    best = {}
    for records in it.maps.values():
        for hex, top in records.items():
            for record in (top, top.in_person):
                if record.quality:
                    work = hex, record.quality.explored_at
                    best[work] = max(best.get(work, 0), it.freshness(hex, record))
    return best


def _seen_in_person(records):
    return {
        hex: (min(own.state, EXPLORED), own.seen_at, own.content, own.quality and own.quality.explored_at)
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
)
