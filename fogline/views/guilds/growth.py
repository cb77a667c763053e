"""An archive's coverage over time."""

from typing import NamedTuple

from sqlalchemy import BigInteger, case, func, literal, select

from fogline.rules import checks
from fogline.rules.guilds.guilds import Guild
from fogline.rules.refusals import invalid
from fogline.rules.world.atlas import AtlasArea
from fogline.storage.guilds.growth import archive_growth
from fogline.views.context import ReadContext

MAX_POINTS = 400


class CoveragePoint(NamedTuple):
    at: int
    known_hexes: int
    percent: int | None


def check_period(since: int | None, until: int | None) -> None:
    if since is not None and until is not None and until < since:
        raise invalid("`until` is before `since`.", "until")


async def coverage_history(
    ctx: ReadContext, guild: Guild, area: AtlasArea | None, since: int | None, until: int | None, points: int
) -> list[CoveragePoint]:
    """What the merged map held at evenly spaced times, none of them later than now."""
    checks.between(points, 2, MAX_POINTS, "points")
    check_period(since, until)
    end = ctx.now if until is None else min(until, ctx.now)
    start = min(guild.founded_at, end) if since is None else since
    if start > end:
        return []
    steps, span, growth = points - 1, end - start, archive_growth.c
    # The first point that is no earlier than the change. The database adds them up, since there may be many.
    first, length = literal(start, BigInteger), literal(span or 1, BigInteger)
    point = case(
        (growth.changed_at <= first, 0), else_=((growth.changed_at - first) * steps + length - 1) // length
    )
    changes = select(point.label("point"), growth.change).where(
        growth.guild_id == guild.id, growth.changed_at <= end, *([growth.area == area.id] if area else [])
    )
    each = changes.subquery()
    gained = dict(await ctx.sql.rows(select(each.c.point, func.sum(each.c.change)).group_by(each.c.point)))
    known, by_time = 0, {}
    for index in range(points):
        known += gained.get(index, 0)
        by_time[start + span * index // steps] = known
    return [
        CoveragePoint(at, known, min(100, known * 100 // area.hex_count) if area else None)
        for at, known in by_time.items()
    ]
