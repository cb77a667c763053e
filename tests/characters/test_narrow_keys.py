"""What a narrow key is refused or not shown, case by case. tests/scopes looks for the cases not listed."""

import pytest

from fogline.auth.scopes import PLAYER_SCOPES
from tests.support import trading
from tests.support.calling import new_key, sqlite_only
from tests.support.charting import HOME, IRON, ROW, copy, design, draw, explorer, places, read
from tests.support.client import at, east
from tests.support.trading import can_read, found_guild, in_archive, submit

pytestmark = sqlite_only
DEN = {"key": "den", "kind": "den", "name": "Den", "concealed": True}


def without(player, *scopes):
    return player.server.key_for(player, *({scope.name for scope in PLAYER_SCOPES} - set(scopes)))


def lacks(key, mutation, **input):
    """The scopes that a refusal names."""
    error = key.refusal(mutation, **input)
    assert error["code"] == "NOT_ALLOWED"
    return {scope.name for scope in PLAYER_SCOPES if scope.name in error["message"]}


def test_planning_and_setting_out_need_the_map(gm):
    key = without(gm.character(), "MAP_READ")
    plan = "{ previewExpedition(input: {kind: AREA_SWEEP, path: []}) { preview { explores { q } } errors { code } } }"
    assert key.ask(plan) == {"preview": None, "errors": [{"code": "NOT_ALLOWED"}]}
    assert lacks(key, "startExpedition", kind="MARCH", path=[]) == lacks(key, "openSite") == {"MAP_READ"}


def test_an_archives_chart_is_not_reached_through_lineage_without_guild_read(gm):
    leader, member = explorer(gm), explorer(gm)
    guild = found_guild(leader, member)
    own = leader.do("copyEntry", "chart { id }", entryId=submit(member, guild, draw(member)))["id"]
    sources = "sources { chart { map { id } } }"
    assert read(leader, own, sources)[0]["chart"]["map"]
    assert read(without(leader, "GUILD_READ"), own, sources) == [{"chart": None}]


@pytest.mark.parametrize("scope", ["CHARTS_READ", "MAP_READ", "CONTENT_READ"])
def test_a_key_sends_no_chart_that_it_could_not_read(gm, scope):
    trading.found_towns(gm)
    owner, author = explorer(gm, coins=50), gm.character(coins=50)
    key, chart, guild = without(owner, scope), draw(owner), found_guild(author, owner)
    owner.do("takeContract", contractId=(contract := trading.post(author)))
    for mutation, input in {
        "giveChart": {"characterId": author.id},
        "shareChart": {"scope": "CHARACTER", "audienceId": author.id},
        "listChart": {"price": 1},
        "fulfillContract": {"contractId": contract},
        "archiveChart": {"guildId": guild},
    }.items():
        assert lacks(key, mutation, chartId=chart, **input) == {scope}
    assert lacks(key, "postContract", **trading.terms(owner, attachments=[chart])) == {scope}
    assert read(author, chart) is None


def test_a_key_without_content_sends_terrain_but_not_a_sheet_that_hides_content_behind_that_label(gm):
    owner, author = explorer(gm, "MASTER", route=ROW), gm.character()
    key, bare = without(owner, "CONTENT_READ"), draw(owner, ROW[:1], detail="TERRAIN_ONLY")
    sheet = owner.do(
        "mergeCharts", "chart { id detail }", chartIds=[copy(owner, bare), draw(owner, ROW[1:])], title="Both"
    )
    assert sheet["detail"] == "TERRAIN_ONLY"
    assert lacks(key, "giveChart", chartId=sheet["id"], characterId=author.id) == {"CONTENT_READ"}
    key.do("giveChart", chartId=bare, characterId=author.id)
    assert can_read(author, bare)


def test_auto_share_by_a_key_without_content_draws_terrain_only(gm):
    owner, author = gm.character(cartography="MASTER"), gm.character((30, 5))
    owner.take_along(author)
    without(owner, "CONTENT_READ").go("AREA_SWEEP", autoShare=True)
    assert trading.own(author, "sharedCharts", "detail") == [{"detail": "TERRAIN_ONLY"}]


def test_a_narrow_key_cannot_steer_the_owners_auto_share_to_an_ally(gm):
    owner, guest, host = gm.character(cartography="MASTER"), gm.character((30, 5)), gm.character((30, 5))
    owner.set_out("AREA_SWEEP", autoShare=True)
    key, party = (
        without(owner, "CONTENT_READ"),
        host.do("inviteToParty", "party { id }", characterId=owner.id),
    )
    assert lacks(key, "joinParty", partyId=party["id"]) == {"CONTENT_READ"}
    key.take_along(guest)
    owner.take_along(friend := gm.character((30, 5)))
    gm.wait(days=1)
    assert [len(trading.own(each, "sharedCharts")) for each in (guest, friend)] == [0, 1]


def test_no_tile_and_no_pending_chart_reaches_a_key_by_a_side_door(gm):
    owner = explorer(gm)
    guild, chart = found_guild(owner, merging="CURATED"), draw(owner)
    entry = submit(owner, guild, chart)
    assert lacks(without(owner, "CHARTS_READ"), "curateEntry", entryId=entry, merge=True) == {"CHARTS_READ"}
    for field in "verificationQueue", "goingStale":
        query = f'{{ chart(id: "{chart}") {{ map {{ {field} {{ totalCount }} }} }} }}'
        (error,) = without(owner, "MAP_READ").send(query)["errors"]
        assert error["extensions"] == {"code": "FORBIDDEN", "scopes": ["MAP_READ"]}


def test_a_chart_leaves_its_holder_only_with_charts_write(gm):
    trading.found_towns(gm)
    owner, author = explorer(gm), gm.character(coins=50)
    key, chart = without(owner, "CHARTS_WRITE"), draw(owner)
    owner.do("takeContract", contractId=(contract := trading.post(author)))
    keeping = found_guild(author, owner, intake="ORIGINAL")
    assert lacks(key, "archiveChart", guildId=keeping, chartId=chart) == {"CHARTS_WRITE"}
    assert lacks(key, "listChart", chartId=chart, price=1) == {"CHARTS_WRITE"}
    assert lacks(key, "fulfillContract", contractId=contract, chartId=chart) == {"CHARTS_WRITE"}
    submit(key, found_guild(author, owner), chart)
    assert trading.held_by(owner) == {chart}
    assert lacks(key, "removeFromGuild", guildId=found_guild(owner), characterId=owner.id) == {"CHARTS_WRITE"}


def test_a_guest_of_a_narrow_key_reads_nothing_that_was_there_before(gm):
    owner, author = explorer(gm), gm.character()
    guild, (to_guild, to_party, later) = found_guild(owner), (draw(owner) for _ in range(3))
    party = owner.take_along(gm.character())
    submit(owner, guild, to_guild)
    owner.do("shareChart", chartId=to_guild, scope="GUILD", audienceId=guild)
    owner.do("shareChart", chartId=to_party, scope="PARTY", audienceId=party)
    key = without(owner, "CONTENT_READ")
    key.take_along(author)
    key.do("inviteToGuild", guildId=guild, characterId=author.id)
    author.do("joinGuild", guildId=guild)
    owner.do("shareChart", chartId=later, scope="PARTY", audienceId=party)
    assert trading.own(author, "sharedCharts") == [{"id": later}]
    assert in_archive(author, guild, "id") is None
    owner.do("shareChart", chartId=to_party, scope="PARTY", audienceId=party)
    assert can_read(author, to_party)
    for more in {"permissions": ["READ"]}, {"rank": "OFFICER"}:
        assert lacks(key, "editGuildMember", guildId=guild, characterId=author.id, **more) == {"CONTENT_READ"}
    trading.permit(owner, guild, author, "READ")
    assert in_archive(author, guild, "id") and can_read(author, to_guild)


def test_a_write_scope_alone_gives_only_the_id_of_what_it_changed(gm):
    owner = explorer(gm)
    key, chart = without(owner, "CHARTS_READ", "MAP_READ"), draw(owner, title="Secret")
    marker = owner.do("placeMarker", "marker { id }", hex=at(*HOME), text="Secret")["id"]
    assert key.do("copyChart", "chart { ... on Chart { id } }", chartId=chart)["id"] in trading.held_by(owner)
    assert key.do("copyChart", "chart { id ... on Chart { title } }", chartId=chart) is None
    assert key.do("editMarker", "marker { text }", markerId=marker, kind="flag") is None
    assert owner.map("markers { nodes { kind } }") == {"nodes": [{"kind": "flag"}]}


def test_a_lead_to_a_concealed_site_is_part_of_the_content_layer(gm):
    gm.paint((12, 5), site=DEN)
    gm.paint((12, 4), site={"key": "ruin", "kind": "ruin", "name": "Ruin"})
    scout, hearer = gm.character(surveying="SKILLED"), gm.character((11, 5))
    key, march = without(scout, "CONTENT_READ"), scout.go(path=east(HOME, 1))
    key.do("passRumor", characterId=hearer.id, hex=at(11, 5))
    for who, expected in (scout, [(12, 4), (12, 5)]), (key, [(12, 4)]), (hearer, [(12, 4)]):
        assert who.map("chunk(x: 0, y: 0) { leads { q r } }")["leads"] == places(*expected)
    assert key.expedition(march, "report { leads { q r } }")["report"]["leads"] == places((12, 4))
    assert key.refusal("startExpedition", kind="SITE_VERIFICATION", target=at(12, 5))["code"] == "NOT_ALLOWED"


def test_a_merge_does_not_tell_a_key_without_content_whether_a_guess_was_right(gm):
    gm.paint(HOME, resources=IRON)
    answers = []
    for guess in IRON, []:
        owner = explorer(gm)
        key = without(owner, "CONTENT_READ")
        draw(owner)
        for lie in [], [{"hex": at(*HOME), "resources": guess}]:
            chart = key.do("createChart", "chart { id }", **design(alterations=lie))["id"]
            counts = key.do("consumeChart", "charted rumored unchanged", chartId=chart)
        answers.append((counts, key.map("mergeLog { nodes { decisions { taken reason } } }")))
    assert answers[0] == answers[1]


def test_the_position_does_not_show_through_senses_nor_a_charts_title_through_the_merge_log(gm):
    owner = explorer(gm)
    owner.do("consumeChart", chartId=draw(owner, title="Secret"))
    assert without(owner, "MAP_READ").me("senses { hex { q } }") == {"hex": None}
    assert without(owner, "CHARTS_READ").map("mergeLog { nodes { titles } }") == {"nodes": [{"titles": []}]}
    assert lacks(without(owner, "CHARTS_READ"), "takeFix", chartId=draw(owner)) == {"CHARTS_READ"}


def test_issued_tokens_outlast_the_admin_key_until_they_are_revoked_by_its_id(gm):
    innocent, backend = gm.character(), new_key(gm, "ADMIN", "KEYS")
    key_id, child = backend.ask("{ viewer { id } }")["id"], new_key(backend, "ADMIN")
    issued = [
        backend.do("createCharacter", "token", name="Mole", position=at(*HOME)),
        child.do("reissueToken", "token", characterId=innocent.id, keepOthers=True),
    ]

    def working():
        return [
            "data" in type(gm)(gm.server, token).send("{ viewer { id } }")
            for token in (*issued, innocent.token)
        ]

    gm.do("revokeApiKey", keyId=key_id)
    assert working() == [True, True, True]
    assert gm.refusal("revokeIssuedTokens", keyId="")["code"] == "NOT_FOUND"
    assert gm.do("revokeIssuedTokens", "revoked", keyId=key_id) == 2
    assert working() == [False, False, True]
