"""Retries and streams, against scripted answers."""

import asyncio
import re
from inspect import getmodule
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import httpx
import pytest
from graphql import build_schema, get_named_type, parse, validate
from msgspec.structs import fields

from fogline.client import Client, Push, RequestFailed, Retries, Unavailable, models, operations
from fogline.client.calls import call, iterate
from fogline.client.clients import Api
from fogline.server import limits

SCHEMA = build_schema((Path(__file__).parents[2] / "schema.graphql").read_text())
FINE = httpx.Response(200, json={"data": {"fine": True}})


def failure(status, code, **headers):
    return httpx.Response(
        status, json={"errors": [{"message": code, "extensions": {"code": code}}]}, headers=headers
    )


def stream(*events):
    return httpx.Response(
        200, content="".join(events).encode(), headers={"Content-Type": "text/event-stream"}
    )


@pytest.fixture
def pauses(monkeypatch):
    async def sleep(seconds):
        taken.append(seconds)

    taken = []
    monkeypatch.setattr(asyncio, "sleep", sleep)
    return taken


def scripted(*answers, most=8):
    def answer(request):
        sent.append(request)
        if isinstance(next_one := answers[len(sent) - 1], Exception):
            raise next_one
        return next_one

    sent = []
    transport = httpx.MockTransport(answer)
    return Client("http://fogline.test/graphql", "fog_x", transport=transport, retries=Retries(most)), sent


def test_every_operation_is_valid_against_the_published_schema():
    modules = [operations, *(getmodule(group) for group in Api.__bases__)]
    constants = [
        value for each in modules for name, value in vars(each).items() if re.match("[A-Z][A-Z_]+$", name)
    ]
    constants += operations.documents(operations.PUBLISHED)
    named = [value for value in constants if isinstance(value, str | operations.MapRead)]
    documents = [each for value in named for each in ([value] if isinstance(value, str) else value)]
    documents += [operations.mutation(name, "") for name in SCHEMA.mutation_type.fields]
    assert len(documents) > 70
    assert [error for each in documents for error in validate(SCHEMA, parse(each))] == []


def test_the_models_know_every_value_of_their_enums():
    def values(hint):
        return (
            set(get_args(hint)) if get_origin(hint) is Literal else set().union(*map(values, get_args(hint)))
        )

    renamed = {"AppKey": "ApiKey", "ChartedRoute": "Chart"}
    for model in [*models.Model.__subclasses__(), models.Chunk]:
        hints = get_type_hints(model)
        for field in (each for each in fields(model) if each.name != "custom"):  # each game has its own
            published = get_named_type(
                SCHEMA.type_map[renamed.get(model.__name__, model.__name__)].fields[field.encode_name].type
            )
            assert values(hints[field.name]) in (set(), set(getattr(published, "values", ()))), field


def test_every_method_is_marked_so_that_the_sync_client_waits_for_it():
    methods = {name: each for group in Api.__mro__ for name, each in vars(group).items() if name[0] != "_"}
    assert len(methods) > 20
    assert [name for name, each in methods.items() if not isinstance(each, call | iterate)] == []


def test_a_server_of_the_first_release_is_asked_only_for_what_it_has():
    def data(**values):
        return httpx.Response(200, json={"data": values})

    world = {
        "id": "w",
        "name": "Old",
        "columns": 1,
        "rows": 1,
        "chunkSize": 20,
        "now": "2026-01-01T00:00:00Z",
    }
    invalid = failure(400, "GRAPHQL_VALIDATION_FAILED")
    answers = invalid, invalid, data(world=world | {"clockSpeed": 1, "navigation": False})
    client, sent = scripted(*answers, data(viewer={"scopes": []}), data(map={"tile": None}))
    with client:
        assert (client.world().custom_fields, client.tile(0, 0)) == ((), None)
    assert not re.search(b"custom|expeditionsEnabled|disputedFields", b"".join(it.content for it in sent[2:]))


def test_a_retry_keeps_its_key_and_waits_as_it_is_told(pauses):
    limited = failure(429, "RATE_LIMITED", **{"Retry-After": "40"})
    troubles = limited, httpx.Response(503, text="<html>"), httpx.ReadError(""), failure(200, "UNAVAILABLE")
    client, sent = scripted(*troubles, FINE, FINE)
    with client:
        assert client.execute("mutation { it }") == client.execute("mutation { it }") == {"fine": True}
    keys = [request.headers["Idempotency-Key"] for request in sent]
    assert keys[:5] == [keys[0]] * 5 and keys[5] != keys[0]
    assert pauses[0] == 40 and max(pauses[1:]) <= 2


def test_a_limit_is_waited_for_only_if_room_may_soon_return(pauses):
    def over(limit):
        return httpx.Response(429, json={"errors": limit.exceeded().errors})

    client, sent = scripted(over(limits.RECEIPTS), over(limits.SUBSCRIPTIONS), FINE)
    with client:
        with pytest.raises(RequestFailed) as failed:
            client.execute("mutation { it }")
        assert (failed.value.code, failed.value.status, len(sent)) == ("LIMIT_EXCEEDED", 429, 1)
        assert client.execute("{ it }") == {"fine": True}


@pytest.mark.parametrize(
    ("date", "least"),
    [
        ("Tue, 01 Jan 2030 00:00:40 GMT", 40),
        ("Tue Jan  1 00:00:40 2030", 40),
        ("Mon, 31 Dec 2029 00:00:00 GMT", 0),
        ("soon", 0),
    ],
)
def test_a_retry_waits_until_a_date_by_the_servers_clock(pauses, date, least):
    client, _ = scripted(
        failure(503, "BUSY", **{"Retry-After": date, "Date": "Tue, 01 Jan 2030 00:00:00 GMT"}), FINE
    )
    with client:
        client.execute("{ it }")
    assert least <= pauses[0] <= least + 0.25


def test_giving_up_tells_the_key_to_try_again_with(pauses):
    client, sent = scripted(*[httpx.ConnectError("refused")] * 3, most=2)
    with client, pytest.raises(Unavailable, match="refused") as raised:
        client.execute("mutation { it }")
    assert (len(sent), raised.value.idempotency_key) == (3, sent[0].headers["Idempotency-Key"])


@pytest.mark.parametrize(
    "answer", [failure(403, "FORBIDDEN"), failure(500, "FAULT"), httpx.Response(404, text="?")]
)
def test_what_a_retry_cannot_mend_is_raised_at_once(answer):
    client, _ = scripted(answer)
    with client, pytest.raises(RequestFailed) as raised:
        client.execute("{ it }")
    assert raised.value.status == answer.status_code


def test_a_stream_opens_again_however_long_it_takes_until_it_is_completed(pauses):
    event = 'event: next\ndata: {"data": {"text": "a\u2028b"}}\n\n'
    outage = 'event: next\ndata: {"errors": [{"extensions": {"code": "UNAVAILABLE"}}]}\n\n'
    down = [httpx.ConnectError("")] * 5
    client, _ = scripted(
        stream(":\n\n", event), *down, stream(outage), stream("event: complete\ndata:\n\n"), most=1
    )
    opened = Push({}, resync=True)
    with client:
        assert list(client.subscribe("subscription { it }")) == [
            opened,
            Push({"text": "a\u2028b"}),
            opened,
            opened,
        ]


def test_a_token_that_cannot_be_sent_is_not_quoted():
    with pytest.raises(ValueError) as raised:
        Client("http://fogline.test", "fog_secret\nmore")
    assert "secret" not in str(raised.value)
