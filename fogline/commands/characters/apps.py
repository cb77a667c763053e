"""Registering, changing and deleting apps."""

from collections.abc import Sequence
from dataclasses import replace

from fogline.auth.app_tokens import new_client_secret
from fogline.auth.tokens import hash_of
from fogline.commands.game import CommandContext
from fogline.rules import checks
from fogline.rules.characters import apps as rules
from fogline.rules.characters.apps import App
from fogline.rules.refusals import not_allowed, not_found
from fogline.storage.characters.apps import AppOrigin, app_origins, apps, signed_in_to
from fogline.storage.characters.keys import revoke_keys
from fogline.storage.ids import Kind, new_id
from fogline.views.characters.apps import registered_by


async def register_app(
    ctx: CommandContext, name: str, redirect_uris: Sequence[str], with_secret: bool = False
) -> tuple[App, str | None]:
    if ctx.requester.is_narrowed_login:
        raise not_allowed("A login with only some scopes cannot manage apps. Use a full one, or a key.")
    owner_id = None if ctx.requester.is_game_master else (await ctx.actor()).id
    if owner_id and await apps.count(ctx.tx, owner_id=owner_id) >= (most := ctx.rules.limits.apps):
        raise not_allowed(f"A character registers at most {most:,} apps. Delete one first.")
    secret = new_client_secret() if with_secret else None
    app = App(
        id=new_id(Kind.APP),
        name=checks.name(name, "name"),
        owner_id=owner_id,
        makers=ctx.requester.key_ancestry,
        redirect_uris=rules.redirect_uris(redirect_uris, "redirectUris"),
        secret_hash=hash_of(secret) if secret else None,
    )
    await apps.add(ctx.tx, app)
    await _open_origins(ctx, app)
    return app, secret


async def edit_app(
    ctx: CommandContext,
    app_id: str,
    name: str | None = None,
    redirect_uris: Sequence[str] | None = None,
    new_secret: bool = False,
) -> tuple[App, str | None]:
    if (app := await apps.first(ctx.tx, apps.c.id == app_id, registered_by(ctx.requester))) is None:
        raise not_found("app of yours", "appId")
    if name is not None:
        app = replace(app, name=checks.name(name, "name"))
    if redirect_uris is not None:
        app = replace(app, redirect_uris=rules.redirect_uris(redirect_uris, "redirectUris"))
        await app_origins.remove(ctx.tx, app_id=app.id)
        await _open_origins(ctx, app)
    if secret := new_client_secret() if new_secret else None:
        app = replace(app, secret_hash=hash_of(secret))
    return await apps.save(ctx.tx, app), secret


async def delete_app(ctx: CommandContext, app_id: str) -> None:
    own = apps.c.id == app_id, registered_by(ctx.requester)
    await revoke_keys(ctx.tx, signed_in_to(*own))
    if not await apps.remove(ctx.tx, *own):
        raise not_found("app of yours", "appId")


async def _open_origins(ctx: CommandContext, app: App) -> None:
    origins = dict.fromkeys(filter(None, map(rules.origin_of, app.redirect_uris)))
    await app_origins.add(ctx.tx, *(AppOrigin(f"{app.id} {each}", app.id, each) for each in origins))
