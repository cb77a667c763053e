"""An inventory, with identical copies in one stack."""

from collections.abc import Hashable
from typing import NamedTuple

from sqlalchemy import select

from fogline.auth.tokens import Requester
from fogline.rules.languages import Literacy
from fogline.storage.charts import charts
from fogline.storage.repository import MAX_PAGE, Page, Slice
from fogline.storage.trade import listings
from fogline.views.charts import KnownChart, known_charts
from fogline.views.paging import page_of
from fogline.views.scene import Scene


class ChartStack(NamedTuple):
    chart: KnownChart
    size: int
    chart_ids: list[str]


async def stacks_of(
    scene: Scene, requester: Requester, reader: Literacy, character_id: str, slice: Slice
) -> Page[ChartStack]:
    slice.checked()
    c = charts.c
    on_sale = c.id.in_(select(listings.c.chart_id))
    held = select(c.id, c.stamp, c.likeness, on_sale, c.title, c.annotations, c.names)
    stacks: dict[Hashable, list[tuple[int, str]]] = {}
    for id, stamp, likeness, listed, title, notes, names in await scene.sql.rows(
        held.where(c.holder_id == character_id).order_by(c.stamp.desc(), c.id)
    ):
        # As this reader sees it, so that a stack tells nothing of writing that they cannot read.
        writing = (
            title,
            tuple((it.hex, it.layer, it.language, reader.reads(it.language) and it.text) for it in notes),
            tuple(
                (it.feature, it.language, reader.reads(it.language) and it.text)
                for it in names
                if it.shows_at(requester.depth)
            ),
        )
        stacks.setdefault(id if listed or not likeness else (likeness, writing), []).append((stamp, id))
    page = page_of(stacks.values(), lambda stack: (-stack[0][0],), 1, slice)
    known = await known_charts(scene, requester, [stack[0][1] for stack in page.items])
    return page.showing(
        [
            ChartStack(top, len(stack), [id for _, id in stack[:MAX_PAGE]])
            if (top := known.get(stack[0][1]))
            else None
            for stack in page.items
        ]
    )
