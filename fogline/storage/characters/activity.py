"""Each character's and each guild's activity.

Entries are numbered within one topic of one feed, by a counter that the writer holds until it commits. So
they commit in order, and the numbers count nothing else. A write reads neither table and has no foreign key
to check, since on PostgreSQL a read would conflict with strangers' writes to the same page of an index.
"""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Executable,
    Index,
    Integer,
    Table,
    bindparam,
    delete,
    func,
    select,
    true,
    union_all,
)
from sqlalchemy.dialects import postgresql, sqlite

from fogline.rules.characters import activity as rules
from fogline.rules.characters.activity import ActivityKind, News, Topic
from fogline.rules.expeditions.expeditions import ExpeditionStatus
from fogline.storage.db.chunks import overwrite
from fogline.storage.db.columns import HexText, Id, metadata, named, required
from fogline.storage.db.database import Sql, Transaction
from fogline.storage.db.statements import few_rows

# In place of a sender's id.
_OWN, _EVERYONE = "", "*"
_AT_ONCE = 10  # each number of entries makes another statement to compile

activity = Table(
    "activity",
    metadata,
    Column("owner_id", Id, primary_key=True),
    Column("topic", named(Topic), primary_key=True),
    Column("sender_id", Id, primary_key=True),
    # A new entry overwrites its sender's oldest, so nothing is ever searched for and deleted.
    Column("slot", Integer, primary_key=True, autoincrement=False),
    required("serial", BigInteger),
    required("written_at", BigInteger),  # real nanoseconds, which interleave the topics and are never shown
    required("happened_at", BigInteger),
    required("kind", named(ActivityKind)),
    Column("subject_id", Id),
    Column("actor_id", Id),
    Column("member_id", Id),
    Column("title_of", Id),
    Column("coins", BigInteger),
    Column("hex", HexText),
    Column("outcome", named(ExpeditionStatus)),
    Index(None, "owner_id", "topic", "serial"),
)

activity_counts = Table(
    "activity_counts",
    metadata,
    Column("owner_id", Id, primary_key=True),
    Column("topic", named(Topic), primary_key=True),
    Column("sender_id", Id, primary_key=True),
    required("total", BigInteger),
)

Counted = tuple[str, Topic, str]  # the key of `activity_counts`


class Entry(NamedTuple):
    serial: int
    written_at: int
    happened_at: int
    news: News


def activity_notice(owner_id: str) -> str:
    return f"{owner_id}/activity"


async def append(tx: Transaction, now: int, told: Sequence[tuple[str, News]]) -> None:
    """Adds each piece of news to the feed of the owner that it is paired with."""
    for start in range(0, len(told), _AT_ONCE):
        await _append(tx, now, told[start : start + _AT_ONCE])


async def _append(tx: Transaction, now: int, told: Sequence[tuple[str, News]]) -> None:
    keys = [((id, it.topic, _EVERYONE), (id, it.topic, it.sender_to(id) or _OWN)) for id, it in told]
    counts, rows = await _reserve(tx, Counter(key for pair in keys for key in pair)), []
    for (owner_id, news), (of_topic, of_sender) in zip(told, keys, strict=True):
        counts[of_topic] += 1
        counts[of_sender] += 1
        sender_id = of_sender[2]
        room = rules.KEPT if sender_id == _OWN else rules.KEPT_FROM_ONE_SENDER
        place = {"owner_id": owner_id, "topic": news.topic, "sender_id": sender_id}
        numbers = {"slot": counts[of_sender] % room, "serial": counts[of_topic]}
        rows.append(place | numbers | {"written_at": time.time_ns(), "happened_at": now} | vars(news))
        tx.notify(activity_notice(owner_id))
    await overwrite(tx, activity, rows)


async def _reserve(tx: Transaction, more: Mapping[Counted, int]) -> dict[Counted, int]:
    """Raises these counts, and returns what they were before."""
    values = {
        f"{column.name}_{index}": value
        for index, key in enumerate(sorted(more))  # in one order, so that two writers cannot deadlock
        for column, value in zip(activity_counts.c, (*key, more[key]), strict=True)
    }
    rows = await tx.rows(_raising(tx.is_postgres, len(more)), values)
    return {(id, topic, sender): total - more[id, topic, sender] for id, topic, sender, total in rows}


@cache
def _raising(is_postgres: bool, rows: int) -> Executable:
    c, insert = activity_counts.c, postgresql.insert if is_postgres else sqlite.insert
    # A select, since SQLAlchemy cannot cache an insert of several rows. SQLite needs the WHERE to parse it.
    each = (
        select(*(bindparam(f"{it.name}_{index}", type_=it.type) for it in c)).where(true())
        for index in range(rows)
    )
    new = insert(activity_counts).from_select(list(c), union_all(*each))
    upsert = new.on_conflict_do_update(
        index_elements=activity_counts.primary_key, set_={"total": c.total + new.excluded.total}
    )
    return few_rows(upsert.returning(*c))


async def entries_between(
    sql: Sql, owner_id: str, spans: Mapping[Topic, tuple[int, int]], most: int, newest: bool
) -> dict[Topic, list[Entry]]:
    """For each topic, its oldest or newest entries numbered over a span's start and up to its end."""
    found: dict[Topic, list[Entry]] = {topic: [] for topic in spans}
    values: dict[str, object] = {"owner_id": owner_id, "most": most}
    for topic, (over, up_to) in spans.items():
        values |= {f"over_{topic.name}": over, f"up_to_{topic.name}": up_to}
    for row in await sql.rows(_reading(tuple(spans), newest), values) if spans else ():
        serial, written_at, happened_at, *said = row
        news = News(*said)
        found[news.topic].append(Entry(serial, written_at, happened_at, news))
    return {topic: sorted(each, key=lambda it: it.serial, reverse=newest) for topic, each in found.items()}


@cache
def _reading(topics: tuple[Topic, ...], newest: bool) -> Executable:
    c = activity.c
    columns = c.serial, c.written_at, c.happened_at, *(c[each.name] for each in fields(News))
    owned = select(*columns).where(c.owner_id == bindparam("owner_id"))
    some = owned.order_by(c.serial.desc() if newest else c.serial).limit(bindparam("most", type_=Integer))
    each = (
        some.where(
            c.topic == topic,
            c.serial > bindparam(f"over_{topic.name}"),
            c.serial <= bindparam(f"up_to_{topic.name}"),
        ).subquery()
        for topic in topics
    )
    return select(union_all(*map(select, each)).subquery())


async def count_entries(sql: Sql, owner_id: str, topics: Sequence[Topic]) -> int:
    counting = select(func.count()).where(activity.c.owner_id == owner_id, activity.c.topic.in_(topics))
    return int((await sql.rows(counting))[0][0])


async def erase_activity(tx: Transaction, owner_id: str) -> None:
    for table in activity, activity_counts:
        await tx.run_each(delete(table).where(table.c.owner_id == bindparam("id")), [{"id": owner_id}])
    tx.notify(activity_notice(owner_id))
