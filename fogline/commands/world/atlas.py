"""Publishing the atlas."""

import asyncio
from collections.abc import Collection, Sequence
from enum import Enum

from msgspec.structs import replace

from fogline.commands.characters.codex import award_codex_entries
from fogline.commands.due import settle_everything
from fogline.commands.game import CommandContext, exclusive
from fogline.rules import checks
from fogline.rules.refusals import invalid
from fogline.rules.world.atlas import Atlas, AtlasPlace, Line
from fogline.rules.world.land import as_published, site_kind
from fogline.storage.characters.characters import characters
from fogline.storage.truth import land as truth
from fogline.storage.truth.past import keep_past
from fogline.storage.world.world import publish
from fogline.worlds.atlas import draw_atlas

MAX_FEATURES = 5000


class AtlasPart(Enum):
    """A part of the atlas that can be published alone.

    Its value lists the fields of `Atlas` that it covers.
    """

    AREAS = ("areas", "regions")
    TOWNS = ("towns",)
    ROADS = ("roads",)
    COASTLINES = ("coastlines",)


@exclusive
async def publish_atlas(ctx: CommandContext, parts: Collection[AtlasPart]) -> Atlas:
    """Redraws these parts of the atlas from the truth, and publishes a new edition."""
    await settle_everything(ctx)
    old, keys = await ctx.atlas(), sorted(ctx.world.size.chunks())
    land = await truth.load_land(ctx.tx, None)
    drawn = await asyncio.to_thread(draw_atlas, land, list((await truth.load_areas(ctx.tx)).values()))
    atlas = replace(old, **{name: getattr(drawn, name) for part in parts for name in part.value})
    await publish(ctx.tx, atlas, ctx.world.name)
    if AtlasPart.AREAS in parts:
        await keep_past(ctx.tx, ctx.now, keys)
        published = await asyncio.to_thread(as_published, land)
        await truth.save_land(ctx.tx, ctx.world.id, published, keys)
        counts = {area.id: area.hex_count for area in old.areas}
        # If an area shrank or reappeared, a character may now have surveyed all of it without moving.
        if any(area.hex_count < counts.get(area.id, area.hex_count + 1) for area in atlas.areas):
            for character in await characters.all(ctx.tx):
                await award_codex_entries(ctx, {character.id: [it.id for it in atlas.areas]}, atlas, ctx.now)
    return atlas


@exclusive
async def edit_atlas(
    ctx: CommandContext,
    world_name: str | None,
    places: dict[str, Sequence[AtlasPlace]],
    lines: dict[str, Sequence[Line]],
) -> Atlas:
    """Publishes the given lists unchanged, each replacing the atlas's list of the same name."""
    atlas = await asyncio.to_thread(_edited, ctx, await ctx.atlas(), places, lines)
    await publish(
        ctx.tx, atlas, ctx.world.name if world_name is None else checks.name(world_name, "worldName")
    )
    return atlas


def _edited(
    ctx: CommandContext,
    atlas: Atlas,
    places: dict[str, Sequence[AtlasPlace]],
    lines: dict[str, Sequence[Line]],
) -> Atlas:
    for name, listed in places.items():
        checks.at_most(listed, MAX_FEATURES, name)
        atlas = replace(atlas, **{name: tuple(_place(ctx, each, name, i) for i, each in enumerate(listed))})
    for name, drawn in lines.items():
        checks.at_most(drawn, MAX_FEATURES, name)
        atlas = replace(atlas, **{name: tuple(_line(ctx, each, name, i) for i, each in enumerate(drawn))})
    return atlas


def _place(ctx: CommandContext, place: AtlasPlace, *field: str | int) -> AtlasPlace:
    return AtlasPlace(
        name=checks.name(place.name, *field, "name"),
        kind=site_kind(checks.word(place.kind, *field, "kind")),
        hex=checks.in_world(place.hex, ctx.world.size, *field, "hex"),
    )


def _line(ctx: CommandContext, line: Line, *field: str | int) -> Line:
    if len(line) < 2:
        raise invalid("A line needs at least two hexes.", *field)
    return tuple(checks.in_world(hex, ctx.world.size, *field, index) for index, hex in enumerate(line))
