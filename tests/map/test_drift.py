import pytest

from tests.support.client import DAY, at

HOME = (10, 5)


@pytest.fixture
def player(gm):
    """Explored HOME at 00:30, at 2 points a day."""
    player = gm.character()
    player.go("ROUTE_SURVEY")
    return player


def version(player):
    return player.map("chunk(x: 0, y: 0) { version }")["version"]


def test_a_hex_goes_stale_when_freshness_falls_below_forty(gm, player):
    gm.wait(days=30)
    assert player.tile(*HOME, "state staleSince") == {"state": "EXPLORED", "staleSince": None}
    gm.wait(1)
    assert player.tile(*HOME, "state staleSince terrain quality { confidence freshness precision }") == {
        "state": "STALE",
        "staleSince": "2030-01-31T00:30:01Z",
        "terrain": "PLAINS",
        "quality": {"confidence": 65, "freshness": 39, "precision": 50},
    }
    gm.wait(days=900)
    assert player.tile(*HOME, "quality { freshness }") == {"freshness": 0}


def test_the_tier_and_the_areas_rate_are_remembered_with_the_hex(gm):
    gm.paint(HOME, driftTier="FAST", hazardTags=["bog"])
    area = gm.do("createArea", "area { id }", name="Fen", hexes=[at(*HOME)], changeRate=1.1)
    player = gm.character(surveying="MASTER")
    player.go("AREA_SWEEP")
    gm.paint(HOME, driftTier="SLOW")
    gm.do("editArea", areaId=area["id"], changeRate=0)
    gm.wait(days=12)
    assert player.tile(*HOME, "driftScore quality { freshness confidence }") == {
        "driftScore": 5,
        "quality": {"freshness": 34, "confidence": 70 + 24 - 5},
    }


def test_a_march_renews_the_ground_and_leaves_the_content_and_its_age(gm, player):
    gm.paint(HOME, terrain="FOREST", treasureFlags=["relic"], waterCoverage=0.5)
    gm.wait(days=40)
    assert player.tile(*HOME, "terrain") == "PLAINS"
    player.go(path=[at(11, 5), at(*HOME)])
    assert player.tile(*HOME, "state terrain waterCoverage treasureFlags exploredAt") == {
        "state": "STALE",
        "terrain": "FOREST",
        "waterCoverage": 0,
        "treasureFlags": [],
        "exploredAt": "2030-01-01T00:30:00Z",
    }
    player.go("SITE_VERIFICATION")
    assert player.tile(*HOME, "state treasureFlags") == {"state": "EXPLORED", "treasureFlags": ["relic"]}
    gm.wait(days=40)
    assert player.tile(*HOME, "quality { confidence }") == {"confidence": 70 + 15}
    assert player.tile(11, 5, "quality { confidence }") == {"confidence": 70}


def test_an_event_takes_its_loss_at_once_from_earlier_records_only(gm, player):
    later = gm.character()
    gm.event(HOME, loss=61, edits=[{"hex": at(*HOME), "terrain": "MARSH"}])
    assert player.tile(*HOME, "state staleSince terrain quality { freshness }") == {
        "state": "STALE",
        "staleSince": "2030-01-01T00:30:00Z",
        "terrain": "PLAINS",
        "quality": {"freshness": 39},
    }
    later.go("ROUTE_SURVEY")
    gm.wait(days=29)
    assert later.tile(*HOME, "state terrain") == {"state": "EXPLORED", "terrain": "MARSH"}


def test_at_the_same_instant_an_event_committed_first_spares_the_record(server, gm):
    player = gm.character()
    player.set_out("ROUTE_SURVEY")
    server.set_clock(minutes=30)
    gm.event(HOME, loss=90)
    gm.wait(0)
    assert player.tile(*HOME) == "EXPLORED"


def test_the_largest_multiplier_wins_while_events_last(gm, player):
    gm.event(HOME, loss=50, driftMultiplier=2, durationMinutes=4 * DAY)
    gm.wait(days=1)
    gm.event(HOME, loss=0, driftMultiplier=3, durationMinutes=DAY)
    gm.wait(days=5)
    assert player.tile(*HOME, "quality { freshness } staleSince") == {
        "quality": {"freshness": 50 - 4 - 6 - 4 - 4 - 2 - 2},
        "staleSince": "2030-01-03T00:30:01Z",
    }


def test_a_warning_shows_only_on_known_hexes_and_for_a_week(gm, player):
    gm.event((12, 5), loss=1, radius=1)
    assert player.tile(11, 5, "warnings { kind center { q } radius }") == [
        {"kind": "raid", "center": None, "radius": None}
    ]
    assert player.tile(12, 5, "warnings { kind }") is None
    assert player.tile(*HOME, "warnings { kind }") == []
    route = "route(from: {q: 10, r: 5}, to: {q: 12, r: 5}) { safety { rating warnedHexes } }"
    assert player.map(route)["safety"] == {"rating": "DANGEROUS", "warnedHexes": 1}
    gm.wait(days=7)
    assert player.tile(11, 5, "warnings { kind }") == []
    assert player.map(route)["safety"] == {"rating": "UNCERTAIN", "warnedHexes": 0}


def test_a_version_changes_with_what_can_be_read_and_nothing_else(gm, player):
    first = version(player)
    gm.wait(days=10)
    gm.paint(HOME, terrain="FOREST")
    gm.event((2, 2), loss=50, radius=1)
    assert version(player) == first
    gm.event(HOME, loss=5)
    warned = version(player)
    gm.wait(days=7)
    assert version(player) == first, "an uncharted hex does not show what the event took"
    gm.wait(days=15)
    assert len({first, warned, version(player)}) == 3


def test_neither_time_nor_an_event_writes_anyones_map(server, gm, player):
    with server.statements() as sent:
        gm.event(HOME, loss=70, radius=30)
        gm.wait(days=50)
    assert sent
    assert not [statement for statement in sent if "map_chunks" in statement]


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"radius": -1}, "radius"),
        ({"freshnessLoss": -1}, "freshnessLoss"),
        ({"driftMultiplier": 0.5, "durationMinutes": 1}, "driftMultiplier"),
        ({"driftMultiplier": 2}, "durationMinutes"),
        ({"kind": "ra\0id"}, "kind"),
        ({"edits": [{"hex": at(*HOME), "waterCoverage": 2}]}, "edits"),
    ],
)
def test_a_bad_event_is_refused_and_changes_nothing(gm, player, fault, field):
    event = {"kind": "raid", "center": at(*HOME), "radius": 1, "freshnessLoss": 90} | fault
    assert gm.refusal("raiseEvent", **event)["field"][1] == field
    assert player.tile(*HOME) == "EXPLORED"
