"""No answer depends on anything the requester has not learned."""

import logging

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fogline.auth.gates import Gate
from fogline.rules.memory import ChunkMemory
from fogline.storage import ids
from fogline.storage.repository import Repository
from fogline.views import planning
from fogline.views.maps import KnownMap
from fogline.views.routes import find_route
from fogline.views.tiles import KnownChunk
from fogline.views.truth import TrueMap
from tests.promise.questions import BRANCHES, BY_QUERY, FIELDS, owner
from tests.promise.story import STEPS, Scripted
from tests.promise.twins import BrokenPromise, Twins

EVERY_STEP = [(step, seed) for seed, step in enumerate(STEPS)]
histories = st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 999)), min_size=4, max_size=14)

# Never anything but null for a player, in this version.
ALWAYS_NULL = {"WorldEvent.center", "WorldEvent.radius", "Tile.quality"}


@pytest.fixture(autouse=True)
def scripted_ids(monkeypatch, server, twin):
    monkeypatch.setattr(ids, "source", Scripted())


@settings(max_examples=10, phases=[Phase.generate])
@given(seed=st.integers(0, 10**6), history=histories)
def test_no_answer_depends_on_what_the_requester_has_not_learned(server, twin, seed, history):
    twins = Twins(server, twin, seed, history)
    for field in twins.rng.sample(BRANCHES, 30):
        twins.ask_about(field)
    assert twins.faults == []
    assert twins.read_the_truth == []


def test_the_promise_is_put_to_every_field_that_a_player_can_reach(server, twin):
    twins = Twins(server, twin, 1, EVERY_STEP)
    twins.questions.mutating = 0  # so that the story's end stays as it is until all of it has been read
    readable = {field for field in FIELDS if owner(field) in BY_QUERY}
    assert twins.reach(readable - ALWAYS_NULL) == set()
    for field in BRANCHES:
        if field not in readable:
            twins.ask_about(field)
    assert twins.reach(set(FIELDS) - readable) == set()
    assert twins.faults == []
    assert twins.read_the_truth == []


def test_memory_alone_keeps_the_promise_with_the_knowledge_gates_open(server, twin, monkeypatch, caplog):
    caplog.set_level(logging.CRITICAL, "fogline")  # reading a layer that is not there fails, alike on both
    opens = Gate.opens
    monkeypatch.setattr(
        Gate, "opens", lambda gate, *args: gate.rule.startswith("knows") or opens(gate, *args)
    )
    twins = Twins(server, twin, 2, EVERY_STEP)
    for field in ["Chunk.tiles", "Tile.resources", "Tile.site", "MapView.tile"] * 2:
        twins.ask_about(field)
    assert twins.faults, "the gates were not open"


def a_planner_that_reads_the_truth(monkeypatch):
    def leaky(map, *rest):
        return find_route(TrueMap(map.scene, map.holder_id), *rest)

    monkeypatch.setattr(planning, "find_route", leaky)


def a_count_of_hidden_rows(monkeypatch):
    count = Repository.count
    monkeypatch.setattr(Repository, "count", lambda repository, sql, *where: count(repository, sql))


def a_live_read(monkeypatch):
    remembered = KnownMap.memories

    async def leaky(map, keys):
        memories = await remembered(map, keys)
        truth = await TrueMap(map.scene, map.holder_id).memories(memories)
        return {
            key: ChunkMemory.of(
                [
                    replace(old, content=new.content) if old and old.content else old
                    for old, new in zip(memory.records, truth[key].records, strict=True)
                ]
            )
            for key, memory in memories.items()
        }

    monkeypatch.setattr(KnownMap, "memories", leaky)


def a_version_that_counts_unheard_events(monkeypatch):
    monkeypatch.setattr(KnownChunk, "version", property(lambda chunk: str(len(chunk.news.events))))


LEAKS = [
    a_planner_that_reads_the_truth,
    a_count_of_hidden_rows,
    a_live_read,
    a_version_that_counts_unheard_events,
]


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize("plant", LEAKS)
def test_a_planted_leak_breaks_the_promise(server, twin, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(BrokenPromise):
        twins = Twins(server, twin, 1, EVERY_STEP)
        for field in BRANCHES:
            twins.ask_about(field)
