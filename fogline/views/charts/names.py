"""The common names of the features that one map knows."""

from typing import NamedTuple
from zlib import crc32

from fogline import pacing
from fogline.rules.charts.names import site_feature
from fogline.rules.hexes import Hex, chunks_of
from fogline.rules.map.records import TRAVERSED
from fogline.storage.charts.names import CommonName, common_names, named_groups
from fogline.storage.db.repository import Page, PageRequest
from fogline.views.map.maps import KnownMap
from fogline.views.paging import page_of


class NamedFeature(NamedTuple):
    common: CommonName
    hexes: tuple[Hex, ...]
    site_kind: str | None


async def known_features(map: KnownMap, page_request: PageRequest) -> Page[NamedFeature]:
    """The named features that the map knows. Unpacks only the chunks that hold something named."""
    page_request.checked()
    summaries, sql = await map.summaries(), map.ctx.sql
    marks = {mark for summary in summaries.values() for mark in summary.site_marks}
    found = await common_names.by_id(sql, [site_feature(mark) for mark in marks])
    named = {mark: found[site_feature(mark)] for mark in marks if site_feature(mark) in found}
    groups = [
        each for each in await named_groups(sql, summaries) if summaries.keys() >= {*chunks_of(each.hexes)}
    ]
    with_sites = [key for key, summary in summaries.items() if named.keys() & summary.site_marks]
    loaded = await map.load({*with_sites, *chunks_of(hex for each in groups for hex in each.hexes)})
    sightings: dict[int, list[tuple[Hex, str]]] = {}
    for key in with_sites:
        await pacing.step()
        for cell, record in enumerate(loaded[key].memory.records):
            if record and (site := record.site_at(map.depth)) and site.mark in named:
                sightings.setdefault(site.mark, []).append((loaded[key].tile(cell).hex, site.kind))
    features = [
        NamedFeature(named[mark], tuple(sorted(hex for hex, _ in seen)), min(seen)[1])
        for mark, seen in sightings.items()
    ]
    features += [
        NamedFeature(each, each.hexes, None)
        for each in groups
        if all(loaded.tile(hex).state >= TRAVERSED for hex in each.hexes)
    ]
    return page_of(features, _sort_key, 4, page_request)


def _sort_key(feature: NamedFeature) -> tuple[int, ...]:
    # A site's key is the same on every map, so a cursor must not reveal it. A site's hex is unique enough: no
    # two sites share one.
    group = (0, 0) if feature.site_kind else (len(feature.hexes), crc32(feature.common.id.encode()))
    return (*feature.hexes[0], *group)
