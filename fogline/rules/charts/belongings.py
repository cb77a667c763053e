"""Charts as belongings: which of them stack, and what a family hands down."""

from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.charts.charts import Chart, ChartOrigin
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.hexes import Hex
from fogline.rules.refusals import invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.clock import DAY

MAX_PARENTS = 8
MAX_CARE_PACKAGE = 20


def likeness(chart: Chart, chart_hexes: Mapping[Hex, ChartHex]) -> str | None:
    """A digest by which copies stack: equal for copies of one source, by one maker, on one day.

    It leaves out the text on the charts, which is compared when they are read.
    """
    if chart.origin is not ChartOrigin.COPIED:
        return None
    # The clock runs between two copies, so their freshness is never quite the same.
    ageless = cache(lambda quality: replace(quality, offset=0, stale_since=None))
    records = [replace(it.record, quality=ageless(it.quality)) for it in chart_hexes.values()]
    made = chart.kind, chart.scale, chart.hexes, chart.maker_id, chart.sources, chart.made_at // DAY
    return blake2b(msgspec.msgpack.encode((made, records)), digest_size=12).hexdigest()


def check_family(parent_ids: Sequence[str], chart_ids: Sequence[str], rules: Rules) -> None:
    checks.at_most(parent_ids, MAX_PARENTS, "parentIds")
    checks.at_most(chart_ids, MAX_CARE_PACKAGE, "carePackage")
    if chart_ids and not parent_ids:
        raise invalid("A care package comes from parents. Name at least one.", "parentIds")
    if len(set(chart_ids)) < len(chart_ids):
        raise invalid("Name each chart of a care package once.", "carePackage")
    if parent_ids and len(chart_ids) < (least := rules.charts.care_package):
        raise invalid(f"Parents must hand over a care package of at least {least} charts.", "carePackage")
