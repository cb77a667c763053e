"""Changing the living world to match a file. As with any edit to the land, players are not told."""

import asyncio
from typing import Any, NamedTuple

from sqlalchemy import select

from fogline.commands.due import settle_everything
from fogline.commands.game import CommandContext, exclusive
from fogline.commands.observe.expeditions import retime
from fogline.commands.world.sites import rename_places
from fogline.commands.world.worlds import declare
from fogline.rules.hexes import Hex, chunks_of
from fogline.rules.world.declarations import DeclaredField
from fogline.rules.world.land import Area, TrueHex
from fogline.storage.places.places import places
from fogline.storage.truth import land as truth
from fogline.storage.truth.past import keep_past
from fogline.storage.world.declarations import stored_fields
from fogline.storage.world.feed import FeedKind
from fogline.views.context import ReadContext
from fogline.worlds.changes import change_lines
from fogline.worlds.declared import declarations_of, held_values
from fogline.worlds.draft import Update, WorldDraft
from fogline.worlds.updating import Plan, plan_update


class _Planned(NamedTuple):
    plan: Plan
    land: dict[Hex, TrueHex]  # as it is
    areas: dict[int, Area]
    fields: dict[str, DeclaredField]
    held: dict[str, set[Any]]
    with_places: set[str]  # the keys of the sites that have a place
    lines: list[str]


async def preview_update(ctx: ReadContext, update: Update) -> list[str]:
    """What `update_world` would change now."""
    return (await _planned(ctx, update)).lines


@exclusive
async def update_world(ctx: CommandContext, update: Update) -> list[str]:
    """Returns what it changed."""
    plan, land, areas, fields, held, with_places, lines = await _planned(ctx, update)
    if not lines:
        return lines
    # What a party saw before this moment must not show the change, however late it is settled.
    await settle_everything(ctx)
    await declare(ctx.tx, fields, held, ctx.rules)
    chunks = chunks_of(plan.changed)
    await keep_past(ctx.tx, ctx.now, chunks, [areas[id] for id in plan.areas if id in areas])
    await truth.save_areas(ctx.tx, plan.areas.values())
    await truth.save_land(ctx.tx, ctx.world.id, plan.land, chunks)
    await retime(ctx, set(plan.changed))
    sites = {
        site.key: site for hex in plan.changed if (site := plan.land[hex].site) and site != land[hex].site
    }
    for key in sites.keys() & with_places:
        await rename_places(ctx, sites[key])
    done = {"file": update.source, "hexes": len(plan.changed), "areas": len(plan.areas)}
    ctx.record(FeedKind.GAME_MASTER_ACTED, mutation="fogline world import --update", input=done)
    return lines


async def _planned(ctx: ReadContext, update: Update) -> _Planned:
    land, areas = await truth.load_land(ctx.sql, None), await truth.load_areas(ctx.sql)
    stored = await stored_fields(ctx.sql)
    with_places = {key for (key,) in await ctx.sql.rows(select(places.c.site_key)) if key}

    def work() -> _Planned:
        plan = plan_update(update, ctx.world.size, land, areas, ctx.rules)
        draft = WorldDraft(ctx.world.name, ctx.world.size, plan.land, fields=stored)
        fields = declarations_of(draft, held := held_values(draft), ctx.rules)
        lines = change_lines(plan, land, areas, with_places, ctx.rules)
        return _Planned(plan, land, areas, fields, held, with_places, lines)

    return await asyncio.to_thread(work)
