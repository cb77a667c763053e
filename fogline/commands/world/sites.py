"""Changing a whole site, which keeps its key, and so its place."""

from msgspec.structs import replace

from fogline.commands.game import CommandContext, exclusive
from fogline.commands.world.tiles import MAX_EDITS, Edit, edit_tiles
from fogline.rules import checks
from fogline.rules.hexes import Hex, hex_in
from fogline.rules.places.places import unnamed
from fogline.rules.refusals import invalid
from fogline.rules.world.atlas import AtlasPlace
from fogline.rules.world.land import TrueSite, site_kind
from fogline.storage.places.places import places
from fogline.storage.truth.land import each_chunk, land_around
from fogline.storage.world.world import publish


@exclusive
async def edit_site(
    ctx: CommandContext, hex: Hex, name: str | None, kind: str | None, concealed: bool | None, in_atlas: bool
) -> int:
    """Returns how many hexes the site has."""
    old = (await land_around(ctx.tx, [checks.in_world(hex, ctx.world.size, "hex")]))[hex].site
    if old is None:
        raise invalid(f"There is no site at {hex}.", "hex")
    new = replace(
        old,
        name=old.name if name is None else name and checks.name(name, "name"),
        kind=old.kind if kind is None else site_kind(checks.word(kind, "kind")),
        concealed=old.concealed if concealed is None else concealed,
    )
    edits = [
        Edit(hex_in(key, cell), {}, True, replace(new, sealed=land.site.sealed))
        async for key, cells in each_chunk(ctx.tx, None)
        for cell, land in enumerate(cells)
        if land and land.site and land.site.key == old.key
    ]
    for start in range(0, len(edits), MAX_EDITS):
        await edit_tiles(ctx, edits[start : start + MAX_EDITS])
    await rename_places(ctx, new)
    if in_atlas:
        await _rename_in_atlas(ctx, {edit.hex for edit in edits}, new)
    return len(edits)


async def rename_places(ctx: CommandContext, site: TrueSite) -> None:
    """Only the game master sees this name: a visitor knows such a place by what the site was then called."""
    its_own = places.c.site_key == site.key, places.c.named_after_site
    await places.change(ctx.tx, *its_own, name=site.name or unnamed(site.kind))


async def _rename_in_atlas(ctx: CommandContext, footprint: set[Hex], site: TrueSite) -> None:
    def renamed(listed: tuple[AtlasPlace, ...]) -> tuple[AtlasPlace, ...]:
        return tuple(replace(it, name=site.name or it.name) if it.hex in footprint else it for it in listed)

    old = await ctx.atlas()
    if (new := replace(old, towns=renamed(old.towns), landmarks=renamed(old.landmarks))) != old:
        await publish(ctx.tx, new, ctx.world.name)
