"""Bearer tokens, and the requester that one stands for."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from fogline.auth.scopes import Scope, in_order
from fogline.rules.records import EXPLORED, SURVEYED, KnowledgeState
from fogline.storage.database import Sql, Transaction
from fogline.storage.ids import Kind, new_id, random_text
from fogline.storage.keys import Key, arrive, keys
from fogline.storage.world import Present


@dataclass(frozen=True, slots=True)
class Requester:
    key_id: str
    character_id: str | None
    scopes: frozenset[Scope]

    @property
    def is_game_master(self) -> bool:
        return Scope.ADMIN in self.scopes

    @property
    def depth(self) -> KnowledgeState:
        """The deepest layer of a map that this key may read."""
        return EXPLORED if Scope.CONTENT_READ in self.scopes else SURVEYED

    def speaks_for(self, character_id: str | None) -> bool:
        return self.is_game_master or (character_id is not None and character_id == self.character_id)


async def issue_token(tx: Transaction, name: str, character_id: str | None, scopes: frozenset[Scope]) -> str:
    token = f"fog_{random_text(25)}"
    names = " ".join(scope.name for scope in in_order(scopes))
    key = Key(
        id=new_id(Kind.KEY), token_hash=_hash(token), name=name, character_id=character_id, scopes=names
    )
    await keys.add(tx, key)
    return token


async def authenticate(sql: Sql, token: str) -> tuple[Requester, Present] | None:
    found = await arrive(sql, _hash(token))
    if found is None:
        return None
    key, present = found
    return Requester(key.id, key.character_id, _scopes(key.scopes)), present


def _hash(token: str) -> bytes:
    # A token has 200 random bits, so a slow hash would add nothing.
    return sha256(token.encode(errors="replace")).digest()


@lru_cache(maxsize=256)
def _scopes(names: str) -> frozenset[Scope]:
    return frozenset(Scope[name] for name in names.split())
