"""Putting a worker's declared terrains and fields in force, unless that would harm what is stored.

Two things keep workers with different declarations apart. One that starts with new declarations first calls
the others, and gives up if any answers. One that missed that call finds another fingerprint in the world's
state, and serves nothing.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from typing import Any

import msgspec
from sqlalchemy import Column, select

from fogline.commands.game import Game
from fogline.rules.map.records import Record
from fogline.rules.ruleset import Rules
from fogline.rules.world.declarations import DeclaredField
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.rules.world.tile_fields import LAYERS
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.engines import StorageError, is_outage
from fogline.storage.db.notifications import EVERYONE
from fogline.storage.db.scanning import each_row_holding
from fogline.storage.map.maps import map_chunks
from fogline.storage.truth.land import truth_chunks
from fogline.storage.truth.past import past_chunks
from fogline.storage.truth.strayings import strayings
from fogline.storage.world import declarations as stored
from fogline.storage.world.world import world_state

ROLL_CALLS, ROLL_CALL_SECONDS = 4, 0.4
_CALL, _ANSWER = "declarations?", "declarations="

log = logging.getLogger("fogline")


class DeclarationsRefused(StorageError):
    """The message names the declaration at fault, and the way out."""


def fingerprint(rules: Rules) -> str:
    """Of all that workers must agree on. Descriptions and colours may differ during a rolling restart."""
    fields = sorted((key, msgspec.to_builtins(it)) for key, it in declared_in(rules).items())
    terrains = sorted(
        (name, it.family, it.is_passable, it.minutes, it.hint) for name, it in rules.terrains.items()
    )
    return sha256(msgspec.json.encode((fields, terrains))).hexdigest()[:16]


def declared_in(rules: Rules) -> dict[str, DeclaredField]:
    return {field.key: DeclaredField.of(field) for field in rules.fields.custom if field.key}


async def adopt_declarations(game: Game) -> None:
    """Call it when a worker starts. Raises `DeclarationsRefused`."""
    database, rules, ours = game.database, game.rules, fingerprint(game.rules)
    while (theirs := (await world_state(database)).declarations) != ours:
        if theirs and await _others_answer(game, theirs):
            raise DeclarationsRefused(
                "Another worker on this database is running with other [terrains] or [tile_fields]. "
                "Give every worker the same rules file. To change those, stop all the workers first."
            )

        async def work(tx: Transaction, theirs: str = theirs) -> None:
            if (await world_state(tx)).declarations == theirs:  # or else another worker was quicker
                await record_declarations(tx, rules)
                await stored.set_fingerprint(tx, ours)
                tx.notify(EVERYONE)

        await database.write(work, exclusive=True)
    game.declarations = ours


async def answer_roll_calls(game: Game) -> None:
    """Tells each worker that starts with other declarations that this one is running, until cancelled."""
    listener = game.database.notices.listener(_CALL)
    while True:
        await listener.wait(None)
        if listener.take()[0] and game.declarations:
            try:
                await _send(game, _ANSWER + game.declarations)
            except Exception as error:
                log.log(
                    logging.WARNING if is_outage(error) else logging.ERROR,
                    "Cannot answer a new worker: %s",
                    error,
                )


async def _others_answer(game: Game, theirs: str) -> bool:
    listener = game.database.notices.listener(_ANSWER + theirs)
    listening = asyncio.create_task(game.database.listen())
    try:
        # Several calls, since this worker may not yet be listening for the first answer.
        for _ in range(ROLL_CALLS):
            await _send(game, _CALL)
            await asyncio.sleep(ROLL_CALL_SECONDS)
            if listener.take()[0]:
                return True
        return False
    finally:
        listening.cancel()
        await asyncio.gather(listening, return_exceptions=True)
        game.database.notices.listening = False


async def _send(game: Game, topic: str) -> None:
    async def work(tx: Transaction) -> None:
        tx.notify(f"{topic}:now")  # a detail tells a notice from the wake-up after a lost connection

    await game.database.write_shared(work)


async def record_declarations(tx: Transaction, rules: Rules) -> None:
    """Stores the declarations, and refuses any that would misread or expose the values already stored."""
    fields, families = declared_in(rules), {name: it.terrain for name, it in rules.terrains.items()}
    earlier = await stored.stored_fields(tx)
    for key in sorted(fields.keys() & earlier.keys()):
        await _check_field(tx, key, earlier[key], fields[key], earlier)
    for name, old in (await stored.stored_terrains(tx)).items():
        if families.get(name, old) is not old:
            await _check_terrain(tx, name, old, families[name])
    await stored.save_fields(tx, fields)
    await stored.save_terrains(tx, families)


async def _check_field(
    sql: Sql, key: str, old: DeclaredField, new: DeclaredField, earlier: Mapping[str, DeclaredField]
) -> None:
    name, lost = key.partition("@")[0], set(old.choices) - set(new.choices)
    if old.spelt != new.spelt and await _is_stored(sql, key, lambda value: value not in (None, ())):
        why = f"is now {new.spelt}, but this world holds values of it as {old.spelt}"
    elif old.spelt == new.spelt and lost and await _is_stored(sql, key, lambda value: lost & _items(value)):
        why = f"no longer has the choices {', '.join(sorted(lost))}, and this world holds some of them"
    else:
        return
    version = 1 + max(each.version for it, each in earlier.items() if it.partition("@")[0] == name)
    raise DeclarationsRefused(
        f"[tile_fields.{name}] {why}. Either change it back, or add `version = {version}` to it, "
        "which starts the field with no values. The old ones are then hidden, and kept."
    )


def _items(value: Any) -> set[Any]:
    return set(value) if isinstance(value, tuple) else {value}


async def _check_terrain(sql: Sql, name: str, old: TerrainFamily, new: TerrainFamily) -> None:
    if await _any(sql, truth_chunks.c.hexes, name, lambda it: it.terrain_kind == name and it.terrain is old):
        raise DeclarationsRefused(
            f"[terrains.{name}] now has the family {new.name.lower()}, but this world holds hexes of it as "
            f"{old.name.lower()}. Either change it back, or declare the new terrain under another name and "
            "paint those hexes with it."
        )


async def _is_stored(sql: Sql, key: str, test: Callable[[Any], object]) -> bool:
    """Whether the truth, a map or a notebook has a value under `key` that passes the test."""

    def has_one(holder: Any) -> bool:
        return any(each == key and test(value) for each, value in holder.extra)

    for column in truth_chunks.c.hexes, past_chunks.c.hexes, strayings.c.notebook, map_chunks.c.memory:
        if await _any(sql, column, key, has_one):
            return True
    return False


async def _any(sql: Sql, column: Column[Any], word: str, test: Callable[[Any], bool]) -> bool:
    async for row in each_row_holding(sql, word, column):
        that = (each == value for each, value in zip(column.table.primary_key, row, strict=True))
        for (value,) in await sql.rows(select(column).where(*that)):
            if any(map(test, _holders(value))):
                return True
    return False


def _holders(value: Any) -> Iterable[Any]:
    """The true hexes in a stored value, or the layers of its records."""
    if isinstance(value, list):
        return [each for each in value if isinstance(each, TrueHex)]
    records: set[Record] = set(value.records.values() if isinstance(value.records, dict) else value.records)
    every = (it for record in records for it in (record, record.own) if it)
    return (layer for it in every for name in LAYERS.values() if (layer := getattr(it, name)))
