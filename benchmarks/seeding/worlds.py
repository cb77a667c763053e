"""A whole world in an empty database, with its clock stopped."""

import asyncio
import gc
import json
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import asyncpg

from benchmarks.builds import HERE, Build
from benchmarks.load import BenchmarkError
from benchmarks.seeding import declared
from benchmarks.seeding.history import NOW, History
from benchmarks.seeding.knowledge import Explorer
from benchmarks.seeding.market import stock_market
from benchmarks.seeding.players import Player, add_players, copy_maps
from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.rules.hexes import ChunkKey, Size
from fogline.rules.ruleset import Rules
from fogline.rules.world.clock import Clock
from fogline.storage.db.database import Transaction
from fogline.storage.map.maps import save_memories
from fogline.storage.migrate import opened
from fogline.storage.truth.land import load_secrets
from fogline.storage.world.world import set_clock
from fogline.worlds.draft import WorldDraft
from fogline.worlds.generator import generate

SEED = 7


class Recipe(NamedTuple):
    size: Size
    characters: int
    originals: int  # how many have a map made for them; each of the rest has a copy of one of those
    chunks_each: int = 4
    events_a_day: int = 0
    listings: int = 0
    declared: bool = False  # whether the game has tile fields of its own


@dataclass(frozen=True)
class Seeded:
    url: str
    recipe: Recipe
    draft: WorldDraft
    game_master: str  # a token
    players: list[Player]
    know_all: Player | None  # one more, who has explored every hex; none in a world made for its market
    build: Build = HERE  # whose tables these are

    def visits(self) -> list[tuple[Player, ChunkKey]]:
        """Every distinct chunk memory once, by holders from all over the table, never one twice running."""
        originals, dice = self.recipe.originals, Random(SEED)
        return [
            (player, player.chunks[turn])
            for turn in range(self.recipe.chunks_each)
            for player in (dice.choice(self.players[first::originals]) for first in range(originals))
        ]


@cache
def draft_of(size: Size) -> WorldDraft:
    return generate(SEED, size)


def seed_by(build: Build, url: str, recipe: Recipe) -> Seeded:
    # Seeding makes millions of objects and no cycles, and the drafts stay to the end.
    gc.disable()
    try:
        return asyncio.run(seed(url, recipe)) if build is HERE else _seed_elsewhere(build, url, recipe)
    finally:
        gc.freeze()
        gc.enable()


def _seed_elsewhere(build: Build, url: str, recipe: Recipe) -> Seeded:
    # Without the defaults, since an older recipe may lack those fields.
    fields = {name: it for name, it in recipe._asdict().items() if it != Recipe._field_defaults.get(name)}
    command = [sys.executable, Path(__file__).with_name("by_commit.py")]
    given = json.dumps([url, fields.pop("size"), fields])
    done = subprocess.run(command, input=given, env=build.environment(), capture_output=True, text=True)
    if done.returncode:
        raise BenchmarkError(f"{build.name} could not seed a world:\n{done.stderr}")
    (game_master, players, know_all, land), draft = json.loads(done.stdout), draft_of(recipe.size)
    if land != "".join(f"{it.passable:d}" for _, it in sorted(draft.hexes.items())):
        raise BenchmarkError(f"{build.name} generates another world from the seed, so it cannot be compared.")

    def player(fields: list) -> Player:
        return Player(*fields[:2], [ChunkKey(*key) for key in fields[2]])

    return Seeded(
        url, recipe, draft, game_master, [*map(player, players)], know_all and player(know_all), build
    )


async def seed(url: str, recipe: Recipe) -> Seeded:
    draft, dice, rules = draft_of(recipe.size), Random(SEED), Rules()
    if recipe.declared:
        draft, rules = declared.painted(draft, Random(SEED)), declared.rules()
    history = History(recipe.size, recipe.events_a_day, dice)
    home, everywhere = draft.atlas.towns[0].hex, recipe.size.chunks()
    dealt = cycle(everywhere)
    hands = [list(islice(dealt, recipe.chunks_each)) for _ in range(recipe.originals)]

    async def populate(tx: Transaction) -> tuple[list[Player], Player | None]:
        await history.save(tx)
        explorer = Explorer(draft, (await load_secrets(tx)).salt, history, dice, rules)
        players = await add_players(tx, home, list(islice(cycle(hands), recipe.characters)))
        originals, heirs = players[: recipe.originals], players[recipe.originals :]
        for player in originals:
            await save_memories(tx, player.id, {key: explorer.partly(key) for key in player.chunks})
        await copy_maps(tx, {heir.id: source.id for heir, source in zip(heirs, cycle(originals))})
        if recipe.listings:
            await stock_market(tx, players, recipe.listings, dice)
            return players, None
        (know_all,) = await add_players(tx, home, [everywhere])
        await save_memories(tx, know_all.id, {key: explorer.wholly(key) for key in everywhere})
        return players, know_all

    async with opened(url) as database:
        await database.write(lambda tx: set_clock(tx, Clock(NOW * 1000, 0, 0)))
        await install_world(database, draft)
        players, know_all = await database.write(populate, exclusive=True)
        game_master = await new_admin_token(database)
    if database.is_postgres:
        await tidy(url)
    return Seeded(url, recipe, draft, game_master, players, know_all)


async def tidy(url: str) -> None:
    """Now, so that PostgreSQL does not do it in the middle of a round."""
    connection = await asyncpg.connect(url)
    try:
        await connection.execute("VACUUM ANALYZE")
        await connection.execute("CHECKPOINT")
    finally:
        await connection.close()


def execute(url: str, statement: str, rows: Sequence[tuple] = (), unlogged: bool = False) -> list:
    """Plain SQL on either database: once, or once for each of the rows."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"), timeout=60)) as file, file:
            statement = statement.replace("$", "?")
            return (file.executemany(statement, rows) if rows else file.execute(statement)).fetchall()

    async def run() -> list:
        connection = await asyncpg.connect(url, server_settings={"log_statement": "none"} if unlogged else {})
        try:
            return await (connection.executemany(statement, rows) if rows else connection.fetch(statement))
        finally:
            await connection.close()

    return asyncio.run(run())
