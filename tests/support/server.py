"""The real application on a real database, called in process, with no background task to race the test."""

import asyncio
import sys
from contextlib import contextmanager
from importlib.util import find_spec

import httpx
from sqlalchemy import delete
from uvloop import new_event_loop

from fogline.auth.scopes import Scope
from fogline.auth.tokens import issue_token
from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.rules.hexes import Size
from fogline.rules.world.clock import Clock
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.server.app import create_app
from fogline.server.settings import Settings
from fogline.storage.characters.keys import keys
from fogline.storage.migrate import migrate
from fogline.storage.world.feed import feed_table
from fogline.storage.world.tile_art import tile_art
from fogline.storage.world.world import set_clock
from fogline.worlds.draft import WorldDraft
from tests.support.client import GameMaster, Player

START = 1_893_456_000  # 2030-01-01T00:00:00Z

# httpx looks for it on every request, and Python does not remember a failed import.
if "sniffio" not in sys.modules and not find_spec("sniffio"):
    sys.modules["sniffio"] = None


def plains(size=Size(45, 30)):  # noqa: B008
    return WorldDraft("Plains", size, dict.fromkeys(size.hexes(), TrueHex(TerrainFamily.PLAINS)))


class Server:
    def __init__(self, url, runner=None, **settings):
        self.url, self._runner = url, runner or asyncio.Runner(loop_factory=new_event_loop)
        # `Runner.run` swaps signal handlers, and Python 3.11 then writes out the whole result for an error it drops.
        self.run = self._runner.get_loop().run_until_complete
        app = create_app(Settings(database_url=url, **{"rate_limit": 0} | settings))
        self.game, self.operations = app.state.services.game, app.state.services.operations
        self.database = self.game.database
        self.http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://fogline.test")
        if not self.database.is_postgres:
            self.database.backend.pragmas.append(
                "synchronous=OFF"
            )  # it guards against the machine's crash alone
        self.run(migrate(self.database))
        self._rules = self.game.rules

    def reset(self, draft=None):
        async def rewind(tx):
            await set_clock(tx, Clock(START * 1000, 0, 0))
            await tx.run(delete(keys.table))
            await tx.run(delete(feed_table))
            await tile_art.remove(tx)

        self.write(rewind)
        if self.database.is_postgres:
            self.database.backend.contention.__init__()
        self.game.__init__(self.database, self._rules)
        self.world = self.run(install_world(self.database, draft or plains(), replace=True))
        self.gm = GameMaster(self, self.run(new_admin_token(self.database)))
        return self

    def set_clock(self, minutes):
        """Moves time as the real clock does, settling nothing."""
        self.write(lambda tx: set_clock(tx, Clock((START + minutes * 60) * 1000, 0, 0)))

    def write(self, work):
        return self.run(self.database.write(work))

    def together(self, *requests):
        async def gather():
            return await asyncio.gather(*requests)

        return self.run(gather())

    def key_for(self, player, *scopes):
        granted = frozenset(Scope[name] for name in scopes)
        return Player(self, self.write(lambda tx: issue_token(tx, "Test", player.id, granted)), player.id)

    @contextmanager
    def statements(self):
        """Collects the SQL that is sent to the database."""
        sent = []
        self.database.traces.append(note := sent.append)
        try:
            yield sent
        finally:
            self.database.traces.remove(note)

    def close(self):
        self.run(self.database.close())
        self._runner.close()
