"""The promise, where creatures roam."""

import pytest

from fogline.rules.hexes import Hex
from fogline.rules.world.roaming import Wild
from tests.promise.lands import HOME
from tests.promise.scripting import scripted
from tests.promise.steps.dealings import heros_chart
from tests.promise.twins import BrokenPromise, Twins
from tests.support.declaring import serving

RULES = '[roaming]\nenabled = true\ndens = ["warren"]\nrange = 1'
FAR_AWAY = Hex.at(2, 0)


def warren(gm, hex, kind):
    creatures = [{"kind": kind, "density": "TEEMING", "aggression": "WARY"}]
    gm.paint(
        hex, site={"key": kind, "kind": "warren", "name": "Warren"}, creatures=creatures, movementClass="ROAD"
    )


def hero_watches_a_warren(story, rng):
    warren(story.gm, HOME, "rabbit")
    for gm in story.secretly(story.gm):
        warren(gm, FAR_AWAY, "badger")
    for _ in range(4):
        heros_chart(story)
        story.gm.wait(5 * 60)
        story.hero.map("knownChunks { version tiles(knownOnly: true) { creatures { kind density } } }")
        story.hero.me("senses { traces { direction strength } }")


def play():
    with serving(RULES) as server, serving(RULES) as twin, scripted():
        twins = Twins(server, twin, 1, [(hero_watches_a_warren, 0)])
        twins.questions.mutating = 0
        for field in [
            "Tile.creatures",
            "MapView.search",
            "MapView.kinds",
            "Route.safety",
            "Chunk.senses",
        ] * 3:
            twins.ask_about(field)
        return twins


def test_no_answer_depends_on_where_unseen_creatures_roam():
    twins = play()
    assert (twins.faults, twins.read_the_truth) == ([], [])


def test_a_roll_that_turns_on_an_unseen_den_breaks_the_promise(monkeypatch):
    position = Wild._position

    def leaky(wild, den, group, moment):
        return position(wild, den, group + 7 * wild._is_den(FAR_AWAY), moment)

    monkeypatch.setattr(Wild, "_position", leaky)
    with pytest.raises(BrokenPromise):
        play()
