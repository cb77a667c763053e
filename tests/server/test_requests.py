"""Tokens, scopes and the HTTP around them."""

import pytest

from fogline.commands.world.worlds import install_world
from fogline.storage.characters.keys import keys
from tests.support.client import at
from tests.support.server import plains


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer fog_wrong", "Basic abc", b"Bearer \xff\xfe"])
def test_a_missing_or_bad_token_is_unauthenticated(server, header):
    headers = {} if header is None else {"Authorization": header}
    response = server.run(server.http.post("/graphql", json={"query": "{ world { name } }"}, headers=headers))
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
    assert [error["extensions"]["code"] for error in response.json()["errors"]] == ["UNAUTHENTICATED"]


def test_only_a_tokens_hash_is_stored(server, gm):
    player = gm.character()
    stored = repr(server.run(keys.all(server.database)))
    assert player.id in stored
    assert player.token[4:] not in stored
    assert "ADMIN" not in player.ask("{ viewer { scopes } }")["scopes"]


def test_ids_do_not_follow_one_another(gm):
    ids = [gm.character().id for _ in range(12)]
    assert ids != sorted(ids)
    assert len({id[:7] for id in ids}) > 6


@pytest.mark.parametrize(
    ("query", "variables", "scope"),
    [
        ("{ admin { id } }", {}, "ADMIN"),
        (
            "{ map { tile(q: 1, r: 1) { ...F } } } fragment F on Tile { a: treasureFlags b: disputed }",
            {},
            "CONTENT_READ",
        ),
        ('{ map { search(filter: {resource: "iron"}) { totalCount } } }', {}, "CONTENT_READ"),
        (
            "query($f: TileFilter!) { map { search(filter: $f) { totalCount } } }",
            {"f": {"disputed": False}},
            "CONTENT_READ",
        ),
        (
            'query($c: String = "wolf") { map { search(filter: {creature: $c}) { totalCount } } }',
            {},
            "CONTENT_READ",
        ),
        (
            "query($a: Boolean!) { map { tile(q: 1, r: 1) { disputed @include(if: $a) } } }",
            {"a": True},
            "CONTENT_READ",
        ),
        ("{ viewer { character { ... { coins } } } }", {}, "TRADE"),
    ],
)
def test_a_missing_scope_refuses_the_whole_operation_and_is_named(server, gm, query, variables, scope):
    answer = server.key_for(gm.character(), "MAP_READ").send(query, **variables)
    (error,) = answer.pop("errors")
    assert (answer, error["extensions"]) == ({}, {"code": "FORBIDDEN", "scopes": [scope]})
    assert scope in error["message"]


def test_a_field_that_is_skipped_or_a_filter_left_null_needs_no_scope(server, gm):
    query = """query($a: Boolean!, $c: String) { map { search(filter: {creature: $c}) {
        nodes { q disputed @include(if: $a) ... @skip(if: true) { exploredAt } } } } }"""
    assert server.key_for(gm.character(), "MAP_READ").ask(query, a=False, c=None) == {
        "search": {"nodes": [{"q": 10}]}
    }


def test_a_forbidden_mutation_stops_the_allowed_one_before_it(gm):
    player = gm.character()
    answer = player.send("""mutation { placeMarker(input: {hex: {q: 1, r: 1}, text: "x"}) { errors { code } }
        advanceClock(input: {minutes: 5}) { now } }""")
    assert answer["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert player.map("markers { totalCount }") == {"totalCount": 0}


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        (b"{", 400, "not valid JSON"),
        (b"[]", 400, "one object"),
        (b'{"query": "{ world { name } }", "variables": 3}', 400, "`variables` must be an object"),
        (b'{"query": "\\ud800"}', 400, "not valid JSON"),
        (b'{"query": "{ world { nmae } }"}', 200, "Did you mean 'name'"),
        (b'{"query": "{ world "}', 200, "Syntax Error"),
        (b'{"query": "' + b"{ a " * 5000 + b'"}', 200, "depth limit"),
        (
            b'{"query": "query($q: Int!) { map { tile(q: $q, r: 1) { q } } }", "variables": {"q": 1e30}}',
            200,
            "32-bit",
        ),
        (b" " * (4 * 2**20 + 1), 413, "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_what_is_wrong(server, gm, body, status, says):
    headers = {"Authorization": f"Bearer {gm.token}", "Content-Type": "application/json"}
    response = server.run(server.http.post("/graphql", content=body, headers=headers))
    assert response.status_code == status
    assert says in response.json()["errors"][0]["message"]


def test_get_serves_queries_and_refuses_mutations(server, gm):
    def get(query):
        return server.run(
            server.http.get(
                "/graphql", params={"query": query}, headers={"Authorization": f"Bearer {gm.token}"}
            )
        )

    assert get("{ world { name } }").json()["data"] == {"world": {"name": "Plains"}}
    assert get("mutation { advanceClock(input: {minutes: 1}) { now } }").status_code == 405


def test_a_fault_in_a_command_rolls_it_back_and_shows_nothing_of_itself(gm, monkeypatch, caplog):
    async def fail(*args):
        raise RuntimeError("the secret is out")

    monkeypatch.setattr("fogline.commands.characters.admin.issue_token", fail)
    query = "mutation($in: CreateCharacterInput!) { createCharacter(input: $in) { token } }"
    answer = gm.send(query, **{"in": {"name": "A", "position": at(1, 1)}})
    assert answer["errors"][0]["extensions"]["code"] == "INTERNAL_SERVER_ERROR"
    assert "secret" not in str(answer)
    assert "secret" in caplog.text
    assert gm.ask("{ admin { characters { totalCount } } }")["characters"]["totalCount"] == 0


def test_replacing_the_world_ends_its_characters_tokens(server, gm):
    player = gm.character()
    server.run(install_world(server.database, plains(), replace=True))
    assert player.send("{ world { id } }")["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"
    assert gm.ask("{ world { id } }")["id"] != server.world.id


def test_a_typo_reaches_a_client_of_events_as_an_event(server, gm):
    headers = {"Authorization": f"Bearer {gm.token}", "Accept": "text/event-stream"}
    response = server.run(
        server.http.post("/graphql", json={"query": "subscription { mapChange { resync } }"}, headers=headers)
    )
    assert response.status_code == 200
    assert "Did you mean 'mapChanged'" in response.text.split("event: complete")[0].split("event: next")[1]
