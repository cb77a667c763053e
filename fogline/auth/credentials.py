"""Turns a request's credentials into a `Requester`. A stream checks them again before every event."""

from dataclasses import dataclass, field

from fogline.auth import app_tokens
from fogline.auth.logins import Logins, Unauthenticated
from fogline.auth.scopes import PLAYER_SCOPES, PLAYER_SCOPES_IN_EFFECT
from fogline.auth.tokens import TOKEN_PREFIX, Requester, hash_of
from fogline.storage.characters.apps import BY_ACCESS_TOKEN
from fogline.storage.characters.characters import characters
from fogline.storage.characters.keys import Key, arrive
from fogline.storage.db.database import Sql
from fogline.storage.world import world


@dataclass(frozen=True, slots=True)
class Credentials:
    token: str = field(repr=False)
    acting_for: str | None = None  # a character's id
    logins: Logins | None = None

    @classmethod
    def of(cls, authorization: str, acting_for: str | None, logins: Logins | None) -> "Credentials":
        scheme, _, token = authorization.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthenticated("Send a token in the header `Authorization: Bearer ...`.")
        return cls(token.strip(), acting_for, logins)

    async def check(self, sql: Sql) -> tuple[Requester, world.WorldState]:
        """Authenticates the request.

        Also returns the world's state, which for a key comes from the same query.
        """
        if self.logins and not self.token.startswith(TOKEN_PREFIX):
            requester, world_state = await self._logged_in(sql, self.logins), await world.world_state(sql)
        elif found := await self._key(sql):
            key, world_state = found
            if key.expires_at is not None and key.expires_at <= world_state.clock.now(world.real_ms()):
                raise Unauthenticated("This key has expired.")
            requester = Requester.of(key)
        else:
            raise Unauthenticated("This token is not valid.")
        return (
            requester if self.acting_for is None else await self._acting_as_character(sql, requester)
        ), world_state

    @property
    def is_renewable(self) -> bool:
        """Whether this is a login or an app's access token, which its holder replaces as it expires."""
        return not self.token.startswith(TOKEN_PREFIX) or self.token.startswith(app_tokens.ACCESS_PREFIX)

    def seconds_left(self) -> float | None:
        """The real time until an already checked token expires. None for a key's own token."""
        if self.token.startswith(app_tokens.ACCESS_PREFIX):
            return app_tokens.seconds_left(self.token)
        return self.logins.seconds_left(self.token) if self.logins and self.is_renewable else None

    async def seconds_to_recheck(self) -> float | None:
        """How soon an idle stream must check its login or access token again.

        None for a key: a revoked key sends a notification, and a key expires by the game clock.
        """
        if self.token.startswith(app_tokens.ACCESS_PREFIX):
            return self._unexpired()
        is_login = not self.token.startswith(TOKEN_PREFIX)
        return await self.logins.seconds_to_recheck(self.token) if self.logins and is_login else None

    async def _key(self, sql: Sql) -> tuple[Key, world.WorldState] | None:
        if not self.token.startswith(app_tokens.ACCESS_PREFIX):
            return await arrive(sql, hash_of(self.token))
        if found := await arrive(sql, hash_of(self.token).hex(), BY_ACCESS_TOKEN):
            self._unexpired()
        return found

    def _unexpired(self) -> float:
        if (seconds := app_tokens.seconds_left(self.token)) <= 0:
            raise Unauthenticated("This access token has expired. Get another with the refresh token.")
        return seconds

    async def _logged_in(self, sql: Sql, logins: Logins) -> Requester:
        external_id, claimed = await logins.verify(self.token)
        character = await characters.first(sql, characters.c.external_id == external_id)
        if character is None:
            raise Unauthenticated("No character has this login's external id.")
        scopes = PLAYER_SCOPES
        if claimed is not None:
            scopes = frozenset(each for each in PLAYER_SCOPES_IN_EFFECT if each.name in claimed)
        return Requester(f"login_{character.id}", character.id, scopes)

    async def _acting_as_character(self, sql: Sql, requester: Requester) -> Requester:
        if not requester.is_game_master:
            raise Unauthenticated("Only a token with the scope ADMIN can act for a character.")
        if await characters.get(sql, self.acting_for) is None:
            raise Unauthenticated("There is no such character to act for.")
        scopes = requester.scopes & PLAYER_SCOPES_IN_EFFECT
        return Requester(requester.key_id, self.acting_for, scopes, requester.key, acting=True)
