"""No answer depends on anything the requester has not learned."""

import logging
from dataclasses import replace as changed

import pytest
from msgspec.structs import replace
from sqlalchemy import select, true

from fogline.auth import access
from fogline.gates import Gate
from fogline.resolvers import loaders
from fogline.rules.map.memory import ChunkMemory
from fogline.storage import ids
from fogline.storage.charts.charts import grants
from fogline.storage.db.repository import Repository
from fogline.storage.guilds.guilds import memberships
from fogline.views.charts import charts as chart_views
from fogline.views.expeditions import planning
from fogline.views.map import pictures
from fogline.views.map.maps import KnownMap
from fogline.views.map.routes import find_route
from fogline.views.map.tiles import KnownChunk
from fogline.views.truth import TrueMap
from tests.promise import histories, keyring
from tests.promise.histories import LATER_STEPS
from tests.promise.questions import BRANCHES, BY_QUERY, FIELDS, ONLY_DECLARED, owner
from tests.promise.scripting import scripted
from tests.promise.steps import dealings
from tests.promise.story import STEPS, Scripted, hero_awaits_an_answer, hero_takes_stock
from tests.promise.twins import BrokenPromise, Twins

FIELD_WORK = [(step, seed) for seed, step in enumerate(STEPS)]
# The field work ends with time passing and with news, so that the story leaves stale and warned hexes.
EVERY_STEP = [
    *FIELD_WORK[:-2],
    *((step, 0) for step in LATER_STEPS),
    (keyring.hero_keeps_keys, 0),
    (keyring.hero_writes_an_app_and_signs_in_to_another, 0),
    (keyring.hero_burns_a_chart, 0),
    (hero_awaits_an_answer, 0),
    *FIELD_WORK[-2:],
    (hero_takes_stock, 0),
]

# Never anything but null for a player.
ALWAYS_NULL = {"WorldEvent.center", "WorldEvent.radius"}


@pytest.fixture(params=["postgres", "sqlite, stock executor"])
def backend(request):
    """Each database and each executor once, since these stories are long."""
    return request.param


@pytest.fixture(autouse=True)
def scripted_ids(monkeypatch, server, twin):
    monkeypatch.setattr(ids, "source", Scripted())


@pytest.mark.parametrize("seed", range(4))
def test_no_answer_depends_on_what_the_requester_has_not_learned(server, twin, seed):
    with scripted():
        assert histories.play(server, twin, seed, 30) == 30


def test_the_promise_is_put_to_every_field_that_a_player_can_reach(server, twin):
    twins = Twins(server, twin, 1, EVERY_STEP)
    twins.questions.mutating = 0  # so that the story's end stays as it is until all of it has been read
    readable = {field for field in FIELDS if owner(field) in BY_QUERY}
    assert twins.reach(readable - ALWAYS_NULL - ONLY_DECLARED) == set()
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
    twins = Twins(server, twin, 2, FIELD_WORK)
    for field in ["Chunk.tiles", "Tile.resources", "Tile.site", "MapView.tile"] * 2:
        twins.ask_about(field)
    assert twins.faults, "the gates were not open"


def a_planner_that_reads_the_truth(monkeypatch):
    def leaky(map, *rest):
        return find_route(TrueMap(map.ctx, map.holder_id), *rest)

    monkeypatch.setattr(planning, "find_route", leaky)


def a_count_of_hidden_rows(monkeypatch):
    count = Repository.count
    monkeypatch.setattr(Repository, "count", lambda repository, sql, *where, **equal: count(repository, sql))


def a_live_read(monkeypatch):
    remembered = KnownMap.memories

    async def leaky(map, keys):
        memories = await remembered(map, keys)
        truth = await TrueMap(map.ctx, map.holder_id).memories(memories)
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
    monkeypatch.setattr(KnownChunk, "version", property(lambda chunk: str(len(chunk.chunk_events.events))))


def a_picture_of_the_truth(monkeypatch):
    known_in = pictures.known_in
    monkeypatch.setattr(pictures, "known_in", lambda map, *rest: known_in(TrueMap(map.ctx, ""), *rest))


LEAKS = [
    a_picture_of_the_truth,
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
        twins = Twins(server, twin, 1, FIELD_WORK)
        for field in ["ExpeditionPreview.route"] * 10 + sorted(
            BRANCHES, key=lambda name: not name.startswith(("MapView", "Chunk", "Tile"))
        ):
            twins.ask_about(field)


def a_shopper_sees_live_quality(monkeypatch):
    # Where the listing's own figures would be read, the chart's are worked out afresh.
    known = chart_views.known_charts

    async def leaky(ctx, requester, ids):
        found, live = await known(ctx, requester, ids), await chart_views.qualities(ctx, ids)
        return {
            id: changed(each, listing=each.listing and changed(each.listing, **live[id]._asdict()))
            for id, each in found.items()
        }

    monkeypatch.setattr(loaders, "known_charts", leaky)


def an_ended_grant_is_kept(monkeypatch):
    _never_remove(monkeypatch, grants)


def a_grant_never_expires(monkeypatch):
    monkeypatch.setattr(access, "unexpired_grants", lambda now: true())


def a_former_member_still_reads(monkeypatch):
    _never_remove(monkeypatch, memberships)


def any_member_reads_the_archive(monkeypatch):
    def leaky(requester):
        return select(memberships.c.guild_id).where(access.own_memberships(requester))

    monkeypatch.setattr(access, "_archives_of", leaky)


def copies_counts_hidden_charts(monkeypatch):
    monkeypatch.setattr(access, "visible_charts", lambda requester, now: true())


def a_gate_left_open(rule):
    def plant(monkeypatch):
        opens = Gate.opens
        monkeypatch.setattr(Gate, "opens", lambda gate, *args: gate.rule == rule or opens(gate, *args))

    plant.__name__ = f"{rule}_left_open"
    return plant


def _never_remove(monkeypatch, kept):
    async def pretend(*args, **equal):
        return 1

    monkeypatch.setattr(kept, "remove", pretend)
    monkeypatch.setattr(kept, "discard", pretend)


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    ("plant", "step"),
    [
        (a_shopper_sees_live_quality, dealings.hero_shops),
        (an_ended_grant_is_kept, dealings.a_grant_is_revoked),
        (an_ended_grant_is_kept, dealings.a_lent_chart_changes_hands),
        (a_grant_never_expires, dealings.a_grant_expires),
        (a_former_member_still_reads, dealings.hero_leaves_a_guild),
        (any_member_reads_the_archive, dealings.hero_may_no_longer_read),
        (copies_counts_hidden_charts, dealings.the_heros_copy_is_copied_on),
        (a_gate_left_open("chartReader"), dealings.hero_shops),
        (a_gate_left_open("chartHolder"), dealings.a_grant_is_revoked),
        (a_gate_left_open("guildMember"), dealings.hero_is_only_invited),
        (a_gate_left_open("poster"), dealings.a_contract_closes),
        (a_gate_left_open("self"), dealings.hero_shops),
    ],
)
def test_a_planted_leak_in_charts_or_guilds_breaks_the_promise(server, twin, monkeypatch, plant, step):
    plant(monkeypatch)
    with pytest.raises(BrokenPromise):
        Twins(server, twin, 1, [(step, 0)])
