"""API keys. Only a token's hash is kept."""

from dataclasses import dataclass

from sqlalchemy import Column, ForeignKey, LargeBinary, Table, Text, bindparam

from fogline.storage.columns import Id, identity, metadata, required
from fogline.storage.database import Sql
from fogline.storage.hot import Hot
from fogline.storage.repository import Repository
from fogline.storage.world import PRESENT, Present


@dataclass(frozen=True, kw_only=True, slots=True)
class Key:
    id: str
    token_hash: bytes
    name: str
    character_id: str | None  # none for a game master's
    scopes: str  # names, with spaces between


keys = Repository(
    Table(
        "keys",
        metadata,
        *identity(),
        required("token_hash", LargeBinary, unique=True),
        required("name", Text),
        Column("character_id", Id, ForeignKey("characters.id", ondelete="CASCADE"), index=True),
        required("scopes", Text),
    ),
    Key,
)

_ARRIVAL = Hot(
    PRESENT.add_columns(keys.c.id, keys.c.name, keys.c.character_id, keys.c.scopes).join(
        keys.table, keys.c.token_hash == bindparam("token_hash")
    )
)


async def arrive(sql: Sql, token_hash: bytes) -> tuple[Key, Present] | None:
    """A request's key and the present, in the one statement that every request pays for."""
    rows = await sql.rows(_ARRIVAL, {"token_hash": token_hash})
    if not rows:
        return None
    id, name, character_id, scopes = rows[0][-4:]
    key = Key(id=id, token_hash=token_hash, name=name, character_id=character_id, scopes=scopes)
    return key, Present.of(rows[0])
