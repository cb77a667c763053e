"""What proxies and stock clients expect of HTTP."""

import pytest

from tests.support.calling import call

NAME = "{ world { name } }"
JSON, NEWER, STREAM = "application/json", "application/graphql-response+json", "text/event-stream"


@pytest.fixture
def backend():
    return "sqlite"


@pytest.mark.parametrize(
    ("accept", "given"),
    [
        ("*/*", JSON),
        ("text/html", JSON),
        (f"{JSON}, {NEWER}", NEWER),
        (f"{NEWER};q=0.5, {JSON}", JSON),
        (f"{NEWER}; charset=utf-8; q=0.1, */*;q=0.2", JSON),
        (f"{NEWER};charset=utf-8;Q=0", JSON),
        (f"{JSON};q=0.9, {NEWER}", NEWER),
        (f"{JSON};q=0, application/*", NEWER),
        (f"{NEWER};q=much", NEWER),
        (f"{STREAM}, {JSON}", JSON),
        (f"{STREAM}, {JSON};q=0.5", STREAM),
        (f"{STREAM};q=0.5, */*", JSON),
    ],
)
def test_the_answer_is_of_the_type_that_weighs_most(gm, accept, given):
    for query in (NAME, "{ typo }"):
        assert (
            call(gm, query, headers={"Accept": accept}).headers["content-type"] == f"{given}; charset=utf-8"
        )


def test_a_mutation_with_a_key_takes_json_where_it_may(gm):
    query = "mutation { advanceClock(input: {minutes: 1}) { errors { code } } }"
    headers = {"Accept": f"{STREAM}, {JSON};q=0.1", "Idempotency-Key": "once"}
    assert call(gm, query, headers=headers).json()["data"] == {"advanceClock": {"errors": []}}


def test_a_slash_at_the_end_is_served_and_not_redirected(server, gm):
    headers = {"Authorization": f"Bearer {gm.token}"}
    posted = server.run(server.http.post("/graphql/", json={"query": NAME}, headers=headers))
    assert posted.json()["data"] == {"world": {"name": "Plains"}}
    assert server.run(server.http.get("/healthz/")).json() == {"status": "ok"}
    assert server.run(server.http.get("/world/import/")).status_code == 405
    assert server.run(server.http.post("/nothing/")).status_code == 404
