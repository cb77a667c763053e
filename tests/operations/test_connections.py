"""What a real server does with a connection before the application sees a request."""

import json
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from websockets.sync.client import connect

from fogline.server import limits
from tests.support.operating import with_plains
from tests.support.processes import PATIENCE, Fogline, eventually

FILES = 128
# As a service manager starts it: with a low limit that it may raise, but only so far.
CRAMPED = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, {FILES})); import fogline.__main__ as f; f.main()"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n"
BODY = b'{"query": "{ world { name } }"}'
LENGTH = b"Content-Length: %d" % len(BODY)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("connections")
    url = f"sqlite:///{folder / 'fogline.db'}"
    token = with_plains(url)
    settings = {"database_url": url, "request_timeout_seconds": 2, "keep_alive_seconds": 600}
    with Fogline(folder, (sys.executable, "-c", CRAMPED), **settings).running("serve") as live:
        live.log_in(token)
        yield live


@pytest.fixture
def dial(live):
    def dial(data=b""):
        wire = stack.enter_context(socket.create_connection(("127.0.0.1", live.port), PATIENCE))
        wire.sendall(data)
        return wire

    with ExitStack() as stack:
        yield dial


def post(token, framing=LENGTH):
    head = b"POST /graphql HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
    return head + b"Authorization: Bearer %s\r\n%s\r\n\r\n" % (token.encode(), framing)


def answer(wire):
    with HTTPResponse(wire) as response:
        response.begin()
        errors = json.loads(response.read()).get("errors")
        return response.status, errors and errors[0]["extensions"].get(
            "limit", errors[0]["extensions"]["code"]
        )


def test_headers_are_bounded_however_they_come(live, dial):
    most = limits.HEADERS.most
    chunked = post(live.gm.token, b"Transfer-Encoding: chunked") + b"1\r\n{\r\n0\r\n"
    for request in (
        HEALTH + b"A: " + b"a" * most + b"\r\n\r\n",
        HEALTH + b"A: a\r\n" * (most // 5) + b"\r\n",
        b"GET /" + b"a" * most,
        chunked + b"Trailer: " + b"a" * 2 * most,
    ):
        assert answer(dial(request)) == (431, "headers")
    wire = dial()
    for _ in range(3):
        wire.sendall(HEALTH + b"Cookie: " + b"a" * (most - 100) + b"\r\n\r\n")
        assert answer(wire) == (200, None)


def test_half_sent_requests_are_ended_and_whole_ones_are_left_alone(live, dial):
    idle = dial(HEALTH + b"\r\n")
    assert answer(idle) == (200, None)
    with connect(
        f"ws://127.0.0.1:{live.port}/graphql/", subprotocols=["graphql-transport-ws"], proxy=None
    ) as ws:
        ws.send(json.dumps({"type": "connection_init", "payload": {"token": live.gm.token}}))
        assert "connection_ack" in ws.recv(PATIENCE)
        silent, head, body = dial(), dial(HEALTH), dial(post(live.gm.token) + BODY[:5])
        stranger, second = dial(post("fog_wrong") + BODY[:5]), dial(HEALTH + b"\r\n" + HEALTH)
        assert (answer(stranger), answer(second)) == ((401, "UNAUTHENTICATED"), (200, None))
        assert [answer(each) for each in (head, body, second)] == [(408, "REQUEST_TIMEOUT")] * 3
        assert [each.recv(1) for each in (silent, head, body, stranger, second)] == [b""] * 5
        ws.send('{"type": "ping"}')
        assert "pong" in ws.recv(PATIENCE)
    idle.sendall(post(live.gm.token) + BODY)
    assert answer(idle) == (200, None)


def test_a_client_that_stops_reading_is_dropped(live):
    query = json.dumps(
        {"query": "{ map: admin { truth { chunk(x: 0, y: 0) { tiles { %s: q } } } } }" % ("a" * 50_000)}
    )
    with socket.socket() as wire:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        wire.connect(("127.0.0.1", live.port))
        wire.sendall(post(live.gm.token, b"Content-Length: %d" % len(query)) + query.encode())
        assert wire.recv(12) == b"HTTP/1.1 200"

        def is_dropped():
            try:
                wire.sendall(b"\r\n")
            except ConnectionError:
                return True

        eventually(is_dropped)


def test_at_the_limit_of_open_files_it_says_so_and_recovers(live, dial):
    wires, answers = [], []
    while (503, "UNAVAILABLE") not in answers:
        assert len(wires) < FILES
        wires.append(dial(HEALTH + b"\r\n"))
        answers.append(answer(wires[-1]))
    assert len(wires) > 64
    assert f"limit of {FILES} open files" in live.output
    for wire in wires:
        wire.close()
    eventually(lambda: answer(dial(HEALTH + b"\r\n")) == (200, None))
