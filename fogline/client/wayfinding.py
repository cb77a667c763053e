"""Leads, rumors, the sensory map, and finding the way."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Literal

from msgspec import convert

from fogline.client.calls import call, iterate
from fogline.client.models import Character, Hex, Model
from fogline.client.operations import own, pages, query, selection
from fogline.client.session import Session, optional, required


class Trace(Model, frozen=True):
    """Creatures heard or smelled on a neighbouring hex."""

    direction: Literal["SOUTH_EAST", "NORTH_EAST", "NORTH", "NORTH_WEST", "SOUTH_WEST", "SOUTH"]
    strength: Literal["FAINT", "CLEAR", "STRONG"]


class Sensing(Model, frozen=True):
    """What a character sensed on arriving at a hex. It is a memory, and does not follow the creatures."""

    hex: Hex | None
    sensed_at: datetime
    traces: list[Trace]


class Fix(Model, frozen=True):
    """Roughly where a lost character is: at most `error` hexes from `hex`."""

    hex: Hex
    error: int
    aid: Literal["NONE", "STARS", "SUN", "COMPASS"]
    chart_id: str
    taken_at: datetime


class Bearings(Model, frozen=True):
    """What a lost character has in place of a position: where they think they are, and any fix."""

    reckoning: Hex
    fix: Fix | None


class Rumor(Model, frozen=True):
    """What another player has told a character."""

    id: str
    hex: Hex
    told_at: datetime
    teller: Character | None
    leads: list[Hex]


WHEREABOUTS = query("Whereabouts", own(f"position {selection(Hex)} bearings {selection(Bearings)}"))
SENSES = query("Senses", own(f"senses {selection(Sensing)}"))
LEADS = query("Leads", f"map {{ knownChunks {{ leads {selection(Hex)} }} }}")
RUMORS = query("Rumors", own(pages("rumors", Rumor)))


class Wayfinding(Session):
    """The client's methods for position, senses, leads and rumors."""

    @call
    async def position(self) -> Hex | None:
        """Returns the character's hex, or None while they are lost."""
        return optional(required(await self.execute(WHEREABOUTS), "viewer.character")["position"], Hex)

    @call
    async def reckoning(self) -> Hex:
        """Returns the hex that plans start from: the position, or where a lost character thinks they are."""
        me = required(await self.execute(WHEREABOUTS), "viewer.character")
        return convert(me["position"] or me["bearings"]["reckoning"], Hex)

    @call
    async def bearings(self) -> Bearings | None:
        """Returns a lost character's reckoning and fix, or None if they are not lost."""
        return optional(required(await self.execute(WHEREABOUTS), "viewer.character")["bearings"], Bearings)

    @call
    async def take_fix(self, chart_id: str) -> Fix:
        """Works out roughly where a lost character is, from a chart of that ground."""
        return convert(
            (await self.mutate("takeFix", {"chartId": chart_id}, f"fix {selection(Fix)}"))["fix"], Fix
        )

    @call
    async def put_chart_away(self, chart_id: str) -> None:
        """Gives up the fix that was taken with this chart."""
        await self.mutate("putChartAway", {"chartId": chart_id})

    @call
    async def senses(self) -> Sensing | None:
        """Returns what the character sensed when they last arrived at a hex, if anything."""
        return optional(required(await self.execute(SENSES), "viewer.character")["senses"], Sensing)

    @call
    async def leads(self) -> list[Hex]:
        """Returns the hexes that the character's map marks as worth a look."""
        chunks = required(await self.execute(LEADS), "map.knownChunks")
        return convert([lead for chunk in chunks for lead in chunk["leads"]], list[Hex])

    @call
    async def pass_rumor(self, character_id: str, hex: Hex) -> None:
        """Tells a rumor of `hex` to someone on the same hex, or in the character's party or guild."""
        await self.mutate("passRumor", {"characterId": character_id, "hex": hex})

    @iterate
    def rumors(self) -> AsyncGenerator[Rumor, None]:
        """Yields what other players have told the character, newest first."""
        return self._each(Rumor, RUMORS)

    @call
    async def dismiss_rumor(self, rumor_id: str) -> None:
        """Takes a player's rumor off the map. What the character learned in other ways stays."""
        await self.mutate("dismissRumor", {"rumorId": rumor_id})

    @call
    async def dismiss_rumors_from(self, teller_id: str) -> int:
        """Dismisses every rumor from one teller, and returns how many there were."""
        return int((await self.mutate("dismissRumor", {"tellerId": teller_id}, "dismissed"))["dismissed"])
