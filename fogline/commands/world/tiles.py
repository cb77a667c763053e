"""Editing the true land. Players are not notified, and their maps do not change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from fogline import pacing
from fogline.commands.due import settle_everything
from fogline.commands.game import CommandContext, exclusive
from fogline.commands.observe.expeditions import retime
from fogline.rules import checks
from fogline.rules.hexes import ChunkKey, Hex, chunk_of, within
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import TrueHex, TrueSite, can_be_surveyed, site_kind
from fogline.rules.world.tile_fields import TileField, checked_values, with_values
from fogline.storage.truth.land import load_land, save_land
from fogline.storage.truth.past import keep_past

MAX_EDITS = 2000


@dataclass(frozen=True)
class Edit:
    hex: Hex
    values: dict[TileField, Any]
    sets_site: bool = False
    site: TrueSite | None = None
    site_sealed: bool | None = None  # for whichever site is there after the changes


@exclusive
async def edit_tiles(ctx: CommandContext, edits: Sequence[Edit], field: str = "tiles") -> int:
    """Applies the edits, retimes the expeditions that they affect, and returns how many hexes were edited."""
    size = ctx.world.size
    checks.at_most(edits, MAX_EDITS, field)
    edited = {checks.in_world(edit.hex, size, field, index, "hex") for index, edit in enumerate(edits)}
    # What a party saw before this moment must not show the edit, however late it is settled.
    await settle_everything(ctx)
    land = await load_land(ctx.tx, (near for hex in edited for near in within(hex, 2) if size.holds(near)))
    for index, edit in enumerate(edits):
        await pacing.step()
        land[edit.hex] = _edited(land[edit.hex], edit, ctx.rules, field, index)
    changed: set[ChunkKey] = set()
    for middle in edited:
        await pacing.step()
        for hex in size.clip(within(middle, 1)):
            changed.add(chunk_of(hex))
            if not can_be_surveyed(hex, land, ctx.rules.land.is_passable):
                land[hex] = replace(land[hex], area_id=None)
    await keep_past(ctx.tx, ctx.now, changed)
    await save_land(ctx.tx, ctx.world.id, land, sorted(changed))
    await retime(ctx, edited)
    return len(edited)


def _edited(old: TrueHex, edit: Edit, rules: Rules, *at: checks.Step) -> TrueHex:
    new = with_values(old, rules.land.completed(checked_values(edit.values, *at), old, *at))
    site = edit.site and replace(
        edit.site,
        key=checks.word(edit.site.key, *at, "site", "key"),
        kind=site_kind(checks.word(edit.site.kind, *at, "site", "kind")),
        name=edit.site.name and checks.name(edit.site.name, *at, "site", "name"),
    )
    site = site if edit.sets_site else old.site
    if site and edit.site_sealed is not None:
        site = replace(site, sealed=edit.site_sealed)
    return replace(new, site=site)
