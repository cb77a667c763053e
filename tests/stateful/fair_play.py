"""The laws by which no player harms another, or gains, for nothing. Each takes one `Step`."""

from collections import Counter, defaultdict

from fogline.rules.guilds.guilds import EntryStatus, GuildRank
from fogline.rules.map.records import RUMORED
from fogline.rules.trade.trade import ContractStatus
from fogline.rules.world.clock import DAY
from tests.stateful.laws import HORIZONS
from tests.stateful.steps import are_in_touch

NOTICE = 3 * DAY


def no_forgery_is_fresher_than_honest_work(step):
    it = step.after
    for chart_id, honest in step.past.drawn_honestly.items():
        for hex, forged in it.maps[chart_id].items():
            assert forged.quality.explored_at == honest[hex].quality.explored_at
            for later in HORIZONS:
                assert it.freshness(hex, forged, later) <= it.freshness(hex, honest[hex], later)


def each_living_character_has_one_vote_on_a_name(step):
    held, ballots, coined = step.past.names_held(step.after), {}, defaultdict(list)
    writings = [(not chosen, step.past.named_since[key], at, key) for key in held for chosen, at in held[key]]
    for *_, at, (voter, feature, text) in sorted(writings):
        ballots.setdefault((voter, feature), text)
        coined[feature, text].append(at)
    votes = Counter((feature, text) for (_, feature), text in ballots.items())
    ranked = sorted(votes, key=lambda name: (votes[name], -min(coined[name])))
    assert {each.id: each.text for each in step.after.rows("common_names")} == dict(ranked)


def a_guild_ends_with_its_last_member(step):
    it = step.after
    for guild_id in it["guilds"]:
        assert len(it.rows("members", guild_id=guild_id, rank=GuildRank.LEADER)) == 1
    assert {chart.archive_id for chart in it.rows("charts")} <= {None, *it["guilds"]}
    assert set(it.maps) == {*it["characters"], *it["charts"], *it["guilds"]}
    for guild in step.gone("guilds"):
        assert step.did("disbandGuild") or len(step.before.rows("members", guild_id=guild.id)) == 1


def escrow_is_held_for_one_notice_period_and_no_longer(step):
    for contract in step.after.rows("contracts"):
        taken = step.past.first_taken.get(contract.id)
        assert contract.cancellable_at == (taken and taken + NOTICE)
    if step.command == "cancelContract":
        it = step.before
        contract = it["contracts"][step.input["contractId"]]
        held = (
            it.rows("undertakings", contract_id=contract.id)
            and it.now < step.past.first_taken[contract.id] + NOTICE
        )
        may = step.actor_id is None or (step.actor_id == contract.poster_id and not held)
        assert step.refused != (may and contract.status is ContractStatus.OPEN)


def no_one_is_carried_along_by_a_party_that_they_are_not_in(step):
    it = step.after
    for each in it.rows("characters"):
        if each.expedition_id and (leader_id := it["expeditions"][each.expedition_id].leader_id) != each.id:
            timetable = it["journeys"][each.expedition_id]
            has_arrived = sum(at <= it.now for at in timetable.arrivals) == len(timetable.path)
            assert has_arrived or (each.party_id and it["parties"][each.party_id].leader_id == leader_id)
            assert it["characters"][leader_id].expedition_id == each.expedition_id


def whoever_stops_short_stands_on_the_last_hex_reached(step):
    for id in step.back_from_the_field & step.before["characters"].keys():
        if timetable := step.before["journeys"].get(step.before["characters"][id].expedition_id):
            reached = [
                hex
                for hex, at in zip(timetable.path, timetable.arrivals, strict=True)
                if at <= step.after.now
            ]
            assert step.after["characters"][id].position == [timetable.start, *reached][-1]


def a_hex_is_credited_once_for_each_spell_of_field_work(step):
    credited, brought = Counter(), defaultdict(set)
    for verdict in step.after.rows("verdicts"):
        if (entry := step.after["entries"][verdict.id]).contributor_id:
            credited[entry.guild_id, entry.contributor_id] += verdict.hexes_taken
            brought[entry.guild_id, entry.contributor_id] |= step.past.submitted[entry.id]
    for whose, count in credited.items():
        assert count <= len(brought[whose])


def a_merged_map_rests_on_merged_entries(step):
    it = step.after
    merged = [it["entries"][each.id] for each in it.rows("verdicts", status=EntryStatus.MERGED)]
    for guild_id in it["guilds"]:
        charts = [entry.chart_id for entry in merged if entry.guild_id == guild_id]
        assert set(it.maps[guild_id]) == {hex for id in charts for hex in it.maps[id]}
        assert {record.source_id for record in it.maps[guild_id].values()} <= set(charts)


def later_field_work_ends_a_dispute(step):
    it = step.after
    for verdict in step.new("verdicts"):
        entry = it["entries"][verdict.id]
        for hex, offered in it.maps[entry.chart_id].items() if verdict.status is EntryStatus.MERGED else ():
            held = step.before.maps[entry.guild_id].get(hex)
            if (
                held
                and held.disputed
                and offered.content
                and offered.quality.explored_at > held.dispute.arose_at
            ):
                now = it.maps[entry.guild_id][hex]
                assert now.source_id == entry.chart_id and now.disputed <= offered.disputed


def a_players_rumor_overwrites_nothing(step):
    before, after = step.before, step.after
    if step.did("passRumor"):
        assert are_in_touch(before, step.actor_id, step.input["characterId"])
        for holder_id, records in before.maps.items():
            assert records.items() <= after.maps[holder_id].items()
            assert before.leads[holder_id] <= after.leads[holder_id]


def a_dismissed_rumor_takes_only_itself_away(step):
    if step.did("dismissRumor"):
        dismissed, hearer_id = {each.id for each in step.after.rows("rumors", dismissed=True)}, step.actor_id
        before, after = step.before.maps[hearer_id], step.after.maps[hearer_id]
        for hex, record in before.items():
            assert after.get(hex) == record or (record.state is RUMORED and record.source_id in dismissed)
        assert not dismissed & {record.source_id for record in after.values()}
        assert step.after.leads[hearer_id] == {
            it for it in step.before.leads[hearer_id] if it[1] not in dismissed
        }


def what_the_game_master_strikes_is_gone(step):
    if step.did("strikeName", "removeText"):
        it = step.after
        assert step.input["text"] not in {name.text for chart in it.rows("charts") for name in chart.names}
    if step.did("removeText"):
        titles = {each.title for table in ("charts", "listings", "contracts") for each in it.rows(table)}
        flags = {
            flag
            for records in it.maps.values()
            for record in records.values()
            if record.content
            for flag in record.content.treasure_flags or ()
        }
        assert step.input["text"] not in titles | flags | {guild.name for guild in it.rows("guilds")}


FAIR_PLAY = (
    no_forgery_is_fresher_than_honest_work,
    each_living_character_has_one_vote_on_a_name,
    a_guild_ends_with_its_last_member,
    escrow_is_held_for_one_notice_period_and_no_longer,
    no_one_is_carried_along_by_a_party_that_they_are_not_in,
    whoever_stops_short_stands_on_the_last_hex_reached,
    a_hex_is_credited_once_for_each_spell_of_field_work,
    a_merged_map_rests_on_merged_entries,
    later_field_work_ends_a_dispute,
    a_players_rumor_overwrites_nothing,
    a_dismissed_rumor_takes_only_itself_away,
    what_the_game_master_strikes_is_gone,
)
