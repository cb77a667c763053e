"""Lines of copies under events, against the rule as written, one hour at a time."""

from fractions import Fraction
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from fogline.rules.characters.characters import SkillBand
from fogline.rules.charts import drafting
from fogline.rules.charts.charts import ChartDetail
from fogline.rules.charts.drafting import ChartHex
from fogline.rules.map import drift
from fogline.rules.map.records import EXPLORED, Record
from fogline.rules.ruleset import Rules
from fogline.rules.world.events import QUIET, HexHistory
from tests.map.test_drift_rules import HOUR, event

RULES = Rules()
LAST_HOUR = 120

skills = st.sampled_from([RULES.cartography[band] for band in SkillBand if RULES.cartography[band].copies])
happenings = st.tuples(
    st.integers(0, 90), st.integers(0, 25), st.sampled_from([100, 150, 275]), st.integers(0, 40)
)


class Line:
    """An original and each copy of the one before, made from field work at hour 0."""

    def __init__(self, happened, makings, base, ahead):
        self.events = [event(number, *each) for number, each in enumerate(sorted(happened), 1)]
        self.history, self.base = HexHistory(self.events), base
        self.makings = sorted(makings, key=lambda each: each[0])
        quality = drift.RecordQuality(0, 0, 70, 50, drift.drift_rate(base, 110))
        chart_hex, self.qualities = (
            ChartHex(Record(EXPLORED, first_hand=True, quality=quality), quality, QUIET),
            [],
        )
        for hour, skill in self.makings:
            # A chart made by a late settlement is made with later events already on record.
            known = [each for each in self.events if ahead or each.raised_at <= hour * HOUR]
            chart_hex = chart_hex._replace(history=HexHistory(known))
            if self.qualities:
                (chart_hex,) = drafting.copied({0: chart_hex}, skill, hour * HOUR, RULES).values()
            else:
                (chart_hex,) = drafting.drawn(
                    {0: chart_hex}, ChartDetail.FULL, skill, hour * HOUR, RULES
                ).values()
            self.qualities.append(chart_hex.quality)

    def freshness(self, quality, second):
        return Fraction(drift.grains(quality, self.history, second), drift.POINT)

    def replayed(self):
        """The freshness of the latest chart at each hour, with every event taken once."""
        value, retention, penalty = Fraction(100), 1, 1
        for hour in range(LAST_HOUR):
            value -= sum(each.freshness_loss for each in self.events if each.raised_at == hour * HOUR)
            for generation, (made, skill) in enumerate(self.makings):
                if made == hour and generation:
                    value, penalty = value - skill.copy_loss, penalty + Fraction(skill.copy_penalty)
                elif made == hour:
                    retention = Fraction(skill.retention)
            yield hour, max(0, value)
            lasting = (each for each in self.events if each.raised_at <= hour * HOUR < each.ends_at)
            multiplier = max([100, *(each.drift_multiplier for each in lasting)])
            value -= Fraction(self.base * 110 * multiplier, 100**3 * 24) * retention * penalty


lines = st.builds(
    Line,
    st.lists(happenings, max_size=5),
    st.lists(st.tuples(st.integers(0, 80), skills), min_size=2, max_size=6),
    st.sampled_from([50, 500, 2000]),
    st.booleans(),
)


@given(lines, st.lists(st.integers(0, 400 * HOUR), max_size=8))
def test_no_copy_exceeds_its_source_at_any_later_time(line, delays):
    for (source, copy), (made, _) in zip(pairwise(line.qualities), line.makings[1:], strict=True):
        assert 0 <= copy.confidence <= source.confidence
        assert copy.precision <= source.precision
        moments = [made * HOUR + delay for delay in sorted([0, *delays])]
        values = [line.freshness(copy, moment) for moment in moments]
        assert values == sorted(values, reverse=True)
        assert all(value <= line.freshness(source, at) for value, at in zip(values, moments, strict=True))


@given(lines)
def test_an_event_costs_a_record_once_however_often_it_is_copied(line):
    for hour, expected in line.replayed():
        if hour >= line.makings[-1][0]:
            assert line.freshness(line.qualities[-1], hour * HOUR) == expected


@given(lines)
def test_a_copy_is_stale_since_the_first_second_that_its_line_fell_below_forty(line):
    def along_the_line(second):
        made = [
            quality
            for quality, (hour, _) in zip(line.qualities, line.makings, strict=True)
            if hour * HOUR <= second
        ]
        return line.freshness(made[-1], second)

    since, drawn_at = (
        drift.falls_below(line.qualities[-1], line.history, 40),
        line.makings[0][0] * HOUR,
    )
    assert along_the_line(max(since, drawn_at)) < 40
    if since > drawn_at:
        assert along_the_line(since - 1) >= 40
