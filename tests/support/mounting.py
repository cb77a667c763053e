"""A host's own service under uvicorn, in a thread, and Fogline as seen through it."""

import asyncio
import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn

from tests.support.client import GameMaster
from tests.support.processes import PATIENCE, eventually


class Mounted:
    """Stands in for `Server`. Its requests run on the host's own loop, so any thread can send them."""

    def __init__(self, host, prefix, token=None):
        self.url, self.run = host.url + prefix, host.run
        self.http = httpx.AsyncClient(base_url=self.url, trust_env=False, timeout=PATIENCE)
        self.gm = GameMaster(self, token)
        host.clients.append(self.http)

    def get(self, path, **options):
        return self.run(self.http.get(path, **options))


class Host:
    def __init__(self, port, loop):
        self.url, self._loop, self.clients = f"http://127.0.0.1:{port}", loop, []

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def together(self, *requests):
        async def gather():
            return await asyncio.gather(*requests)

        return self.run(gather())


@contextmanager
def hosted(app, **options):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1, **options))
    loops = []

    async def serve(listener):
        loops.append(asyncio.get_running_loop())
        await server.serve([listener])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=lambda: asyncio.run(serve(listener)))
        thread.start()
        eventually(lambda: server.started or not thread.is_alive())
        host = Host(listener.getsockname()[1], loops[0])
        try:
            yield host
        finally:
            host.together(*(each.aclose() for each in host.clients))
            server.should_exit = True
            thread.join(PATIENCE)
            assert not thread.is_alive()


def behind_proxy(app, prefix, *, strips, tells):
    """What the application sees of a proxy that forwards one sub-path."""

    async def forward(scope, receive, send):
        if scope["type"] != "lifespan":
            assert scope["path"].startswith(prefix), scope["path"]
            told = [(b"x-forwarded-prefix", prefix.encode())] if tells else []
            path = scope["path"].removeprefix(prefix if strips else "") or "/"
            scope = {**scope, "path": path, "headers": [*scope["headers"], *told]}
        await app(scope, receive, send)

    return forward
