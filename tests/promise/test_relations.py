"""The promise, in every relation to a group, and while the land changes around a party."""

import pytest

from fogline.commands.characters import parties
from fogline.commands.observe.past import PastLand
from fogline.storage.charts.charts import grants
from tests.promise import story
from tests.promise.scripting import scripted
from tests.promise.steps import groups, underway
from tests.promise.twins import BrokenPromise, Twins
from tests.support.calling import sqlite_only

pytestmark = sqlite_only


@pytest.mark.parametrize("step", groups.STEPS + underway.STEPS)
def test_the_hero_is_answered_alike_whatever_goes_on_in_secret(server, twin, step):
    # Streams are slow to keep in step, so they listen where they have something to tell.
    listening = [(story.hero_listens, 0)] * (step in underway.PARTINGS[:1] + underway.STEPS[:3])
    with scripted():
        twins = Twins(server, twin, 1, [*listening, (step, 0)])
        for field in ("Character.partyInvitations", "Character.guilds", "Character.expeditions"):
            twins.ask_about(field)
    assert twins.faults == []


def a_group_takes_every_grant_with_it(monkeypatch):
    async def leaky(ctx, group_id, member_ids):
        await grants.remove(ctx.tx, grants.c.audience_id == group_id)

    monkeypatch.setattr(parties, "end_grants_to", leaky)


def a_party_sees_the_land_as_it_is_at_the_end(monkeypatch):
    monkeypatch.setattr(PastLand, "era_at", lambda land, moment: None)


@pytest.mark.parametrize(
    ("plant", "step"),
    [
        (a_group_takes_every_grant_with_it, groups.step_in(groups.a_party, groups.FORMER)),
        (a_party_sees_the_land_as_it_is_at_the_end, underway.the_land_changes_behind_the_party),
    ],
)
def test_a_planted_leak_breaks_the_promise(server, twin, monkeypatch, plant, step):
    plant(monkeypatch)
    with scripted(), pytest.raises(BrokenPromise):
        Twins(server, twin, 1, [(step, 0)])
