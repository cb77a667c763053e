"""A feed of activity, as one requester may read it.

A cursor holds a number for each topic: how far the reader has come in it. So an entry that commits late in
one topic is not behind a cursor that has moved on in another, and a hidden topic moves no cursor.
"""

import base64
import heapq
import re
from dataclasses import astuple, dataclass
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.characters.activity import News, Topic
from fogline.rules.refusals import Refusal, invalid
from fogline.storage.characters.activity import count_entries, entries_between
from fogline.storage.db.repository import Page, PageRequest, cursor
from fogline.storage.ids import Kind
from fogline.views.context import ReadContext
from fogline.views.guilds.guilds import KnownGuild

_SCOPES = {
    Topic.TRADE: Scope.TRADE,
    Topic.EXPEDITIONS: Scope.EXPEDITIONS_READ,
    Topic.CHARTS: Scope.CHARTS_READ,
    Topic.MAP: Scope.MAP_READ,
    Topic.GUILD: Scope.GUILD_READ,
}
_NO_END = 2**62
# The topic of the cursor's own entry, and then each topic's number.
_POSITION = re.compile(rf"[0-{max(Topic):d}](\.[0-9]{{1,18}}){{{len(Topic)}}}")


class Feed(NamedTuple):
    """Whose activity, and the topics of it that the requester may read."""

    owner_id: str
    topics: tuple[Topic, ...]


@dataclass(frozen=True)
class Activity:
    id: str
    cursor: str
    happened_at: int
    news: News


def own_feed(requester: Requester) -> Feed | None:
    topics = tuple(topic for topic, scope in _SCOPES.items() if requester.has(scope))
    return Feed(requester.character_id, topics) if requester.character_id else None


def guild_feed(guild: KnownGuild | None, requester: Requester) -> Feed | None:
    """None unless the requester is a member, or the game master. The caller checks for GUILD_READ."""
    if guild and requester.is_game_master:
        return Feed(guild.row.id, (Topic.CHARTS, Topic.GUILD, Topic.ARCHIVE))
    if not (guild and (member := guild.membership)):
        return None
    # Grants are not for a key limited to the guild, and someone who joined on a limited invitation may not
    # know of the earlier ones.
    reads_grants = requester.has(Scope.CHARTS_READ) and not (requester.guild_limit or member.grants_after)
    shown = {Topic.CHARTS: reads_grants, Topic.GUILD: True, Topic.ARCHIVE: member.may_read}
    return Feed(guild.row.id, tuple(topic for topic in shown if shown[topic]))


async def activity(ctx: ReadContext, feed: Feed, page_request: PageRequest) -> Page[Activity]:
    """A page, oldest first."""
    size, after, before, backwards = astuple(page_request.checked())
    reached, ends = [0] * len(Topic), [_NO_END] * len(Topic)
    if after is not None:
        _, *reached = _position(feed, after, "after")
    if before is not None:
        own_topic, *ends = _position(feed, before, "before")
        ends[own_topic] -= 1
    spans = {topic: (reached[topic], ends[topic]) for topic in feed.topics}
    found = await entries_between(ctx.sql, feed.owner_id, spans, size + 1, newest=backwards)
    for topic, entries in found.items():
        if backwards and entries:
            reached[topic] = entries[0].serial
    items, keys = [], []
    # Merging keeps each topic in the order of its numbers, whatever the workers' clocks said.
    for entry in islice(heapq.merge(*found.values(), key=lambda it: it.written_at, reverse=backwards), size):
        topic = entry.news.topic
        reached[topic] = entry.serial
        keys.append(key := (feed.owner_id, ".".join(f"{each:d}" for each in (topic, *reached))))
        items.append(Activity(_id(feed, topic, entry.serial), cursor(key), entry.happened_at, entry.news))
        reached[topic] -= backwards
    more, step = sum(map(len, found.values())) > size, -1 if backwards else 1
    return Page(
        items=items[::step],
        keys=[*keys[::step]],
        has_next=before is not None if backwards else more,
        has_previous=more if backwards else after is not None,
        count=lambda: count_entries(ctx.sql, feed.owner_id, feed.topics),
    )


def check_cursor(feed: Feed, after: str | None) -> None:
    if after is not None:
        _position(feed, after, "after")


def _position(feed: Feed, text: str, argument: str) -> list[int]:
    try:
        owner_id, numbers = PageRequest(0, text).position([str, str]) or ("", "")
    except Refusal:
        owner_id = numbers = ""
    if owner_id != feed.owner_id or not _POSITION.fullmatch(numbers):
        raise invalid("This cursor did not come from this list.", argument)
    return [int(each) for each in numbers.split(".")]


def _id(feed: Feed, topic: Topic, serial: int) -> str:
    digest = blake2b(f"{feed.owner_id} {topic.name} {serial}".encode(), digest_size=10).digest()
    return f"{Kind.ACTIVITY}_{base64.b32encode(digest).decode().lower()}"
