"""Named keys: what they may do, what they may make, and how they end."""

from fogline.commands.characters import keys as commands
from fogline.rules.ruleset import rules_with
from tests.support.calling import call, error_of, new_key, sqlite_only, works
from tests.support.charting import HOME, draw, explorer, fault
from tests.support.trading import can_read, found_guild, in_days, on_archive_map, permit, submit

ARCHIVE = ("MAP_READ", "CONTENT_READ", "CHARTS_READ", "GUILD_READ", "KEYS")


def listed(client):
    return [
        key["name"] for key in client.ask("{ viewer { apiKeys { nodes { name } } } }")["apiKeys"]["nodes"]
    ]


def refused(maker, *scopes, **more):
    return fault(maker, "createApiKey", **{"name": "Bot", "scopes": scopes} | more)


@sqlite_only
def test_a_key_has_only_its_scopes_and_makes_only_narrower_keys(gm):
    player = gm.character()
    key = new_key(player, "MAP_READ", "KEYS")
    assert key.tile(*HOME) == "TRAVERSED"
    assert error_of(call(key, "{ market { totalCount } }"))["scopes"] == ["TRADE"]
    assert refused(key, "MAP_READ", "TRADE") == refused(player, "ADMIN") == ("NOT_ALLOWED", "scopes")
    assert refused(key) == ("INVALID_INPUT", "scopes")
    assert refused(key, "KEYS", name="x" * 121) == ("INVALID_INPUT", "name")
    assert error_of(call(new_key(key, "MAP_READ"), "{ viewer { apiKeys { totalCount } } }"))["scopes"] == [
        "KEYS"
    ]


@sqlite_only
def test_a_game_masters_key_without_admin_reads_no_ones_map(server, gm):
    player, key = gm.character(), new_key(gm, "MAP_READ")
    assert key.on_map(player.map("id"), "id") is key.on_map(f"map_{server.world.id}", "id") is None


def test_a_key_expires_on_the_game_clock_and_nothing_that_it_made_outlasts_it(gm):
    player, end = gm.character(), in_days(gm, 1)
    key = new_key(player, "KEYS", expiresAt=end)
    child = new_key(key, "KEYS")
    assert child.ask("{ viewer { key { expiresAt parentId } } }")["key"] == {
        "expiresAt": end,
        "parentId": key.id,
    }
    assert refused(key, "KEYS", expiresAt=in_days(gm, 2)) == ("NOT_ALLOWED", "expiresAt")
    assert refused(player, "KEYS", expiresAt=in_days(gm, 0)) == ("INVALID_INPUT", "expiresAt")
    gm.wait(24 * 60 - 1)
    assert works(key) and works(child)
    gm.wait(1)
    assert not works(key) and not works(child)
    assert listed(player) == ["Scout"]
    assert gm.do("revokeTokens", "revoked", characterId=player.id) == 1


def test_a_key_lists_and_revokes_only_its_own_line_which_ends_with_it(gm):
    player, stranger = gm.character(), gm.character()
    key, sibling = new_key(player, "KEYS", name="A"), new_key(player, "KEYS", name="B")
    child = new_key(key, "KEYS", name="A1")
    grandchild = new_key(child, "KEYS", name="A2")
    assert (listed(player), listed(key)) == (["Scout", "A", "B", "A1", "A2"], ["A", "A1", "A2"])
    for other in (child, sibling, stranger):
        assert fault(other, "revokeApiKey", keyId=key.id) == ("NOT_FOUND", "keyId")
    player.do("revokeApiKey", keyId=key.id)
    assert [works(each) for each in (key, child, grandchild, sibling, player)] == [False] * 3 + [True] * 2


def test_a_key_made_as_its_maker_is_revoked_does_not_survive(server, gm):
    player = gm.character()
    key = new_key(player, "KEYS")
    making = 'mutation { createApiKey(input: {name: "Late", scopes: [KEYS]}) { token } }'
    answers = server.together(
        key.post(making), player.attempting("revokeApiKey", keyId=key.id), key.post(making), key.post(making)
    )
    assert "INTERNAL" not in "".join(getattr(each, "text", "") for each in answers)
    assert listed(player) == ["Scout"]


@sqlite_only
def test_keys_are_limited_in_number_and_in_descent(gm):
    key = player = gm.character()
    for _ in range(commands.MAX_GENERATIONS):
        key = new_key(key, "KEYS")
    assert "8 deep" in key.refusal("createApiKey", name="Bot", scopes=["KEYS"])["message"]
    gm.server.game.rules = rules_with({"limits": {"keys": commands.MAX_GENERATIONS}})
    assert "at most 8 keys" in player.refusal("createApiKey", name="Bot", scopes=["KEYS"])["message"]
    player.do("revokeApiKey", keyId=key.id)
    assert works(new_key(player, "KEYS"))


def test_a_guilds_bot_reads_that_archive_while_its_owner_may_and_nothing_of_its_owners(gm):
    leader, owner = gm.character(), explorer(gm)
    guild, other = found_guild(leader, owner), found_guild(owner)
    permit(leader, guild, owner, "READ", "SUBMIT")
    private, archived, elsewhere = draw(owner), draw(owner), draw(owner)
    submit(owner, guild, archived)
    submit(owner, other, elsewhere)
    bot = new_key(owner, *ARCHIVE, guildId=guild)
    entries = f'{{ guild(id: "{guild}") {{ archive {{ entries {{ nodes {{ chart {{ id }} contributor {{ id position {{ q }} map {{ id }} charts {{ totalCount }} guilds {{ id }} }} }} }} }} }} }}'
    for key in (bot, new_key(bot, *ARCHIVE)):
        assert on_archive_map(key, guild, "tile(q: 10, r: 5) { terrain }") == {"terrain": "PLAINS"}
        (entry,) = key.ask(entries)["archive"]["entries"]["nodes"]
        assert {name for name, value in entry["contributor"].items() if value} == {"id"}
        assert can_read(key, entry["chart"]["id"])
        assert not can_read(key, private) and not can_read(key, elsewhere)
        hidden = f'{{ map {{ id }} own: mapView(id: "{owner.map("id")}") {{ id }} mapView(id: "map_{other}") {{ id }} guild(id: "{other}") {{ id }} }}'
        assert not any(key.send(hidden)["data"].values())
        assert key.ask("{ viewer { character { id } } }") == {"character": None}
    assert refused(bot, "MAP_READ", guildId=other) == ("NOT_FOUND", "guildId")
    permit(leader, guild, owner)
    assert bot.on_map(f"map_{guild}", "id") is None


@sqlite_only
def test_a_guild_limit_needs_a_guild_of_ones_own_and_only_reads(gm):
    owner = gm.character()
    guild, anothers = found_guild(owner), found_guild(gm.character())
    assert refused(owner, "GUILD_WRITE", guildId=guild) == ("NOT_ALLOWED", "scopes")
    for wrong in (anothers, "gld_none", ""):
        assert refused(owner, "MAP_READ", guildId=wrong) == ("NOT_FOUND", "guildId")
