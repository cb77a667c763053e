import json
from collections import Counter

from msgspec.structs import replace

from fogline.rules.hexes import Hex
from tests.support.calling import new_key, sqlite_only
from tests.support.client import hexes
from tests.support.trading import (
    HOME,
    code,
    draw,
    found_guild,
    in_archive,
    permit,
    places,
    submit,
    surveyor,
)

EAST, WEST = Hex(11, 5), Hex(9, 5)
POST = "mutation ($input: PostWorkOrderInput!) { postWorkOrder(input: $input) { errors { message } } }"
ACTS = "claimWorkOrder", "releaseWorkOrder", "cancelWorkOrder"


def terms(guild, *where, kind="SURVEY", **more):
    return {"guildId": guild, "kind": kind, "title": "Iron", "hexes": places(where)} | more


def post(officer, *args, **more):
    return officer.do("postWorkOrder", "workOrder { id }", **terms(*args, **more))["id"]


def orders(client, guild, selection="status", arguments="first: 100"):
    found = in_archive(client, guild, f"workOrders({arguments}) {{ nodes {{ id it: {selection} }} }}")
    return {each["id"]: each["it"] for each in found["nodes"]}


def test_an_order_closes_once_the_archive_has_merged_the_work_for_each_hex(gm):
    officer, member = gm.character(), surveyor(gm)
    guild = found_guild(officer, member, intake="ORIGINAL")
    submit(member, guild, draw(member, [WEST]))
    survey, rough = post(officer, guild, HOME, EAST, HOME), post(officer, guild, HOME, detail="TERRAIN_ONLY")
    verify, known = post(officer, guild, HOME, kind="VERIFY"), post(officer, guild, WEST)
    member.do("claimWorkOrder", workOrderId=survey)

    def remaining():
        found = orders(member, guild, "remaining { q r }")
        return [hexes(found[id]) for id in (survey, rough, verify, known)]

    submit(member, guild, draw(member, [HOME], scale="COUNTY"))
    assert remaining() == [[HOME, EAST], [HOME], [HOME], [WEST]]
    old_work = submit(member, guild, draw(member, [HOME], detail="TERRAIN_ONLY"))
    assert remaining() == [[HOME, EAST], [], [HOME], [WEST]]
    submit(member, guild, draw(member, [HOME, WEST]))
    assert remaining() == [[EAST], [], [HOME], [WEST]], "the archive had this very record of WEST"

    officer.do("editGuild", guildId=guild, merging="CURATED")
    member.go("AREA_SWEEP")
    new_work = submit(member, guild, draw(member, [WEST, HOME, EAST]))
    assert orders(member, guild) == {survey: "CLAIMED", rough: "DONE", verify: "OPEN", known: "OPEN"}
    officer.do("curateEntry", entryId=new_work, merge=True)
    finished_by = {survey: new_work, rough: old_work, verify: new_work, known: new_work}
    assert orders(member, guild, "entry { id }", "statuses: [DONE]") == {
        id: {"id": entry} for id, entry in finished_by.items()
    }
    assert {code(officer, each, workOrderId=survey) for each in ACTS} == {"NOT_ALLOWED"}

    gm.do("withdrawEntry", entryId=new_work)
    assert remaining() == [[EAST], [], [HOME], [WEST]]
    assert orders(member, guild) == {survey: "OPEN", rough: "DONE", verify: "OPEN", known: "OPEN"}
    gm.do("disbandGuild", guildId=guild)
    assert code(officer, "claimWorkOrder", workOrderId=survey) == "NOT_FOUND"


@sqlite_only
def test_a_stale_chart_is_no_survey_and_terrain_is_enough_only_where_that_was_asked_for(gm):
    guild = found_guild(member := surveyor(gm), intake="ORIGINAL")
    full, rough = post(member, guild, HOME), post(member, guild, HOME, detail="TERRAIN_ONLY")
    submit(member, guild, draw(member, detail="TERRAIN_ONLY"))
    old = draw(member)
    gm.wait(days=200)
    submit(member, guild, old)
    assert orders(member, guild) == {full: "OPEN", rough: "DONE"}


def test_one_member_claims_an_order_for_as_long_as_they_can_do_it_and_outsiders_learn_nothing(gm):
    officer, ann, bob, stranger = (gm.character() for _ in range(4))
    guild = found_guild(officer, ann, bob)
    order = post(officer, guild, HOME)
    it = {"workOrderId": order}
    assert code(ann, "postWorkOrder", **terms(guild, HOME)) == "NOT_ALLOWED"
    for _ in range(2):
        assert ann.do("claimWorkOrder", "workOrder { claimant { id } }", **it) == {"claimant": {"id": ann.id}}
    assert {code(bob, each, **it) for each in ACTS} == {"NOT_ALLOWED"}
    assert list(orders(bob, guild, arguments="statuses: [CLAIMED, DONE]")) == [order]
    assert orders(bob, guild, arguments="statuses: [OPEN, CANCELLED]") == {}

    for end_the_claim in (
        lambda: ann.do("releaseWorkOrder", **it),
        lambda: officer.do("releaseWorkOrder", **it),
        lambda: permit(officer, guild, ann, "READ"),
        lambda: permit(officer, guild, ann, "SUBMIT"),
        lambda: ann.do("removeFromGuild", guildId=guild, characterId=ann.id),
    ):
        permit(officer, guild, ann, "READ", "SUBMIT")
        ann.do("claimWorkOrder", **it)
        end_the_claim()
        assert orders(officer, guild) == {order: "OPEN"}
    permit(officer, guild, bob, "SUBMIT")
    missing = stranger.refusal("claimWorkOrder", workOrderId="wrk_none")
    assert [who.refusal(each, **it) for who in (ann, bob, stranger) for each in ACTS] == [missing] * 9

    permit(officer, guild, bob, "READ", "SUBMIT")
    bob.do("claimWorkOrder", **it)
    gm.do("deleteCharacter", characterId=bob.id)
    gm.do("removeText", text="Iron")
    assert (orders(officer, guild), orders(gm, guild, "title")) == ({order: "OPEN"}, {order: "[removed]"})
    assert officer.do("cancelWorkOrder", "workOrder { status }", **it) == {"status": "CANCELLED"}


@sqlite_only
def test_bad_terms_and_too_many_orders_are_refused(server, gm, monkeypatch):
    guild = found_guild(officer := gm.character())
    for field, bad in [
        (["hexes"], terms(guild)),
        (["hexes"], terms(guild, *[HOME] * 401)),
        (["hexes", "1"], terms(guild, HOME, Hex(-1, 0))),
        (["title"], terms(guild, HOME, title=" ")),
        (["detail"], terms(guild, HOME, kind="VERIFY", detail="TERRAIN_ONLY")),
    ]:
        assert officer.refusal("postWorkOrder", **bad)["field"] == ["input", *field]
    rules = server.game.rules
    limits = replace(rules.limits, work_orders=1, daily=replace(rules.limits.daily, work_orders=2))
    monkeypatch.setattr(server.game, "rules", replace(rules, limits=limits))
    for _ in range(2):
        order = post(officer, guild, HOME)
        assert "at most 1 unfinished" in officer.refusal("postWorkOrder", **terms(guild, HOME))["message"]
        officer.do("cancelWorkOrder", workOrderId=order)
    assert "2 work orders in a day" in officer.refusal("postWorkOrder", **terms(guild, HOME))["message"]


def test_a_key_that_cannot_read_the_map_cannot_watch_a_hex_through_an_order(gm):
    guild = found_guild(officer := gm.character())
    blind = new_key(officer, "GUILD_READ", "GUILD_WRITE")
    assert "MAP_READ" in json.dumps(blind.send(POST, input=terms(guild, HOME)))
    assert orders(officer, guild) == {}


def test_the_guilds_activity_tells_of_claims_and_memberships_that_end_by_themselves(gm):
    leader, heir, member = gm.character(), gm.character(), gm.character()
    guild = found_guild(leader, heir, member)
    for claimant in leader, member:
        claimant.do("claimWorkOrder", workOrderId=post(leader, guild, HOME))
    permit(leader, guild, member, "READ")
    gm.do("deleteCharacter", characterId=leader.id)
    told = heir.ask(f'{{ guild(id: "{guild}") {{ activity {{ nodes {{ kind }} }} }} }}')["activity"]["nodes"]
    kinds = Counter(each["kind"] for each in told)
    assert (kinds["ORDER_RELEASED"], kinds["MEMBER_LEFT"], kinds["MEMBER_CHANGED"]) == (2, 1, 2)
