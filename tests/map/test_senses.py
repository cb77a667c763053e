"""The sensory map."""

from itertools import product

from fogline.rules.hexes import Hex
from fogline.rules.map.senses import Senses, TraceStrength
from fogline.rules.world.land import Aggression, CreaturePresence, Density, TerrainFamily, TrueHex
from tests.support.client import at

SENSING = "senses { hex { q r } traces { direction strength } }"


def creatures(density, aggression):
    return [{"kind": "wolf", "density": density, "aggression": aggression}]


def test_creatures_next_door_are_sensed_on_arrival_and_remembered(server, gm):
    gm.paint((11, 4), creatures=creatures("TEEMING", "HOSTILE"))
    gm.paint((12, 5), creatures=creatures("SPARSE", "PASSIVE"))
    gm.paint((11, 5), (13, 5), creatures=creatures("COMMON", "WARY"))
    scout = gm.character((10, 5))
    assert scout.me(SENSING) is None
    scout.go(path=[at(11, 5)])
    sensed = {
        "hex": at(11, 5),
        "traces": [
            {"direction": "SOUTH_EAST", "strength": "FAINT"},
            {"direction": "NORTH", "strength": "STRONG"},
        ],
    }
    gm.paint((11, 4), (12, 5), creatures=[])
    assert scout.me(SENSING) == sensed
    scout.go(path=[at(10, 5)])
    assert sensed in scout.map(f"chunk(x: 0, y: 0) {{ {SENSING} }}")["senses"]
    assert scout.me(SENSING)["traces"] == [{"direction": "SOUTH_EAST", "strength": "CLEAR"}]


def test_sensing_is_part_of_the_content_layer(server, gm):
    scout = gm.character((10, 5))
    shallow = server.key_for(scout, "MAP_READ")
    version = "chunk(x: 0, y: 0) { version }"
    before = scout.map(version), shallow.map(version)
    scout.go(path=[])
    assert scout.map(version) != before[0]
    assert shallow.map(version) == before[1]
    refused = shallow.send(f"{{ viewer {{ character {{ {SENSING} }} }} }}")
    assert refused["errors"][0]["extensions"]["code"] == "FORBIDDEN"


def test_no_strength_gives_away_a_number():
    densities = {strength: set() for strength in TraceStrength}
    for density, aggression in product(Density, Aggression):
        den = TrueHex(TerrainFamily.PLAINS, creatures=(CreaturePresence("wolf", density, aggression),))
        (trace,) = Senses().sensed({Hex(1, 0): den}, Hex(0, 0), 0).traces
        densities[trace.strength].add(density)
    assert all(len(each) > 1 for each in densities.values())
