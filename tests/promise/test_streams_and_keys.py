"""The promise, for what is pushed and for a key that is limited to a guild."""

import json

import pytest

from fogline.auth import access
from fogline.auth.tokens import Requester, scopes_of
from fogline.resolvers.map import streams
from fogline.storage import ids
from fogline.storage.db.notifications import Listener
from fogline.storage.guilds.guilds import memberships
from fogline.views.map import watching
from tests.promise import story
from tests.promise.keyring import a_guild_bot_takes_over
from tests.promise.listening import wait_for_the_next_step
from tests.promise.questions import BRANCHES, BY_QUERY, ONLY_STREAMED, owner
from tests.promise.steps import dashboards, dealings
from tests.promise.twins import BrokenPromise, Twins
from tests.support.calling import sqlite_only


@pytest.fixture(autouse=True)
def scripted(monkeypatch, server, twin):
    monkeypatch.setattr(ids, "source", story.Scripted())
    monkeypatch.setattr(Listener, "wait", wait_for_the_next_step)
    monkeypatch.setattr(streams, "SLOW_SECONDS", float("inf"))


def tell(server, twin, *steps):
    return Twins(server, twin, 1, [(step, seed) for seed, step in enumerate(steps)])


@sqlite_only
def test_both_tellings_push_the_same_bytes(server, twin):
    twins = tell(
        server,
        twin,
        story.hero_listens,
        story.the_stranger_is_busy,
        story.an_event_goes_unheard,
        story.hero_sweeps_here,
        dealings.a_grant_expires,
        dealings.hero_may_no_longer_read,
        dashboards.hero_works_to_order_until_shut_out,
        story.time_passes,
        story.an_event_is_news,
    )
    pushes = [json.loads(text) for asked, _, text in twins.plain.hero.heard if asked == "A stream"]
    roots = {
        f"Subscription.{name}"
        for each in pushes
        if each["type"] == "next"
        for name in each["payload"]["data"]
    }
    assert ONLY_STREAMED - roots - twins.reached == set()
    assert {each["type"] for each in pushes} == {"next", "error", "complete"}


def a_stream_that_tells_of_every_chunk_that_it_rereads(monkeypatch):
    look = watching.MapWatch.look

    async def leaky(watch, map, written):
        before = dict(watch._seen)
        await look(watch, map, written)
        return [
            watching.ChunkRef(key, it.version) for key, it in watch._seen.items() if before.get(key) != it
        ]

    monkeypatch.setattr(watching.MapWatch, "look", leaky)


def a_stream_that_outlives_its_right(monkeypatch):
    may_read, allowed = streams._may_read, set()

    async def leaky(context, holder_id):
        if await may_read(context, holder_id):
            allowed.add(context)
        return context in allowed

    monkeypatch.setattr(streams, "_may_read", leaky)


@sqlite_only
@pytest.mark.parametrize(
    ("plant", "step"),
    [
        (a_stream_that_tells_of_every_chunk_that_it_rereads, story.an_event_goes_unheard),
        (a_stream_that_outlives_its_right, dealings.hero_may_no_longer_read),
    ],
)
def test_a_planted_leak_in_a_stream_breaks_the_promise(server, twin, monkeypatch, plant, step):
    plant(monkeypatch)
    with pytest.raises(BrokenPromise):
        tell(server, twin, story.hero_listens, step)


@sqlite_only
def test_a_key_limited_to_a_guild_learns_nothing_of_its_owner(server, twin):
    twins = tell(server, twin, a_guild_bot_takes_over)
    twins.questions.mutating = 0
    for field in twins.rng.sample([each for each in BRANCHES if owner(each) in BY_QUERY], 25):
        twins.ask_about(field)
    assert {error["extensions"]["code"] for _, _, error in twins.faults} <= {"FORBIDDEN"}


def a_limited_key_speaks_for_its_owner(monkeypatch):
    monkeypatch.setattr(
        Requester, "of", lambda key: Requester(key.id, key.character_id, scopes_of(key.scopes), key)
    )


def a_limited_key_reads_its_owners_other_guilds(monkeypatch):
    monkeypatch.setattr(access, "own_memberships", lambda it: memberships.c.character_id == it.owner_id)


@sqlite_only
@pytest.mark.parametrize(
    "plant", [a_limited_key_speaks_for_its_owner, a_limited_key_reads_its_owners_other_guilds]
)
def test_a_planted_leak_in_a_limited_key_breaks_the_promise(server, twin, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(BrokenPromise):
        tell(server, twin, a_guild_bot_takes_over)
