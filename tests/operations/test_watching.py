"""Metrics, logs and shutdown, on one server with two workers."""

import json
import logging
import os
import signal
import sys
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from fogline.server.observability.logs import JsonFormatter, TextFormatter
from tests.support.client import at
from tests.support.operating import MAP_CHANGED, bearer, logged, map_changes, metric, with_plains
from tests.support.processes import PATIENCE, Fogline, eventually


def test_two_workers_are_watched_as_one_server_until_it_stops(tmp_path, subtests):
    url = f"sqlite:///{tmp_path / 'fogline.db'}"
    token = with_plains(url)
    fogline = Fogline(tmp_path, database_url=url, clock_speed=0, log_level="DEBUG")
    with fogline.running("serve", "--workers", 2) as live:
        eventually(lambda: len(workers(live)) == 2)
        player = live.log_in(token).character()
        for check in (
            metrics_are_for_the_game_master_alone,
            requests_are_counted_across_workers,
            a_settlement_is_counted_once,
            fallbacks_are_counted_by_the_schemas_names,
            the_log_tells_of_a_mutation_and_holds_no_token,
            a_killed_worker_keeps_its_counts_and_loses_its_streams,
            shutdown_ends_streams_so_that_clients_come_back,
        ):
            with subtests.test(check.__name__):
                check(live, player)


def workers(live):
    return [each["pid"] for each in logged(live) if each["message"] == "started"]


def metrics_are_for_the_game_master_alone(live, player):
    asked = [{}, bearer("fog_wrong"), bearer(player.token), bearer(live.gm.token)]
    answers = [live.run(live.http.get("/metrics", headers=headers)) for headers in asked]
    assert [each.status_code for each in answers] == [401, 401, 403, 200]
    assert ["fogline_requests" in each.text for each in answers] == [False, False, False, True]


def requests_are_counted_across_workers(live, player):
    def heard():
        return [each["pid"] for each in logged(live) if each.get("operation") == "Counted"]

    sent = 0
    with httpx.Client(trust_env=False, headers=bearer(player.token) | {"Connection": "close"}) as http:
        while len(set(heard())) < 2:
            sent += 1
            assert sent < 2000
            http.post(f"{live.url}/graphql", json={"query": "query Counted { world { name } }"})
    player.send("{ nonsense }")
    eventually(lambda: metric(live, "fogline_requests_total", outcome="GRAPHQL_VALIDATION_FAILED") == 1)
    eventually(lambda: metric(live, "fogline_requests_total", kind="query", outcome="OK") == sent)
    eventually(lambda: metric(live, "fogline_request_duration_seconds_count", kind="query") == sent)


def a_settlement_is_counted_once(live, player):
    player.go("AREA_SWEEP")
    assert metric(live, "fogline_settlements_total", status="COMPLETED") == 1


def fallbacks_are_counted_by_the_schemas_names(live, player):
    player.ask("query Mine { map { chunk(x: 0, y: 0) { tiles { mine: area { name } } } } }")
    eventually(lambda: metric(live, "fogline_executor_fallbacks_total", field="Tile.area"))
    assert "mine" not in live.run(live.http.get("/metrics", headers=bearer(live.gm.token))).text.lower()


def the_log_tells_of_a_mutation_and_holds_no_token(live, player):
    player.refusal("placeMarker", hex=at(-5, 0), text=f"a secret\n{player.token}")
    player.ask(f"query {player.token} {{ world {{ name }} }}")
    eventually(lambda: "[redacted]" in live.output)
    (line,) = eventually(lambda: [each for each in logged(live) if each.get("fields") == ["placeMarker"]])
    assert (line["level"], line["outcome"], line["character"]) == ("INFO", "REFUSED", player.id)
    assert {each["level"] for each in logged(live) if each.get("kind") == "query"} == {"DEBUG"}
    assert not any(secret in live.output for secret in (player.token, live.gm.token, "a secret"))


def a_killed_worker_keeps_its_counts_and_loses_its_streams(live, player):
    counted = metric(live, "fogline_requests_total", kind="mutation")
    with httpx.Client(trust_env=False, headers=bearer(player.token)) as http, ExitStack() as stack:
        # The stream takes over this query's connection, so the log tells which worker has it.
        http.post(f"{live.url}/graphql", json={"query": "query Which { world { name } }"})
        stack.enter_context(map_changes(live, player, http))
        (line,) = eventually(lambda: [each for each in logged(live) if each.get("operation") == "Which"])
        eventually(lambda: metric(live, "fogline_open_streams") == 1)
        os.kill(line["pid"], signal.SIGKILL)
        eventually(lambda: len(workers(live)) == 3)
        assert metric(live, "fogline_open_streams") == 0
    assert metric(live, "fogline_requests_total", kind="mutation") == counted


def shutdown_ends_streams_so_that_clients_come_back(live, player):
    address = live.url.replace("http", "ws") + "/graphql"
    with ExitStack() as stack:
        http = stack.enter_context(httpx.Client(trust_env=False))
        changes = stack.enter_context(map_changes(live, player, http))
        socket = stack.enter_context(connect(address, subprotocols=["graphql-transport-ws"], proxy=None))
        socket.send(json.dumps({"type": "connection_init", "payload": bearer(player.token)}))
        socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": MAP_CHANGED}}))
        assert [json.loads(socket.recv(PATIENCE))["type"] for _ in range(2)] == ["connection_ack", "next"]
        live.process.terminate()
        assert list(changes) == []
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(PATIENCE)
        assert closed.value.rcvd.code == 1012
        assert live.process.wait(PATIENCE) == 0
    assert [each["message"] for each in logged(live)].count("stopped") == 2
    assert [each for each in logged(live) if each["level"] == "ERROR"] == []


@pytest.mark.parametrize("formatter", [JsonFormatter, TextFormatter])
def test_what_an_exception_quotes_can_neither_forge_a_line_nor_show_a_secret(formatter):
    secrets = ["fog_" + "a" * 40, "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", "hunter2"]
    secrets += ["b" * 40, "c" * 40]
    text = f"fog_rt_{'b' * 40}_{'c' * 40} {secrets[0]} {secrets[1]} postgresql://me:hunter2@db/x\nFORGED\r\x1b[2J\u2028\ud800"
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("fogline", logging.ERROR, "", 0, "%s", (text,), sys.exc_info())
    first, *rest = formatter().format(record).encode().decode().split("\n")
    assert all(line.startswith("    ") for line in rest)
    assert all(line.isprintable() for line in (first, *rest))
    assert not any(secret in line for secret in secrets for line in (first, *rest))
