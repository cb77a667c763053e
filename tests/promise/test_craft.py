"""A forged chart and an honest one of the same claims answer alike, and foreign writing stays unread."""

import pytest
from msgspec.structs import replace

from fogline.commands.observe import forging
from fogline.rules.characters.languages import Literacy
from fogline.rules.charts import forgery
from fogline.rules.map import sight
from fogline.rules.map.digest import digest
from fogline.rules.map.records import EXPLORED
from fogline.rules.world.land import HazardLevel
from fogline.storage import ids
from fogline.storage.map.maps import load_whole_maps
from fogline.views.charts import writing
from tests.promise.questions import BRANCHES
from tests.promise.steps import craft, looks
from tests.promise.steps.dealings import lend
from tests.promise.story import Scripted
from tests.promise.test_promise import a_gate_left_open
from tests.promise.twins import BrokenPromise, Twins
from tests.support.charting import read

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])
OF_CHARTS = ("Chart.", "LineageStep.", "Site.")


@pytest.fixture(autouse=True)
def scripted_ids(monkeypatch, server, twin):
    monkeypatch.setattr(ids, "source", Scripted())


def digests(story, holders):
    """Of all that any query can read from these maps."""
    maps = story.server.run(load_whole_maps(story.server.database, holders))
    return [digest(memory, EXPLORED) for holder in holders for memory in maps[holder].values()]


def test_a_forgery_of_every_field_answers_every_question_as_the_honest_chart_does(server, twin, monkeypatch):
    # A site's mark is chance, like an id, and like ids it is held equal between the tellings.
    see = sight.Sight._site
    monkeypatch.setattr(forging, "mark_of", lambda lie, salt: 7)
    monkeypatch.setattr(
        sight.Sight,
        "_site",
        lambda it, site: replace(see(it, site), mark=7) if site.key == "tower" else see(it, site),
    )
    stored, confessed = [], []

    def a_site_is_made_up(story, rng):
        chart = craft.inscribed(story, craft.forged_in_secret(story, craft.TOWER))
        stored.append(digests(story, [chart]))
        confessed.append(
            [len(read(who, chart, "alterations { fields }")) for who in (story.keeper, story.gm)]
        )
        guild, hero = craft.pass_around(story, chart), story.hero
        made_from_it = [each["id"] for each in hero.me("charts { nodes { id } }")["nodes"]]
        stored[-1] += digests(story, [guild, hero.id, *made_from_it])

    twins = Twins(server, twin, 3, [(a_site_is_made_up, 0)])
    for field in BRANCHES:
        if field.startswith(OF_CHARTS):
            twins.ask_about(field)
    assert twins.faults == []
    assert stored[0] == stored[1] and len(stored[0]) == 7
    assert confessed == [[0, 0], [1, 1]]


def a_forgery_keeps_its_true_hazard_level(monkeypatch):
    monkeypatch.setattr(forgery, "hazard_level_of", lambda tags: HazardLevel.HIGH)


def foreign_writing_left_open(monkeypatch):
    """Both walls: the gate, and dropping the text when it is loaded."""
    a_gate_left_open("legible")(monkeypatch)
    notes_on = writing.notes_on
    monkeypatch.setattr(
        writing, "notes_on", lambda id, notes, _: notes_on(id, notes, Literacy(boundless=True))
    )


@pytest.mark.parametrize(
    ("plant", "make"),
    [
        (a_forgery_keeps_its_true_hazard_level, craft.forged_in_secret),
        (a_gate_left_open("chartMaker"), craft.forged_in_secret),
        (foreign_writing_left_open, craft.written_in_elvish),
    ],
)
def test_a_planted_leak_breaks_the_promise(server, twin, monkeypatch, plant, make):
    def it_is_lent(story, rng):
        lend(story, chart := make(story))
        looks.at_chart(story.hero, chart)

    plant(monkeypatch)
    with pytest.raises(BrokenPromise):
        Twins(server, twin, 1, [(it_is_lent, 0)])
