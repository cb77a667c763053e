"""Putting tokens on a place, changing them and taking them off."""

from dataclasses import replace
from typing import Any

from fogline.commands.game import CommandContext
from fogline.commands.places.admin import load_place
from fogline.rules.places.places import MAX_TOKENS, PlaceTokenKind, Token, checked_token
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.ids import Kind, new_id
from fogline.storage.places.places import tokens


async def create_token(
    ctx: CommandContext, /, place_id: str, kind: PlaceTokenKind, icon: str | None = None, **fields: Any
) -> Token:
    """`fields` holds the rest of `Token`."""
    place = await load_place(ctx, place_id)
    if await tokens.count(ctx.tx, tokens.c.place_id == place.id) >= MAX_TOKENS:
        raise not_allowed(f"A place holds at most {MAX_TOKENS} tokens. Delete one first.", "placeId")
    icon = kind.usual_icon if icon is None else icon
    token = Token(id=new_id(Kind.PLACE_TOKEN), place_id=place.id, kind=kind, icon=icon, **fields)
    await tokens.add(ctx.tx, token := await _checked(ctx, token))
    return token


async def edit_token(ctx: CommandContext, /, token_id: str, **changes: Any) -> Token:
    """`changes` holds new values for fields of `Token`."""
    token = await tokens.get(ctx.tx, token_id)
    if token is None:
        raise not_found("token", "tokenId")
    if "kind" in changes and token.icon == token.kind.usual_icon:
        changes.setdefault("icon", changes["kind"].usual_icon)
    return await tokens.save(ctx.tx, await _checked(ctx, replace(token, **changes)))


async def delete_token(ctx: CommandContext, token_id: str) -> None:
    if not await tokens.remove(ctx.tx, tokens.c.id == token_id):
        raise not_found("token", "tokenId")


async def _checked(ctx: CommandContext, token: Token) -> Token:
    if token.link_id is not None and (await load_place(ctx, token.link_id, "linkId")).id == token.place_id:
        raise invalid("A token cannot lead to the place that it is on.", "linkId")
    return checked_token(token, ctx.world.size)
