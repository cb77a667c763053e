"""Size and time limits on an HTTP connection, enforced before the application or any token is reached.

uvicorn's parser buffers headers without limit, and waits for ever for the rest of a request.

This is the only module that uses uvicorn's non-public API, so pyproject.toml bounds uvicorn's version. It
subclasses `uvicorn.protocols.http.httptools_impl.HttpToolsProtocol`. Beyond asyncio's own protocol methods,
it overrides `on_message_begin`, `on_headers_complete`, `on_body`, `on_message_complete` and
`handle_websocket_upgrade`. It uses `_unset_keepalive_if_required`, `timeout_keep_alive`,
`timeout_keep_alive_task`, `timeout_keep_alive_handler`, `loop`, `transport`, `parser`, `pipeline`,
`flow.read_paused`, and `cycle` with its `response_started`, `response_complete`, `waiting_for_100_continue`,
`disconnected` and `message_event`.
"""

import asyncio
import sys
import time
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import Any

import orjson
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from fogline.server import limits
from fogline.server.errors import Rejected, log
from fogline.server.settings import read_settings

SLOWEST_BODY = 500  # bytes a second
# How long a refused connection stays open. Closing with unread bytes resets it, and the client would never
# see why it was refused.
LINGER_SECONDS = 2
# File descriptors reserved for the database, the JWT key set, the web client's files, and refusing clients.
SPARE_FILES = 64
WARN_EVERY_SECONDS = 10


@cache
def most_open_files() -> int:
    """Raises this process's open-file limit as far as allowed, and returns it. It often starts at 1,024."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS refuses a limit that it calls unlimited.
    for wanted in (hard, 65_536, 10_240):
        if 0 < soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft if soft > 0 else sys.maxsize


@cache
def _request_timeout() -> float:
    return read_settings().request_timeout_seconds


class Connection(HttpToolsProtocol):
    _warned_at = -float("inf")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._timer: asyncio.TimerHandle | None = None
        self._reader_timer: asyncio.TimerHandle | None = None
        self._buffered = (
            0  # bytes read since the parser last emitted anything: unfinished headers, or trailers
        )
        self._progress = 0.0  # bytes of body since the timer was set
        self._in_head = self._in_body = self._request_complete = self._refused = self._upgraded = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # A new file descriptor takes the lowest free number, so a high number means that few are left.
        socket, most = transport.get_extra_info("socket"), most_open_files()
        if socket is not None and socket.fileno() >= most - min(SPARE_FILES, most // 4):
            self._turn_away(most)
        else:
            self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        self._stop_watching_reader()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_reader(sys.maxsize)

    def resume_writing(self) -> None:
        self._stop_watching_reader()
        super().resume_writing()

    def _watch_reader(self, unsent_before: int) -> None:
        """Drops a client that has stopped reading, whose answer would otherwise stay in memory for ever."""
        if (unsent := self.transport.get_write_buffer_size()) < unsent_before:
            self._reader_timer = self.loop.call_later(_request_timeout(), self._watch_reader, unsent)
        else:
            self.transport.abort()

    def _stop_watching_reader(self) -> None:
        if self._reader_timer:
            self._reader_timer.cancel()
            self._reader_timer = None

    def handle_websocket_upgrade(self) -> None:
        self._upgraded = True
        self._stop_timer()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        while data and not self._refused:
            room = limits.HEADERS.most - self._buffered
            piece, data, self._request_complete = data[:room], data[room:], False
            self._buffered += len(piece)
            super().data_received(piece)
            if self._upgraded or self.transport.is_closing():
                return
            if self._buffered >= limits.HEADERS.most:
                self._refuse(limits.HEADERS.exceeded())
        if not self._request_complete and self._timer is None:
            self._start_timer()

    def on_message_begin(self) -> None:
        self._in_head, self._request_complete = True, False
        self._unset_keepalive_if_required()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._buffered, self._in_head, self._in_body = 0, False, True
        self._stop_timer()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._buffered = 0
        self._progress += len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._buffered, self._in_body, self._request_complete = 0, False, True
        self._stop_timer()
        super().on_message_complete()
        if self.cycle and self.cycle.response_complete and not self.parser.should_upgrade():
            # The response was sent early, and the rest of the body then cancelled uvicorn's keep-alive timer.
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )

    def _start_timer(self, credit: float = 0) -> None:
        self._progress, self._timer = credit, self.loop.call_later(_request_timeout(), self._check_progress)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _check_progress(self) -> None:
        """Runs after each timeout period, and closes the connection if the client is too slow.

        Headers get one period. A body gets more, as long as it arrives fast enough and the application still
        wants it.
        """
        answering, due = self.cycle and not self.cycle.response_complete, SLOWEST_BODY * _request_timeout()
        if answering and (not self._in_body or self.flow.read_paused or self.cycle.waiting_for_100_continue):
            self._start_timer(credit=due)  # the server is not reading, so the client is not at fault
        elif answering and self._progress >= due:
            self._start_timer()
        elif answering or self._in_head:
            why = (
                f"The request did not arrive whole within {_request_timeout():g} seconds, or came too slowly."
            )
            self._refuse(Rejected("REQUEST_TIMEOUT", why, 408))
        else:
            self.transport.close()

    def _turn_away(self, most: int) -> None:
        if time.monotonic() - Connection._warned_at > WARN_EVERY_SECONDS:
            Connection._warned_at = time.monotonic()
            log.error(
                "Turning connections away: this worker is at its limit of %d open files. "
                "Raise the hard limit (ulimit -Hn, or LimitNOFILE), or add workers",
                most,
            )
        self._refuse(Rejected("UNAVAILABLE", "The server has too many connections. Try again shortly.", 503))

    def _refuse(self, rejected: Rejected) -> None:
        self._refused, self._request_complete = True, True
        self._stop_timer()
        self._timer = self.loop.call_later(LINGER_SECONDS, self.transport.abort)
        if self.cycle and not self.cycle.response_complete:
            self.cycle.disconnected = True
            self.cycle.message_event.set()
            if self.cycle.response_started or self.pipeline:
                self.transport.close()
                return
        status, body = HTTPStatus(rejected.status), orjson.dumps({"errors": rejected.errors})
        head = [f"HTTP/1.1 {status.value} {status.phrase}", "content-type: application/json; charset=utf-8"]
        head += [f"content-length: {len(body)}", "connection: close"]
        head += ["retry-after: 1"] if status is HTTPStatus.SERVICE_UNAVAILABLE else []
        self.transport.write("\r\n".join([*head, "", ""]).encode() + body)
        if self.transport.can_write_eof():
            self.transport.write_eof()
