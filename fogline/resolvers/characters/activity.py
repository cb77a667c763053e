"""Activity, as a list and as a stream."""

from collections import deque
from collections.abc import AsyncGenerator

from strawberry import ID, Parent

from fogline.auth.gates import GUILD_MEMBER
from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Context, Info
from fogline.resolvers.map.streams import OUTAGE_SECONDS, sleep_until_notified
from fogline.rules.characters.activity import Topic
from fogline.rules.characters.characters import Character
from fogline.rules.refusals import not_allowed, not_found
from fogline.schema.characters import activity as types
from fogline.schema.characters.characters import Viewer
from fogline.schema.guilds.guilds import Guild
from fogline.schema.map.streams import Subscription
from fogline.schema.shared import Connection
from fogline.schema.weights import STATEMENT
from fogline.storage.characters.activity import activity_notice
from fogline.storage.db.engines import is_outage
from fogline.storage.db.notifications import Listener
from fogline.storage.db.repository import PageRequest
from fogline.storage.ids import Kind
from fogline.views.characters import activity as views
from fogline.views.characters.activity import Activity, Feed
from fogline.views.guilds.guilds import KnownGuild

READ_AHEAD = 50


@extends(
    Viewer,
    INHERITED,
    "What has happened to the character, oldest first, as far as the token's scopes show it. "
    "`last` takes the newest. Null for a token that is not a character's.",
    name="activity",
)
async def own_activity(
    viewer: Parent[Requester],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Activity] | None:
    if (feed := views.own_feed(viewer)) is None:
        return None
    page_request = PageRequest.of(first, after, last, before)
    return Connection(page=await views.activity(info.context.read_context, feed, page_request))


@extends(
    Guild,
    GUILD_MEMBER,
    "What has happened in it, oldest first. `last` takes the newest.",
    scope=Scope.GUILD_READ,
    name="activity",
)
async def guild_activity(
    guild: Parent[KnownGuild],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Activity] | None:
    if (feed := views.guild_feed(guild, info.context.requester)) is None:
        return None
    page_request = PageRequest.of(first, after, last, before)
    return Connection(page=await views.activity(info.context.read_context, feed, page_request))


@extends(types.Activity, INHERITED, "Who did it. Null for the game, and for someone since deleted.")
async def actor(entry: Parent[Activity], info: Info) -> Character | None:
    return await info.context.load.character.load(entry.news.actor_id)


@extends(types.Activity, INHERITED, "Whose place in a guild it is about.")
async def member(entry: Parent[Activity], info: Info) -> Character | None:
    return await info.context.load.character.load(entry.news.member_id)


@extends(
    types.Activity,
    INHERITED,
    "The title of the sale, contract, chart or order, or the guild's name. Null once it may not be seen.",
)
async def title(entry: Parent[Activity], info: Info) -> str | None:
    load, id = info.context.load, entry.news.title_of
    if id is None:
        return None
    if Kind.GUILD.names(id):
        return guild.row.name if (guild := await load.guild.load(id)) else None
    if Kind.SALE.names(id):
        return sale.title if (sale := await load.sale.load(id)) else None
    if Kind.CONTRACT.names(id):
        return contract.title if (contract := await load.contract.load(id)) else None
    if Kind.WORK_ORDER.names(id):
        return order.title if (order := await load.work_order.load(id)) else None
    # An archive's reader sees the covers of its entries, even without CHARTS_READ.
    if entry.news.topic is Topic.ARCHIVE:
        return row.title if (row := await load.any_chart.load(id)) else None
    return chart.title if (chart := await load.chart.load(id)) else None


@extends(
    Subscription,
    INHERITED,
    "Replays the character's activity, or with `guildId` a guild's, and then follows it. "
    "It starts from the cursor `after`, or else from the oldest entry that is kept.",
    scope_for=lambda arguments: None if arguments.get("guildId") is None else Scope.GUILD_READ,
    streams=True,
    cost=STATEMENT,
    name="activity",
)
async def follow_activity(
    info: Info, after: str | None = None, guild_id: ID | None = None
) -> AsyncGenerator[Activity, None]:
    context = info.context
    if (feed := await _feed(context, guild_id)) is None:
        if guild_id is not None:
            raise not_found("guild of yours", "guildId")
        raise not_allowed(
            "Only a character has activity, and this token is not a character's. Give `guildId`."
        )
    views.check_cursor(feed, after)
    return _entries(context, guild_id, after, context.listener(activity_notice(feed.owner_id)))


async def _entries(
    context: Context, guild_id: str | None, after: str | None, listener: Listener
) -> AsyncGenerator[Activity, None]:
    read: deque[Activity] = deque()
    feed: Feed | None = None
    with context.game.scheduler.serving(listener):
        while True:
            try:
                async with context.game.scheduler.turn():
                    listener.take()
                    await context.renew()
                    earlier, feed = feed, await _feed(context, guild_id)
                    if feed is None:
                        return
                    # Each entry is pushed only if the key and its rights still stand after it was read.
                    if not (may_push := bool(read) and feed == earlier):
                        page = await views.activity(
                            context.read_context, feed, PageRequest(READ_AHEAD, after)
                        )
                        read = deque(page.items)
            except Exception as error:
                if not is_outage(error):
                    raise
                read.clear()
                await listener.wait(OUTAGE_SECONDS)
                continue
            if may_push:
                after = read[0].cursor
                yield read.popleft()
            elif not read:
                await sleep_until_notified(context, listener)


async def _feed(context: Context, guild_id: str | None) -> Feed | None:
    if guild_id is None:
        return views.own_feed(context.requester)
    return views.guild_feed(await context.load.guild.load(guild_id), context.requester)
