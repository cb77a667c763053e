"""Who may read which map, chart or archive. It is worked out afresh for every request."""

from sqlalchemy import (
    Integer,
    Select,
    Subquery,
    and_,
    false,
    func,
    literal_column,
    or_,
    select,
    true,
    union_all,
)

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.guilds.guilds import Membership
from fogline.rules.trade.trade import ContractStatus
from fogline.storage.characters.characters import characters
from fogline.storage.charts.charts import charts, grants
from fogline.storage.db.database import Sql
from fogline.storage.db.repository import Where
from fogline.storage.guilds.guilds import guilds, memberships
from fogline.storage.ids import Kind
from fogline.storage.trade.trade import contracts, listings, undertakings

_MAP_PREFIX = "map_"


def map_id_of(holder_id: str) -> str:
    return _MAP_PREFIX + holder_id


def holder_of(map_id: str) -> str:
    """The id of a map's holder, or an empty string if `map_id` is not a map's id."""
    return map_id.removeprefix(_MAP_PREFIX) if map_id.startswith(_MAP_PREFIX) else ""


def scope_to_read(map_id: str | None) -> Scope | None:
    """The scope, besides MAP_READ, that is needed to read this map.

    It depends only on the form of the id, so it does not reveal whether the map exists.
    """
    holder_id = holder_of(map_id or "")
    if Kind.CHART.names(holder_id):
        return Scope.CHARTS_READ
    return Scope.GUILD_READ if Kind.GUILD.names(holder_id) else None


async def may_read_map(sql: Sql, requester: Requester, holder_id: str, world_id: str, now: int) -> bool:
    """Returns False both for a forbidden map and for one that does not exist."""
    if Kind.CHARACTER.names(holder_id):
        return requester.speaks_for(holder_id) and await characters.get(sql, holder_id) is not None
    if Kind.CHART.names(holder_id):
        return await charts.count(sql, charts.c.id == holder_id, readable_charts(requester, now)) > 0
    if Kind.GUILD.names(holder_id):
        mine = true() if requester.is_game_master else guilds.c.id.in_(_archives_of(requester))
        return await guilds.count(sql, guilds.c.id == holder_id, mine) > 0
    return holder_id == world_id and requester.is_game_master


async def next_expiry(sql: Sql, requester: Requester, holder_id: str, now: int) -> int | None:
    """The next time at which a grant's expiry could end the requester's right to read this map.

    Contracts need no check of their own, since a contract's grants expire no later than its deadline.
    """
    if not Kind.CHART.names(holder_id) or requester.character_id is None:
        return None
    audience = _audiences_with(requester.character_id, now)
    soonest = select(func.min(grants.c.expires_at)).join(audience, grants.c.audience_id == audience.c.id)
    ((moment,),) = await sql.rows(soonest.where(grants.c.chart_id == holder_id, grants.c.expires_at > now))
    return None if moment is None else int(moment)


async def may_mark_map(sql: Sql, requester: Requester, holder_id: str, world_id: str) -> bool:
    """Whether the requester may place markers. The game master may mark only the world's own map."""
    if Kind.GUILD.names(holder_id):
        member = await membership(sql, holder_id, requester.character_id)
        return (
            member is not None
            and member.may_submit
            and {Scope.GUILD_READ, Scope.GUILD_WRITE} <= requester.scopes
        )
    return holder_id == (world_id if requester.is_game_master else requester.character_id)


async def membership(sql: Sql, guild_id: str, character_id: str | None) -> Membership | None:
    return await memberships.first(sql, guild_id=guild_id, character_id=character_id)


def readable_charts(requester: Requester, now: int) -> Where:
    if requester.is_game_master:
        return or_(charts.c.holder_id.is_not(None), charts.c.archive_id.is_not(None))
    if not requester.has(Scope.CHARTS_READ):
        return false()
    if (reader := requester.character_id) is None:
        return charts.c.archive_id.in_(_archives_of(requester))
    return or_(
        charts.c.holder_id == reader,
        charts.c.archive_id.in_(_archives_of(requester)),
        shared_with(reader, now),
    )


def visible_charts(requester: Requester, now: int) -> Where:
    """A filter for the charts that the requester can read, or whose cover they can see on the market."""
    return or_(readable_charts(requester, now), charts.c.id.in_(select(listings.c.chart_id)))


def shared_with(character_id: str, now: int) -> Where:
    """A filter for the charts that a grant lets this character read."""
    audience = _audiences_with(character_id, now)
    granted = select(grants.c.chart_id).join(audience, grants.c.audience_id == audience.c.id)
    return charts.c.id.in_(granted.where(grants.c.stamp > audience.c.grants_after, unexpired_grants(now)))


def unexpired_grants(now: int) -> Where:
    """A filter for the grants that have not expired."""
    return or_(grants.c.expires_at.is_(None), grants.c.expires_at > now)


def open_contracts(now: int) -> Where:
    return (contracts.c.status == ContractStatus.OPEN) & (contracts.c.deadline > now)


def _audiences_with(character_id: str, now: int) -> Subquery:
    """The audiences that include this character: themselves, their party, guilds and taken contracts.

    Each has a `grants_after` stamp. Only that audience's later grants apply to the character.
    """
    every_grant, me = literal_column("0", Integer), characters.c.id == character_id
    taken = select(contracts.c.id, every_grant).join(
        undertakings.table, undertakings.c.contract_id == contracts.c.id
    )
    return union_all(
        select(characters.c.id, every_grant.label("grants_after")).where(me),
        select(characters.c.party_id, characters.c.party_grants_after).where(me),
        select(memberships.c.guild_id, memberships.c.grants_after).where(
            memberships.c.character_id == character_id
        ),
        taken.where(undertakings.c.character_id == character_id, open_contracts(now)),
    ).subquery()


def own_memberships(requester: Requester) -> Where:
    limit = [memberships.c.guild_id == requester.guild_limit] if requester.guild_limit else []
    return and_(memberships.c.character_id == requester.owner_id, *limit)


async def readable_archives(sql: Sql, requester: Requester) -> list[str]:
    """The ids of the guilds whose archives the requester may read."""
    return [guild_id for (guild_id,) in await sql.rows(_archives_of(requester))]


def _archives_of(requester: Requester) -> Select[str]:
    may_read = memberships.c.may_read if requester.has(Scope.GUILD_READ) else false()
    return select(memberships.c.guild_id).where(own_memberships(requester), may_read)
