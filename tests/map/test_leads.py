"""Leads and vistas."""

import pytest

from fogline.rules.hexes import Hex, neighbours, within
from tests.support.client import at, east, hexes

START = (10, 5)


def site(gm, *where, kind="ruin", concealed=False):
    for hex in where:
        gm.paint(hex, site={"key": f"{hex[0]},{hex[1]}", "kind": kind, "name": "Old", "concealed": concealed})


def leads(player):
    return {hex for chunk in player.map("knownChunks { leads { q r } }") for hex in hexes(chunk["leads"])}


def rumored(player):
    return {hex for hex, state in player.states().items() if state == "RUMORED"}


def test_walking_marks_the_sites_next_door_and_reveals_nothing_of_them(gm):
    site(gm, (12, 4), (12, 3), (9, 5))
    site(gm, (11, 6), kind="cart")
    site(gm, (12, 6), concealed=True)
    scout = gm.character(START)
    assert leads(scout) == set()
    march = scout.go(path=east(START, 2))
    assert leads(scout) == {(12, 4)}
    assert scout.tile(12, 4, "state site { kind }") == {"state": "UNKNOWN", "site": None}
    assert hexes(scout.expedition(march, "report { leads { q r } }")["report"]["leads"]) == [(12, 4)]
    again = scout.go(path=[at(11, 5), at(12, 5)])
    assert scout.expedition(again, "report { leads { q r } }")["report"]["leads"] == []


def test_a_surveyed_hex_takes_no_lead(gm):
    site(gm, (12, 5))
    scout = gm.character(START)
    scout.go("AREA_SWEEP")
    scout.go(path=east(START, 1))
    assert (scout.tile(12, 5), leads(scout)) == ("SURVEYED", set())


@pytest.mark.parametrize(("skill", "reach"), [("PRACTICED", 0), ("SKILLED", 1), ("EXPERT", 1), ("MASTER", 2)])
def test_a_good_surveyor_gets_leads_to_concealed_sites(gm, skill, reach):
    site(gm, (11, 5), (12, 5), (13, 5), (14, 5), concealed=True)
    scout = gm.character(START, surveying=skill)
    scout.go(path=east(START, 1))
    assert leads(scout) == {(11 + step, 5) for step in range(reach + 1) if reach}


def test_a_vantage_shows_its_neighbours(gm):
    gm.paint((11, 5), visibilityTags=["vantage"])
    scout = gm.character(START)
    scout.go(path=east(START, 2))
    assert rumored(scout) == set(neighbours(Hex(11, 5))) - {START, (12, 5)}


def test_a_shore_shows_its_own_lake_however_far_it_runs(gm):
    lake = [(q, 5) for q in range(12, 43)]
    gm.paint(*lake, (12, 7), terrain="LAKE")
    gm.paint((43, 5), terrain="OCEAN")
    scout = gm.character(START)
    scout.go(path=east(START, 1))
    assert rumored(scout) == set(lake)


def test_rumors_paper_maps_and_reconnaissance_each_have_their_reach(gm):
    site(gm, *((q, 5) for q in range(17, 30)))
    hearer, reader, scout = (gm.character((16, 5)) for _ in range(3))
    gm.do("tellRumor", characterId=hearer.id, hexes=[at(22, 5)])
    gm.do("readPaperMap", characterId=reader.id, hex=at(22, 5))
    scout.go("EMERGENCY_RECON")
    assert leads(hearer) == leads(reader) == {(q, 5) for q in range(20, 25)}
    assert (rumored(hearer), rumored(reader)) == ({(22, 5)}, set(within(Hex(22, 5), 1)))
    assert leads(scout) == {(q, 5) for q in range(17, 23)}


def test_a_player_passes_on_only_what_their_own_map_holds(gm):
    site(gm, (12, 5))
    gm.paint(START, terrain="FOREST")
    teller, hearer = gm.character(START), gm.character((30, 5))
    teller.take_along(hearer)
    teller.go("AREA_SWEEP")
    site(gm, (9, 5))
    gm.paint(START, terrain="MARSH")
    teller.do("passRumor", characterId=hearer.id, hex=at(*START))
    assert hearer.tile(*START, "state biomeHint") == {"state": "RUMORED", "biomeHint": "WOODED"}
    assert leads(hearer) == {(12, 5)}
    assert teller.refusal("passRumor", characterId=hearer.id, hex=at(20, 5))["code"] == "NOT_ALLOWED"
    assert teller.refusal("passRumor", characterId=teller.id, hex=at(*START))["code"] == "INVALID_INPUT"


def test_a_lead_changes_the_version_can_be_verified_and_goes_if_it_comes_to_nothing(gm):
    site(gm, (20, 5), (20, 4))
    scout = gm.character((18, 5))
    before = scout.map("chunk(x: 1, y: 0) { version }")
    scout.go(path=[at(19, 5)])
    assert scout.map("chunk(x: 1, y: 0) { version }") != before
    gm.paint((20, 4), site=None)
    scout.go("SITE_VERIFICATION", target=(20, 5))
    assert leads(scout) == {(20, 5)}
