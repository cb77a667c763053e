"""How knowledge goes stale. Ageing never writes to a map: freshness is computed when a record is read."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fogline.rules.world.clock import DAY, END_OF_TIME
from fogline.rules.world.events import FOREVER, NO_MULTIPLIER, HexHistory, stretches
from fogline.rules.world.land import Value

# A rate is the product of four factors, each in hundredths, and an event's multiplier is a fifth factor.
# Freshness is counted in "grains", POINT of them to a point, so that every loss is a whole number and nothing
# is rounded until it is shown.
POINT = DAY * 100**5
FULL = 100 * POINT


class Quality(NamedTuple):
    confidence: int
    freshness: int
    precision: int


def weakest(qualities: Sequence[Quality | None]) -> Quality | None:
    """The lowest of each figure. None if any of them is."""
    known = [each for each in qualities if each]
    return Quality(*map(min, zip(*known, strict=True))) if 0 < len(known) == len(qualities) else None


class RecordQuality(Value, frozen=True):
    """How good a record was when it was made, and how fast it ages."""

    explored_at: int
    last_event: int  # events with a higher number came after the field work
    confidence: int
    precision: int
    rate: int  # base drift x area change rate x copy penalty x retention
    retention: int = 100
    copy_penalty: int = 100
    # In grains. Copying changes the rate, and this makes the new rate give the freshness that the record had
    # at that moment. So a copy of a copy is still computed in one step, and each event counts only once.
    offset: int = 0
    stale_since: int | None = None  # set if the record was already stale when it took its current rate
    # How much confidence was lost to hazards, and to clamping between 0 and 100. A forgery needs this to get
    # the confidence that an honest chart would have. It is stored, since the record's hazard level may come
    # from a later look.
    deducted: int = 0


def drift_rate(base: int, change_rate: int) -> int:
    """The rate of fresh field work, from two factors in hundredths."""
    return base * change_rate * 100 * 100


def grains(quality: RecordQuality, history: HexHistory, now: int) -> int:
    """Exact freshness, in grains. Divide by `POINT` for whole points."""
    return max(0, FULL + quality.offset - _lost(quality, history, now))


def _lost(quality: RecordQuality, history: HexHistory, now: int) -> int:
    loss, haste = history.toll(quality.last_event, now) if history.events else (0, 0)
    return loss * POINT + quality.rate * ((now - quality.explored_at) * 100 + haste)


def freshness(quality: RecordQuality, history: HexHistory, now: int) -> int:
    """The same as `grains`, in whole points. It is inlined because it runs for every explored hex read."""
    left = FULL + quality.offset - quality.rate * (now - quality.explored_at) * 100
    if history.events and left > 0:
        loss, haste = history.toll(quality.last_event, now)
        left -= loss * POINT + quality.rate * haste
    return left // POINT if left > 0 else 0


def falls_below(quality: RecordQuality, history: HexHistory, points: int) -> int | None:
    """The first second at which freshness is below `points`, given the events so far.

    It may be in the future. None means never.
    """
    if quality.stale_since is not None:
        return quality.stale_since
    spare = FULL + quality.offset - points * POINT
    later = history.after(quality.last_event) if history.events else ()
    # Fast path for the usual case of no events: a chunk's version calls this for every explored hex.
    spans = (
        stretches(later, quality.explored_at) if later else [(quality.explored_at, FOREVER, NO_MULTIPLIER, 0)]
    )
    for at, until, multiplier, loss in spans:
        spare -= loss * POINT
        if spare < 0:
            return at
        each_second = quality.rate * multiplier
        if each_second * (until - at) > spare:
            moment = at + spare // each_second + 1
            return moment if moment <= END_OF_TIME else None
        spare -= each_second * (until - at)
    return None


def transcribed(
    quality: RecordQuality,
    history: HexHistory,
    now: int,
    stale_below: int,
    *,
    loss: int,
    retention: int,
    copy_penalty: int,
) -> RecordQuality:
    """The quality of a record after it is drawn or copied onto a new chart.

    Confidence and freshness each drop by `loss`, and from `now` on it ages by the given factors.
    """
    before = grains(quality, history, now)
    after = max(0, before - loss * POINT)
    stale_since = None
    if after < stale_below * POINT:
        stale_since = falls_below(quality, history, stale_below) if before < stale_below * POINT else now
    new = replace(
        quality,
        confidence=max(0, quality.confidence - loss),
        rate=quality.rate // (quality.retention * quality.copy_penalty) * retention * copy_penalty,
        retention=retention,
        copy_penalty=copy_penalty,
        stale_since=stale_since,
    )
    return replace(new, offset=after - FULL + (_lost(new, history, now) if after else 0))
