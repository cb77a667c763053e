"""A character's or a guild's activity, and the prices that charts have fetched."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from datetime import datetime
from typing import Any

from msgspec import convert

from fogline.client.calls import iterate
from fogline.client.models import Character, ChartDetail, ChartKind, ChartScale, Hex, Model, Quality
from fogline.client.operations import pages, query, selection
from fogline.client.session import Session


class Activity(Model, frozen=True):
    """Something that happened. Its `kind`, such as `"CHART_SOLD"`, says which other fields are set."""

    id: str
    cursor: str
    kind: str
    happened_at: datetime
    subject_id: str | None
    title: str | None
    actor: Character | None
    member: Character | None
    coins: int | None
    hex: Hex | None
    outcome: str | None


class Cover(Model, frozen=True):
    """What shoppers saw of a chart that has been sold."""

    kind: ChartKind
    scale: ChartScale
    detail: ChartDetail
    generation: int
    made_at: datetime
    hex_count: int
    quality: Quality
    creator: Character | None


class Sale(Model, frozen=True):
    """A listing that was bought."""

    id: str
    listing_id: str
    title: str
    price: int
    listed_at: datetime
    sold_at: datetime
    seller: Character | None
    cover: Cover


OWN = query("Activity", f"viewer {{ {pages('activity', Activity)} }}")
OF_A_GUILD = query("GuildActivity", f"guild(id: $id) {{ {pages('activity', Activity)} }}")
FOLLOW = (
    "subscription FollowActivity($after: String, $guildId: ID) "
    f"{{ activity(after: $after, guildId: $guildId) {selection(Activity)} }}"
)
SALES = (
    "query Sales($after: String, $filter: MarketFilter, $order: MarketOrder!) "
    f"{{ {pages('sales', Sale, 'first: 100, filter: $filter, order: $order')} }}"
)


class Activities(Session):
    """The client's methods for activity and prices."""

    @iterate
    def activity(
        self, *, guild_id: str | None = None, after: str | None = None
    ) -> AsyncGenerator[Activity, None]:
        """Yields the character's activity, or a guild's, oldest first. `after` is an entry's `cursor`."""
        if guild_id is None:
            return self._each(Activity, OWN, after=after)
        return self._each(Activity, OF_A_GUILD, id=guild_id, after=after)

    @iterate
    async def follow_activity(
        self, *, guild_id: str | None = None, after: str | None = None
    ) -> AsyncGenerator[Activity, None]:
        """Yields what `activity` would, and then each new entry, until the right to read them ends.

        After a reconnection it goes on from the last entry, so none is missed or repeated.
        """
        while True:
            start = after
            async with aclosing(self.subscribe(FOLLOW, {"guildId": guild_id, "after": start})) as pushes:
                async for push in pushes:
                    if not push.resync:
                        entry = convert(push.data["activity"], Activity)
                        after = entry.cursor
                        yield entry
                    elif after != start:
                        break  # it has reconnected with the cursor that it began with
                else:
                    return

    @iterate
    def sales(
        self, filter: Mapping[str, Any] | None = None, *, order: str = "NEWEST"
    ) -> AsyncGenerator[Sale, None]:
        """Yields past sales. `filter` is a `MarketFilter`, by its GraphQL names. Needs MARKET_READ.

        prices = [sale.price for sale in client.sales({"kinds": ["MAP_SHEET"], "minHexes": 7})]
        """
        return self._each(Sale, SALES, filter=filter and dict(filter), order=order)
