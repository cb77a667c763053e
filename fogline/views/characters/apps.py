"""The apps that a requester has registered, and those that they have signed in to."""

from dataclasses import dataclass

from sqlalchemy import false, select, true

from fogline.auth.app_tokens import CODE_SECONDS
from fogline.auth.tokens import Requester
from fogline.rules.characters.apps import App
from fogline.storage.characters.apps import apps, sign_ins, signed_in_to
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.repository import Page, PageRequest, Where
from fogline.storage.world import world
from fogline.views.characters.keys import in_force, managed_by
from fogline.views.context import ReadContext


@dataclass(frozen=True)
class ConnectedApp:
    """Another person's app, as far as its players may see it."""

    app_id: str
    name: str
    is_official: bool

    @classmethod
    def of(cls, app: App) -> "ConnectedApp":
        return cls(app.id, app.name, app.owner_id is None)


def registered_by(requester: Requester) -> Where:
    """As with keys, a named key manages only what it, or a key made from it, has registered."""
    if requester.is_game_master:
        return true()
    if requester.is_narrowed_login:
        return false()
    if requester.key and requester.key.makers and not requester.acting:
        return apps.c.makers.contains(requester.key_id, autoescape=True)
    return apps.c.owner_id == requester.owner_id


def abandoned() -> Where:
    """The sign-ins whose code ran out unused."""
    return sign_ins.c.refresh_hash.is_(None) & (
        sign_ins.c.used_real_ms < world.real_ms() - 1000 * CODE_SECONDS
    )


async def registered_apps(ctx: ReadContext, requester: Requester, page_request: PageRequest) -> Page[App]:
    return await apps.page(ctx.sql, page_request, registered_by(requester))


async def connected_apps(
    ctx: ReadContext, requester: Requester, page_request: PageRequest
) -> Page[ConnectedApp]:
    own = (
        select(sign_ins.c.app_id)
        .join(keys.table)
        .where(managed_by(requester), in_force(ctx.now), ~abandoned())
    )
    page = await apps.page(ctx.sql, page_request, apps.c.id.in_(own))
    return page.showing([ConnectedApp.of(app) for app in page.items])


async def keys_of_app(ctx: ReadContext, requester: Requester, app_id: str) -> list[Key]:
    return await keys.all(
        ctx.sql, signed_in_to(apps.c.id == app_id, ~abandoned()), managed_by(requester), in_force(ctx.now)
    )
