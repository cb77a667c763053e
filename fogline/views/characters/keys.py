"""The keys that a requester may list and revoke."""

from sqlalchemy import or_

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.repository import Page, PageRequest, Where
from fogline.views.context import ReadContext


def managed_by(requester: Requester) -> Where:
    """Selects the keys that the requester manages.

    A game-issued token or a login manages all its owner's keys. A named key manages only itself and the keys
    made from it, and a narrowed login only the keys that it could have made.
    """
    if requester.key and requester.key.makers and not requester.acting:
        return or_(keys.c.id == requester.key_id, keys.c.makers.contains(requester.key_id, autoescape=True))
    owned = keys.c.character_id == requester.owner_id
    if not requester.is_narrowed_login:
        return owned
    wider = [keys.c.scopes.contains(scope.name, autoescape=True) for scope in set(Scope) - requester.scopes]
    if not requester.has(Scope.GUILD_READ):
        wider.append(keys.c.guild_id.is_not(None))
    return owned & ~or_(*wider)


def in_force(now: int) -> Where:
    return or_(keys.c.expires_at.is_(None), keys.c.expires_at > now)


async def managed_keys(ctx: ReadContext, requester: Requester, page_request: PageRequest) -> Page[Key]:
    return await keys.page(ctx.sql, page_request, managed_by(requester), in_force(ctx.now))
