from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fogline.rules.hexes import (
    CHUNK_CELLS,
    ChunkKey,
    Hex,
    Size,
    cell_of,
    chunk_of,
    distance,
    hex_in,
    is_connected,
    neighbours,
    within,
)
from fogline.rules.map import routes
from fogline.rules.map.routes import CostGrid
from fogline.rules.refusals import Refusal

SIZE = Size(7, 6)


def quickest(costs, start, goal):
    grid = CostGrid(SIZE, 10)
    grid.set_chunk(
        ChunkKey(0, 0), [costs.get(hex_in(ChunkKey(0, 0), cell), 1) for cell in range(CHUNK_CELLS)]
    )
    search = grid.quickest(start, goal)
    try:
        while True:
            next(search)
    except StopIteration as finished:
        return finished.value


@given(st.randoms(use_true_random=False))
def test_the_search_is_as_quick_as_trying_every_way(rng):
    costs = {hex: rng.choice([0, 10, 20, 30, 60]) for hex in SIZE.hexes()}
    start, goal = rng.choice(list(costs)), rng.choice(list(costs))
    best = {start: 0}
    for _ in costs:
        for here, spent in list(best.items()):
            for there in filter(costs.get, neighbours(here)):
                best[there] = min(best.get(there, 10**9), spent + costs[there])
    path = quickest(costs, start, goal)
    assert (None if path is None else sum(costs[hex] for hex in path)) == best.get(goal)
    assert all(distance(*step) == 1 for step in pairwise([start, *(path or [])]))


def test_the_work_of_one_search_is_bounded(monkeypatch):
    monkeypatch.setattr(routes, "MAX_SEARCHED", 5)
    with pytest.raises(Refusal, match="too far"):
        quickest(dict.fromkeys(SIZE.hexes(), 30), Hex(0, 0), Hex.at(6, 5))


@given(st.integers(0, 500), st.integers(0, 500))
def test_a_hex_has_one_cell_in_one_chunk(column, row):
    hex = Hex.at(column, row)
    assert chunk_of(hex) == (column // 20, row // 20)
    assert hex_in(chunk_of(hex), cell_of(hex)) == hex


def test_rings_and_connection():
    assert [len(within(Hex(0, 0), radius)) for radius in (0, 1, 4, 7)] == [1, 7, 61, 169]
    assert is_connected([Hex(0, 0), Hex(1, -1)])
    assert not is_connected([Hex(0, 0), Hex(1, 1)])
