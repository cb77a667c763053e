"""A character's and a guild's activity."""

from contextlib import closing

from fogline.rules.characters import activity as rules
from tests.support.calling import call, error_of, new_key, sqlite_only
from tests.support.client import at
from tests.support.trading import (
    HOME,
    draw,
    found_guild,
    found_towns,
    in_guild,
    nodes,
    permit,
    post,
    sell,
    submit,
    surveyor,
)
from tests.support.wires import Socket


def entries(client, selection="kind", arguments="first: 100"):
    return nodes(client, f"{{ viewer {{ activity({arguments}) {{ nodes {{ {selection} }} }} }} }}")


def kinds(client, **more):
    return [each["kind"] for each in entries(client, **more)]


def rumor(teller, hearer, q=10):
    teller.do("passRumor", characterId=hearer.id, hex=at(q, 5))


def test_each_party_to_a_dealing_is_told_under_the_scope_of_its_subject(gm):
    found_towns(gm)
    ann, bob = surveyor(gm, name="Ann", coins=100), surveyor(gm, name="Bob", coins=100)
    rival = gm.character()
    bob.do("buyChart", listingId=sell(ann, chart := draw(ann), 77))
    contract = post(ann)
    for taker in bob, rival:
        taker.do("takeContract", contractId=contract)
    bob.do("fulfillContract", contractId=contract, chartId=chart)
    found_guild(bob, ann)
    bob.take_along(ann)
    bob.do("shareChart", chartId=draw(bob), scope="CHARACTER", audienceId=ann.id)
    rumor(bob, ann)

    by_scope = {
        "EXPEDITIONS_READ": ["EXPEDITION_ENDED", "PARTY_INVITED"],
        "TRADE": ["CHART_SOLD", "CONTRACT_TAKEN", "CONTRACT_TAKEN", "CONTRACT_FULFILLED"],
        "GUILD_READ": ["GUILD_INVITED", "MEMBER_JOINED"],
        "CHARTS_READ": ["CHART_SHARED"],
        "MAP_READ": ["RUMOR_HEARD"],
        "MARKET_READ": [],
    }
    assert {scope: kinds(new_key(ann, scope)) for scope in by_scope} == by_scope
    assert sorted(kinds(ann)) == sorted(kind for each in by_scope.values() for kind in each)
    sold = {"kind": "CHART_SOLD", "coins": 77, "title": "Sheet", "subjectId": chart, "actor": {"name": "Bob"}}
    assert entries(ann, "kind coins title subjectId actor { name }")[1] == sold
    assert entries(rival, "kind actor { id }") == [{"kind": "CONTRACT_LOST", "actor": None}]
    assert gm.ask("{ viewer { activity { totalCount } } }") == {"activity": None}


def test_a_feed_pages_both_ways_and_a_stream_replays_it_and_then_follows(server, gm):
    ann, bob = surveyor(gm), surveyor(gm)
    rumor(bob, ann)
    bob.do("inviteToParty", characterId=ann.id)
    rumor(bob, ann, 11)
    every = entries(ann, "id cursor")
    ids = [each["id"] for each in every]
    assert len(set(ids)) == 4

    def page(arguments):
        return entries(ann, "id cursor", arguments)

    assert page(f'first: 2, after: "{every[0]["cursor"]}"') == every[1:3]
    newest = page("last: 2")
    assert [each["id"] for each in page(f'last: 9, before: "{newest[0]["cursor"]}"') + newest] == ids
    assert page(f'after: "{newest[-1]["cursor"]}"') == []
    for foreign in "x", entries(bob, "cursor")[0]["cursor"]:
        asked = f'{{ viewer {{ activity(after: "{foreign}") {{ totalCount }} }} }}'
        assert error_of(call(ann, asked))["code"] == "INVALID_INPUT"

    key = new_key(ann, "MAP_READ", "EXPEDITIONS_READ")
    with closing(Socket(server).greet(token=key.token)) as wire:
        wire.subscribe(f'activity(after: "{every[1]["cursor"]}") {{ id kind }}')
        assert [wire.event()["id"] for _ in range(2)] == ids[2:]
        bob.do("giveChart", chartId=draw(bob), characterId=ann.id)  # which this key may not see
        rumor(bob, ann, 9)
        assert wire.event()["kind"] == "RUMOR_HEARD"
        ann.do("revokeApiKey", keyId=key.id)
        assert wire.ending() == "UNAUTHENTICATED"


def test_a_guilds_activity_is_for_its_members_and_its_archives_for_readers(server, gm):
    leader, member, outsider = surveyor(gm), gm.character(), gm.character()
    guild = found_guild(leader, member)
    following = f'activity(guildId: "{guild}") {{ kind }}'
    leader.do("postWorkOrder", guildId=guild, kind="SURVEY", title="Iron", hexes=[at(*HOME)])
    submit(leader, guild, draw(leader))

    def told(who):
        return [
            (it["kind"], it["title"])
            for it in in_guild(who, guild, "activity { nodes { kind title } }")["nodes"]
        ]

    joining = [("GUILD_INVITED", "Compass"), ("MEMBER_JOINED", "Compass")]
    work = [
        ("ORDER_POSTED", "Iron"),
        ("ENTRY_SUBMITTED", "Sheet"),
        ("ENTRY_MERGED", "Sheet"),
        ("ORDER_DONE", "Iron"),
    ]
    assert told(member) == told(new_key(member, "GUILD_READ", guildId=guild)) == told(gm) == joining + work
    permit(leader, guild, member, "SUBMIT")
    assert told(member) == [*joining, ("MEMBER_CHANGED", "Compass")]
    with closing(Socket(server).greet(token=member.token)) as wire:
        wire.subscribe(following)
        assert [wire.event()["kind"] for _ in range(3)] == [kind for kind, _ in told(member)]
        leader.do("removeFromGuild", guildId=guild, characterId=member.id)
        assert wire.ending() == "complete"
    assert entries(member, "kind title")[-1] == {"kind": "MEMBER_LEFT", "title": None}
    with closing(Socket(server).greet(token=outsider.token)) as wire:
        assert wire.subscribe(following).ending() == "NOT_FOUND"


@sqlite_only
def test_a_pest_pushes_out_only_their_own_entries(gm, monkeypatch):
    monkeypatch.setattr(rules, "KEPT_FROM_ONE_SENDER", 3)
    victim, friend, pest = gm.character(), surveyor(gm, name="Friend"), surveyor(gm, name="Pest")
    for giver in friend, *[pest] * 6:
        giver.do("giveChart", chartId=draw(giver), characterId=victim.id)
    assert [it["actor"]["name"] for it in entries(victim, "actor { name }")] == ["Friend", *["Pest"] * 3]


def test_entries_written_at_once_are_each_read_once_from_a_cursor(server, gm):
    guest, hosts = gm.character(), [gm.character() for _ in range(6)]
    server.together(*(host.attempting("inviteToParty", characterId=guest.id) for host in hosts))
    seen, after = [], "null"
    while page := entries(guest, "cursor actor { id }", f"first: 2, after: {after}"):
        seen, after = seen + [each["actor"]["id"] for each in page], f'"{page[-1]["cursor"]}"'
    assert sorted(seen) == sorted(host.id for host in hosts)
