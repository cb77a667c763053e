"""A game's own server says what characters saw."""

from fogline.rules.hexes import Hex, within
from tests.support.calling import call, error_of, feed, new_key, sqlite_only
from tests.support.charting import HOME, IRON, draw, fault, places
from tests.support.client import at, hexes
from tests.support.declaring import serving

RUIN = {"key": "ruin", "kind": "ruin", "name": "Tower"}
TILE = "state firstHand seenAt terrain hazardTags resources { kind } site { name } exploredAt"


def look(who, state, *where, position=None):
    return {
        "characterId": who.id,
        "state": state,
        "hexes": places(*where),
        "position": position and at(*position),
    }


def leads(who):
    return hexes(who.map("chunk(x: 0, y: 0) { leads { q r } }")["leads"])


def test_a_look_is_written_exactly_as_an_expeditions_is(gm):
    gm.paint(HOME, resources=IRON, hazardTags=["bog"], site=RUIN)
    sweeper, watched = (gm.character(HOME, cartography="SKILLED", surveying="FAMILIAR") for _ in range(2))
    sweeper.go("AREA_SWEEP")
    near = within(Hex(*HOME), 1)
    gm.do(
        "observe", looks=[look(watched, "SURVEYED", *within(Hex(*HOME), 2)), look(watched, "EXPLORED", *near)]
    )
    draw(sweeper), draw(watched)
    whole = f"chunk(x: 0, y: 0) {{ tiles {{ {TILE} quality {{ confidence freshness precision }} }} }}"
    assert watched.map(whole) == sweeper.map(whole)
    assert watched.tile(*HOME) == "CHARTED"


def test_hexes_need_not_touch_and_a_position_moves_the_character(gm):
    gm.paint((3, 3), (16, 5), site=RUIN)
    gm.paint((15, 5), terrain="OCEAN")
    scout = gm.character(HOME)
    looks = [look(scout, "TRAVERSED", (2, 3), (40, 0)), look(scout, "EXPLORED", (25, 9), position=(15, 5))]
    assert gm.do("observe", "observed", looks=looks) == 2
    assert scout.states() == dict.fromkeys([HOME, (2, 3), (40, 0), (15, 5)], "TRAVERSED") | {
        (25, 9): "EXPLORED"
    }
    assert (scout.position, leads(scout)) == ((15, 5), [(3, 3), (16, 5)])


def test_completing_an_area_earns_its_codex_entry_once(gm):
    gm.do("createArea", name="Fen", hexes=places((1, 1), (25, 1)))
    gm.do("publishAtlas")
    whole, half = gm.character(), gm.character()
    for _ in range(2):
        gm.do("observe", looks=[look(whole, "SURVEYED", (1, 1), (25, 1)), look(half, "EXPLORED", (1, 1))])
    assert [each["data"]["characterId"] for each in feed(gm, "AREA_MASTERED")] == [whole.id]


def test_it_has_a_scope_of_its_own_and_one_small_audit_entry(gm):
    scout, key = gm.character(), new_key(gm, "OBSERVE")
    before = len(feed(gm))
    key.do("observe", looks=[look(scout, "SURVEYED", (1, 1), (2, 1))] * 3)
    (entry,) = feed(gm)[before:]
    assert (entry["keyId"], entry["data"]) == (
        key.id,
        {"mutation": "observe", "input": {"looks": 3, "hexes": 6}},
    )
    assert error_of(call(key, "{ admin { id } }"))["scopes"] == ["ADMIN"]
    observing = "mutation { observe(input: {looks: []}) { observed } }"
    assert error_of(call(scout, observing))["scopes"] == ["OBSERVE"]
    assert error_of(call(gm, observing, headers={"Fogline-Character": scout.id}))["scopes"] == ["OBSERVE"]
    assert fault(scout, "createApiKey", name="Eyes", scopes=["OBSERVE"]) == ("NOT_ALLOWED", "scopes")
    assert "OBSERVE" not in gm.ask("{ viewer { scopes } }")["scopes"]


@sqlite_only
def test_one_bad_look_refuses_them_all(gm):
    scout, away = gm.character(), gm.character()
    away.set_out(target=(20, 5))
    good = look(scout, "EXPLORED", (1, 1))
    for bad, blamed in [
        (good | {"characterId": "chr_none"}, ("NOT_FOUND", "looks", "1", "characterId")),
        (look(scout, "CHARTED", HOME), ("INVALID_INPUT", "looks", "1", "state")),
        (look(scout, "SURVEYED", HOME, (99, 0)), ("INVALID_INPUT", "looks", "1", "hexes", "1")),
        (look(scout, "SURVEYED", *[HOME] * 20_001), ("INVALID_INPUT", "looks", "1", "hexes")),
        (look(scout, "SURVEYED", position=(-1, 0)), ("INVALID_INPUT", "looks", "1", "position")),
        (look(away, "SURVEYED", position=HOME), ("ALREADY_UNDERWAY", "looks", "1", "position")),
    ]:
        assert fault(gm, "observe", looks=[good, bad]) == blamed
    assert fault(gm, "observe", looks=[good] * 1001) == ("INVALID_INPUT", "looks")
    assert scout.tile(1, 1) == "UNKNOWN"


def test_a_batch_takes_no_statement_for_each_look_and_no_exclusive_lock(server, gm):
    scouts, counts = [gm.character() for _ in range(12)], []
    for some in scouts[:2], scouts[2:]:
        with server.statements() as sent:
            gm.do(
                "observe", looks=[look(each, "EXPLORED", (19, 5), (20, 5), position=(19, 5)) for each in some]
            )
        counts.append(len(sent))
        assert not any("IN EXCLUSIVE MODE" in each for each in sent)
    assert counts[1] <= counts[0] + 1  # two writes of a few rows share a statement


@sqlite_only
def test_an_expedition_that_reports_later_does_not_undo_a_newer_look(gm):
    scout = gm.character(HOME)
    trip = scout.set_out("ROUTE_SURVEY", path=places((11, 5), (12, 5), (13, 5)))["id"]
    gm.wait(30)
    gm.paint((11, 5), terrain="FOREST", resources=IRON)
    gm.wait(1)
    gm.do("observe", looks=[look(scout, "SURVEYED", (11, 5))])
    gm.wait(days=1)
    assert scout.tile(11, 5, "state terrain resources { kind }") == {
        "state": "EXPLORED",
        "terrain": "FOREST",
        "resources": [],
    }
    assert scout.expedition(trip, "report { changes { fields } }")["report"]["changes"] == []


@sqlite_only
def test_a_report_corrects_the_layers_that_a_newer_look_did_not_reach(gm):
    scout = gm.character(HOME)
    gm.do("observe", looks=[look(scout, "EXPLORED", (11, 5))])
    gm.paint((11, 5), terrain="HILLS", resources=IRON)
    trip = scout.set_out("ROUTE_SURVEY", path=places((11, 5), (12, 5), (13, 5)))["id"]
    gm.wait(100)
    gm.paint((11, 5), terrain="FOREST")
    gm.do("observe", looks=[look(scout, "TRAVERSED", (11, 5))])
    gm.wait(days=1)
    assert scout.tile(11, 5, "terrain resources { kind }") == {
        "terrain": "FOREST",
        "resources": [{"kind": "iron"}],
    }
    assert scout.expedition(trip, "report { changes { fields } }")["report"]["changes"] == [
        {"fields": ["resources"]}
    ]


@sqlite_only
def test_a_lost_characters_look_waits_until_they_are_placed(gm):
    scout = gm.character(HOME)
    gm.do("setNavigation", enabled=True)
    scout.go(path=[at(11, 5)])
    assert scout.me("position { q }") is None
    gm.do("observe", looks=[look(scout, "EXPLORED", (1, 1))])
    assert scout.tile(1, 1) == "UNKNOWN"
    gm.do("observe", looks=[look(scout, "SURVEYED", position=(2, 2))])
    assert (scout.tile(1, 1), scout.position) == ("EXPLORED", (2, 2))


def test_each_hex_is_charged_for():
    with serving("", rate_limit=6000) as server:
        gm = server.reset().gm
        looks = [look(gm.character(), "SURVEYED", *[HOME] * 3000)]
        query = "mutation($looks: [LookInput!]!) { observe(input: {looks: $looks}) { observed } }"
        answer = server.run(new_key(gm, "OBSERVE").post(query, {"looks": looks}))
        assert answer.json()["data"] == {"observe": {"observed": 1}}
        assert int(answer.headers["RateLimit-Remaining"]) < 4000


def test_expeditions_can_be_turned_off():
    with serving("[expeditions]\nenabled = false") as server:
        scout = server.reset().gm.character()
        assert scout.ask("{ world { expeditionsEnabled } }") == {"expeditionsEnabled": False}
        assert "no expeditions" in scout.refusal("startExpedition", kind="MARCH", target=at(11, 5))["message"]
