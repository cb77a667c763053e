"""Straying and fixes, over many rolls of the dice."""

from decimal import Decimal
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from fogline.rules.expeditions.navigation import Straying, fix_on, steer
from fogline.rules.hexes import Hex, Size, distance, neighbours
from fogline.rules.map.findings import Findings
from fogline.rules.world.dice import Dice

SIZE = Size(12, 12)
places = st.sampled_from(list(SIZE.hexes()))


@given(
    places,
    places,
    st.lists(st.integers(0, 5), max_size=15),
    st.sets(places, max_size=40),
    st.binary(max_size=4),
)
def test_a_party_keeps_to_the_world_and_is_never_sure_and_wrong(start, reckoning, headings, known, salt):
    planned = [reckoning]
    for heading in headings:
        planned.append(neighbours(planned[-1])[heading])
    true_path = steer(start, planned, known.__contains__, True, Decimal("0.3"), Dice(salt, "march"), SIZE)
    walked = [start, *true_path.path]
    assert all(distance(*step) == 1 and SIZE.holds(step[1]) for step in pairwise(walked))
    for entered, hex in enumerate(walked):
        assert (entered in true_path.lost_after) == (hex not in known)
        stops_here = true_path.strayed and entered == len(true_path.path)
        assert hex not in known or (hex != planned[entered]) == stops_here


def test_a_party_veers_as_often_as_the_rules_say_and_to_both_sides():
    start, ahead = Hex(5, 3), Hex(6, 3)
    ends = [
        steer(
            start, [start, ahead], {start}.__contains__, False, Decimal("0.3"), Dice(b"", str(n)), SIZE
        ).path[0]
        for n in range(2000)
    ]
    shares = {hex: round(ends.count(hex) / 100) for hex in set(ends)}
    assert shares == {ahead: 14, (6, 2): 3, (5, 4): 3}


@given(places, st.binary(max_size=4))
def test_each_fix_is_a_step_from_the_next_finer_one(hex, salt):
    straying = Straying(id="", hex=hex, since="march", notebook=Findings())
    walk = [fix_on(straying, error, salt, SIZE) for error in range(10)]
    assert walk[0] == hex
    assert all(distance(*step) <= 1 and SIZE.holds(step[1]) for step in pairwise(walk))
