"""Bounds on an HTTP connection, which hold before the application, or any token, is reached.

uvicorn's parser gathers headers without end, and waits for ever for the rest of a request.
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
# Closing on unread bytes resets the connection, and the client would never see why it was refused.
LINGER_SECONDS = 2
# Kept for the database, the key set, the web client's files, and for saying no.
SPARE_FILES = 64
WARN_EVERY_SECONDS = 10


@cache
def most_open_files() -> int:
    """Raises this process's limit as far as it may. Shells and systemd start one with 1,024."""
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
def _patience() -> float:
    return read_settings().request_timeout_seconds


class Connection(HttpToolsProtocol):
    _warned_at = -float("inf")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._timer: asyncio.TimerHandle | None = None
        self._reader_timer: asyncio.TimerHandle | None = None
        self._held = 0  # bytes since the parser last handed anything on: headers, or a body's trailers
        self._progress = 0.0  # bytes of body since the timer was set
        self._in_head = self._in_body = self._whole = self._refused = self._upgraded = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # A new file takes the lowest free number, so a high one means that few are left.
        socket, most = transport.get_extra_info("socket"), most_open_files()
        if socket is not None and socket.fileno() >= most - min(SPARE_FILES, most // 4):
            self._turn_away(most)
        else:
            self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._stop_watching_reader()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch_reader(sys.maxsize)

    def resume_writing(self) -> None:
        self._stop_watching_reader()
        super().resume_writing()

    def _watch_reader(self, unsent_before: int) -> None:
        """A client that stops reading would keep its answer in the worker's memory for ever."""
        if (unsent := self.transport.get_write_buffer_size()) < unsent_before:
            self._reader_timer = self.loop.call_later(_patience(), self._watch_reader, unsent)
        else:
            self.transport.abort()

    def _stop_watching_reader(self) -> None:
        if self._reader_timer:
            self._reader_timer.cancel()
            self._reader_timer = None

    def handle_websocket_upgrade(self) -> None:
        self._upgraded = True
        self._stop_waiting()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        while data and not self._refused:
            room = limits.HEADERS.most - self._held
            piece, data, self._whole = data[:room], data[room:], False
            self._held += len(piece)
            super().data_received(piece)
            if self._upgraded or self.transport.is_closing():
                return
            if self._held >= limits.HEADERS.most:
                self._refuse(limits.HEADERS.exceeded())
        if not self._whole and self._timer is None:
            self._wait()

    def on_message_begin(self) -> None:
        self._in_head, self._whole = True, False
        self._unset_keepalive_if_required()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._held, self._in_head, self._in_body = 0, False, True
        self._stop_waiting()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        self._progress += len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._held, self._in_body, self._whole = 0, False, True
        self._stop_waiting()
        super().on_message_complete()
        if self.cycle and self.cycle.response_complete and not self.parser.should_upgrade():
            # It was answered early, and the rest of its body has stopped uvicorn's own timer.
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )

    def _wait(self, credit: float = 0) -> None:
        self._progress, self._timer = credit, self.loop.call_later(_patience(), self._look)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _look(self) -> None:
        """Headers get one period. A body gets as many as it needs, while it keeps coming and is wanted."""
        answering, due = self.cycle and not self.cycle.response_complete, SLOWEST_BODY * _patience()
        if answering and (not self._in_body or self.flow.read_paused or self.cycle.waiting_for_100_continue):
            self._wait(credit=due)  # it is the server that is not ready
        elif answering and self._progress >= due:
            self._wait()
        elif answering or self._in_head:
            why = f"The request did not arrive whole within {_patience():g} seconds, or came too slowly."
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
        self._refused, self._whole = True, True
        self._stop_waiting()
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
