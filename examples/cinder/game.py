"""Cinder: walk round the lava, and find the Heart. Run it with `python examples/cinder/game.py`.

The game decides who moves where. Fogline, mounted at /fog, keeps what each walker has seen.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import httpx
import uvicorn
from fastapi import Body, FastAPI, Header, HTTPException
from fastapi.responses import FileResponse

from fogline import Settings, create_app
from fogline.client import AsyncClient, Hex, LookInput, Refused

FOLDER = Path(__file__).resolve().parent
RULES, START, HEART = FOLDER / "rules.toml", Hex(1, 2), 9
STEPS = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
Direction = Literal["N", "NE", "SE", "S", "SW", "NW"]


@dataclass
class Walker:
    id: str
    hex: Hex


def make_world(database_url: str) -> str:
    """Imports the sheet, and returns a game master's token."""
    environment = os.environ | {"FOGLINE_DATABASE_URL": database_url, "FOGLINE_RULES_FILE": str(RULES)}

    def fogline(*arguments: str) -> str:
        return subprocess.check_output(
            [sys.executable, "-m", "fogline", *arguments], env=environment, text=True
        )

    fogline("world", "import", str(FOLDER / "cinder.csv"))
    return fogline("admin-token").strip()


def beside(hex: Hex, direction: str) -> Hex:
    q, r = STEPS[direction]
    return Hex(hex.q + q, hex.r + r)


def make_game(database_url: str, admin_token: str) -> FastAPI:
    fog = create_app(Settings(database_url=database_url, rules_file=RULES))
    walkers: dict[str, Walker] = {}  # by token; it stands for your own accounts

    def client(token: str) -> AsyncClient:
        """Calls Fogline inside this process, with no socket."""
        return AsyncClient("http://localhost/graphql", token, transport=httpx.ASGITransport(fog))

    @asynccontextmanager
    async def lifespan(game: FastAPI) -> AsyncIterator[None]:
        async with fog.running(), client(admin_token) as admin:
            # Movement gets a key that can report looks, and can neither read nor edit the land.
            key = await admin.mutate("createApiKey", {"name": "Movement", "scopes": ["OBSERVE"]}, "token")
            async with client(key["token"]) as eyes:
                game.state.admin, game.state.eyes, game.state.world = admin, eyes, await eyes.world()
                yield

    game = FastAPI(title="Cinder", lifespan=lifespan)
    game.mount("/fog", fog)

    async def arrive(walker: Walker, hex: Hex) -> None:
        """A walker explores the hex underfoot, and surveys those around it."""
        world, around = game.state.world, [beside(hex, direction) for direction in STEPS]
        inside = [it for it in around if 0 <= it.q < world.columns and 0 <= it.r + it.q // 2 < world.rows]
        await game.state.eyes.observe(
            [LookInput(walker.id, inside, "SURVEYED"), LookInput(walker.id, [hex], "EXPLORED", position=hex)]
        )
        walker.hex = hex

    @game.get("/")
    def page() -> FileResponse:
        return FileResponse(FOLDER / "page.html")

    @game.post("/join")
    async def join(name: Annotated[str, Body(embed=True)]) -> dict[str, str]:
        try:
            new = {"name": name, "position": START, "cartography": "SKILLED"}
            made = await game.state.admin.mutate("createCharacter", new, "character { id } token")
        except Refused as refusal:
            raise HTTPException(422, refusal.message) from refusal
        walker = walkers[made["token"]] = Walker(made["character"]["id"], START)
        await arrive(walker, START)
        return {"token": made["token"]}

    @game.post("/step/{direction}")
    async def step(direction: Direction, authorization: Annotated[str, Header()] = "") -> dict[str, str]:
        token = authorization.removeprefix("Bearer ")
        if not (walker := walkers.get(token)):
            raise HTTPException(401, "Join first.")
        goal = beside(walker.hex, direction)
        # These reads use the walker's own token, so no answer can tell more than they have seen.
        async with client(token) as own:
            ahead = await own.tile(goal.q, goal.r)
            if not (ahead and ahead.passable):
                raise HTTPException(
                    409, f"You cannot walk on {ahead.terrain_kind}." if ahead else "The land ends."
                )
            await arrive(walker, goal)
            magic = (await own.tile(goal.q, goal.r)).custom["magicLevel"]
        return {"message": "You have found the Heart!" if magic == HEART else f"The magic here is {magic}."}

    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    port = parser.parse_args().port
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the folder is removed
    with tempfile.TemporaryDirectory() as folder:  # so each run is a new world
        database_url = f"sqlite:///{folder}/cinder.db"
        admin_token = make_world(database_url)
        print(f"Play:        http://127.0.0.1:{port}/")
        print(f"Game master: http://127.0.0.1:{port}/fog/master#token={admin_token}", flush=True)
        uvicorn.run(
            make_game(database_url, admin_token), port=port, log_level="warning", timeout_graceful_shutdown=5
        )


if __name__ == "__main__":
    main()
