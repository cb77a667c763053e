"""What the game's backend reads."""

from collections.abc import Collection

from fogline.rules.characters.characters import Character
from fogline.storage.characters.characters import characters
from fogline.storage.db.database import Database
from fogline.storage.db.repository import Page, PageRequest, Repository, Where
from fogline.storage.world.feed import COMPLETE_THROUGH, FeedEntry, FeedKind, feed_table
from fogline.views.context import ReadContext

_feed = Repository(feed_table, FeedEntry)


async def feed(
    database: Database, kinds: Collection[FeedKind] | None, page_request: PageRequest
) -> Page[FeedEntry]:
    """Never in a transaction, which would keep the feed's lock, and not see the entries it waited for."""
    where: list[Where] = [] if kinds is None else [_feed.c.kind.in_(set(kinds))]
    if database.is_postgres:
        where.append(_feed.c.id <= (await database.rows(COMPLETE_THROUGH))[0][0])
    return await _feed.page(database, page_request, *where)


async def character_known_as(ctx: ReadContext, external_id: str) -> Character | None:
    return await characters.first(ctx.sql, characters.c.external_id == external_id)
