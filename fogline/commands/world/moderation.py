"""Moderation: removing text that players wrote."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec import structs
from sqlalchemy import select, update

from fogline.commands.charts.drawing import save_writing
from fogline.commands.game import CommandContext
from fogline.rules import checks
from fogline.rules.charts.charts import Chart
from fogline.rules.charts.names import ChartName
from fogline.rules.charts.plans import Plan
from fogline.rules.hexes import Hex
from fogline.rules.map.columns import Columns
from fogline.rules.refusals import invalid, not_found
from fogline.rules.world.land import Value
from fogline.storage.characters.apps import apps
from fogline.storage.characters.keys import keys
from fogline.storage.charts.charts import charts
from fogline.storage.db.chunks import chunk_key
from fogline.storage.db.scanning import rows_holding
from fogline.storage.guilds.guilds import guilds
from fogline.storage.guilds.orders import work_orders
from fogline.storage.map.maps import (
    announce_marker,
    load_memories,
    map_chunks,
    markers,
    merge_log,
    save_memories,
)
from fogline.storage.trade.trade import contracts, ledger, listings, sales
from fogline.storage.truth.land import truth_chunks
from fogline.storage.world.declarations import stored_fields

REMOVED = "[removed]"
# Every plain column that holds what a player wrote, or a copy of it.
_PLAYER_TEXT_COLUMNS = (
    charts.c.title,
    listings.c.title,
    sales.c.title,
    contracts.c.title,
    guilds.c.name,
    work_orders.c.title,
    markers.c.text,
    markers.c.kind,
    keys.c.name,
    apps.c.name,
    ledger.c.memo,
)


async def strike_name(ctx: CommandContext, text: str, hex: Hex | None = None) -> int:
    """Removes a name from every chart, or only where it covers `hex`. Returns how many charts had it."""
    return await _strike(ctx, checks.name(text, "text"), hex)


async def _strike(ctx: CommandContext, text: str, hex: Hex | None = None) -> int:
    def is_struck(name: ChartName) -> bool:
        return name.text == text and (hex is None or hex in name.hexes)

    count = 0
    for (id,) in await rows_holding(ctx.tx, text, charts.c.names):
        if (chart := await charts.get(ctx.tx, id)) and any(map(is_struck, chart.names)):
            await save_writing(
                ctx, chart, replace(chart, names=tuple(it for it in chart.names if not is_struck(it)))
            )
            count += 1
    return count


async def remove_text(ctx: CommandContext, id: str | None, text: str | None) -> int:
    """Removes the text of the object `id`, or `text` wherever it appears. Returns how many places changed."""
    if id is not None and text is None:
        return await _remove_from(ctx, id)
    if text is not None and id is None:
        return await _remove_everywhere(ctx, checks.note(text, "text"))
    raise invalid("Give either the id of a thing, or a text.", "id")


async def _remove_from(ctx: CommandContext, id: str) -> int:
    chart_id, _, number = id.partition("#")
    await _announce_markers(ctx, markers.c.id == id)
    count = sum([await _overwrite(ctx, column, column.table.c.id == id) for column in _PLAYER_TEXT_COLUMNS])
    if chart := await charts.get(ctx.tx, chart_id):
        whole = chart_id == id
        count += await _redact_annotations(ctx, chart, lambda index, _: whole or str(index) == number)
    if chart_id == id and (chart := await charts.get(ctx.tx, id)):
        # A drawing can give offence by its shape, and a plan's tokens may be made up.
        plan = chart.plan and Plan(chart.plan.grid, ())
        await save_writing(ctx, chart, replace(chart, names=(), drawings=(), plan=plan))
        count += (
            len(chart.drawings)
            + len(chart.names)
            + await _overwrite(ctx, listings.c.title, listings.c.chart_id == id)
        )
        count += await _overwrite(ctx, sales.c.title, sales.c.chart_id == id)
    if not count:
        raise not_found("chart, annotation, or other thing that holds a player's writing", "id")
    return count


async def _remove_everywhere(ctx: CommandContext, text: str) -> int:
    await _announce_markers(ctx, (markers.c.text == text) | (markers.c.kind == text))
    count = sum([await _overwrite(ctx, column, column == text) for column in _PLAYER_TEXT_COLUMNS])
    count += await _strike(ctx, text)
    for (id,) in await rows_holding(ctx.tx, text, charts.c.annotations):
        if chart := await charts.get(ctx.tx, id):
            count += await _redact_annotations(ctx, chart, lambda _, written: written == text)
    for (id,) in await rows_holding(ctx.tx, text, charts.c.drawings, charts.c.plan):
        if chart := await charts.get(ctx.tx, id):
            count += await _redact_pictures(ctx, chart, text)
    for (id,) in await rows_holding(ctx.tx, text, merge_log.c.titles):
        if (entry := await merge_log.get(ctx.tx, id)) and text in entry.titles:
            await merge_log.save(ctx.tx, replace(entry, titles=_without(text, entry.titles)))
            count += 1
    # A word that the true land also uses was not invented by a player, so maps must go on showing it.
    if not await rows_holding(ctx.tx, text, truth_chunks.c.hexes):
        count += await _remove_forged(ctx, text)
    return count


async def _remove_forged(ctx: CommandContext, text: str) -> int:
    """Removes a forged kind, tag or site name from charts, and from every map that has learned it."""

    # Not from choices, which are the game's own words. The values of undeclared fields are cleaned too.
    choices = {key for key, each in (await stored_fields(ctx.tx)).items() if each.choices}

    def cleaned(value: Any) -> Any:
        if isinstance(value, Value):
            parts = structs.asdict(value)
            if extra := parts.pop("extra", None):
                value = structs.replace(
                    value, extra=tuple((key, it if key in choices else cleaned(it)) for key, it in extra)
                )
            return structs.replace(value, **{name: cleaned(part) for name, part in parts.items()})
        return tuple(map(cleaned, value)) if isinstance(value, tuple) else _without(text, value)

    holding = await rows_holding(ctx.tx, text, map_chunks.c.memory)
    for holder_id, chunk in holding:
        for key, memory in (await load_memories(ctx.tx, holder_id, [chunk_key(chunk)])).items():
            columns = Columns._make(column.mapped(cleaned) for column in memory.columns)
            await save_memories(ctx.tx, holder_id, {key: structs.replace(memory, columns=columns)})
    for (id,) in await rows_holding(ctx.tx, text, charts.c.names):
        if chart := await charts.get(ctx.tx, id):
            names = (
                structs.replace(
                    it, site=it.site and structs.replace(it.site, kind=_without(text, it.site.kind))
                )
                for it in chart.names
            )
            await charts.save(ctx.tx, replace(chart, names=tuple(names)))
    return len(holding)


async def _announce_markers(ctx: CommandContext, where: Any) -> None:
    for holder_id, id in await ctx.tx.rows(select(markers.c.holder_id, markers.c.id).where(where)):
        announce_marker(ctx.tx, holder_id, id)


async def _overwrite(ctx: CommandContext, column: Any, where: Any) -> int:
    searched = {"folded_title": REMOVED} if "folded_title" in column.table.c else {}
    return await ctx.tx.run(update(column.table).where(where).values({column.name: REMOVED} | searched))


async def _redact_annotations(ctx: CommandContext, chart: Chart, matches: Callable[[int, str], bool]) -> int:
    """Replaces the text but keeps the annotation, because an annotation's id is its index in the list."""
    matched = {index for index, each in enumerate(chart.annotations) if matches(index, each.text)}
    redacted = (
        structs.replace(it, text=REMOVED) if i in matched else it for i, it in enumerate(chart.annotations)
    )
    await charts.save(ctx.tx, replace(chart, annotations=tuple(redacted)))
    return len(matched)


async def _redact_pictures(ctx: CommandContext, chart: Chart, text: str) -> int:
    def redacted(it: Any, *names: str) -> Any:
        return structs.replace(it, **{name: _without(text, getattr(it, name)) for name in names})

    drawings, plan = tuple(redacted(it, "symbol", "name") for it in chart.drawings), chart.plan
    plan = plan and Plan(plan.grid, tuple(redacted(it, "name", "icon", "tooltip") for it in plan.tokens))
    return int(await charts.save(ctx.tx, replace(chart, drawings=drawings, plan=plan)) != chart)


def _without(text: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(_without(text, each) for each in value)
    return REMOVED if value == text else value
