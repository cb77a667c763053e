"""The keys that a requester may list and revoke."""

from sqlalchemy import or_

from fogline.auth.tokens import Requester
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.repository import Page, PageRequest, Where
from fogline.views.context import ReadContext


def managed_by(requester: Requester) -> Where:
    """Selects the keys that the requester manages.

    A game-issued token or a login manages all its owner's keys. A named key manages only itself and the keys
    made from it.
    """
    if requester.key and requester.key.makers and not requester.acting:
        return or_(keys.c.id == requester.key_id, keys.c.makers.contains(requester.key_id, autoescape=True))
    return keys.c.character_id == requester.owner_id


def in_force(now: int) -> Where:
    return or_(keys.c.expires_at.is_(None), keys.c.expires_at > now)


async def managed_keys(ctx: ReadContext, requester: Requester, page_request: PageRequest) -> Page[Key]:
    return await keys.page(ctx.sql, page_request, managed_by(requester), in_force(ctx.now))
