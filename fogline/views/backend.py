"""What the game's backend reads."""

from collections.abc import Collection

from fogline.rules.characters import Character
from fogline.storage.characters import characters
from fogline.storage.feed import FeedEntry, FeedKind, feed_table
from fogline.storage.repository import Page, Repository, Slice
from fogline.views.scene import Scene

_feed = Repository(feed_table, FeedEntry)


async def feed(scene: Scene, kinds: Collection[FeedKind] | None, slice: Slice) -> Page[FeedEntry]:
    return await _feed.page(scene.sql, slice, *([] if kinds is None else [_feed.c.kind.in_(set(kinds))]))


async def character_known_as(scene: Scene, external_id: str) -> Character | None:
    return await characters.first(scene.sql, characters.c.external_id == external_id)
