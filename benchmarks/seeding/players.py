"""Characters, their tokens and their maps, in bulk."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import text

from fogline.auth.scopes import PLAYER_SCOPES, in_order
from fogline.auth.tokens import TOKEN_PREFIX, hash_of
from fogline.rules.characters.characters import Character, SkillBand
from fogline.rules.hexes import ChunkKey, Hex
from fogline.storage.characters.characters import characters
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.database import Transaction
from fogline.storage.ids import Kind, new_id, random_text
from fogline.storage.map.maps import map_chunks


class Player(NamedTuple):
    id: str
    token: str
    chunks: Sequence[ChunkKey]


async def add_players(tx: Transaction, home: Hex, chunks: Sequence[Sequence[ChunkKey]]) -> list[Player]:
    """One for each list of chunks, with a blank map."""
    skills = {"surveying": SkillBand.MASTER, "cartography": SkillBand.MASTER}
    made = [
        Character(id=new_id(Kind.CHARACTER), name=f"Scout {index}", position=home, **skills)
        for index in range(len(chunks))
    ]
    await characters.add(tx, *made)
    tokens = [TOKEN_PREFIX + random_text(25) for _ in made]
    scopes = " ".join(scope.name for scope in in_order(PLAYER_SCOPES))
    owned = zip(made, tokens, strict=True)
    await keys.add(
        tx, *(Key(new_id(Kind.KEY), hash_of(token), each.name, each.id, scopes, 0) for each, token in owned)
    )
    return [Player(each.id, token, known) for each, token, known in zip(made, tokens, chunks, strict=True)]


async def copy_maps(tx: Transaction, sources: Mapping[str, str]) -> None:
    """Gives each holder rows of their own, with the bytes of another's."""
    columns = ", ".join(column.name for column in map_chunks.c if column.name != "holder_id")
    statement = text(
        f"INSERT INTO map_chunks (holder_id, {columns}) "
        f"SELECT CAST(:heir AS text), {columns} FROM map_chunks WHERE holder_id = :source"
    )
    await tx.run_each(statement, [{"heir": heir, "source": source} for heir, source in sources.items()])
