"""Keeps what this version stores, for later versions to prove themselves on.

Run `python -m tests.releases.keep` once for each revision of the tables.
"""

import gzip
import json
import random
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from fogline.commands.world.worlds import copy_world
from fogline.storage import ids, migrate
from fogline.worlds.formats import WRITERS
from tests.promise.lands import random_world
from tests.promise.steps import looks
from tests.promise.story import Scripted, Story
from tests.promise.test_promise import EVERY_STEP
from tests.releases import loose_ends
from tests.releases.kept import KEPT, ask
from tests.support.server import Server

WHOLE = looks.whole
TILES = f"knownChunks {{ tiles(knownOnly: true) {{ {WHOLE('Tile')} }} }}"
QUESTIONS = [
    f"{{ world {{ {WHOLE('World', 3)} }} market {{ {WHOLE('ListingConnection')} }} }}",
    f"{{ viewer {{ character {{ {WHOLE('Character')} }} }} }}",
    f"{{ viewer {{ character {{ bearings {{ {WHOLE('Bearings', 2)} }} senses {{ {WHOLE('Sensing')} }} }} }} }}",
    f"{{ viewer {{ character {{ expeditions(first: 50) {{ nodes {{ {looks.EXPEDITION} }} }} }} }} }}",
    f"{{ viewer {{ character {{ charts(first: 10) {{ nodes {{ {looks.CHART} }} }} }} }} }}",
    f"{{ viewer {{ character {{ charts(first: 10) {{ nodes {{ map {{ {TILES} }} }} }} }} }} }}",
    f"{{ viewer {{ character {{ guilds {{ {looks.GUILD} }} }} }} }}",
    f"{{ map {{ knownChunks {{ {WHOLE('Chunk', 2)} }} }} }}",
]


def main():
    folder = KEPT / migrate.HEAD
    folder.mkdir()
    ids.source = Scripted()
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "fogline.db")
        with closing(Server(f"sqlite:///{file}")) as server:
            draft = replace(random_world(random.Random(1)), seed=1)
            story = Story(server, draft).play(EVERY_STEP)
            cast = loose_ends.leave(story)
            answers = [[who.id, query, ask(server, who.id, query)] for who in cast for query in QUESTIONS]
            _write(folder / "answers.json.gz", json.dumps(answers).encode())
            _write(folder / "world.json.gz", WRITERS["json"](server.run(copy_world(server.database))))
        with closing(sqlite3.connect(file)) as database:
            database.executescript("PRAGMA journal_mode=DELETE; VACUUM")
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            print(
                "Empty:",
                *(name for (name,) in tables if not database.execute(f"SELECT 1 FROM {name}").fetchone()),
            )
        _write(folder / "database.sqlite.gz", file.read_bytes())


def _write(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main()
