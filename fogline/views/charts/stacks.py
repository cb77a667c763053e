"""An inventory, with identical copies in one stack."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable
from hashlib import blake2b
from typing import Any, NamedTuple, cast

import msgspec
from sqlalchemy import Column, exists, select

from fogline import pacing
from fogline.auth.access import unexpired_grants
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts.charts import Annotation
from fogline.rules.charts.names import ChartName
from fogline.rules.map.records import KnowledgeState
from fogline.storage.charts.charts import charts, grants
from fogline.storage.db.columns import Packed
from fogline.storage.db.database import Sql
from fogline.storage.db.long_values import packed_values
from fogline.storage.db.repository import MAX_PAGE, Page, PageRequest
from fogline.storage.trade.trade import listings
from fogline.views.charts.charts import KnownChart
from fogline.views.charts.writing import drawings_on
from fogline.views.context import ReadContext
from fogline.views.paging import page_of


class Held(NamedTuple):
    id: str
    stamp: int


Stack = list[Held]  # the latest made first


class ChartStack(NamedTuple):
    chart: KnownChart
    size: int
    chart_ids: list[str]

    @classmethod
    def of(cls, top: KnownChart, stack: Stack) -> "ChartStack":
        return cls(top, len(stack), [each.id for each in stack[:MAX_PAGE]])


async def stacks_of(
    ctx: ReadContext, reader: Literacy, depth: KnowledgeState, character_id: str
) -> list[Stack]:
    """A chart that is on sale or shared stands alone, since what is said of it is not true of its copies."""
    c, sql = charts.c, ctx.sql
    shared = exists().where(grants.c.chart_id == c.id, unexpired_grants(ctx.now))
    apart = c.id.in_(select(listings.c.chart_id)) | shared
    inventory = select(c.id, c.stamp, c.likeness, apart, c.title).where(c.holder_id == character_id)
    held = await sql.rows(inventory.order_by(c.stamp.desc(), c.id))
    await pacing.paid_step(len(held) / 2)
    covers = {id: (likeness, title) for id, _, likeness, alone, title in held if likeness and not alone}
    sharing = Counter(covers.values())
    alike = [id for id, cover in covers.items() if sharing[cover] > 1]

    # Compare charts as this reader sees them, so that a stack reveals nothing of writing they cannot read.
    def notes_seen(notes: tuple[Annotation, ...]) -> object:
        return [(it.hex, it.layer, it.language, reader.reads(it.language) and it.text) for it in notes]

    def names_seen(names: tuple[ChartName, ...]) -> object:
        shown = (it for it in names if it.shows_at(depth))
        return [(it.feature, it.language, reader.reads(it.language) and it.text) for it in shown]

    notes = await _digests(sql, c.annotations, alike, character_id, notes_seen)
    names = await _digests(sql, c.names, alike, character_id, names_seen)
    drawn = await _digests(sql, c.drawings, alike, character_id, lambda it: drawings_on(it, reader))
    stacks: dict[Hashable, Stack] = {}
    for id, stamp, *_ in held:
        await pacing.step()
        seen = [each.get(id) for each in (notes, names, drawn)]
        look = (covers[id], *seen) if all(seen) else id
        stacks.setdefault(look, []).append(Held(id, stamp))
    return list(stacks.values())


def page_of_stacks(stacks: list[Stack], page_request: PageRequest) -> Page[Stack]:
    return page_of(stacks, lambda stack: (-stack[0].stamp,), 1, page_request)


async def _digests(
    sql: Sql, column: Column[Any], ids: Collection[str], holder_id: str, seen: Callable[[Any], object]
) -> dict[str, bytes]:
    """For each chart, a hash of what the reader sees (`seen`) of its value in `column`."""
    unpack, found, done = cast(Packed, column.type).packing.unpack, {}, dict[bytes, bytes]()
    async for id, packed in packed_values(sql, column, ids, charts.c.holder_id == holder_id):
        # Most copies are stored byte for byte alike, and need not be unpacked again.
        if (stored := blake2b(packed).digest()) not in done:
            done[stored] = blake2b(msgspec.msgpack.encode(seen(unpack(packed)))).digest()
        found[id] = done[stored]
    return found
