"""How knowledge goes stale. Nothing here is ever written back: freshness is worked out when read."""

from fogline.rules.clock import DAY
from fogline.rules.events import HexHistory, stretches
from fogline.rules.land import Value

# A rate is four factors in hundredths, and an event's multiplier is a fifth. Counting freshness in
# these grains makes every loss a whole number, so nothing is rounded before it is shown.
POINT = DAY * 100**5
FULL = 100 * POINT


class Wear(Value, frozen=True):
    """How good a record was when it was made, and how fast it ages."""

    explored_at: int
    last_event: int  # events with a higher number came after the field work
    confidence: int
    precision: int
    rate: int  # base drift x area change rate x copy penalty x retention


def drift_rate(base: int, change_rate: int) -> int:
    """The rate of fresh field work, from two factors in hundredths."""
    return base * change_rate * 100 * 100


def grains(wear: Wear, history: HexHistory, now: int) -> int:
    """Exact freshness, in `POINT`s."""
    loss, haste = history.toll(wear.last_event, now)
    return max(0, FULL - loss * POINT - wear.rate * ((now - wear.explored_at) * 100 + haste))


def freshness(wear: Wear, history: HexHistory, now: int) -> int:
    return grains(wear, history, now) // POINT


def falls_below(wear: Wear, history: HexHistory, points: int) -> int | None:
    """The first second at which freshness is below `points`, by the events so far. It may be ahead."""
    spare = FULL - points * POINT
    for at, until, multiplier, loss in stretches(history.after(wear.last_event), wear.explored_at):
        spare -= loss * POINT
        if spare < 0:
            return at
        each_second = wear.rate * multiplier
        if each_second * (until - at) > spare:
            return at + spare // each_second + 1
        spare -= each_second * (until - at)
    return None
