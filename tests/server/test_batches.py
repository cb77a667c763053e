"""Several operations in one request."""

import dataclasses
import json

from fogline.server import limits
from tests.support.calling import call, error_of, new_key, server_with, sqlite_only

NAME = {"query": "{ world { name } }"}
MARK = {"query": 'mutation { placeMarker(input: {hex: {q: 1, r: 1}, text: "Here"}) { errors { code } } }'}
COUNT = {"query": "{ map { markers { totalCount } } }", "operationName": ""}


def batch(client, *operations, **more):
    return call(client, None, body=json.dumps(operations), **more)


def outcomes(response):
    return [each["errors"][0]["extensions"]["code"] if "errors" in each else "ok" for each in response.json()]


def test_a_batch_runs_in_order_and_one_refusal_stops_no_other(gm):
    key = new_key(gm.character(), "MAP_READ", "MAP_WRITE")
    others = ["{ nope }", "{ market { totalCount } }", "subscription { mapChanged { resync } }"]
    response = batch(key, COUNT, MARK, *({"query": it} for it in others), 7, [NAME], COUNT)
    assert outcomes(response) == [
        "ok",
        "ok",
        "GRAPHQL_VALIDATION_FAILED",
        "FORBIDDEN",
        *["BAD_REQUEST"] * 3,
        "ok",
    ]
    assert [response.json()[at]["data"]["map"]["markers"]["totalCount"] for at in (0, -1)] == [0, 1]
    assert batch(key).status_code == batch(key, MARK, headers={"Idempotency-Key": "k"}).status_code == 400


def test_a_key_that_ends_itself_gets_no_more_of_its_batch(gm):
    key = new_key(gm.character(), "KEYS")
    revoke = {"query": f'mutation {{ revokeApiKey(input: {{keyId: "{key.id}"}}) {{ keyId }} }}'}
    assert outcomes(batch(key, revoke, NAME, NAME)) == ["ok", "UNAUTHENTICATED", "UNAUTHENTICATED"]


@sqlite_only
def test_a_batch_has_one_requests_limits(gm, monkeypatch):
    player = gm.character()
    assert error_of(batch(player, *[NAME] * 101))["limit"] == "batch"
    cost = player.send(MARK["query"])["extensions"]["cost"]
    monkeypatch.setattr(limits, "COST", dataclasses.replace(limits.COST, most=2 * cost))
    assert outcomes(batch(player, MARK, MARK, MARK)) == ["ok", "ok", "LIMIT_EXCEEDED"]


def test_each_operation_of_a_batch_counts_against_the_rate(tmp_path):
    with server_with(tmp_path, rate_limit=1000) as server:
        done = outcomes(batch(server.gm.character(), *[MARK] * 20))
        assert done[0] == "ok" and done.count("RATE_LIMITED") > 10
