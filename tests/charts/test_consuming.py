import pytest

from tests.support.charting import (
    HOME,
    IRON,
    QUALITY,
    ROW,
    consume,
    copy,
    draw,
    explore,
    explorer,
    fault,
    give,
    nodes,
    places,
    quality,
    read,
)
from tests.support.client import at

FAR = (2, 2)


def learn(reader, maker, *args, **more):
    return consume(reader, give(maker, draw(maker, *args, **more), reader))


def verdict(reader, maker, **more):
    """What the merge made of a new chart of HOME."""
    learn(reader, maker, **more)
    log = reader.map("mergeLog(first: 1) { edges { node { decisions { taken reason } } } }")
    return tuple(nodes(log)[0]["decisions"][0].values())


def queue(player):
    found = player.map("verificationQueue { edges { node { q r } } }")
    return [(tile["q"], tile["r"]) for tile in nodes(found)]


def test_what_a_chart_teaches_turns_at_sixty_and_at_forty(gm):
    maker = explorer(gm, "PRACTICED")
    chart = draw(maker)
    for minutes, days, state in [(0, 20, "CHARTED"), (1, 0, "RUMORED"), (-1, 10, "RUMORED"), (1, 0, "STALE")]:
        gm.wait(minutes, days)
        reader = gm.character(FAR)
        give(maker, chart, reader)
        assert read(reader, chart, "consumePreview { decisions { offered } }") == {
            "decisions": [{"offered": state}]
        }
        maker = reader
    assert consume(reader, chart) == {"stale": 1}
    assert reader.tile(*HOME, f"state staleSince {QUALITY}") == {
        "state": "STALE",
        "staleSince": "2030-01-31T00:30:01Z",
        "quality": quality(65, 39, 60),
    }


@pytest.mark.parametrize(("skill", "taught"), [("EXPERT", "charted"), ("SKILLED", "rumored")])
def test_a_fresh_chart_needs_a_confidence_of_sixty(gm, skill, taught):
    maker, reader = explorer(gm, skill), gm.character(FAR)
    assert consume(reader, give(maker, copy(maker, draw(maker)), reader)) == {taught: 1}


def test_the_preview_is_what_consuming_does_and_the_log_keeps_it(gm):
    maker, reader = explorer(gm, route=[*ROW, (13, 5)]), gm.character(HOME)
    chart = give(maker, draw(maker, [*ROW, (13, 5)], "ROUTE_CHART", title="Road"), reader)
    gm.event((12, 5), loss=50)
    gm.event((13, 5), loss=70)
    explore(reader)
    counts, decisions = "charted rumored stale unchanged", "decisions { offered taken reason }"
    preview = read(reader, chart, f"consumePreview {{ {counts} {decisions} }}")
    decided = preview.pop("decisions")
    assert [tuple(each.values()) for each in decided] == [
        ("CHARTED", False, "OWN_LATER_SIGHTING"),
        ("CHARTED", True, "DETAIL"),
        ("RUMORED", True, "DETAIL"),
        ("STALE", True, "DETAIL"),
    ]
    assert reader.tile(12, 5) == "UNKNOWN"
    assert consume(reader, chart) == preview == dict.fromkeys(counts.split(), 1)
    assert [reader.tile(q, 5) for q in range(10, 14)] == ["EXPLORED", "CHARTED", "RUMORED", "STALE"]
    assert nodes(reader.map(f"mergeLog {{ edges {{ node {{ kind titles mergedAt {decisions} }} }} }}")) == [
        {"kind": "CONSUMED", "titles": ["Road"], "mergedAt": "2030-01-01T03:30:00Z", "decisions": decided}
    ]
    assert read(reader, chart) is read(gm, chart) is None
    assert fault(reader, "consumeChart", chartId=chart) == ("NOT_FOUND", "chartId")


def test_retention_and_the_copy_penalty_travel_with_what_is_learned(gm):
    maker, reader = explorer(gm, "MASTER"), gm.character(FAR)
    chart = give(maker, copy(maker, draw(maker)), reader)
    gm.event(HOME, loss=10)
    consume(reader, chart)
    gm.wait(days=20)
    assert reader.tile(*HOME, f"state firstHand {QUALITY}") == {
        "state": "CHARTED",
        "firstHand": False,
        "quality": quality(63, 98 - 10 - 21, 97),
    }


def test_a_middling_route_chart_leaves_a_hint_that_the_planner_follows(gm):
    maker, reader = explorer(gm, route=ROW), gm.character(HOME)
    sheet, route = draw(maker, ROW, "MAP_SHEET"), draw(maker, ROW, "ROUTE_CHART")
    poor = [give(maker, chart, reader) for chart in (copy(maker, sheet), route, copy(maker, sheet))]
    estimate = "route(from: {q: 10, r: 5}, to: {q: 12, r: 5}) { estimatedMinutes }"
    assert consume(reader, poor[0]) == {"rumored": 2, "unchanged": 1}
    assert reader.map(estimate) == {"estimatedMinutes": 60}
    assert consume(reader, poor[1]) == {"rumored": 2, "unchanged": 1}
    assert consume(reader, poor[2]) == {"unchanged": 3}
    assert reader.map(estimate) == {"estimatedMinutes": 40}
    assert reader.tile(11, 5, "state biomeHint routeHint terrain") == {
        "state": "RUMORED",
        "biomeHint": "OPEN",
        "routeHint": True,
        "terrain": None,
    }


def test_records_merge_by_detail_then_freshness_confidence_precision_and_recency(gm):
    reader, old = gm.character(FAR), explorer(gm, "MASTER", surveying="FAMILIAR")
    plain, fine, twin, rough = (
        gm.character(cartography=skill) for skill in ("SKILLED", "EXPERT", "EXPERT", "SKILLED")
    )
    sure, coarse = (gm.character(cartography="PRACTICED", surveying="FAMILIAR") for _ in range(2))
    explore(plain, fine, twin, rough, sure, coarse)
    for maker, more, expected in [
        (old, {}, (True, "DETAIL")),
        (coarse, {"detail": "TERRAIN_ONLY"}, (False, "DETAIL")),
        (plain, {}, (True, "FRESHNESS")),
        (fine, {}, (True, "PRECISION")),
        (twin, {}, (False, "IDENTICAL")),
        (rough, {}, (False, "PRECISION")),
        (sure, {}, (True, "CONFIDENCE")),
    ]:
        assert verdict(reader, maker, **more) == expected
    assert reader.tile(*HOME, QUALITY) == quality(68, 100, 60)


def test_between_equals_the_newer_entry_wins(gm):
    reader, first, second = gm.character(FAR), *(gm.character(cartography="SKILLED") for _ in range(2))
    gm.paint(HOME, resources=IRON)
    explore(first)
    old = give(first, draw(first), reader)
    gm.paint(HOME, resources=[])
    explore(second)
    new = give(second, draw(second), reader)
    gm.event(HOME, loss=100)
    consume(reader, new)
    assert read(reader, old, "consumePreview { decisions { taken reason } }") == {
        "decisions": [{"taken": True, "reason": "NEWER"}]
    }
    consume(reader, old)
    assert reader.tile(*HOME, "resources { kind yieldBand }") == IRON


def test_a_fresher_chart_does_not_replace_the_holders_own_later_exploring(gm):
    maker = explorer(gm, "MASTER")
    chart = draw(maker)
    gm.paint(HOME, resources=IRON)
    reader = explorer(gm)
    gm.wait(days=20)
    assert consume(reader, give(maker, chart, reader)) == {"unchanged": 1}
    assert reader.tile(*HOME, "state disputed resources { kind yieldBand }") == {
        "state": "EXPLORED",
        "disputed": False,
        "resources": IRON,
    }


def test_charting_ones_own_record_does_not_freshen_an_import_that_lies_over_it(gm):
    reader = explorer(gm)
    gm.wait(days=8)
    maker = explorer(gm, "PRACTICED", surveying="MASTER")
    assert consume(reader, give(maker, copy(maker, draw(maker)), reader)) == {"charted": 1}
    gm.wait(days=21)
    assert read(reader, draw(reader), QUALITY) == quality(65, 41, 75)
    assert reader.tile(*HOME, f"state {QUALITY}") == {"state": "STALE", "quality": quality(74, 38, 60)}


def test_a_later_march_or_survey_shows_through_a_chart_that_adds_detail(gm):
    gm.paint(*ROW, resources=IRON)
    maker = explorer(gm, "MASTER", ROW)
    gm.paint(*ROW, terrain="FOREST", waterCoverage=0.5)
    reader = explorer(gm, route=[(13, 5)])
    marcher = gm.character(ROW[2])
    assert verdict(reader, maker, where=ROW[2:], detail="TERRAIN_ONLY") == (False, "OWN_LATER_SIGHTING")
    chart = draw(maker, ROW)
    for player, each, water in (marcher, copy(maker, chart), 0), (reader, chart, 0.5):
        consume(player, give(maker, each, player))
        assert player.tile(*ROW[2], "terrain waterCoverage resources { kind yieldBand }") == {
            "terrain": "FOREST",
            "waterCoverage": water,
            "resources": IRON,
        }


def test_of_two_surveys_learned_from_charts_the_later_wins(gm):
    reader, early = gm.character(FAR), explorer(gm)
    gm.paint(HOME, terrain="FOREST")
    learn(reader, explorer(gm), detail="TERRAIN_ONLY")
    assert verdict(reader, early, detail="TERRAIN_ONLY") == (False, "FRESHNESS")
    assert reader.tile(*HOME, "terrain") == "FOREST"


@pytest.mark.parametrize(
    ("minutes_apart", "surveying", "change", "disputed"),
    [
        (5 * 24 * 60, "UNTRAINED", {"resources": IRON}, True),
        (5 * 24 * 60 + 1, "UNTRAINED", {"resources": IRON}, False),
        (30, "UNTRAINED", {"treasureFlags": ["relic"], "hazardTags": ["bog"]}, True),
        (30, "SKILLED", {"resources": IRON}, False),
        (30, "UNTRAINED", {"terrain": "FOREST"}, False),
    ],
)
def test_records_that_disagree_on_content_within_ten_points_are_disputed(
    gm, minutes_apart, surveying, change, disputed
):
    reader = explorer(gm)
    gm.paint(HOME, **change)
    gm.wait(minutes_apart - 30)
    assert learn(reader, explorer(gm, surveying=surveying)) == {"charted": 1}
    assert reader.tile(*HOME, "disputed") is disputed
    assert queue(reader) == [HOME] * disputed


def test_the_queue_puts_disputes_before_stale_hexes_and_going_there_clears_both(gm):
    reader = explorer(gm, route=ROW)
    gm.paint(ROW[2], resources=IRON)
    learn(reader, explorer(gm, route=ROW[2:]), ROW[2:])
    gm.event(ROW[0], loss=70, radius=1)
    assert queue(reader) == [ROW[2], ROW[0], ROW[1]]
    reader.go("SITE_VERIFICATION")
    assert queue(reader) == [ROW[0]]
    assert reader.tile(*ROW[2], "state disputed") == {"state": "EXPLORED", "disputed": False}


def test_later_field_work_ends_a_dispute_and_an_earlier_chart_of_like_quality_does_not(gm):
    reader = explorer(gm)
    gm.paint(HOME, resources=IRON)
    earlier = [explorer(gm), explorer(gm)]
    for maker, disputed in (earlier[0], True), (earlier[1], True), (None, False):
        learn(reader, maker or explorer(gm))
        assert reader.tile(*HOME, "disputed") is disputed


def test_imports_never_count_towards_completion_nor_hide_what_was_seen_in_person(gm):
    gm.do("createArea", name="Fen", hexes=places(*ROW, (13, 5)))
    gm.do("publishAtlas", parts=["AREAS"])
    reader = explorer(gm)
    assert learn(reader, explorer(gm, route=[*ROW, (13, 5)]), [*ROW, (13, 5)], "MAP_SHEET") == {"charted": 4}
    completion, codex = "areaCompletion { percent }", "codex { edges { node { kind } } }"
    assert reader.me(completion) == [{"percent": 50}]
    reader.go(path=places(*ROW[1:]))
    assert (reader.me(completion), nodes(reader.me(codex))) == ([{"percent": 50}], [])
    assert fault(reader, "createChart", kind="MAP_SHEET", title="X", hexes=[at(12, 5)])[0] == "NOT_EXPLORED"
    assert read(reader, draw(reader), "generation map { tile(q: 10, r: 5) { exploredAt } }") == {
        "generation": 0,
        "map": {"tile": {"exploredAt": "2030-01-01T00:30:00Z"}},
    }
    explore(reader)
    assert reader.tile(13, 5) == "CHARTED"
    assert (reader.me(completion), nodes(reader.me(codex))) == (
        [{"percent": 100}],
        [{"kind": "SURVEY_MASTER"}],
    )
