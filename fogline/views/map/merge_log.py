"""The log of what has been merged into a map."""

from dataclasses import replace

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.map.merging import MergeEntry, MergeKind, decisions_at
from fogline.storage.db.repository import Page, PageRequest
from fogline.storage.map.maps import merge_log
from fogline.views.context import ReadContext


async def merges_into(
    ctx: ReadContext, requester: Requester, holder_id: str, page_request: PageRequest
) -> Page[MergeEntry]:
    reads_charts = requester.has(Scope.CHARTS_READ)
    of_this_map = [] if reads_charts else [merge_log.c.kind != MergeKind.CHARTS_MERGED]
    page = await merge_log.page(
        ctx.sql, page_request, merge_log.c.holder_id == holder_id, *of_this_map, descending=True
    )
    return page.showing(
        [
            replace(
                entry,
                # Whoever reads an archive sees its entries' titles anyway.
                titles=entry.titles if reads_charts or entry.kind is MergeKind.ARCHIVED else (),
                decisions=decisions_at(entry.decisions, requester.depth),
            )
            for entry in page.items
        ]
    )
