"""Named keys. A key can create only keys with no more rights than its own, and they are revoked with it."""

from collections.abc import Collection

from fogline.auth.access import membership
from fogline.auth.scopes import ARCHIVE_SCOPES, Scope, in_order
from fogline.auth.tokens import issue_key
from fogline.commands.game import CommandContext
from fogline.rules import checks
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.storage.characters.keys import Key, keys, revoke_keys
from fogline.views.characters.keys import in_force, managed_by

MAX_GENERATIONS = 8


async def create_api_key(
    ctx: CommandContext,
    name: str,
    scopes: Collection[Scope],
    expires_at: int | None = None,
    guild_id: str | None = None,
) -> tuple[Key, str]:
    maker = ctx.requester
    # A login lasts minutes, and a game master acts as a character for one request. A key made by either
    # therefore has no parent key, and belongs directly to the character.
    parent = None if maker.acting else maker.key
    wanted, guild_id = frozenset(scopes), maker.guild_limit if guild_id is None else guild_id
    if not wanted:
        raise invalid("A key needs at least one scope.", "scopes")
    if beyond := wanted - maker.scopes:
        raise not_allowed(f"A key makes only narrower keys, and this one lacks {_names(beyond)}.", "scopes")
    if expires_at is not None and expires_at <= ctx.now:
        raise invalid("That time has passed on the game clock.", "expiresAt")
    if parent and parent.expires_at is not None:
        if expires_at is not None and expires_at > parent.expires_at:
            raise not_allowed("A key cannot outlast the key that makes it.", "expiresAt")
        expires_at = expires_at or parent.expires_at
    if guild_id is not None:
        maker.require(Scope.GUILD_READ, what="Limiting a key to a guild")
        if maker.guild_limit not in (None, guild_id) or not await membership(
            ctx.tx, guild_id, maker.owner_id
        ):
            raise not_found("guild of yours", "guildId")
        if beyond := wanted - ARCHIVE_SCOPES:
            raise not_allowed(
                f"A key limited to a guild only reads, so it cannot have {_names(beyond)}.", "scopes"
            )
    makers = [*parent.makers.split(), parent.id] if parent else ["login"]
    await _check_room(ctx, parent, makers)
    return await issue_key(
        ctx.tx,
        checks.name(name, "name"),
        maker.owner_id,
        wanted,
        expires_at=expires_at,
        guild_id=guild_id,
        parent_id=parent.id if parent else None,
        makers=" ".join(makers),
        issuers=maker.key_ancestry if maker.acting else "",
    )


async def revoke_api_key(ctx: CommandContext, key_id: str) -> None:
    if not await revoke_keys(ctx.tx, keys.c.id == key_id, managed_by(ctx.requester), in_force(ctx.now)):
        raise not_found("key", "keyId")


async def _check_room(ctx: CommandContext, parent: Key | None, makers: list[str]) -> None:
    if parent and await keys.get(ctx.tx, parent.id) is None:
        raise not_allowed("This key has just been revoked.")
    if parent is None:
        await ctx.actor()  # refuses if the character has just been deleted
    if len(makers) > MAX_GENERATIONS:
        raise not_allowed(f"Keys are made from keys at most {MAX_GENERATIONS} deep.")
    owned = keys.c.character_id == ctx.requester.owner_id
    await keys.remove(ctx.tx, owned, ~in_force(ctx.now))
    if await keys.count(ctx.tx, owned, keys.c.makers != "") >= (most := ctx.rules.limits.keys):
        raise not_allowed(f"An owner has at most {most:,} keys. Revoke one first.")


def _names(scopes: frozenset[Scope]) -> str:
    return ", ".join(scope.name for scope in in_order(scopes))
