"""What the game's backend reads."""

from collections.abc import Collection

from fogline.rules.characters.characters import Character
from fogline.storage.characters.characters import characters
from fogline.storage.db.repository import Page, Repository, Slice
from fogline.storage.world.feed import FeedEntry, FeedKind, feed_table
from fogline.views.context import Scene

_feed = Repository(feed_table, FeedEntry)


async def feed(scene: Scene, kinds: Collection[FeedKind] | None, slice: Slice) -> Page[FeedEntry]:
    return await _feed.page(scene.sql, slice, *([] if kinds is None else [_feed.c.kind.in_(set(kinds))]))


async def character_known_as(scene: Scene, external_id: str) -> Character | None:
    return await characters.first(scene.sql, characters.c.external_id == external_id)
