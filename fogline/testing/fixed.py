"""A server whose ids, tokens and dates are the same in every game. They can be guessed, so it is for tests.

For each game, its parent sends a pickled `SeedWorld` on standard input, and reads a game master's token.
Each game has a new application and database, since caches take a world's id to be unique, and time to go on.
"""

import asyncio
import os
import pickle
import random
import shutil
import sys
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import uvicorn
from starlette.types import Receive, Scope, Send

from fogline.rules.world.clock import Clock, as_seconds
from fogline.server.app import create_app
from fogline.server.observability.logs import log_config
from fogline.server.settings import read_settings
from fogline.storage import ids
from fogline.storage.db.urls import read_url
from fogline.storage.world.world import set_clock

START = as_seconds(datetime(2030, 1, 1, tzinfo=UTC))


class Seeded(ids.Source):
    def __init__(self) -> None:
        self._random, self._last_stamp = random.Random(0), START * 10**6

    def bytes(self, count: int) -> bytes:
        return self._random.randbytes(count)

    def stamp(self) -> int:
        self._last_stamp += 1
        return self._last_stamp


async def serve(port: int, requests: BinaryIO, replies: BinaryIO) -> None:
    settings = read_settings()
    app, file = create_app(settings), Path(str(read_url(settings.database_url)))
    async with app.running():
        await app.state.services.game.database.write(lambda tx: set_clock(tx, Clock(START * 1000, 0, 0)))
    empty = file.with_suffix(".empty")
    shutil.copyfile(file, empty)

    async def current(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, send)

    async with AsyncExitStack() as game:
        await game.enter_async_context(app.running())
        config = uvicorn.Config(
            current, port=port, lifespan="off", access_log=False, log_config=log_config(settings)
        )
        listening = asyncio.create_task(uvicorn.Server(config).serve())
        while await asyncio.to_thread(requests.peek):  # type: ignore[attr-defined]
            world = pickle.load(requests)
            await game.aclose()
            for each in file.parent.glob(f"{file.name}*"):
                each.unlink()
            shutil.copyfile(empty, file)
            app = create_app(settings)
            await game.enter_async_context(app.running())
            ids.source = Seeded()
            replies.write(f"{await world.install(app.state.services.game.database)}\n".encode())
        listening.cancel()


if __name__ == "__main__":
    with open(os.dup(1), "wb", buffering=0) as to_parent:  # noqa: PTH123
        os.dup2(2, 1)  # so that whatever else is printed goes to the log
        asyncio.run(serve(int(sys.argv[1]), sys.stdin.buffer, to_parent))
