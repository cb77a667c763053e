"""GraphQL over a WebSocket, by the graphql-transport-ws protocol. Each operation proves its token afresh."""

import asyncio
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from fogline.server import limits
from fogline.server.desk import Desk
from fogline.server.errors import Rejected, rejection
from fogline.server.requests import read_json
from fogline.server.visits import Visit

PROTOCOL = "graphql-transport-ws"
INIT_SECONDS = 10


class Closed(Exception):
    """With the protocol's code and reason."""


class Socket:
    def __init__(self, desk: Desk, socket: WebSocket) -> None:
        self._desk, self._socket = desk, socket
        self._credentials: tuple[str, str | None] | None = None
        self._running: dict[str, asyncio.Task[None]] = {}

    async def serve(self) -> None:
        offered = PROTOCOL in self._socket.scope.get("subprotocols", ())
        await self._socket.accept(PROTOCOL if offered else None)
        with suppress(WebSocketDisconnect):
            try:
                if not offered:
                    raise Closed(4406, "Subprotocol not acceptable")
                await self._converse()
            except Closed as closed:
                await self._socket.close(*closed.args)
            finally:
                for task in self._running.values():
                    task.cancel()
                await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _converse(self) -> None:
        try:
            async with asyncio.timeout(INIT_SECONDS):
                while self._credentials is None:
                    await self._handle(await self._receive())
        except TimeoutError as error:
            raise Closed(4408, "Connection initialisation timeout") from error
        while True:
            await self._handle(await self._receive())

    async def _receive(self) -> dict[str, Any]:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        try:
            limits.BODY.check(len(text := frame.get("text") or frame.get("bytes") or ""))
            message = read_json(text, "The message")
        except Rejected as rejected:
            raise Closed(4400, rejected.errors[0]["message"][:100]) from rejected
        if not isinstance(message, dict):
            raise Closed(4400, "A message is an object")
        return message

    async def _handle(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "connection_init"}:
                await self._initialise(message.get("payload"))
            case {"type": "ping"}:
                await self._send(type="pong")
            case {"type": "pong"}:
                pass
            case {"type": "subscribe", "id": str(id), "payload": dict(payload)}:
                await self._subscribe(id, payload)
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
            await self._desk.context(*credentials)
        except Exception as error:
            refused = rejection(error).status == 401
            raise (Closed(4403, "Forbidden") if refused else Closed(1013, "Try again later")) from error
        self._credentials = credentials
        await self._send(type="connection_ack")

    async def _subscribe(self, id: str, payload: Any) -> None:
        if self._credentials is None:
            raise Closed(4401, "Unauthorized")
        if id in self._running:
            raise Closed(4409, "Subscriber already exists")
        begun = asyncio.Event()
        self._running[id] = asyncio.create_task(self._run(id, payload, self._credentials, begun))
        # So that the answer to any later message shows that this one is in force.
        await begun.wait()

    async def _run(
        self, id: str, payload: Any, credentials: tuple[str, str | None], begun: asyncio.Event
    ) -> None:
        operations, context, visit = self._desk.operations, None, Visit("websocket")
        try:
            limits.OPERATIONS.check(len(self._running))
            context = await self._desk.context(*credentials)
            try:
                request = self._desk.requests.read(payload, context.requester.identity)
            except Rejected:
                operations.rates.admit(context.requester.identity)
                operations.rates.charge(context.requester.identity, limits.LEAST_POINTS)
                raise
            async with operations.stream(visit.runs(operations.prepare(request, context))) as answers:
                begun.set()
                async for answer in answers:
                    await self._send(type="next", id=id, payload=visit.answers(answer))
            ending: dict[str, Any] = {"type": "complete"}
        except Exception as error:
            rejected = rejection(error)
            ending, visit.outcome = {"type": "error", "payload": rejected.errors}, rejected.code
        finally:
            visit.end(context)
            begun.set()
        self._running.pop(id, None)
        await self._send(id=id, **ending)

    async def _send(self, **message: Any) -> None:
        # The loop that receives is the one that notices a closed socket, and ends the rest.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.send_text(orjson.dumps(message).decode())
