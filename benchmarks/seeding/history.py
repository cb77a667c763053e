"""The year before the stopped clock, and its events."""

from bisect import bisect_right
from random import Random

from sqlalchemy import insert, update

from fogline.rules.hexes import Hex, Size
from fogline.rules.ruleset import Rules
from fogline.rules.world.clock import DAY, MINUTE
from fogline.rules.world.events import NO_MULTIPLIER, WorldEvent
from fogline.storage.db.chunks import chunk_number
from fogline.storage.db.database import Transaction
from fogline.storage.ids import Kind, new_id
from fogline.storage.world.events import event_chunks, events
from fogline.storage.world.world import world

NOW = 1_893_456_000  # 2030-01-01T00:00:00Z
YEAR = 365 * DAY
LASTING_SHARE = 0.25


class History:
    def __init__(self, size: Size, events_a_day: int, dice: Random) -> None:
        self._size, self._dice = size, dice
        self._times = sorted(NOW - dice.randrange(YEAR) for _ in range(events_a_day * YEAR // DAY))

    def last_event_by(self, moment: int) -> int:
        return bisect_right(self._times, moment)

    async def save(self, tx: Transaction) -> None:
        """What `record_event` writes, for all of them at once."""
        warning = Rules().drift.warning_days * DAY
        raised = [self._event(number, at, warning) for number, at in enumerate(self._times, 1)]
        await events.add(tx, *raised)
        touched = [
            {"chunk": chunk_number(key), "number": event.number}
            for event in raised
            for key in event.chunks(self._size)
        ]
        await tx.run_each(insert(event_chunks), touched)
        await tx.run(update(world).values(last_event=len(raised)))

    def _event(self, number: int, at: int, warning: int) -> WorldEvent:
        dice = self._dice
        lasting = dice.random() < LASTING_SHARE
        ends_at = at + (dice.randrange(DAY, 14 * DAY, MINUTE) if lasting else 0)
        return WorldEvent(
            id=new_id(Kind.EVENT),
            number=number,
            kind=dice.choice(("raid", "storm", "migration", "plague")),
            center=Hex.at(dice.randrange(self._size.columns), dice.randrange(self._size.rows)),
            radius=dice.randint(2, 8),
            freshness_loss=dice.randint(2, 15),
            drift_multiplier=dice.choice((150, 200, 300)) if lasting else NO_MULTIPLIER,
            raised_at=at,
            ends_at=ends_at,
            warns_until=max(ends_at, at + warning),
        )
