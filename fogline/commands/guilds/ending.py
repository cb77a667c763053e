"""The end of a guild, and of its archive."""

from sqlalchemy import delete, select

from fogline.commands import limits
from fogline.commands.charts.sharing import end_grants_to
from fogline.commands.game import CommandContext
from fogline.rules.refusals import not_found
from fogline.storage.characters.activity import erase_activity
from fogline.storage.characters.characters import fixes
from fogline.storage.charts.charts import ERASED, charts, grants
from fogline.storage.charts.names import unindex_chart_names
from fogline.storage.guilds.guilds import guilds, memberships
from fogline.storage.map.maps import erase_map, map_chunks, markers, merge_log
from fogline.storage.world.feed import FeedKind


async def end_guild(ctx: CommandContext, guild_id: str) -> None:
    """Deletes a guild. Its archive's charts are destroyed, but still appear in other charts' lineage."""
    guild = await guilds.get(ctx.tx, guild_id)
    if guild is None:
        raise not_found("guild", "guildId")
    members = [
        each.character_id for each in await memberships.all(ctx.tx, memberships.c.guild_id == guild.id)
    ]
    await _destroy_archive(ctx, guild.id)
    await end_grants_to(ctx, guild.id, members)
    await markers.remove(ctx.tx, markers.c.holder_id == guild.id)
    await merge_log.remove(ctx.tx, merge_log.c.holder_id == guild.id)
    await erase_map(ctx.tx, guild.id)
    await erase_activity(ctx.tx, guild.id)
    await limits.forget_entries(ctx, guild.id)
    await guilds.remove(ctx.tx, guilds.c.id == guild.id)
    ctx.record(FeedKind.GUILD_ENDED, guildId=guild.id, name=guild.name)
    ctx.tx.notify(guild.id, *members)


async def _destroy_archive(ctx: CommandContext, guild_id: str) -> None:
    """A bulk version of `holding.destroy`, since an archive may hold many thousands of charts."""
    archived = charts.c.archive_id == guild_id
    ids = select(charts.c.id).where(archived)
    for (id,) in await ctx.tx.rows(ids.order_by(charts.c.stamp, charts.c.id)):
        ctx.record(FeedKind.CHART_DESTROYED, chartId=id, holderId=None)
        ctx.tx.notify(id)
    await unindex_chart_names(ctx.tx, ids)
    await grants.remove(ctx.tx, grants.c.chart_id.in_(ids))
    await fixes.remove(ctx.tx, fixes.c.chart_id.in_(ids))
    await ctx.tx.run(delete(map_chunks).where(map_chunks.c.holder_id.in_(ids)))
    await charts.change(ctx.tx, archived, archive_id=None, **ERASED)
