"""GraphQL over a WebSocket, by the graphql-transport-ws protocol. Each operation rechecks the token."""

import asyncio
from contextlib import suppress
from typing import Any

import orjson
from graphql import OperationType
from starlette.websockets import WebSocket, WebSocketDisconnect

from fogline.auth.logins import BadLogin
from fogline.resolvers.context import Context
from fogline.server import limits
from fogline.server.errors import Rejected, drop_tracebacks, rejection
from fogline.server.observability.metrics import metrics_of
from fogline.server.observability.tracing import RequestTrace
from fogline.server.operations.rates import reading_points
from fogline.server.prefixes import prefix_of
from fogline.server.services import AppServices
from fogline.server.transport.requests import read_json

PROTOCOL = "graphql-transport-ws"
INIT_SECONDS = 10


class Closed(Exception):
    """Raised to close the socket. Its arguments are the protocol's close code and reason."""


class Socket:
    def __init__(self, services: AppServices, socket: WebSocket) -> None:
        self._services, self._socket = services, socket
        self._metrics, self._prefix = metrics_of(services.game), prefix_of(socket.scope)
        self._credentials: tuple[str, str | None] | None = None
        self._running: dict[str, asyncio.Task[None]] = {}
        self._one_shots: set[asyncio.Task[Any]] = set()  # queries and mutations that are under way
        self._login_expired = asyncio.Event()  # set once the socket's login is no longer good
        self._expiry: asyncio.TimerHandle | None = None

    async def serve(self) -> None:
        offered = PROTOCOL in self._socket.scope.get("subprotocols", ())
        await self._socket.accept(PROTOCOL if offered else None)
        with suppress(WebSocketDisconnect):
            try:
                if not offered:
                    raise Closed(4406, "Subprotocol not acceptable")
                await self._run_protocol()
            except Closed as closed:
                await self._socket.close(*closed.args)
            finally:
                if self._expiry:
                    self._expiry.cancel()
                for task in self._running.values():
                    task.cancel()
                await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _run_protocol(self) -> None:
        try:
            async with asyncio.timeout(INIT_SECONDS):
                while self._credentials is None:
                    await self._handle(*await self._receive())
        except TimeoutError as error:
            raise Closed(4408, "Connection initialisation timeout") from error
        listening = asyncio.create_task(self._listen())
        expiring = asyncio.create_task(self._close_when_login_expires())
        try:
            ended, _ = await asyncio.wait([listening, expiring], return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            listening.cancel()
            expiring.cancel()
            await asyncio.gather(listening, expiring, return_exceptions=True)

    async def _listen(self) -> None:
        while True:
            await self._handle(*await self._receive())

    async def _close_when_login_expires(self) -> None:
        """Closes the socket with 4403 once its login or access token has expired.

        On that code, graphql-ws reconnects with a fresh login and resends every unfinished operation.
        """
        await self._login_expired.wait()
        # Let running mutations answer first, or the client would resend them and they would happen twice.
        while self._one_shots:
            await asyncio.wait(self._one_shots)
        raise Closed(4403, "Forbidden: this login is no longer valid")

    async def _receive(self) -> tuple[dict[str, Any], int]:
        """A message, and its size."""
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text = frame.get("text") or frame.get("bytes") or ""
        self._services.reader.done_with(len(text))
        try:
            # Until it has shown a token, a client may send no more than it could in headers.
            (limits.BODY if self._credentials else limits.HEADERS).check(len(text))
            message = await read_json(text, "The message")
        except Rejected as rejected:
            raise Closed(4400, rejected.errors[0]["message"][:100]) from rejected
        if not isinstance(message, dict):
            raise Closed(4400, "A message is an object")
        return message, len(text)

    async def _handle(self, message: dict[str, Any], size: int) -> None:
        match message:
            case {"type": "connection_init"}:
                await self._initialise(message.get("payload"))
            case {"type": "ping"}:
                await self._send(type="pong")
            case {"type": "pong"}:
                pass
            case {"type": "subscribe", "id": str(id), "payload": dict(payload)}:
                await self._subscribe(id, payload, size)
            case {"type": "complete", "id": str(id)}:
                if task := self._running.pop(id, None):
                    task.cancel()
                    await asyncio.gather(task, return_exceptions=True)
            case _:
                raise Closed(4400, "Invalid message")

    async def _initialise(self, payload: Any) -> None:
        if self._credentials:
            raise Closed(4429, "Too many initialisation requests")
        # A browser cannot set a WebSocket's headers, so they may come in the payload, in any letter case.
        given = dict(self._socket.headers)
        for source in (payload.get("headers"), payload) if isinstance(payload, dict) else ():
            if isinstance(source, dict):
                given |= {name.lower(): value for name, value in source.items() if isinstance(value, str)}
        credentials = (
            given.get("authorization") or f"Bearer {given.get('token', '')}",
            given.get("fogline-character"),
        )
        try:
            context = await self._services.context(*credentials, self._prefix)
        except Exception as error:
            refused = rejection(error).status == 401
            raise (Closed(4403, "Forbidden") if refused else Closed(1013, "Try again later")) from error
        self._credentials = credentials
        self._watch_login(context)
        await self._send(type="connection_ack")

    def _watch_login(self, context: Context) -> None:
        if (seconds := context.credentials.seconds_left()) is not None:
            self._expiry = asyncio.get_running_loop().call_later(seconds, self._login_expired.set)

    async def _subscribe(self, id: str, payload: Any, size: int) -> None:
        if self._credentials is None:
            raise Closed(4401, "Unauthorized")
        if id in self._running:
            raise Closed(4409, "Subscriber already exists")
        if self._login_expired.is_set():
            return
        begun = asyncio.Event()
        self._running[id] = asyncio.create_task(self._run(id, payload, size, self._credentials, begun))
        # Wait, so that a reply to any later message proves to the client that this operation has started.
        await begun.wait()

    async def _run(
        self, id: str, payload: Any, size: int, credentials: tuple[str, str | None], begun: asyncio.Event
    ) -> None:
        operations, context, trace = self._services.operations, None, RequestTrace(self._metrics, "websocket")
        try:
            limits.OPERATIONS.check(len(self._running))
            context = await self._services.context(*credentials, self._prefix)
            try:
                request = self._services.requests.read(payload, context.requester.identity, size)
            except Rejected:
                operations.rates.admit(context.requester)
                operations.rates.charge(context.requester, reading_points("", size))
                raise
            operation = trace.runs(await self._services.reader.prepare(operations, request, context))
            if self._login_expired.is_set():
                return  # the socket is closing, and the client will send this again
            if operation.kind is not OperationType.SUBSCRIPTION and (task := asyncio.current_task()):
                self._one_shots.add(task)
                task.add_done_callback(self._one_shots.discard)
            async with operations.stream(operation) as answers:
                begun.set()
                async for answer in answers:
                    message = {"type": "next", "id": id, "payload": trace.answers(answer)}
                    pieces = await operation.written(message)
                    limits.MESSAGE.check(sum(map(len, pieces)))
                    await self._send_written(b"".join(pieces))
            ending: dict[str, Any] = {"type": "complete"}
        except BadLogin:
            # An error would end the operation for good, and the client would not send it again.
            trace.outcome = "UNAUTHENTICATED"
            self._login_expired.set()
            return
        except Exception as error:
            rejected = rejection(error)
            ending, trace.outcome = {"type": "error", "payload": rejected.errors}, rejected.code
            drop_tracebacks(error)
        finally:
            trace.end(context)
            begun.set()
        self._running.pop(id, None)
        await self._send(id=id, **ending)

    async def _send(self, **message: Any) -> None:
        await self._send_written(orjson.dumps(message))

    async def _send_written(self, message: bytes) -> None:
        # Ignore a closed socket here: the receiving loop notices it, and cancels the other tasks.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.send_text(message.decode())
