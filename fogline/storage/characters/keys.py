"""API keys. Only a token's hash is kept."""

from dataclasses import dataclass, fields
from functools import lru_cache

from sqlalchemy import BigInteger, Column, Executable, ForeignKey, LargeBinary, Table, Text, bindparam, delete

from fogline.storage.db.columns import Id, identity, metadata, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.repository import Repository, Where
from fogline.storage.world.world import WORLD_STATE, WorldState


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    token_hash: bytes
    name: str
    character_id: str | None  # none for a game master's
    scopes: str  # names, with spaces between
    created_at: int
    expires_at: int | None = None
    guild_id: str | None = None
    parent_id: str | None = None
    # The ids of the keys and login that this key descends from, separated by spaces. Empty for a token that
    # the game issued.
    makers: str = ""
    # The ids of the game master's keys that issued this key to a character. This key outlasts them.
    issuers: str = ""


keys = Repository(
    Table(
        "keys",
        metadata,
        *identity(),
        required("token_hash", LargeBinary, unique=True),
        required("name", Text),
        Column("character_id", Id, ForeignKey("characters.id", ondelete="CASCADE"), index=True),
        required("scopes", Text),
        required("created_at", BigInteger),
        Column("expires_at", BigInteger),
        Column("guild_id", Id),
        Column("parent_id", Id, ForeignKey("keys.id", ondelete="CASCADE"), index=True),
        required("makers", Text),
        required("issuers", Text, server_default=""),
    ),
    Key,
)

_COLUMNS = [keys.c[field.name] for field in fields(Key)]
_KEY_AND_WORLD_STATE = WORLD_STATE.add_columns(*_COLUMNS).join(
    keys.table, keys.c.token_hash == bindparam("token_hash")
)


async def revoke_keys(tx: Transaction, *where: Where) -> int:
    """Deletes the matching keys, wakes their streams, and returns how many matched.

    Keys made from them are deleted by cascade. Those keys' streams wake too, since they listen for their
    makers.
    """
    ids = [id for (id,) in await tx.rows(delete(keys.table).where(*where).returning(keys.c.id))]
    tx.notify(*ids)
    return len(ids)


async def arrive(
    sql: Sql, token_hash: bytes | str, by: Executable = _KEY_AND_WORLD_STATE
) -> tuple[Key, WorldState] | None:
    """Reads a token's key and the world's state in one statement, since every request needs both."""
    rows = await sql.rows(by, {"token_hash": token_hash})
    if not rows:
        return None
    return _key(*rows[0][-len(_COLUMNS) :]), _world_state(tuple(rows[0][: -len(_COLUMNS)]))


# By the values that were just read, so neither can be out of date. Making them anew takes longer.
_key, _world_state = lru_cache(4096)(Key), lru_cache(16)(WorldState.of)
