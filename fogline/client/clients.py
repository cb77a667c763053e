"""The two clients, which have the same methods."""

from typing import Self

import httpx

from fogline.client.activity import Activities
from fogline.client.apps import Apps
from fogline.client.calls import Blocking, Loop
from fogline.client.craft import Craft
from fogline.client.forks import PerProcess
from fogline.client.guilds import Guilds
from fogline.client.map_files import MapFiles
from fogline.client.moderation import Moderation
from fogline.client.observing import Observing
from fogline.client.pictures import Pictures
from fogline.client.places import Places
from fogline.client.reads import Reads
from fogline.client.transport import Retries, Transport
from fogline.client.wayfinding import Wayfinding


class Api(
    Reads,
    MapFiles,
    Activities,
    Places,
    Wayfinding,
    Craft,
    Pictures,
    Guilds,
    Moderation,
    Apps,
    Observing,
):
    """Every group of methods."""


class AsyncClient(Api):
    """An asyncio client for Fogline's API. It has the same methods and options as `Client`.

    async with AsyncClient("http://127.0.0.1:8000/graphql", token) as client:
        here = await client.position()
        async for tile in client.search(TileFilter(resource="iron", near=here)):
            print(tile.q, tile.r)
    """

    def __init__(
        self,
        url: str,
        token: str,
        *,
        acting_for: str | None = None,
        retries: Retries | None = None,
        timeout: float = 30,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        """`url` is the GraphQL endpoint. `acting_for` is a character's id, and needs the ADMIN scope."""
        token = token.strip()
        # Checked here, because the HTTP library's own error message would include the token.
        if not (token and token.isascii() and token.isprintable()):
            raise ValueError("A token is one line of ASCII.")
        if httpx.URL(url).scheme not in ("http", "https"):
            raise ValueError("The URL must begin with http:// or https://.")
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        headers |= {"Fogline-Character": acting_for} if acting_for else {}

        def connect() -> httpx.AsyncClient:
            if http.inherited and isinstance(transport, httpx.AsyncHTTPTransport):
                raise RuntimeError(
                    "This client's `transport` holds connections from before fork(). Make a new client."
                )
            return httpx.AsyncClient(headers=headers, timeout=timeout, transport=transport)

        http: PerProcess[httpx.AsyncClient] = PerProcess(connect)
        self._transport = Transport(http, url, retries or Retries())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Closes the client's connections. Leaving an `async with` block does this for you."""
        await self._transport.close()


class Client(Blocking, Api):
    """A blocking client for Fogline's API.

        with Client("http://127.0.0.1:8000/graphql", token) as client:
            for tile in client.search(TileFilter(resource="iron", min_yield="RICH")):
                client.mutate("placeMarker", {"hex": tile.hex, "text": "Dig here"})

    `url` is the GraphQL endpoint. `acting_for` is the id of a character to act as, and needs the ADMIN scope.
    `timeout` is in seconds. `transport` replaces httpx's default transport.

    A method that takes `map_id` reads the character's own map by default. Lists fetch their pages as you
    iterate. Failures raise a `FoglineError`.

    Requests run on a background thread, so the client also works under a running event loop, and threads may
    share it. After `fork()`, the child starts its own thread and opens its own connections.
    """

    def __init__(
        self,
        url: str,
        token: str,
        *,
        acting_for: str | None = None,
        retries: Retries | None = None,
        timeout: float = 30,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._inner = AsyncClient(
            url, token, acting_for=acting_for, retries=retries, timeout=timeout, transport=transport
        )
        self._loop = Loop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes the connections and stops the thread. Leaving a `with` block does this for you."""
        if not self._loop.closed:
            self._loop.run(self._inner.close())
            self._loop.close()
