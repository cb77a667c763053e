"""What the game's backend does to characters, their tokens and their charts."""

from tests.support.calling import call, feed, new_key, sqlite_only, works
from tests.support.charting import (
    HOME,
    IRON,
    chart_tile,
    consume,
    copy,
    design,
    draw,
    explorer,
    fault,
    give,
    read,
)
from tests.support.client import Player, at
from tests.support.trading import (
    can_read,
    found_guild,
    found_towns,
    held_by,
    in_archive,
    in_guild,
    own,
    post,
    sell,
    submit,
)

ME = "{ viewer { scopes character { id } } }"


def known_as(gm, external_id):
    query = "query($id: String!) { admin { characterByExternalId(externalId: $id) { id } } }"
    return (gm.ask(query, id=external_id)["characterByExternalId"] or {}).get("id")


@sqlite_only
def test_acting_for_a_character_sees_what_they_see_and_no_more(server, gm):
    player, other = gm.character(), gm.character()
    acting = {"Fogline-Character": player.id}
    for query in (
        ME,
        "{ map { knownChunks { version tiles { state terrain } } } }",
        f'{{ a: mapView(id: "map_{other.id}") {{ id }} b: mapView(id: "map_{server.world.id}") {{ id }} }}',
        "{ admin { id } }",
    ):
        assert call(gm, query, headers=acting).json() == player.send(query)
    narrow = call(new_key(gm, "ADMIN", "TRADE"), ME, headers=acting)
    assert narrow.json()["data"]["viewer"]["scopes"] == ["TRADE"]


@sqlite_only
def test_only_admin_acts_and_only_for_someone_who_exists(gm):
    player = gm.character()
    for client, id in (
        (gm.character(), player.id),
        (new_key(gm, "MAP_READ"), player.id),
        (gm, "chr_x"),
        (gm, ""),
    ):
        assert call(client, ME, headers={"Fogline-Character": id}).status_code == 401


@sqlite_only
def test_an_edit_changes_what_it_names_and_nothing_else(gm):
    player = gm.character(externalId="a", coins=5)
    changes = {"surveying": "MASTER", "cartography": "SKILLED", "armor": "HEAVY", "encumbrance": 1.25}
    selection = "character { name externalId coins position { q r } surveying cartography armor encumbrance }"
    edited = gm.do("editCharacter", selection, characterId=player.id, position=at(20, 5), **changes)
    assert edited == {"name": "Scout", "externalId": "a", "coins": 5, "position": at(20, 5), **changes}
    assert player.tile(20, 5) == "TRAVERSED"
    plain = {"surveying": "UNTRAINED", "armor": "NONE"}
    assert gm.do("editCharacter", selection, characterId=player.id, **plain) == edited | plain


@sqlite_only
def test_a_refused_edit_changes_nothing(gm):
    player = gm.character()
    gm.character(externalId="taken")
    gm.paint((20, 5), terrain="OCEAN")
    for name, value in (("position", at(20, 5)), ("encumbrance", 1.6), ("externalId", "taken")):
        assert fault(gm, "editCharacter", characterId=player.id, **{name: value}) == ("INVALID_INPUT", name)
    assert fault(gm, "editCharacter", characterId=player.id, name="New", takeCoins=1)[0] == "NOT_ENOUGH_COINS"
    player.set_out(target=(12, 5))
    assert fault(gm, "editCharacter", characterId=player.id, position=at(1, 1))[0] == "ALREADY_UNDERWAY"
    assert player.me("name") == "Scout"


def test_coins_added_at_once_all_arrive_and_are_in_the_ledger(server, gm):
    player = gm.character(coins=1)
    server.together(*(gm.attempting("editCharacter", characterId=player.id, addCoins=10) for _ in range(5)))
    gm.do("editCharacter", characterId=player.id, takeCoins=6)
    assert fault(gm, "editCharacter", characterId=player.id, addCoins=2**53 - 1) == ("NOT_ALLOWED", "coins")
    gm.do("editCharacter", characterId=player.id, coins=0)
    assert [line["balance"] for line in own(player, "ledger", "balance")] == [0, 45, 51, 41, 31, 21, 11, 1]


def test_a_character_is_found_by_its_external_id_until_that_changes(gm):
    player = gm.character(externalId="a")
    assert (known_as(gm, "a"), known_as(gm, "A")) == (player.id, None)
    gm.do("editCharacter", characterId=player.id, externalId="b")
    assert (known_as(gm, "a"), known_as(gm, "b")) == (None, player.id)


def test_reissuing_or_revoking_ends_a_characters_tokens_and_keys(server, gm):
    player, other = gm.character(), gm.character()
    key = new_key(player, "MAP_READ")
    second = Player(server, gm.do("reissueToken", "token", characterId=player.id, keepOthers=True))
    assert works(player) and works(key) and second.me("id") == player.id
    third = Player(server, gm.do("reissueToken", "token", characterId=player.id))
    assert [works(each) for each in (player, key, second, third)] == [False, False, False, True]
    assert gm.do("revokeTokens", "revoked", characterId=player.id) == 1
    assert not works(third) and works(other)


@sqlite_only
def test_an_issued_chart_shows_the_land_and_teaches_only_when_consumed(gm):
    player, far = gm.character(), (30, 5)
    gm.paint(far, resources=IRON)
    gm.paint((31, 5), terrain="OCEAN")
    chart = gm.do("issueChart", "chart { id }", characterId=player.id, **design([far, (31, 5)]))["id"]
    assert read(player, chart, "creator { id } generation") == {"creator": None, "generation": 0}
    assert chart_tile(player, chart, far, "resources { kind yieldBand }") == {"resources": IRON}
    assert player.tile(*far) == "UNKNOWN"
    assert consume(player, chart) == {"charted": 2}
    assert fault(gm, "issueChart", characterId=player.id, confidence=101, **design())[1] == "confidence"


@sqlite_only
def test_moving_a_chart_ends_its_listing_and_grants(gm):
    holder, reader, receiver = explorer(gm), gm.character(), gm.character()
    chart = draw(holder)
    holder.do("shareChart", chartId=chart, scope="GUILD", audienceId=found_guild(holder, reader))
    sell(holder, chart)
    gm.do("moveChart", chartId=chart, characterId=receiver.id)
    assert (held_by(receiver), read(holder, chart), read(reader, chart)) == ({chart}, None, None)


@sqlite_only
def test_a_chart_is_destroyed_by_its_holder_or_the_game_but_never_in_an_archive(gm):
    holder, stranger = explorer(gm), gm.character()
    first, archived = draw(holder), draw(holder)
    second = copy(holder, first)
    entry = holder.do("archiveChart", "entry { chart { id } }", guildId=found_guild(holder), chartId=archived)
    assert fault(stranger, "destroyChart", chartId=first)[0] == "NOT_FOUND"
    gm.do("destroyChart", chartId=first)
    assert read(holder, second, "lineage { chart { id } }")[0] == {"chart": None}
    holder.do("destroyChart", chartId=second)
    for chart, code in ((first, "NOT_FOUND"), (second, "NOT_FOUND"), (entry["chart"]["id"], "NOT_ALLOWED")):
        assert fault(gm, "destroyChart", chartId=chart)[0] == code
        assert fault(gm, "moveChart", chartId=chart, characterId=holder.id)[0] == code


def test_deleting_a_character_leaves_what_they_made_for_others(gm):
    found_towns(gm)
    gone, heir = explorer(gm, coins=100, externalId="a"), gm.character(name="Heir", coins=10)
    guild, original = found_guild(gone, heir), draw(gone)
    kept = give(gone, copy(gone, original), heir)
    heir.do("buyChart", listingId=sell(gone, draw(gone)))
    submit(gone, guild, draw(gone))
    sell(gone, original)
    heir.do("takeContract", contractId=post(gone))
    gone.take_along(heir)
    key, expedition = new_key(gone, "MAP_READ"), gone.set_out(target=(20, 5), withParty=True)["id"]
    gm.do("deleteCharacter", characterId=gone.id)

    assert not works(gone) and not works(key) and known_as(gm, "a") is None
    assert can_read(heir, kept) and read(gm, original) is None
    assert read(heir, kept, "lineage { maker { name } }") == [{"maker": None}] * 2
    assert own(heir, "ledger", "counterparty { id }")[0] == {"counterparty": None}
    assert heir.expedition(expedition, "status leader { id }") == {"status": "RECALLED", "leader": None}
    assert (heir.me("party { id }"), heir.position) == (None, HOME)
    assert in_guild(heir, guild, "membership { rank }") == {"rank": "LEADER"}
    for list in ("entries", "contributions"):
        assert in_archive(gm, guild, f"{list} {{ nodes {{ contributor {{ id }} }} }}") == {
            "nodes": [{"contributor": None}]
        }
    assert heir.send("{ market { totalCount } townBoard { totalCount } }")["data"] == {
        "market": {"totalCount": 0},
        "townBoard": {"totalCount": 0},
    }
    assert feed(gm, "CONTRACT_CLOSED")[0]["data"]["status"] == "CANCELLED"
    assert fault(gm, "deleteCharacter", characterId=gone.id) == ("NOT_FOUND", "characterId")


@sqlite_only
def test_an_expedition_goes_on_without_a_deleted_companion(gm):
    leader, gone = gm.character(), gm.character()
    leader.take_along(gone)
    expedition = leader.set_out(target=(12, 5), withParty=True)["id"]
    gm.do("deleteCharacter", characterId=gone.id)
    gm.wait(days=1)
    assert leader.expedition(expedition, "status members { id }") == {
        "status": "COMPLETED",
        "members": [{"id": leader.id}],
    }
