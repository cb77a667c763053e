"""The game clock. Game time is whole seconds since 1970, UTC."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

MINUTE = 60
DAY = 24 * 60 * MINUTE

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The clock stops here, which leaves room before the last date that a DateTime can show.
END_OF_TIME = int(datetime(9000, 1, 1, tzinfo=UTC).timestamp())


@dataclass(frozen=True, slots=True)
class Clock:
    """A clock that read `game_ms` at the real time `real_ms`, and has run at `speed` ever since."""

    game_ms: int
    real_ms: int
    speed: float

    def now(self, real_ms: int) -> int:
        return self._game_ms_at(real_ms) // 1000

    def marked(self, real_ms: int, *, speed: float | None = None, skip: int = 0) -> "Clock":
        """The same clock, re-anchored at `real_ms`, with an optional new speed or jump of `skip` seconds.

        If the system time is set back, a clock pauses at its anchor rather than run backwards.
        """
        game_ms = self._game_ms_at(real_ms) + skip * 1000
        return Clock(game_ms, real_ms, self.speed if speed is None else speed)

    def _game_ms_at(self, real_ms: int) -> int:
        return min(self.game_ms + int(max(0, real_ms - self.real_ms) * self.speed), END_OF_TIME * 1000)


def as_datetime(seconds: int) -> datetime:
    return EPOCH + timedelta(seconds=seconds)


def as_seconds(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(seconds=1)
