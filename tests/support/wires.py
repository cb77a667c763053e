"""A WebSocket and an event stream to the application in process, speaking ASGI as a server would."""

import asyncio
import json

PATIENCE = 60
PROTOCOL = "graphql-transport-ws"


class Wire:
    """Streams run whenever the server's loop does: during any request, and while a test waits here."""

    def __init__(self, server, scope, first):
        self.server, self.sent, self.stirred = server, [], asyncio.Event()
        self.reading = asyncio.Event()  # cleared, it is a reader whose buffers are full
        self.reading.set()
        self.blocked = False
        self._inbox = asyncio.Queue()
        self._inbox.put_nowait(first)
        scope = {"path": "/graphql", "query_string": b"", "headers": []} | scope

        async def start():
            return asyncio.create_task(server.http._transport.app(scope, self._inbox.get, self._send))

        self._task = server.run(start())

    async def _send(self, message):
        self.blocked = True
        self.stirred.set()
        await self.reading.wait()
        self.blocked = False
        self.sent.append(message)
        self.stirred.set()

    def until(self, check):
        async def wait():
            async with asyncio.timeout(PATIENCE):
                while not check():
                    self.stirred.clear()
                    await self.stirred.wait()

        self.server.run(wait())

    def take(self):
        self.until(lambda: self.sent)
        return self.sent.pop(0)

    def close(self):
        self.reading.set()
        self._inbox.put_nowait(self.LEAVING)
        self.server.run(asyncio.wait_for(self._task, PATIENCE))


class Socket(Wire):
    LEAVING = {"type": "websocket.disconnect", "code": 1000}  # noqa: RUF012

    def __init__(self, server, protocols=(PROTOCOL,)):
        scope = {"type": "websocket", "subprotocols": protocols}
        super().__init__(server, scope, {"type": "websocket.connect"})
        assert self.take()["type"] == "websocket.accept"

    def say(self, message):
        text = message if isinstance(message, str) else json.dumps(message)
        self._inbox.put_nowait({"type": "websocket.receive", "text": text})

    def hear(self):
        """The next message, or the code with which the socket was closed."""
        sent = self.take()
        return json.loads(sent["text"]) if "text" in sent else sent["code"]

    def greet(self, **payload):
        self.say({"type": "connection_init", "payload": payload})
        assert self.hear() == {"type": "connection_ack"}
        return self

    def subscribe(self, selection, id="1"):
        """Returns once it is in force, or has been refused."""
        self.say({"type": "subscribe", "id": id, "payload": {"query": f"subscription {{ {selection} }}"}})
        self.sync()
        return self

    def sync(self):
        pong = {"type": "websocket.send", "text": '{"type":"pong"}'}
        self.say({"type": "ping"})
        self.until(lambda: pong in self.sent)
        self.sent.remove(pong)

    def event(self):
        message = self.hear()
        assert message["type"] == "next" and "errors" not in message["payload"], message
        (value,) = message["payload"]["data"].values()
        return value

    def ending(self):
        """`complete`, or the code of the error."""
        message = self.hear()
        return message["payload"][0]["extensions"]["code"] if message["type"] == "error" else message["type"]


class EventStream(Wire):
    LEAVING = {"type": "http.disconnect"}  # noqa: RUF012

    def __init__(self, client, query):
        headers = [
            (b"authorization", f"Bearer {client.token}".encode()),
            (b"accept", b"text/event-stream"),
            (b"content-type", b"application/json"),
        ]
        body = {"type": "http.request", "body": json.dumps({"query": query}).encode()}
        super().__init__(client.server, {"type": "http", "method": "POST", "headers": headers}, body)
        self.status = self.take()["status"]

    def hear(self):
        """The next event's name and data."""
        while (text := self.take()["body"].decode()).startswith(":"):
            pass
        name, data = (line.partition(":")[2].strip() for line in text.strip().split("\n"))
        return name, data and json.loads(data)
