"""The game's own login: JWTs, checked against a key or against a key set on loopback."""

import asyncio
import json
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from unittest.mock import patch

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from fogline.auth import logins
from fogline.resolvers.context import Context
from fogline.server.settings import Settings, SettingsError
from fogline.server.transport import websocket
from tests.support import signing
from tests.support.calling import call, error_of, new_key, server_with, works
from tests.support.client import Player
from tests.support.trading import found_guild
from tests.support.wires import EventStream, Socket

SECRET = "a secret that the game shares with Fogline"
GAME = {"jwt_issuer": "game", "jwt_audience": "fogline"}
OLD, NEW = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))


def login(server, key=SECRET, algorithm="HS256", kid=None, **claims):
    claims = {"iss": "game", "aud": "fogline", "sub": "7", "exp": time.time() + 3600} | claims
    payload = json.dumps({name: value for name, value in claims.items() if value is not None}).encode()
    return Player(server, jwt.api_jws.encode(payload, key, algorithm, headers={"kid": kid} if kid else None))


@pytest.fixture(scope="module")
def by_secret(tmp_path_factory):
    with server_with(tmp_path_factory.mktemp("logins"), jwt_key=SECRET, **GAME) as server:
        server.hero = server.gm.character(name="Hero", externalId="7")
        yield server


@pytest.mark.parametrize("sub", ["7", 7])
def test_a_login_is_the_character_with_that_external_id(by_secret, sub):
    player = login(by_secret, sub=sub)
    assert player.me("id") == by_secret.hero.id
    assert "ADMIN" not in player.ask("{ viewer { scopes } }")["scopes"]
    assert (
        call(player, "{ viewer { id } }", headers={"Fogline-Character": by_secret.hero.id}).status_code == 401
    )


@pytest.mark.parametrize(
    "wrong",
    [
        *(
            {name: value}
            for name in ("iss", "aud", "sub", "exp")
            for value in (None, "other", {}, ["7"], True)
        ),
        *({"exp": value} for value in (1, float("inf"), float("nan"))),
        *({"sub": value} for value in ("", "7\0", "\ud800", 7.5)),
        {"nbf": 2**40},
        {"key": SECRET.upper()},
        {"key": None, "algorithm": "none"},
        {"key": OLD, "algorithm": "ES256"},
    ],
)
def test_a_login_that_is_wrong_in_any_way_is_unauthenticated(by_secret, wrong):
    assert call(login(by_secret, **wrong), "{ viewer { id } }").status_code == 401


def test_cognitos_access_token_names_its_audience_as_its_client(by_secret):
    cognito = {"aud": None, "client_id": "fogline", "token_use": "access"}
    assert works(login(by_secret, **cognito))
    for wrong in (
        {"client_id": "other"},
        {"aud": "other"},
        {"token_use": "id"},
        {"exp": None},
        {"iss": None},
    ):
        assert not works(login(by_secret, **cognito | wrong))


def test_a_socket_closes_as_its_login_expires_but_answers_a_mutation_first(by_secret, monkeypatch):
    async def lapse_then_act(context, *args, run=Context.run_command, **more):
        lapse.when_due()
        for _ in range(20):
            await asyncio.sleep(0)
        return await run(context, *args, **more)

    def watch(socket, context, watch=websocket.Socket._watch_login):
        loop = asyncio.get_running_loop()
        with patch.object(loop, "call_later", wraps=loop.call_later) as timed:
            watch(socket, context)
        lapse.seconds, lapse.when_due = timed.call_args.args

    lapse = SimpleNamespace()
    monkeypatch.setattr(websocket.Socket, "_watch_login", watch)
    monkeypatch.setattr(Context, "run_command", lapse_then_act)
    with closing(Socket(by_secret).greet(token=login(by_secret).token)) as wire:
        assert 3000 < lapse.seconds <= 3605
        wire.subscribe("expeditionChanged { id }")
        query = 'mutation { createApiKey(input: {name: "Bot", scopes: [MAP_READ]}) { errors { code } } }'
        wire.say({"type": "subscribe", "id": "2", "payload": {"query": query}})
        assert (wire.event(), wire.ending(), wire.hear()) == ({"errors": []}, "complete", 4403)


def test_an_operation_under_an_expired_login_closes_the_socket_with_no_error(by_secret, monkeypatch):
    with closing(Socket(by_secret).greet(token=login(by_secret).token)) as wire:
        monkeypatch.setattr(logins, "_LEEWAY_SECONDS", -7200)
        wire.say({"type": "subscribe", "id": "1", "payload": {"query": "{ viewer { id } }"}})
        assert wire.hear() == 4403


def test_tokens_work_beside_logins_and_rubbish_does_not(by_secret):
    assert works(by_secret.hero)
    assert {call(Player(by_secret, text), "{ a }").status_code for text in ("x", "..", "W10.W10.W10")} == {
        401
    }


def test_an_idle_stream_ends_with_its_login(by_secret, monkeypatch):
    character = by_secret.gm.character(externalId="9")
    # Good while the leeway is long, so that the test need not race the expiry.
    monkeypatch.setattr(logins, "_LEEWAY_SECONDS", 3600)
    monkeypatch.setattr(logins, "_RECHECK_SECONDS", 0.01)
    lasting, expiring = (
        EventStream(
            login(by_secret, sub="9", exp=time.time() + seconds), "subscription { mapChanged { resync } }"
        )
        for seconds in (3600, -60)
    )
    monkeypatch.setattr(logins, "_LEEWAY_SECONDS", 0)
    endings = [expiring.hear()]
    by_secret.gm.do("editCharacter", characterId=character.id, externalId=None)
    endings.append(lasting.hear())
    assert [data["errors"][0]["extensions"]["code"] for _, data in endings] == ["UNAUTHENTICATED"] * 2
    lasting.close()
    expiring.close()


def test_a_logins_keys_are_the_characters_own(by_secret):
    character = by_secret.gm.character(externalId="8")
    key = new_key(login(by_secret, sub="8"), "KEYS")
    assert key.ask("{ viewer { apiKeys { totalCount } } }")["apiKeys"]["totalCount"] == 1
    assert by_secret.gm.do("revokeTokens", "revoked", characterId=character.id) == 2
    assert not works(key) and works(login(by_secret, sub="8"))
    by_secret.gm.do("editCharacter", characterId=character.id, externalId=None)
    assert not works(login(by_secret, sub="8"))


def test_a_renewed_login_gets_the_answer_to_its_earlier_request(by_secret):
    query, headers = 'mutation { createGuild(input: {name: "A"}) { guild { id } } }', {"Idempotency-Key": "1"}
    assert len({call(login(by_secret, jti=jti), query, headers=headers).text for jti in "ab"}) == 1


def test_a_public_key_takes_its_own_signatures_and_another_claim(tmp_path):
    key = rsa.generate_private_key(65537, 2048)
    pem = key.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    with server_with(tmp_path, jwt_key=pem.decode().replace("\n", "\\n"), jwt_claim="hero", **GAME) as server:
        server.gm.character(externalId="9")
        assert works(login(server, key, "RS256", hero="9"))
        assert not works(login(server, key, "RS256", sub="9"))
        for other in ((SECRET, "HS256"), (OLD, "ES256"), (ed25519.Ed25519PrivateKey.generate(), "EdDSA")):
            assert call(login(server, *other, hero="9"), "{ a }").status_code == 401


@pytest.fixture
def issuer():
    """Serves `body`, or hangs up if that is None."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.fetches += 1
            if served.body is not None:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps(served.body).encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.fetches, served.body = 0, None
        threading.Thread(target=served.serve_forever, args=[0.01]).start()
        yield served
        served.shutdown()


def key_set(**keys):
    as_jwk = jwt.algorithms.ECAlgorithm.to_jwk
    return {"keys": [as_jwk(key.public_key(), as_dict=True) | {"kid": kid} for kid, key in keys.items()]}


def test_a_key_set_is_fetched_seldom_follows_rotation_and_outlasts_an_outage(
    tmp_path, issuer, monkeypatch, caplog
):
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(logins, "time", clock)
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def later(seconds, body):
        clock.seconds, issuer.body, issuer.fetches = clock.seconds + seconds, body, 0

    with server_with(tmp_path, jwt_jwks_url=f"http://127.0.0.1:{issuer.server_port}/", **GAME) as server:
        server.gm.character(externalId="7")
        old, new = login(server, OLD, "ES256", "old"), login(server, NEW, "ES256", "new")
        assert error_of(call(old, "{ a }"))["code"] == "UNAVAILABLE"
        later(11, key_set(old=OLD))
        assert works(old) and works(login(server, OLD, "ES256"))
        assert not (
            works(new) or works(login(server, NEW, "ES256", "old")) or works(login(server, kid="old"))
        )
        assert issuer.fetches == 1
        for broken in (None, [], {"keys": [3]}, {"keys": "x"}):
            later(301, broken)
            assert works(old) and works(old)
            assert call(new, "{ a }").status_code == 503
            image = server.http.get("/images/a", headers={"Authorization": f"Bearer {new.token}"})
            assert server.run(image).status_code == 503
            assert issuer.fetches == 1
        assert "RemoteDisconnected" in caplog.text and "not return a JSON object" in caplog.text
        later(11, key_set(new=NEW))
        assert works(new) and call(old, "{ a }").status_code == 401


@pytest.mark.parametrize(
    "settings",
    [{"jwt_key": SECRET}, GAME, {"jwt_key": "short", **GAME}, {"jwt_key": "-----BEGIN nothing", **GAME}],
)
def test_settings_that_cannot_check_a_login_are_refused(settings):
    with pytest.raises(SettingsError, match="FOGLINE_JWT"):
        Settings(**settings).logins()


def test_a_claim_narrows_a_logins_scopes_and_never_widens_them(tmp_path):
    with server_with(tmp_path, jwt_key=SECRET, jwt_scope_claim="scope", **GAME) as server:
        server.gm.character(externalId="7", coins=5)

        def scopes(claim):
            return login(server, scope=claim).ask("{ viewer { scopes } }")["scopes"]

        assert scopes("openid MAP_READ ADMIN") == scopes(["MAP_READ", "OBSERVE"]) == ["MAP_READ"]
        assert (scopes("MARKET_READ"), scopes(None)) == (["MARKET_READ"], [])
        assert not works(login(server, scope=7))
        narrow = login(server, scope="KEYS MAP_READ")
        assert error_of(call(narrow, "{ viewer { character { coins } } }"))["code"] == "FORBIDDEN"
        assert narrow.refusal("createApiKey", name="Wider", scopes=["TRADE"])["code"] == "NOT_ALLOWED"


def test_a_narrowed_login_manages_nothing_wider_than_itself(tmp_path):
    with server_with(tmp_path, jwt_key=SECRET, jwt_scope_claim="scope", **GAME) as server:
        owner = server.gm.character(externalId="7")
        app = signing.register(owner)
        made = {
            name: owner.do("createApiKey", "key { id }", name=name, scopes=scopes, **more)["id"]
            for name, scopes, more in [
                ("Wider", ["TRADE"], {}),
                ("The guild's", ["MAP_READ"], {"guildId": found_guild(owner)}),
                ("Within", ["MAP_READ"], {}),
            ]
        }
        narrow = login(server, scope="KEYS MAP_READ")
        seen = narrow.ask("{ viewer { apiKeys { nodes { name } } apps { totalCount } } }")
        assert seen == {"apiKeys": {"nodes": [{"name": "Within"}]}, "apps": {"totalCount": 0}}
        assert narrow.refusal("revokeApiKey", keyId=made["Wider"])["code"] == "NOT_FOUND"
        assert narrow.refusal("editApp", appId=app, name="Taken")["code"] == "NOT_FOUND"
        assert narrow.refusal("registerApp", name="New", redirectUris=[signing.BACK])["code"] == "NOT_ALLOWED"
