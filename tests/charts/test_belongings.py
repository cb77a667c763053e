import pytest

from tests.support import trading
from tests.support.calling import sqlite_only
from tests.support.charting import HOME, copy, draw, explorer, fault, give, note, read
from tests.support.client import at


def stacks(player):
    return [each["chartIds"] for each in player.me("chartStacks { nodes { chartIds } }")["nodes"]]


def told(gm, kind):
    return [
        each["data"]
        for each in gm.ask(f"{{ admin {{ feed(kinds: [{kind}]) {{ nodes {{ data }} }} }} }}")["feed"]["nodes"]
    ]


@pytest.mark.parametrize("backend", ["postgres"])
def test_identical_copies_stack_and_any_difference_sets_one_apart(gm):
    maker = explorer(gm, "MASTER")
    original = draw(maker)
    first, listed = copy(maker, original), copy(maker, original)
    gm.wait(90)
    second = copy(maker, original)
    assert stacks(maker) == [[second, listed, first], [original]]
    trading.sell(maker, listed)
    maker.do("editChart", chartId=original, annotations=[note("NOTE")])
    noted = copy(maker, original)
    gm.wait(days=1)
    later = copy(maker, original)
    gm.do("editCharacter", characterId=maker.id, cartography="EXPERT")
    worse = copy(maker, original)
    assert stacks(maker) == [[worse], [later], [noted], [second, first], [listed], [original]]
    page = maker.me("chartStacks(first: 3) { totalCount pageInfo { endCursor } }")
    rest = maker.me(
        f'chartStacks(first: 1, after: "{page["pageInfo"]["endCursor"]}") {{ nodes {{ count chart {{ id }} }} }}'
    )
    assert (page["totalCount"], rest["nodes"]) == (6, [{"count": 2, "chart": {"id": second}}])


@sqlite_only
def test_a_stack_tells_nothing_of_writing_that_its_holder_cannot_read(gm):
    elf, holder = explorer(gm, "MASTER", languages=["elvish"]), gm.character()
    original = draw(elf)
    for text in ("Mellon", "Noro"):
        elf.do("editChart", chartId=original, annotations=[note("NOTE", text)])
        give(elf, copy(elf, original), holder)
    assert len(stacks(holder)) == 1
    gm.do("editCharacter", characterId=holder.id, languages=["elvish"])
    assert len(stacks(holder)) == 2


@sqlite_only
def test_a_theft_moves_one_chart_and_ends_its_listing_and_grants(gm):
    victim, thief, friend = explorer(gm), gm.character(), gm.character()
    charts, crime = [draw(victim), draw(victim)], {"thiefId": thief.id, "victimId": victim.id}
    victim.do("shareChart", chartId=charts[0], scope="CHARACTER", audienceId=friend.id)
    trading.sell(victim, charts[0])
    gm.do("stealChart", **crime, chartId=charts[0])
    assert [read(who, charts[0]) for who in (victim, friend, thief)] == [None, None, "Home"]
    assert fault(gm, "stealChart", **crime, chartId=charts[0]) == ("NOT_FOUND", "chartId")
    assert gm.do("stealChart", "chart { id }", **crime) == {"id": charts[1]}
    assert fault(gm, "stealChart", **crime) == ("NOT_ALLOWED", "victimId")
    assert fault(gm, "stealChart", thiefId=thief.id, victimId=thief.id) == ("INVALID_INPUT", "victimId")
    assert told(gm, "CHART_STOLEN") == [crime | {"chartId": id} for id in charts]


@sqlite_only
def test_parents_must_hand_over_two_charts_or_there_is_no_child(gm):
    mother, father, neighbour = (explorer(gm) for _ in range(3))
    hers, his, listed, theirs = draw(mother), draw(father), draw(father), draw(neighbour)
    trading.sell(father, listed)
    child = {"name": "Heir", "position": at(*HOME), "parentIds": [mother.id, father.id]}
    for package, *expected in (
        ([], "INVALID_INPUT", "carePackage"),
        ([hers], "INVALID_INPUT", "carePackage"),
        ([hers, hers], "INVALID_INPUT", "carePackage"),
        ([hers, theirs], "NOT_FOUND", "carePackage", "1"),
        ([hers, listed], "NOT_ALLOWED", "carePackage", "1"),
    ):
        assert fault(gm, "createCharacter", **child, carePackage=package) == tuple(expected)
    orphan = child | {"parentIds": [], "carePackage": [hers, his]}
    assert fault(gm, "createCharacter", **orphan) == ("INVALID_INPUT", "parentIds")
    assert gm.ask("{ admin { characters { totalCount } } }")["characters"]["totalCount"] == 3
    heir = gm.character(parentIds=child["parentIds"], carePackage=[hers, his])
    assert (stacks(heir), stacks(mother), heir.states()) == ([[his], [hers]], [], {HOME: "TRAVERSED"})
    assert told(gm, "CARE_PACKAGE_GIVEN") == [
        {"characterId": heir.id, "parentIds": child["parentIds"], "chartIds": [hers, his]}
    ]


def test_a_shared_copy_stands_apart_until_its_grant_ends(gm):
    maker = explorer(gm, "MASTER")
    original = draw(maker)
    shared, other = copy(maker, original), copy(maker, original)
    until = trading.in_days(maker, 1)
    maker.do("shareChart", chartId=shared, scope="CHARACTER", audienceId=gm.character().id, expiresAt=until)
    assert stacks(maker) == [[other], [shared], [original]]
    gm.wait(days=2)
    assert stacks(maker) == [[other, shared], [original]]
