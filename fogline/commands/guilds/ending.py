"""The end of a guild, and of its archive."""

from fogline.commands import allowances
from fogline.commands.charts.holding import destroy_all
from fogline.commands.charts.sharing import end_grants_to
from fogline.commands.game import Act
from fogline.rules.refusals import not_found
from fogline.storage.charts import charts
from fogline.storage.feed import FeedKind
from fogline.storage.guilds import guilds, memberships
from fogline.storage.maps import erase_map, markers, merge_log


async def end_guild(act: Act, guild_id: str) -> None:
    """Its archive's charts are destroyed, and stay in others' lineage as any destroyed chart does."""
    guild = await guilds.get(act.tx, guild_id)
    if guild is None:
        raise not_found("guild", "guildId")
    members = [
        each.character_id for each in await memberships.all(act.tx, memberships.c.guild_id == guild.id)
    ]
    await destroy_all(act, charts.c.archive_id == guild.id)
    await end_grants_to(act, guild.id, members)
    await markers.remove(act.tx, markers.c.holder_id == guild.id)
    await merge_log.remove(act.tx, merge_log.c.holder_id == guild.id)
    await erase_map(act.tx, guild.id)
    await allowances.forget_entries(act, guild.id)
    await guilds.remove(act.tx, guilds.c.id == guild.id)
    act.record(FeedKind.GUILD_ENDED, guildId=guild.id, name=guild.name)
    act.tx.notify(guild.id, *members)
