"""Bearer tokens, and the requester that one stands for."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any

from fogline.auth.scopes import PLAYER_SCOPES, Scope, fewest, in_effect, in_order
from fogline.rules.map.records import EXPLORED, SURVEYED, KnowledgeState
from fogline.rules.refusals import not_allowed
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.database import Transaction
from fogline.storage.ids import Kind, new_id, random_text
from fogline.storage.world import world

TOKEN_PREFIX = "fog_"


@dataclass(frozen=True, slots=True)
class Requester:
    """Who is making a request, and with which scopes."""

    key_id: str
    character_id: str | None
    scopes: frozenset[Scope]  # with those that they include
    key: Key | None = None  # None for a JWT login
    acting: bool = False  # True if a game master's key is acting as the character

    def __post_init__(self) -> None:
        object.__setattr__(self, "scopes", in_effect(self.scopes))

    @classmethod
    def of(cls, key: Key) -> "Requester":
        # A key limited to a guild gets no character, so that no query can reach its owner's own data.
        return cls(key.id, None if key.guild_id else key.character_id, scopes_of(key.scopes), key)

    @property
    def listed_scopes(self) -> frozenset[Scope]:
        """Without those that it has only because another includes them."""
        return self.scopes & scopes_of(self.key.scopes) if self.key else fewest(self.scopes)

    @property
    def is_game_master(self) -> bool:
        return Scope.ADMIN in self.scopes

    @property
    def is_narrowed_login(self) -> bool:
        return self.key is None and not self.has(*PLAYER_SCOPES)

    @property
    def guild_limit(self) -> str | None:
        return self.key.guild_id if self.key else None

    @property
    def owner_id(self) -> str | None:
        """The character who owns the key. Unlike `character_id`, it is set for a key limited to a guild."""
        return self.character_id or (self.key.character_id if self.key else None)

    @property
    def identity(self) -> str:
        """The id that this requester's limits are counted under."""
        return f"{self.key_id}/{self.character_id}" if self.acting else self.key_id

    @property
    def depth(self) -> KnowledgeState:
        """The deepest layer of a map that this key's scopes open, whatever its character has learned.

        It filters what is derived from a map, such as versions, sites and leads. A tile's own fields are
        guarded by their gates and scopes instead.
        """
        return EXPLORED if Scope.CONTENT_READ in self.scopes else SURVEYED

    def has(self, *scopes: Scope) -> bool:
        """Whether the key has all these scopes. A game master always does, as they can issue any token."""
        return self.is_game_master or self.scopes.issuperset(scopes)

    def require(self, *scopes: Scope, what: str = "This") -> None:
        """Refuses unless the key has these scopes. Call it before reading anything that they protect."""
        if not self.has(*scopes):
            missing = " and ".join(scope.name for scope in in_order(frozenset(scopes) - self.scopes))
            raise not_allowed(f"{what} also needs the scope {missing}, which this key lacks.")

    @property
    def key_ancestry(self) -> str:
        """The ids of this key's ancestors and then its own, separated by spaces as in `Key.makers`."""
        return f"{self.key.makers} {self.key.id}".strip() if self.key else ""

    def speaks_for(self, character_id: str | None) -> bool:
        """Whether the requester is this character, or the game master."""
        return self.is_game_master or (character_id is not None and character_id == self.character_id)


async def issue_key(
    tx: Transaction, name: str, character_id: str | None, scopes: frozenset[Scope], **limits: Any
) -> tuple[Key, str]:
    """Stores a new key, and returns it with its token. Only the token's hash is stored."""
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
