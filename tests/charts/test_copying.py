from tests.support.charting import (
    HOME,
    IRON,
    QUALITY,
    ROW,
    chart_tile,
    consume,
    copy,
    draw,
    explore,
    explorer,
    fault,
    give,
    ids,
    nodes,
    note,
    places,
    quality,
    read,
)
from tests.support.client import DAY

COPIES = "copies { edges { node { id } } }"


def merge(player, *charts):
    return player.do("mergeCharts", "chart { id }", chartIds=charts, title="Both")["id"]


def test_a_copy_loses_what_its_copiers_skill_says_and_keeps_its_sources_retention(gm):
    holder = explorer(gm, "EXPERT")
    chart, copies = draw(holder), []
    # The source loses 2 x 0.75 a day; in twenty days a copy loses 30 x 1.1 or 30 x 1.05.
    for skill, expected in {
        "PRACTICED": quality(50, 85 - 33, 60),
        "SKILLED": quality(55, 90 - 33, 75),
        "EXPERT": quality(60, 63, 88),
        "MASTER": quality(63, 66, 88),
    }.items():
        copier = gm.character(cartography=skill)
        copies.append((copier, copy(copier, give(holder, chart, copier)), expected))
        holder = copier
    gm.wait(days=20)
    assert read(holder, chart, QUALITY) == quality(65, 70, 88)
    for copier, duplicate, expected in copies:
        assert read(copier, duplicate, f"generation creator {{ id }} hexes {{ q r }} {QUALITY}") == {
            "generation": 1,
            "creator": {"id": copier.id},
            "hexes": places(HOME),
            "quality": expected,
        }


def test_the_unskilled_cannot_copy_and_the_practiced_can_copy_what_they_could_not_draw(gm):
    maker = explorer(gm)
    novice, clerk = gm.character(cartography="FAMILIAR"), gm.character(cartography="PRACTICED")
    chart = give(maker, draw(maker, kind="MAP_SHEET"), novice)
    assert fault(novice, "copyChart", chartId=chart) == ("SKILL_TOO_LOW",)
    assert read(clerk, copy(clerk, give(novice, chart, clerk)), "kind") == "MAP_SHEET"


def test_annotations_are_lost_from_the_finest_layer_by_the_copiers_skill(gm):
    holder = explorer(gm)
    written = [note("NOTE", "n"), note("HAZARD", "h"), note("NOTE", "m"), note("SITE", "s")]
    original = draw(holder, annotations=written)
    for skill, generations in {
        "PRACTICED": ["hs", "h", ""],
        "SKILLED": ["hs", "h", "h"],
        "EXPERT": ["nhs", "hs", "hs"],
        "MASTER": ["nhms"],
    }.items():
        copier = gm.character(cartography=skill)
        chart, holder = give(holder, original, copier), copier
        for expected in generations:
            made = copier.do("copyChart", "chart { id annotations { text } }", chartId=chart)
            assert "".join(each["text"] for each in made["annotations"]) == expected
            chart = made["id"]


def test_an_event_costs_a_line_of_copies_once_and_multiplies_their_drift(gm):
    maker = explorer(gm, "MASTER")
    original = draw(maker)
    before = copy(maker, original)
    gm.event(HOME, loss=20, driftMultiplier=3, durationMinutes=10 * DAY)
    after = copy(maker, before)
    line = original, before, after
    assert [read(maker, chart, QUALITY)["freshness"] for chart in line] == [80, 78, 76]
    gm.wait(days=20)  # as good as forty, at 1, 1.05 and 1.1 a day
    assert [read(maker, chart, QUALITY)["freshness"] for chart in line] == [40, 36, 32]


def test_a_copy_is_stale_since_its_making_or_since_its_source_was(gm):
    maker = explorer(gm, "PRACTICED")
    original = draw(maker)
    gm.wait(days=25)
    tipped = copy(maker, original)
    gm.wait(days=10)
    charts = tipped, copy(maker, tipped), copy(maker, original)
    assert [chart_tile(maker, chart, HOME, "staleSince")["staleSince"] for chart in charts] == [
        "2030-01-26T00:30:00Z",
        "2030-01-26T00:30:00Z",
        "2030-01-31T00:30:01Z",
    ]


def test_a_chart_past_generation_three_or_below_forty_is_poor_trade_stock(gm):
    maker = explorer(gm, "MASTER")
    line = [draw(maker)]
    for _ in range(4):
        line.append(copy(maker, line[-1]))
    assert [read(maker, chart, "poorTradeStock") for chart in line[3:]] == [False, True]
    gm.wait(days=60)
    assert read(maker, line[0], "poorTradeStock") is False
    gm.wait(1)
    assert read(maker, line[0], "poorTradeStock") is True


def test_lineage_reads_both_ways_and_outlives_the_charts_in_it(gm):
    maker, clerk = explorer(gm, "MASTER"), gm.character(cartography="SKILLED")
    original = draw(maker)
    first = give(maker, copy(maker, original), clerk)
    second = copy(clerk, first)
    assert ids(read(maker, original, COPIES)) == []
    clerk.do("shareChart", chartId=second, scope="CHARACTER", audienceId=maker.id)
    consume(clerk, first)
    assert ids(read(maker, original, COPIES)) == [second]
    steps = read(clerk, second, f"lineage {{ generation origin maker {{ id }} chart {{ id }} {QUALITY} }}")
    assert [tuple(step.values()) for step in steps] == [
        (0, "DRAWN", {"id": maker.id}, None, quality(65, 100, 97)),
        (1, "COPIED", {"id": maker.id}, None, quality(63, 98, 97)),
        (2, "COPIED", {"id": clerk.id}, {"id": second}, quality(53, 88, 75)),
    ]


def test_merging_destroys_the_charts_and_keeps_the_best_of_each_hex_at_their_highest_generation(gm):
    maker = explorer(gm, "EXPERT", ROW)
    west = draw(maker, ROW[:2], title="West", annotations=[note("HAZARD", "Bog")])
    source = draw(maker, ROW[1:], title="East")
    gm.wait(days=2)
    east = copy(maker, source)
    sheet = merge(maker, east, west)
    assert read(maker, west) is read(maker, east) is None
    assert read(maker, sheet, f"kind generation hexCount annotations {{ text }} {QUALITY}") == {
        "kind": "MAP_SHEET",
        "generation": 1,
        "hexCount": 3,
        "annotations": [{"text": "Bog"}],
        "quality": quality((65 + 65 + 60) // 3, (97 + 97 + 92) // 3, 88),
    }
    assert read(maker, sheet, "lineage { origin } sources { generation }") == {
        "lineage": [{"origin": "DRAWN"}, {"origin": "COPIED"}, {"origin": "MERGED"}],
        "sources": [{"generation": 0}, {"generation": 1}],
    }
    assert ids(read(maker, source, COPIES)) == [sheet]
    (entry,) = nodes(maker.map("mergeLog { edges { node { kind titles decisions { taken reason } } } }"))
    assert (entry["kind"], entry["titles"]) == ("CHARTS_MERGED", ["West", "East"])
    assert entry["decisions"][2] == {"taken": False, "reason": "FRESHNESS"}


def test_charts_of_terrain_only_merge_by_quality_too(gm):
    maker = explorer(gm, "EXPERT")
    original = draw(maker, detail="TERRAIN_ONLY")
    sheet = merge(maker, original, copy(maker, original))
    assert read(maker, sheet, f"detail {QUALITY}") == {
        "detail": "TERRAIN_ONLY",
        "quality": quality(65, 100, 88),
    }


def test_a_dispute_between_merged_charts_reaches_whoever_consumes_the_sheet(gm):
    first = explorer(gm, "EXPERT")
    gm.paint(HOME, resources=IRON)
    second, newcomer, witness = explorer(gm), gm.character(), explorer(gm)
    sheet = merge(first, draw(first), give(second, draw(second), first))
    assert chart_tile(first, sheet, HOME, "disputed resources { kind yieldBand }") == {
        "disputed": True,
        "resources": IRON,
    }
    for reader, chart in (newcomer, copy(first, sheet)), (witness, sheet):
        consume(reader, give(first, chart, reader))
        assert reader.tile(*HOME, "disputed") is True


def test_a_refused_merge_destroys_nothing(gm):
    maker, clerk = explorer(gm, "EXPERT", ROW), gm.character(cartography="SKILLED")
    west, middle, east = (draw(maker, [hex]) for hex in ROW)
    for charts, expected in [
        ([west], ("INVALID_INPUT", "chartIds")),
        ([west, west], ("INVALID_INPUT", "chartIds")),
        ([west, east], ("INVALID_INPUT", "chartIds")),
        ([west, "nothing"], ("NOT_FOUND", "chartIds", "1")),
    ]:
        assert fault(maker, "mergeCharts", chartIds=charts, title="Both") == expected
    maker.do("listChart", chartId=middle, price=5)
    assert fault(maker, "mergeCharts", chartIds=[west, middle], title="B") == ("NOT_ALLOWED", "chartIds", "1")
    given = [give(maker, chart, clerk) for chart in (west, east)]
    assert fault(clerk, "mergeCharts", chartIds=given, title="Both") == ("SKILL_TOO_LOW",)


def test_reverifying_takes_field_work_since_and_makes_one_new_original_that_names_the_old_chart(gm):
    holder, maker = explorer(gm, "EXPERT"), explorer(gm, "PRACTICED")
    old = give(maker, copy(maker, draw(maker)), holder)
    assert fault(holder, "reverifyChart", chartId=old) == ("NOT_EXPLORED", "chartId")
    gm.wait(days=50)
    explore(holder)
    fields = (
        f"chart {{ generation poorTradeStock {QUALITY} lineage {{ origin }} sources {{ chart {{ id }} }} }}"
    )
    assert holder.do("reverifyChart", fields, chartId=old) == {
        "generation": 0,
        "poorTradeStock": False,
        "quality": quality(65, 100, 88),
        "lineage": [{"origin": "DRAWN"}, {"origin": "COPIED"}, {"origin": "REVERIFIED"}],
        "sources": [{"chart": {"id": old}}],
    }
    assert holder.tile(*HOME) == "CHARTED"
    assert holder.do("reverifyChart", "chart { generation }", chartId=old) == {"generation": 1}
