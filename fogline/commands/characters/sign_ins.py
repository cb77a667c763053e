"""A player's consent to an app, and the tokens that the app gets for it."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from oauthlib.oauth2 import OAuth2Error
from sqlalchemy import select

from fogline.auth import app_tokens, oauth
from fogline.auth.scopes import ARCHIVE_SCOPES, Scope, fewest, in_effect, in_order
from fogline.auth.tokens import hash_of
from fogline.commands.characters.keys import create_api_key
from fogline.commands.game import CommandContext
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.characters.apps import AccessToken, SignIn, access_tokens, apps, sign_ins, signed_in_to
from fogline.storage.characters.keys import keys, revoke_keys
from fogline.storage.db.database import Transaction
from fogline.storage.ids import random_text
from fogline.storage.world import world
from fogline.views.characters.apps import ConnectedApp, abandoned
from fogline.views.characters.keys import in_force, managed_by

# Of one owner to one app. A site may sign in afresh in every tab, and must not use up the player's keys.
MAX_SIGN_INS = 5
# Of one sign-in. Requests and streams that began just before a refresh go on.
MAX_ACCESS_TOKENS = 3


@dataclass(frozen=True)
class Tokens:
    access_token: str
    refresh_token: str
    scope: str


async def connect_app(
    ctx: CommandContext, request: str, scopes: Collection[Scope] | None = None, guild_id: str | None = None
) -> tuple[ConnectedApp, str]:
    """Gives the app a key, under the rules for any key. Returns the address that brings it the code."""
    requester = ctx.requester
    try:
        asked = await oauth.app_request(ctx.tx, request)
    except OAuth2Error as error:
        raise invalid(error.description or str(error.error), "request") from error
    if asked.app.owner_id and not requester.owner_id:
        raise not_allowed("A player's app can act only for a character. Sign in as one.", "request")
    guild_id = _guild_limit(asked, guild_id or requester.guild_limit)
    if scopes is None:
        allowed = in_effect(asked.scopes) & requester.scopes
        scopes = allowed & (ARCHIVE_SCOPES if guild_id else asked.scopes | fewest(allowed))
    if not scopes or not in_effect(asked.scopes).issuperset(scopes):
        raise invalid("Allow one or more of the scopes that the app asks for, and that you have.", "scopes")
    await _make_room(ctx, asked.app.id)
    # The key's own token is dropped, so only the app's access tokens lead to it.
    key, _ = await create_api_key(ctx, asked.app.name, scopes, guild_id=guild_id)
    code = random_text(25)
    sign_in = SignIn(
        id=key.id,
        app_id=asked.app.id,
        redirect_uri=asked.redirect_uri,
        challenge=asked.challenge,
        code_hash=hash_of(code),
        used_real_ms=world.real_ms(),
    )
    await sign_ins.add(ctx.tx, sign_in)
    return ConnectedApp.of(asked.app), asked.answer(code=code)


def _guild_limit(asked: oauth.AppRequest, chosen: str | None) -> str | None:
    if asked.guild_id == oauth.ANY_GUILD and chosen is None:
        raise invalid("This app asks for one guild's archive. Choose the guild.", "guildId")
    if asked.guild_id in (None, oauth.ANY_GUILD):
        return chosen
    if chosen not in (None, asked.guild_id):
        raise invalid("This app asks for another guild's archive.", "guildId")
    return asked.guild_id


async def _make_room(ctx: CommandContext, app_id: str) -> None:
    """Ends the sign-ins that have gone unused longest, of those that the requester could revoke anyway."""
    own = select(keys.c.id).where(managed_by(ctx.requester))
    await revoke_keys(
        ctx.tx, managed_by(ctx.requester), keys.c.id.in_(select(sign_ins.c.id).where(abandoned()))
    )
    held = await sign_ins.all(ctx.tx, sign_ins.c.app_id == app_id, sign_ins.c.id.in_(own))
    held.sort(key=lambda it: (it.refresh_hash is not None, it.used_real_ms))
    if ended := [it.id for it in held[: 1 - MAX_SIGN_INS] if it.id != ctx.requester.key_id]:
        await revoke_keys(ctx.tx, keys.c.id.in_(ended))


async def disconnect_app(ctx: CommandContext, app_id: str) -> None:
    own = managed_by(ctx.requester), in_force(ctx.now)
    if not await revoke_keys(ctx.tx, signed_in_to(apps.c.id == app_id), *own):
        raise not_found("connected app", "appId")


async def issue_tokens(tx: Transaction, exchange: oauth.Exchange) -> Tokens | None:
    """Spends the code or refresh token.

    If it was spent already, two parties have held it, and nothing tells which is the app. So that ends the
    sign-in, and gives None.
    """
    sign_in, spent = await sign_ins.get(tx, exchange.key.id), exchange.refresh_token
    if sign_in is None or sign_in.refresh_hash != (hash_of(spent) if spent else None):
        await revoke_keys(tx, keys.c.id == exchange.key.id)
        return None
    scope = " ".join(each.name for each in in_order(exchange.scopes))
    tokens = Tokens(app_tokens.new_access_token(), app_tokens.new_refresh_token(spent), scope)
    renewed = replace(
        sign_in,
        family_hash=hash_of(app_tokens.family_of(tokens.refresh_token)),
        refresh_hash=hash_of(tokens.refresh_token),
        used_real_ms=world.real_ms(),
    )
    await sign_ins.save(tx, renewed)
    for old in (await access_tokens.all(tx, key_id=sign_in.id))[: 1 - MAX_ACCESS_TOKENS]:
        await access_tokens.discard(tx, id=old.id)
        tx.notify(sign_in.id)
    await access_tokens.add(tx, AccessToken(hash_of(tokens.access_token).hex(), sign_in.id, scope))
    return tokens
