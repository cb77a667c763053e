"""A small world, and a character who has come to know one row of it by looking at it."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import httpx

from fogline.client import Client, Hex, LookInput
from fogline.client.models import KnowledgeState
from fogline.storage.migrate import opened
from fogline.testing.process import ServerProcess, new_fixed_game
from fogline.testing.worlds import SIZE as SIZE
from fogline.testing.worlds import SeedWorld, seed_world
from fogline.worlds.draft import WorldError

DAY = 24 * 60
HEXES: dict[KnowledgeState, Hex] = {
    "UNKNOWN": Hex(19, 5),
    "RUMORED": Hex(18, 5),
    "TRAVERSED": Hex(12, 5),
    "SURVEYED": Hex(14, 5),
    "EXPLORED": Hex(15, 5),
    "CHARTED": Hex(16, 5),
    "STALE": Hex(10, 5),
}
# The same on all seven, so that they differ only in what has been learned of them.
TRUTH = {
    "terrain": "FOREST",
    "resources": [{"kind": "iron", "yieldBand": "RICH"}],
    "creatures": [{"kind": "wolf", "density": "SPARSE", "aggression": "WARY"}],
}


class SeededServer:
    """What the `fogline_server` fixture gives a test.

    `url` is the GraphQL endpoint, and `log` is the path of the server's log. `player` is a `Client` for the
    seeded character, who has `character_id` and `token`. `admin` is a `Client` for the game master, with
    `admin_token`. `hexes` maps each knowledge state to a hex that the character knows at that state.
    """

    def __init__(
        self, process: ServerProcess, admin_token: str, clients: ExitStack, world: SeedWorld
    ) -> None:
        self.url, self.log, self.admin_token, self.hexes = process.url, process.log, admin_token, dict(HEXES)
        self._clients, self._world = clients, world
        self.admin = self.client(admin_token)
        if free := [Hex(*hex) for hex in world.free]:
            self.hexes["STALE"], self.hexes["CHARTED"] = free[:2]
        else:
            self.admin.mutate("editTiles", {"tiles": [{"hex": hex, **TRUTH} for hex in HEXES.values()]})
        self.character_id, self.token = self.create_character("Scout", cartography="MASTER", coins=100)
        self.player = self.client(self.token)
        self._play(process.rules_file is not None, free[2:])

    def client(self, token: str, **options: Any) -> Client:
        """Returns a `Client` for `token`, which is closed when the test ends."""
        # An explicit transport makes httpx ignore proxy variables. The server has no TLS, so skip setting it
        # up.
        options = {"transport": httpx.AsyncHTTPTransport(verify=False)} | options
        return self._clients.enter_context(Client(self.url, token, **options))

    def create_character(self, name: str, position: Hex | None = None, **input: Any) -> tuple[str, str]:
        """Creates a character, and returns their id and token.

        They stand on the stale hex by default. `input` is the rest of `CreateCharacterInput`.
        """
        input |= {"name": name, "position": position or self.hexes["STALE"]}
        made = self.admin.mutate("createCharacter", input, "character { id } token")
        return made["character"]["id"], made["token"]

    def advance_clock(self, minutes: int) -> None:
        """Moves game time forward, and settles everything that falls due before it returns."""
        self.admin.mutate("advanceClock", {"minutes": minutes})

    def _play(self, own_rules: bool, free: list[Hex]) -> None:
        if own_rules or free:
            self._look(free)
        else:
            self._go("ROUTE_SURVEY", 40 * DAY, target=HEXES["STALE"])
            self._go("MARCH", 5 * 60, path=[Hex(q, 5) for q in range(11, 16)])
            self._go("ROUTE_SURVEY", 2 * 60, path=[HEXES["CHARTED"]])
        self.player.mutate(
            "createChart", {"kind": "TILE_SNAPSHOT", "title": "Camp", "hexes": [self.hexes["CHARTED"]]}
        )
        self.admin.mutate("tellRumor", {"characterId": self.character_id, "hexes": [self.hexes["RUMORED"]]})

    def _look(self, free: list[Hex]) -> None:
        """Under a game's own rules, expeditions may be off, or take and show something else."""
        id, stale, charted = self.character_id, self.hexes["STALE"], self.hexes["CHARTED"]
        self.admin.observe([LookInput(id, [stale], "EXPLORED")])
        self.advance_clock(40 * DAY)
        if (tile := self.player.tile(stale.q, stale.r)) and tile.state != "STALE":
            self.admin.mutate(
                "raiseEvent", {"kind": "storm", "center": stale, "radius": 0, "freshnessLoss": 100}
            )
        self.admin.observe([LookInput(id, [charted], "EXPLORED", position=charted)])
        # In a user's world, what is seen from there depends on the land.
        unknown = (hex for hex in free if (it := self.player.tile(hex.q, hex.r)) and it.state == "UNKNOWN")
        for state in ("EXPLORED", "SURVEYED", "TRAVERSED", "RUMORED", "UNKNOWN") if free else ():
            if (hex := next(unknown, None)) is None:
                raise WorldError("The world is too small to have a hex in each knowledge state.")
            self.hexes[state] = hex
        self.admin.observe(
            [LookInput(id, [self.hexes[state]], state) for state in ("TRAVERSED", "SURVEYED", "EXPLORED")]
        )

    def _go(self, kind: str, minutes: int, **way: Any) -> None:
        self.player.mutate("startExpedition", {"kind": kind, **way})
        self.advance_clock(minutes)


@contextmanager
def seeded(process: ServerProcess, world_file: Path | None = None) -> Iterator[SeededServer]:
    """Replaces the server's world with a newly seeded one. Its clients are closed on leaving the block."""
    world = seed_world(world_file, process.rules_file)
    if process.fixed:
        admin_token = new_fixed_game(process, world)
    else:
        # Run on another thread, since the test's thread may already have a running event loop.
        with ThreadPoolExecutor(1) as thread:
            admin_token = thread.submit(asyncio.run, _new_world(process.database_url, world)).result()
    with ExitStack() as clients:
        yield SeededServer(process, admin_token, clients, world)


async def _new_world(database_url: str, world: SeedWorld) -> str:
    async with opened(database_url) as database:
        return await world.install(database)
