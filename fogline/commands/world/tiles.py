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
from fogline.rules.world.land import TrueHex, can_be_surveyed
from fogline.storage.truth.land import load_land, save_land
from fogline.storage.truth.past import keep_past

MAX_EDITS = 2000


@dataclass(frozen=True)
class Edit:
    hex: Hex
    changes: dict[str, Any]  # new values for fields of `TrueHex`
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
        old = land[edit.hex]
        # A terrain kind is a subtype of its terrain family, so changing the family clears the kind.
        cleared_kind = (
            {"terrain_kind": None} if edit.changes.get("terrain", old.terrain) is not old.terrain else {}
        )
        new = replace(old, **cleared_kind | edit.changes)
        if new.site and edit.site_sealed is not None:
            new = replace(new, site=replace(new.site, sealed=edit.site_sealed))
        land[edit.hex] = _checked(new, field, index)
    changed: set[ChunkKey] = set()
    for middle in edited:
        await pacing.step()
        for hex in size.clip(within(middle, 1)):
            changed.add(chunk_of(hex))
            if not can_be_surveyed(hex, land):
                land[hex] = replace(land[hex], area_id=None)
    await keep_past(ctx.tx, ctx.now, changed)
    await save_land(ctx.tx, ctx.world.id, land, sorted(changed))
    await retime(ctx, edited)
    return len(edited)


def _checked(land: TrueHex, *field: str | int) -> TrueHex:
    checks.between(land.water_coverage, 0, 1, *field, "waterCoverage")
    site = land.site and replace(
        land.site,
        key=checks.word(land.site.key, *field, "site", "key"),
        kind=checks.word(land.site.kind, *field, "site", "kind"),
        name=land.site.name and checks.name(land.site.name, *field, "site", "name"),
    )
    return replace(
        land,
        terrain_kind=None
        if land.terrain_kind is None
        else checks.word(land.terrain_kind, *field, "terrainKind"),
        hazard_tags=checks.tags(land.hazard_tags, *field, "hazardTags"),
        visibility_tags=checks.tags(land.visibility_tags, *field, "visibilityTags"),
        treasure_flags=checks.tags(land.treasure_flags, *field, "treasureFlags"),
        resources=checks.kinds(land.resources, *field, "resources"),
        creatures=checks.kinds(land.creatures, *field, "creatures"),
        site=site,
    )
