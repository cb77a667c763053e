"""The server: FastAPI, uvicorn and asyncpg."""

import gc
import os
import sys
import time
from contextlib import asynccontextmanager
from hashlib import sha256

import asyncpg
import orjson
import uvicorn
from fastapi import FastAPI, HTTPException, Request
from strawberry.fastapi import GraphQLRouter

from benchmarks.peers.textbook.loaders import Context
from benchmarks.peers.textbook.schema import schema

ARRIVAL = """SELECT character_id, scopes, game_ms, real_ms, speed, world.name, world.columns, world.rows
  FROM keys, clock, world WHERE token_hash = $1"""


class Router(GraphQLRouter):
    def encode_json(self, data: object) -> bytes:
        return orjson.dumps(data)


@asynccontextmanager
async def lifespan(app: FastAPI):
    async def leave_as_is(connection: asyncpg.Connection) -> None:
        """The default reset costs a round trip for each statement."""

    url = os.environ["PEER_DATABASE_URL"]
    async with asyncpg.create_pool(url, min_size=1, max_size=8, reset=leave_as_is) as app.state.pool:
        yield


async def get_context(request: Request) -> Context:
    pool, token = request.app.state.pool, request.headers.get("authorization", "").removeprefix("Bearer ")
    row = await pool.fetchrow(ARRIVAL, sha256(token.encode()).digest())
    if row is None:
        raise HTTPException(401, "Unknown token.")
    game_ms = row["game_ms"] + int(max(0, time.time() * 1000 - row["real_ms"]) * row["speed"])
    return Context(pool, row, game_ms // 1000)


app = FastAPI(lifespan=lifespan)
app.include_router(Router(schema, context_getter=get_context), prefix="/graphql")
# A chunk makes thousands of objects, and with the defaults each few hundred start a collection.
gc.freeze()
gc.set_threshold(200_000)
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=False, log_level="warning")
