"""Settling holds up no one, and an expedition that cannot be settled holds up nothing."""

import logging
from functools import partial

import pytest
from sqlalchemy import text

from fogline.commands.due import JOBS
from fogline.server.jobs.settler import count_set_aside, settle_due
from fogline.server.operations.idempotency import forget_old_receipts
from fogline.storage.expeditions import claims
from fogline.storage.map.maps import map_chunks
from tests.support.calling import feed, sqlite_only
from tests.support.charting import HOME
from tests.support.client import at, east

STUCK = "{ admin { stuckExpeditions { id leader { id } } } }"
postgres_only = pytest.mark.parametrize("backend", ["postgres"])


def stored_map(server, player, replacement=None):
    """The bytes of the one chunk that a new character knows. It sets them to `replacement`, if given."""
    table, whose = map_chunks.name, {"id": player.id}
    ((memory,),) = server.run(
        server.database.rows(text(f"SELECT memory FROM {table} WHERE holder_id = :id"), whose)
    )
    changing = text(f"UPDATE {table} SET memory = :memory WHERE holder_id = :id")
    server.write(lambda tx: tx.run(changing.bindparams(memory=replacement or memory, **whose)))
    return memory


@pytest.fixture
def stuck(server, gm, caplog):
    """A damaged map's owner, whose march is due, with that march's id and the map as it should be."""
    caplog.set_level(logging.ERROR, "fogline")
    unlucky, other = gm.character(), gm.character((10, 7))
    march = unlucky.set_out(path=east(HOME, 1))["id"]
    other.set_out(path=east((10, 7), 2))
    whole = stored_map(server, unlucky, b"\x01damaged")
    gm.wait(60)
    assert other.position == (12, 7)
    return unlucky, march, whole


def test_it_is_set_aside_and_counted_and_the_game_master_carries_on(server, gm, stuck, caplog):
    unlucky, march, _ = stuck
    caplog.clear()
    for _ in range(3):
        server.run(settle_due(server.game))
    gm.wait(60)
    gm.paint((11, 5), terrain="FOREST")
    gm.event(HOME, loss=5, edits=[{"hex": at(*HOME), "terrain": "HILLS"}])
    assert len(caplog.records) == 1
    assert server.database.metrics.set_aside._value.get() == 1
    assert gm.ask(STUCK) == {"stuckExpeditions": [{"id": march, "leader": {"id": unlucky.id}}]}


@pytest.mark.parametrize("mutation", ["recallExpedition", "deleteCharacter"])
def test_the_game_master_can_end_it(server, gm, stuck, mutation):
    unlucky, march, _ = stuck
    server.run(settle_due(server.game))
    gm.do(
        mutation, **{"expeditionId": march} if mutation == "recallExpedition" else {"characterId": unlucky.id}
    )
    ended = feed(gm, "EXPEDITION_ENDED")[-1]["data"]
    assert (ended["expeditionId"], ended["status"], ended["endedOn"]) == (march, "RECALLED", at(*HOME))
    server.run(count_set_aside(server.game))
    assert (gm.ask(STUCK), server.database.metrics.set_aside._value.get()) == ({"stuckExpeditions": []}, 0)


@sqlite_only
def test_once_mended_it_settles_as_of_when_it_was_due(server, gm, stuck, monkeypatch):
    unlucky, march, whole = stuck
    server.run(settle_due(server.game))
    gm.paint((11, 5), terrain="FOREST")
    stored_map(server, unlucky, whole)
    later = claims.real_ms() + 2000
    monkeypatch.setattr(claims, "real_ms", lambda: later)
    server.run(settle_due(server.game))
    assert unlucky.expedition(march, "status endedAt") == {
        "status": "COMPLETED",
        "endedAt": "2030-01-01T00:20:00Z",
    }
    assert unlucky.tile(11, 5, "terrain") == "PLAINS"


def test_settlers_claim_different_batches_and_a_dead_workers_claim_lapses(server, gm, monkeypatch):
    monkeypatch.setattr(claims, "BATCH", 2)
    marches = {gm.character().set_out(path=east(HOME, 1))["id"] for _ in range(5)}
    server.set_clock(60)
    claim = partial(JOBS[0].claimant.claim, server.database, server.run(server.game.read_context()).now)
    batches = server.together(*(claim() for _ in range(2)))
    while batch := server.run(claim()):
        batches.append(batch)
    assert sorted(id for batch in batches for id in batch) == sorted(marches)
    server.run(settle_due(server.game))
    assert feed(gm, "EXPEDITION_ENDED") == []
    later = claims.real_ms() + claims.LEASE_MS
    monkeypatch.setattr(claims, "real_ms", lambda: later)
    server.together(*(settle_due(server.game) for _ in range(4)))
    assert sorted(each["data"]["expeditionId"] for each in feed(gm, "EXPEDITION_ENDED")) == sorted(marches)


@postgres_only
def test_no_periodic_job_shuts_out_the_other_writers(server, gm):
    for _ in range(6):
        gm.character().set_out("AREA_SWEEP")
    server.run(server.game.mark_clock(0.001))
    server.write(lambda tx: tx.run(text("UPDATE clock SET game_ms = game_ms + 86400000")))
    jobs = settle_due, count_set_aside, forget_old_receipts, type(server.game).mark_clock
    with server.statements() as sent:
        server.together(*(job(server.game) for job in jobs * 4))
    assert len(feed(gm, "EXPEDITION_ENDED")) == 6
    assert any(each.startswith("UPDATE clock") for each in sent)
    assert not any("IN EXCLUSIVE" in each for each in sent)


@postgres_only
def test_advancing_the_clock_settles_after_letting_the_other_writers_back_in(server, gm):
    gm.character().set_out("AREA_SWEEP")
    with server.statements() as sent:
        gm.wait(days=1)
    settled = next(place for place, each in enumerate(sent) if each.startswith("DELETE FROM truth_journeys"))
    assert ["IN EXCLUSIVE" in each for each in sent[:settled] if "LOCK TABLE" in each] == [True, False]
