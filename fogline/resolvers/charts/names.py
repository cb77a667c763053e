"""Reading names. A common name is public to those who know its feature; the counts behind it never are."""

from strawberry import Parent

from fogline.auth.gates import CHART_READER
from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.rules.charts.names import site_feature
from fogline.schema.charts import names as types
from fogline.schema.charts.charts import Chart
from fogline.schema.map.maps import MapView
from fogline.schema.map.tiles import Site
from fogline.schema.shared import Connection
from fogline.schema.weights import usual_length, whole_map
from fogline.storage.charts.names import CommonName
from fogline.storage.db.repository import PageRequest
from fogline.views.charts.charts import KnownChart
from fogline.views.charts.names import NamedFeature, known_features
from fogline.views.charts.writing import Name, NameOnChart, names_on
from fogline.views.map.maps import KnownMap
from fogline.views.map.tiles import KnownSite

COMMON = "The name with the most votes, one for each character who has it on a chart. The older on a tie."


@extends(
    Chart,
    CHART_READER,
    "A concealed site's needs CONTENT_READ.",
    scope=Scope.CHARTS_READ,
    cost=usual_length(20),
)
async def names(chart: Parent[KnownChart], info: Info) -> list[NameOnChart] | None:
    load = info.context.load
    written = await load.chart_names.load(chart.row.id) if chart.bare else chart.row.names
    return names_on(written, await load.literacy(), info.context.requester.depth) if written else []


@extends(
    MapView,
    INHERITED,
    "The sites on this map, and the groups of hexes that it has wholly TRAVERSED, that some chart names.",
    scope=Scope.MAP_READ,
    cost=whole_map(25),
)
async def named_features(
    map: Parent[KnownMap], first: int | None = 20, after: str | None = None
) -> Connection[NamedFeature]:
    return Connection(page=await known_features(map, PageRequest.of(first, after)))


@extends(types.NamedFeature, INHERITED, COMMON, name="commonName")
async def of_feature(feature: Parent[NamedFeature], info: Info) -> Name:
    return await _as_read(feature.common, info)


@extends(
    Site,
    INHERITED,
    f"{COMMON} Null while no chart names it. No chunk's version covers it.",
    name="commonName",
)
async def of_site(site: Parent[KnownSite], info: Info) -> Name | None:
    common = await info.context.load.common_name.load(site_feature(site.seen.mark))
    return await _as_read(common, info) if common else None


@extends(types.ChartName, INHERITED, f"{COMMON} It may no longer be this chart's.", name="commonName")
async def of_chart_name(named: Parent[NameOnChart], info: Info) -> Name:
    common = await info.context.load.common_name.load(named.written.feature)
    # There is no common name if no living character has one: archives keep the charts of deleted characters.
    return await _as_read(common, info) if common else named.name


async def _as_read(common: CommonName, info: Info) -> Name:
    return Name(common.text, common.language, (await info.context.load.literacy()).reads(common.language))
