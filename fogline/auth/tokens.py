"""Bearer tokens, and the requester that one stands for."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any

from fogline.auth.scopes import Scope, in_order
from fogline.rules.map.records import EXPLORED, SURVEYED, KnowledgeState
from fogline.rules.refusals import not_allowed
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.database import Transaction
from fogline.storage.ids import Kind, new_id, random_text
from fogline.storage.world import world

TOKEN_PREFIX = "fog_"


@dataclass(frozen=True, slots=True)
class Requester:
    key_id: str
    character_id: str | None
    scopes: frozenset[Scope]
    key: Key | None = None  # none for the game's own login
    acting: bool = False  # the game master's key, standing in for the character

    @classmethod
    def of(cls, key: Key) -> "Requester":
        # A key limited to a guild is no one, so nothing of its owner's can be reached by any path.
        return cls(key.id, None if key.guild_id else key.character_id, scopes_of(key.scopes), key)

    @property
    def is_game_master(self) -> bool:
        return Scope.ADMIN in self.scopes

    @property
    def guild_limit(self) -> str | None:
        return self.key.guild_id if self.key else None

    @property
    def owner_id(self) -> str | None:
        """The character whose key this is, even where it does not speak for them."""
        return self.character_id or (self.key.character_id if self.key else None)

    @property
    def identity(self) -> str:
        """What limits are counted against."""
        return f"{self.key_id}/{self.character_id}" if self.acting else self.key_id

    @property
    def depth(self) -> KnowledgeState:
        """The deepest layer of a map that this key may read."""
        return EXPLORED if Scope.CONTENT_READ in self.scopes else SURVEYED

    def has(self, *scopes: Scope) -> bool:
        """The game master has them all in effect, since they can issue any character's token."""
        return self.is_game_master or self.scopes.issuperset(scopes)

    def require(self, *scopes: Scope, what: str = "This") -> None:
        """Refuses, naming the scopes that are lacking. Call it before anything is read that they open."""
        if not self.has(*scopes):
            lacking = " and ".join(scope.name for scope in in_order(frozenset(scopes) - self.scopes))
            raise not_allowed(f"{what} also needs the scope {lacking}, which this key lacks.")

    @property
    def key_line(self) -> str:
        """The ids of this key and of those that it was made from, as `Key.makers` holds them."""
        return f"{self.key.makers} {self.key.id}".strip() if self.key else ""

    def speaks_for(self, character_id: str | None) -> bool:
        return self.is_game_master or (character_id is not None and character_id == self.character_id)


async def issue_key(
    tx: Transaction, name: str, character_id: str | None, scopes: frozenset[Scope], **limits: Any
) -> tuple[Key, str]:
    token = TOKEN_PREFIX + random_text(25)
    names = " ".join(scope.name for scope in in_order(scopes))
    now = (await world.world_state(tx)).clock.now(world.real_ms())
    key = Key(new_id(Kind.KEY), hash_of(token), name, character_id, names, now, **limits)
    await keys.add(tx, key)
    return key, token


async def issue_token(
    tx: Transaction, name: str, character_id: str | None, scopes: frozenset[Scope], issuers: str = ""
) -> str:
    return (await issue_key(tx, name, character_id, scopes, issuers=issuers))[1]


def hash_of(token: str) -> bytes:
    # A token has 200 random bits, so a slow hash would add nothing.
    return sha256(token.encode(errors="replace")).digest()


@lru_cache(maxsize=256)
def scopes_of(names: str) -> frozenset[Scope]:
    return frozenset(Scope[name] for name in names.split())
