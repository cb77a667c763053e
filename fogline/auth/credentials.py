"""Turns a request's credentials into a `Requester`. A stream checks them again before every event."""

from dataclasses import dataclass, field

from fogline.auth.logins import Logins, Unauthenticated
from fogline.auth.scopes import PLAYER_SCOPES, PLAYER_SCOPES_IN_EFFECT
from fogline.auth.tokens import TOKEN_PREFIX, Requester, hash_of
from fogline.storage.characters.characters import characters
from fogline.storage.characters.keys import arrive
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
        elif found := await arrive(sql, hash_of(self.token)):
            key, world_state = found
            if key.expires_at is not None and key.expires_at <= world_state.clock.now(world.real_ms()):
                raise Unauthenticated("This key has expired.")
            requester = Requester.of(key)
        else:
            raise Unauthenticated("This token is not valid.")
        return (
            requester if self.acting_for is None else await self._acting_as_character(sql, requester)
        ), world_state

    async def seconds_to_recheck(self) -> float | None:
        """How soon an idle stream must check its login again.

        None for a key: a revoked key sends a notification, and a key expires by the game clock.
        """
        is_login = not self.token.startswith(TOKEN_PREFIX)
        return await self.logins.seconds_to_recheck(self.token) if self.logins and is_login else None

    async def _logged_in(self, sql: Sql, logins: Logins) -> Requester:
        character = await characters.first(
            sql, characters.c.external_id == await logins.external_id(self.token)
        )
        if character is None:
            raise Unauthenticated("No character has this login's external id.")
        return Requester(f"login_{character.id}", character.id, PLAYER_SCOPES)

    async def _acting_as_character(self, sql: Sql, requester: Requester) -> Requester:
        if not requester.is_game_master:
            raise Unauthenticated("Only a token with the scope ADMIN can act for a character.")
        if await characters.get(sql, self.acting_for) is None:
            raise Unauthenticated("There is no such character to act for.")
        scopes = requester.scopes & PLAYER_SCOPES_IN_EFFECT
        return Requester(requester.key_id, self.acting_for, scopes, requester.key, acting=True)
