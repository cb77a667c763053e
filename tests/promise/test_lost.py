"""No field gives away where a lost character is."""

import random

import pytest
from sqlalchemy import update

from fogline.resolvers.loaders import Loaders
from fogline.resolvers.truth import _TruthLoaders
from fogline.rules.hexes import Hex, Size
from fogline.storage import ids
from fogline.storage.truth.land import truth_secrets
from fogline.storage.truth.strayings import strayings
from fogline.views.expeditions.bearings import Bearings
from tests.promise.questions import BRANCHES, BY_QUERY, Questions, owner
from tests.promise.steps import looks
from tests.promise.story import Scripted
from tests.promise.twins import BrokenPromise, compare, every_id
from tests.support.client import at, east
from tests.support.server import plains

SIZE, CAMP = Size(24, 20), Hex(3, 5)


def lost_hero(server, salt):
    """On even ground the march takes as long wherever it goes, so only the dice differ."""
    ids.source.begin(1)
    gm = server.reset(plains(SIZE)).gm
    server.write(lambda tx: tx.run(update(truth_secrets).values(salt=salt)))
    gm.do("setNavigation", enabled=True)
    hero, ally = gm.character(CAMP, cartography="MASTER"), gm.character(CAMP)
    hero.take_along(ally)
    hero.go("ROUTE_SURVEY", path=east(CAMP, 9), autoShare=True)
    hero.go("AREA_SWEEP", target=(14, 4))
    recalled = hero.set_out(target=(17, 4))
    gm.wait(45)
    hero.do("recallExpedition", f"expedition {{ {looks.EXPEDITION} }}", expeditionId=recalled["id"])
    hero.attempt("passRumor", characterId=ally.id, hex=at(14, 4))
    looks.at_themselves(hero)
    looks.around(hero)
    return hero


def question_both(server, twin):
    heroes = lost_hero(server, b"one"), lost_hero(twin, b"another")
    first, second = (each.server.run(strayings.get(each.server.database, each.id)).hex for each in heroes)
    assert first != second
    questions = Questions(random.Random(1), every_id(server), [CAMP, first, second], SIZE)
    questions.mutating = 0
    for field in BRANCHES:
        if owner(field) in BY_QUERY and field.startswith(
            ("Character", "Expedition", "MapView", "Chunk", "Bearings")
        ):
            query, variables = questions.about(field)
            for hero in heroes:
                hero.send(query, **variables)
    for answers in zip(*(hero.heard for hero in heroes), strict=True):
        compare(*answers)


@pytest.fixture(autouse=True)
def scripted_ids(monkeypatch, server, twin):
    monkeypatch.setattr(ids, "source", Scripted())


@pytest.mark.parametrize("backend", ["sqlite"])
def test_two_who_are_lost_in_different_places_are_answered_alike(server, twin):
    question_both(server, twin)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_reckoning_that_knows_the_truth_is_caught(server, twin, monkeypatch):
    def leaky(character, true_hex):
        return Bearings(true_hex or character.position, None)

    monkeypatch.setattr(Loaders, "fix", property(lambda loaders: loaders.own(_TruthLoaders).strayed_to))
    monkeypatch.setattr(Bearings, "of", leaky)
    with pytest.raises(BrokenPromise):
        question_both(server, twin)
