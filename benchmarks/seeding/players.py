"""Characters, their tokens and their maps, in bulk."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Executable, text

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import issue_token
from fogline.rules.characters import Character, SkillBand
from fogline.rules.hexes import ChunkKey, Hex
from fogline.storage.characters import characters
from fogline.storage.database import Transaction, Values
from fogline.storage.ids import Kind, new_id
from fogline.storage.maps import map_chunks


class Player(NamedTuple):
    id: str
    token: str
    chunks: Sequence[ChunkKey]


class _Batch:
    """Stands in for a transaction, and keeps the rows of a repeated insert to send them together."""

    def __init__(self) -> None:
        self.rows: list[Values] = []

    async def run_each(self, statement: Executable, values: Sequence[Values]) -> None:
        self.statement = statement
        self.rows += values


async def add_players(tx: Transaction, home: Hex, chunks: Sequence[Sequence[ChunkKey]]) -> list[Player]:
    """One for each list of chunks, with a blank map."""
    skills = {"surveying": SkillBand.MASTER, "cartography": SkillBand.MASTER}
    made = [
        Character(id=new_id(Kind.CHARACTER), name=f"Scout {index}", position=home, **skills)
        for index in range(len(chunks))
    ]
    await characters.add(tx, *made)
    batch = _Batch()
    tokens = [await issue_token(batch, each.name, each.id, PLAYER_SCOPES) for each in made]
    await tx.run_each(batch.statement, batch.rows)
    return [Player(each.id, token, keys) for each, token, keys in zip(made, tokens, chunks, strict=True)]


async def copy_maps(tx: Transaction, sources: Mapping[str, str]) -> None:
    """Gives each holder rows of their own, with the bytes of another's."""
    columns = ", ".join(column.name for column in map_chunks.c if column.name != "holder_id")
    statement = text(
        f"INSERT INTO map_chunks (holder_id, {columns}) SELECT heir, {columns} "
        "FROM unnest(CAST(:heirs AS text[]), CAST(:sources AS text[])) AS pairs (heir, source) "
        "JOIN map_chunks ON holder_id = source"
    )
    await tx.run(statement.bindparams(heirs=list(sources), sources=list(sources.values())))
