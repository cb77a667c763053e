"""Signing in to an app with OAuth 2's authorization code flow."""

import logging
from contextlib import closing

import pytest

from fogline.auth import app_tokens
from fogline.storage.world import world
from tests.support.calling import call, error_of, new_key, server_with, sqlite_only, works
from tests.support.signing import (
    BACK,
    consent,
    exchange,
    holder,
    posting,
    refresh,
    register,
    request,
    sign_in,
)
from tests.support.trading import code, found_guild, nodes
from tests.support.wires import Socket

CONNECTED = "{ viewer { connectedApps { nodes { name isOfficial keys { scopes guildId } } } } }"


@pytest.fixture
def player(gm):
    return gm.character(name="Player", coins=9)


@pytest.fixture
def author(gm):
    return gm.character(name="Author")


@pytest.fixture
def app(author):
    return register(author)


def later(monkeypatch, seconds):
    now = world.real_ms()
    monkeypatch.setattr(world, "real_ms", lambda: now + seconds * 1000)


def test_an_app_gets_what_the_player_allowed_until_they_disconnect_it(server, player, app, caplog):
    caplog.set_level(logging.DEBUG)
    tokens = sign_in(player, app, "MAP_READ TRADE", scopes=["MAP_READ"])
    tool = holder(server, tokens)
    assert (tokens["scope"], tokens["token_type"], tool.me("name")) == ("MAP_READ", "Bearer", "Player")
    assert error_of(call(tool, "{ viewer { character { coins } } }"))["code"] == "FORBIDDEN"
    assert not works(holder(server, {"access_token": tokens["refresh_token"]}))
    listed = {"name": "Finder", "isOfficial": False, "keys": [{"scopes": ["MAP_READ"], "guildId": None}]}
    assert nodes(player, CONNECTED) == [listed]
    with closing(Socket(server).greet(token=tool.token)) as wire:
        wire.subscribe("mapChanged { resync }")
        player.do("disconnectApp", appId=app)
        assert wire.ending() == "UNAUTHENTICATED"
    assert not works(tool) and refresh(server, app, tokens)["error"] == "invalid_grant"
    assert nodes(player, CONNECTED) == [] and code(player, "disconnectApp", appId=app) == "NOT_FOUND"
    ours = "".join(it.getMessage() for it in caplog.records if it.name.startswith(("fogline", "oauthlib")))
    assert tokens["refresh_token"] not in ours and tool.token not in ours


def test_a_refresh_token_works_once_and_a_second_use_ends_the_sign_in(server, player, app):
    first = sign_in(player, app, "MAP_READ TRADE")
    assert refresh(server, app, first, scope="KEYS")["error"] == "invalid_scope"
    second = refresh(server, app, first, scope="TRADE")
    assert second["refresh_token"] != first["refresh_token"]
    assert holder(server, second).ask("{ viewer { scopes } }") == {"scopes": ["TRADE"]}
    third = refresh(server, app, second)
    assert third["scope"] == "MAP_READ TRADE" and works(holder(server, first))
    assert refresh(server, app, first)["error"] == refresh(server, app, third)["error"] == "invalid_grant"
    assert not any(works(holder(server, each)) for each in (first, second, third))


def test_of_two_refreshes_at_once_no_more_than_one_gets_tokens(server, player, app):
    form = {"grant_type": "refresh_token", "refresh_token": sign_in(player, app)["refresh_token"]}
    answers = server.together(*(posting(server, "token", app, **form) for _ in range(2)))
    assert sorted(each.status_code for each in answers) == [200, 400]


def test_a_code_works_once_for_its_own_app_address_and_verifier(server, player, app, monkeypatch):
    given = consent(player, app)
    for wrong in (
        {"code_verifier": "w" * 43},
        {"code_verifier": ""},
        {"redirect_uri": f"{BACK}/"},
        {"client_id": register(player)},
        {"grant_type": "password"},
    ):
        assert "access_token" not in exchange(server, app, given, **wrong), wrong
    tool = holder(server, exchange(server, app, given))
    assert works(tool)
    assert exchange(server, app, given)["error"] == "invalid_grant" and not works(tool)

    tokens, unused = sign_in(player, app), consent(player, app)
    later(monkeypatch, app_tokens.ACCESS_SECONDS)
    assert exchange(server, app, unused)["error"] == "invalid_grant"
    assert "has expired" in call(holder(server, tokens), "{ viewer { id } }").text
    assert works(holder(server, refresh(server, app, tokens)))


@sqlite_only
@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"client_id": "app_none"}, "No app is registered"),
        ({"redirect_uri": f"{BACK}?x"}, "not registered"),
        ({"redirect_uri": "https://finder.example.evil.example/back"}, "not registered"),
        ({"code_challenge": None}, "hallenge"),
        ({"code_challenge_method": "plain"}, "S256"),
        ({"code_challenge_method": None}, "S256"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"scope": "ADMIN"}, "one or more of"),
        ({"scope": None}, "one or more of"),
        ({"state": "x" * 9000}, "at most 8,192"),
    ],
)
def test_a_bad_request_is_explained_and_sends_the_player_nowhere(server, player, app, change, why):
    asked = request(app, **change)
    described = server.run(server.http.get(f"/oauth/request?{asked}"))
    assert described.status_code == 400 and why in described.text
    assert why in player.refusal("connectApp", request=asked)["message"]


@sqlite_only
def test_only_whole_safe_addresses_are_registered(author):
    for good in "http://127.0.0.1:5173/", "com.example.app:/back", "https://a.example?x=1":
        register(author, address=good)
    for bad in (
        "http://finder.example/",
        "https://*.example/",
        "https://a.example/#x",
        "https://a.example@b.example/",
        "https://a.example\\@b.example/",
        "javascript:alert(1)",
        "/back",
    ):
        assert code(author, "registerApp", name="App", redirectUris=[bad]) == "INVALID_INPUT", bad


def test_an_app_with_a_secret_must_send_it_and_can_revoke_only_its_own_tokens(server, player, author, app):
    made = author.do("registerApp", "app { id } secret", name="Bot", redirectUris=[BACK], withSecret=True)
    bot, secret = made["app"]["id"], made["secret"]
    given = consent(player, bot)
    assert exchange(server, bot, given, client_secret="x")["error"] == "invalid_client"
    tokens = exchange(server, bot, given, auth=(bot, secret))
    assert refresh(server, bot, tokens)["error"] == "invalid_client"
    for who, more, status, ends in (
        (app, {}, 200, False),
        (bot, {}, 401, False),
        (bot, {"client_secret": secret}, 200, True),
    ):
        answer = server.run(posting(server, "revoke", who, token=tokens["refresh_token"], **more))
        assert (answer.status_code, works(holder(server, tokens))) == (status, not ends)


def test_a_guild_limit_keeps_an_app_from_its_players_own_data(server, player, app):
    guild, scope = found_guild(player), "MAP_READ GUILD_READ TRADE"
    assert "Choose the guild" in player.refusal("connectApp", request=request(app, guild_id="any"))["message"]
    tokens = sign_in(player, app, scope, guildId=guild)
    assert (tokens["scope"], tokens["guild_id"]) == ("MAP_READ GUILD_READ", guild)
    query = f'{{ map {{ id }} guild(id: "{guild}") {{ name }} }}'
    assert holder(server, tokens).send(query)["data"] == {"map": None, "guild": {"name": "Compass"}}


def test_no_one_gives_or_manages_more_than_is_theirs(server, gm, player, author, app):
    narrow = new_key(player, "KEYS", "MAP_READ")
    tokens = sign_in(narrow, app, "MAP_READ TRADE")
    assert tokens["scope"] == "MAP_READ"
    assert code(narrow, "connectApp", request=request(app, "TRADE"), scopes=["TRADE"]) == "NOT_ALLOWED"
    assert code(gm, "connectApp", request=request(app)) == "NOT_ALLOWED"
    missing = player.refusal("editApp", appId="app_none", name="Mine")
    for who in player, new_key(author, "KEYS"):
        assert (
            who.refusal("editApp", appId=app, name="Mine") == missing == who.refusal("deleteApp", appId=app)
        )
    player.do("revokeApiKey", keyId=narrow.id)
    assert not works(holder(server, tokens))


@pytest.mark.parametrize("ending", ["deleteApp", "deleteCharacter", "revokeTokens"])
def test_a_sign_in_ends_with_its_app_or_its_players_tokens(server, gm, player, author, app, ending):
    tool = holder(server, sign_in(player, app))
    subject = {"deleteApp": {"appId": app}, "deleteCharacter": {"characterId": author.id}}
    gm.do(ending, **subject.get(ending, {"characterId": player.id}))
    assert not works(tool)


@sqlite_only
def test_signing_in_again_and_again_does_not_use_up_the_players_keys(server, player, app):
    tools = [holder(server, sign_in(player, app)) for _ in range(7)]
    assert [works(each) for each in tools] == [False] * 2 + [True] * 5


def test_a_registered_origin_passes_cors_and_discovery_names_the_endpoints(tmp_path):
    with server_with(tmp_path, public_origin="https://game.example/") as server:

        def allowed(origin):
            asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
            headers = server.run(server.http.options("/graphql", headers=asking)).headers
            assert "access-control-allow-credentials" not in headers
            return headers.get("access-control-allow-origin") == origin

        assert not allowed("https://finder.example")
        register(server.gm)
        assert allowed("https://finder.example")
        assert not (allowed("http://finder.example") or allowed("https://finder.example:444"))
        told = server.run(server.http.get("/.well-known/oauth-authorization-server")).json()
        assert told["token_endpoint"] == "https://game.example/oauth/token"
        words = server.run(server.http.get("/oauth/scopes")).json()
        assert set(words) == set(told["scopes_supported"])


def test_a_player_can_let_an_app_read_the_market_when_it_asks_to_trade(server, player, app):
    assert sign_in(player, app, "TRADE", scopes=["MARKET_READ"])["scope"] == "MARKET_READ"
    whole = sign_in(player, app, "TRADE")
    assert whole["scope"] == "TRADE"
    assert refresh(server, app, whole, scope="MARKET_READ")["scope"] == "MARKET_READ"


def test_a_code_dies_with_its_address_and_an_unused_one_leaves_no_connection(
    server, player, author, app, monkeypatch
):
    given = consent(player, app)
    author.do("editApp", appId=app, redirectUris=["https://elsewhere.example/back"])
    assert "no longer registered" in exchange(server, app, given)["error_description"]
    later(monkeypatch, app_tokens.CODE_SECONDS + 1)
    assert player.ask(CONNECTED)["connectedApps"]["nodes"] == []
    consent(player, register(author))
    assert player.ask("{ viewer { apiKeys { totalCount } } }")["apiKeys"]["totalCount"] == 2
