"""Creatures that roam from their dens."""

from collections import Counter

import pytest

from fogline.rules.hexes import Hex, distance, within
from fogline.rules.world.dice import Dice
from fogline.rules.world.land import Aggression, CreaturePresence, Density, TerrainFamily, TrueHex, TrueSite
from fogline.rules.world.roaming import Roaming, Wild
from tests.support.client import at
from tests.support.declaring import serving

DEN = Hex(20, 5)  # on a chunk's edge
RANGE = within(DEN, 3)
HOURS = 3600
WOLVES = [{"kind": "wolf", "density": "TEEMING", "aggression": "HOSTILE"}]


def wild(salt=b"secret", density=Density.TEEMING, changes=()):
    land = dict.fromkeys(within(DEN, 8), TrueHex(TerrainFamily.PLAINS)) | dict(changes)
    pack = CreaturePresence("wolf", density, Aggression.HOSTILE)
    land[DEN] = TrueHex(TerrainFamily.FOREST, creatures=(pack,), site=TrueSite("lair", "den", ""))
    return Wild(land, Roaming(enabled=True), salt, lambda each: each.passable)


def groups(wild, hour):
    found = ((hex, each) for hex in within(DEN, 5) for each in wild.at(hex, hour * HOURS).creatures)
    return {hex: int(each.density) for hex, each in found}


def test_groups_keep_to_the_range_and_none_is_lost_or_doubled():
    seen, land = Counter(), wild()
    for hour in range(0, 2000, 3):
        now = groups(land, hour)
        assert sum(now.values()) == 3
        seen.update(now)
    assert set(seen) == set(RANGE)


def test_a_group_moves_a_hex_at_a_time_and_keeps_out_of_lakes_and_towns():
    closed = {
        Hex(21, 5): TrueHex(TerrainFamily.LAKE),
        Hex(19, 5): TrueHex(TerrainFamily.PLAINS, site=TrueSite("home", "town", "")),
    }
    land = wild(density=Density.SPARSE, changes=closed)
    trail = [hex for hour in range(0, 2000, 4) for hex in groups(land, hour)]
    assert set(map(distance, trail, trail[1:])) == {0, 1}
    assert closed.keys().isdisjoint(trail)


def test_only_the_secret_tells_where_they_are():
    trails = [[groups(wild(salt), hour) for hour in range(0, 100, 4)] for salt in (b"a", b"a", b"b")]
    assert trails[0] == trails[1] != trails[2]


def test_a_look_at_the_whole_range_walks_each_group_once(monkeypatch):
    rolls, roll = [], Dice.roll
    monkeypatch.setattr(Dice, "roll", lambda *given: rolls.append(given) or roll(*given))
    assert sum(groups(wild(), 100).values()) == 3
    assert len(rolls) == 3 * 2  # a group's hours, and its goal


def den(gm):
    gm.paint(DEN, site={"key": "lair", "kind": "den", "name": "Lair"}, creatures=WOLVES)


def truly(gm):
    asked = " ".join(f"h{i}: creatures(q: {q}, r: {r}) {{ density }}" for i, (q, r) in enumerate(RANGE))
    return {
        hex: it for hex, it in zip(RANGE, gm.ask(f"{{ admin {{ {asked} }} }}").values(), strict=True) if it
    }


def known(client, map_id):
    found = client.on_map(
        map_id, 'search(filter: {creature: "wolf"}) { nodes { q r creatures { density } } }'
    )
    return {Hex(each["q"], each["r"]): each["creatures"] for each in found["nodes"]}


def test_by_default_they_stay_at_home(gm):
    den(gm)
    assert [list(gm.wait(300) and truly(gm)) for _ in range(5)] == [[DEN]] * 5


@pytest.fixture
def roaming(empty_url):
    with serving("[roaming]\nenabled = true", empty_url) as server:
        den(server.reset().gm)
        yield server


def test_a_look_finds_them_where_they_are_and_a_chart_leaves_them_there(roaming):
    gm, hexes, seen = roaming.gm, [at(*hex) for hex in RANGE], []
    player = gm.character(DEN)
    for _ in range(8):
        before = known(player, f"map_{player.id}")
        with roaming.statements() as sent:
            gm.wait(7 * 60)
        assert not [each for each in sent if "truth_chunks" in each]
        assert known(player, f"map_{player.id}") == before
        gm.do(
            "observe",
            looks=[{"characterId": player.id, "hexes": hexes, "state": "EXPLORED", "position": at(*DEN)}],
        )
        chart = gm.do(
            "issueChart", "chart { id }", characterId=player.id, kind="MAP_SHEET", title="T", hexes=hexes
        )
        seen.append(truly(gm))
        assert known(player, f"map_{player.id}") == known(player, f"map_{chart['id']}") == seen[-1]
        beside = [hex for hex in seen[-1] if distance(hex, DEN) == 1]
        assert len(player.me("senses { traces { direction } }")["traces"]) == len(beside)
    assert len(set(map(str, seen))) > 1


def test_an_expedition_sees_them_as_they_were_when_it_looked(roaming):
    gm, met = roaming.gm, set()
    player = gm.character(DEN, surveying="MASTER")
    for _ in range(6):
        player.go("AREA_SWEEP")
        assert known(player, f"map_{player.id}") == truly(gm)
        met |= set(truly(gm))
    assert met - {DEN}
