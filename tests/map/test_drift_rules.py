"""The running totals against the rule as written, one hour at a time."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from fogline.rules.hexes import Hex, Size, chunk_of, hex_in, within
from fogline.rules.map import drift
from fogline.rules.world.clock import DAY, Clock
from fogline.rules.world.events import QUIET, HexHistory, WorldEvent

HOUR = 3600


def event(number=1, hour=0, loss=0, multiplier=100, hours=0, center=Hex(0, 0), radius=0):  # noqa: B008
    start = hour * HOUR
    return WorldEvent(
        id=str(number),
        number=number,
        kind="raid",
        center=center,
        radius=radius,
        freshness_loss=loss,
        drift_multiplier=multiplier,
        raised_at=start,
        ends_at=start + hours * HOUR,
        warns_until=0,
    )


happenings = st.tuples(
    st.integers(0, 60), st.integers(0, 25), st.sampled_from([100, 150, 275]), st.integers(0, 40)
)


@given(
    st.lists(happenings, max_size=6), st.integers(0, 30), st.integers(0, 90), st.sampled_from([50, 500, 2000])
)
def test_freshness_is_what_an_hour_by_hour_replay_gives(drawn, made, hours, base):
    events = [event(number, *each) for number, each in enumerate(sorted(drawn), 1)]
    later = [each for each in events if each.raised_at > made * HOUR]
    quality = drift.RecordQuality(made * HOUR, len(events) - len(later), 70, 50, drift.drift_rate(base, 110))
    history, now = HexHistory(events), (made + hours) * HOUR
    expected = Fraction(100) - sum(each.freshness_loss for each in later if each.raised_at <= now)
    for at in range(made * HOUR, now, HOUR):
        multiplier = max(
            [100, *(each.drift_multiplier for each in later if each.raised_at <= at < each.ends_at)]
        )
        expected -= Fraction(base * 110 * multiplier, 100**3 * 24)
    assert Fraction(drift.grains(quality, history, now), drift.POINT) == max(0, expected)
    assert drift.freshness(quality, history, now) == int(max(0, expected))
    stale = drift.falls_below(quality, history, 40)
    assert drift.freshness(quality, history, stale) < 40 <= drift.freshness(quality, history, stale - 1)


@given(st.lists(happenings, max_size=6), st.lists(st.tuples(st.integers(0, 6), st.integers(60, 110))))
def test_a_toll_does_not_depend_on_what_was_asked_before(drawn, asked):
    events = [event(number, *each) for number, each in enumerate(sorted(drawn), 1)]
    kept = HexHistory(events)
    for number, hour in asked:
        assert kept.toll(number, hour * HOUR) == HexHistory(events[number:]).toll(0, hour * HOUR)


def test_no_float_floors_45_to_44():
    quality = drift.RecordQuality(0, 0, 70, 50, drift.drift_rate(500, 110))
    assert drift.freshness(quality, QUIET, 10 * DAY) == 45


def test_ground_that_never_changes_never_goes_stale():
    assert drift.falls_below(drift.RecordQuality(0, 0, 70, 50, 0), QUIET, 40) is None


@given(st.integers(0, 59), st.integers(0, 59), st.integers(0, 25))
def test_an_event_is_indexed_under_every_chunk_that_it_reaches(column, row, radius):
    size, center = Size(60, 60), Hex.at(column, row)
    reached = {chunk_of(hex) for hex in size.clip(within(center, radius))}
    covered = {
        hex_in(key, cell) for key in size.chunks() for cell in event(center=center, radius=radius).cells(key)
    }
    assert covered == set(size.clip(within(center, radius)))
    assert reached <= set(event(center=center, radius=radius).chunks(size)) <= set(size.chunks())


def test_the_clock_waits_at_its_mark_if_real_time_is_set_back():
    clock = Clock(0, 1000, 60).marked(11_000)
    assert [clock.now(real) for real in (12_000, 11_000, 0)] == [660, 600, 600]
    assert clock.marked(0).now(1000) == 660
    assert clock.marked(12_000, speed=0).now(99_000) == 660
