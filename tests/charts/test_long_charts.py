"""Long lineages and long writing cost only those who ask for them."""

import random
import re

from sqlalchemy import select

from fogline.storage.charts.charts import chart_descent
from fogline.storage.db.long_values import SHORT_BYTES
from tests.support.charting import copy, draw, explorer, give, note, read


def reading(column, statements):
    return [each for each in statements if re.search(rf"charts\.{column}\b", each)]


def test_a_lineage_is_stored_a_step_at_a_time_and_read_without_a_statement_for_each(gm):
    maker, heir = explorer(gm, "MASTER"), gm.character()
    line = [draw(maker)]
    for _ in range(6):
        line.append(copy(maker, line[-1]))
    assert len(gm.server.run(gm.server.database.rows(select(chart_descent)))) == 6
    with gm.server.statements() as sent:
        page = maker.me("charts { nodes { lineage { generation } sources { generation } } }")["nodes"]
    assert [[step["generation"] for step in each["lineage"]] for each in page] == [
        list(range(length)) for length in range(7, 0, -1)
    ]
    assert len(sent) <= 8
    assert len(reading("hexes", sent)) == 1  # for the page itself
    give(maker, line[-1], heir)
    assert len(read(heir, line[-1], "lineage { generation }")) == 7


def test_descent_through_a_merge_follows_only_what_the_lineage_and_sources_name(gm):
    maker = explorer(gm, "MASTER")
    main, side = draw(maker), draw(maker)
    parent, lesser = copy(maker, copy(maker, main)), copy(maker, side)
    sheet = maker.do("mergeCharts", "chart { id }", chartIds=[lesser, parent], title="Both")["id"]
    child = copy(maker, sheet)
    assert [each["id"] for each in read(maker, main, "copies { nodes { id } }")["nodes"]][:2] == [
        child,
        sheet,
    ]
    assert read(maker, side, "copies { totalCount }") == {"totalCount": 0}


def test_writing_is_read_only_when_selected_and_then_once(gm):
    maker, dice = explorer(gm, "MASTER"), random.Random(1)
    texts = [dice.randbytes(1000).hex() for _ in range(SHORT_BYTES // 1000 + 2)]
    original = draw(maker, annotations=[note("NOTE", text) for text in texts])
    twins = [copy(maker, original) for _ in range(5)]
    maker.do("editChart", chartId=original, annotations=[note("NOTE", text) for text in [*texts[:-1], "Odd"]])
    odd = copy(maker, original)

    def pages(count, selection):
        aliases = " ".join(f"p{n}: charts {{ nodes {{ {selection} }} }}" for n in range(count))
        with gm.server.statements() as sent:
            answer = maker.ask(f"{{ viewer {{ character {{ {aliases} }} }} }}")["character"]
        return answer["p0"]["nodes"], sent

    _, sent = pages(2, "title hexCount lineage { origin }")
    assert not any(reading(column, sent) for column in ("annotations", "names", "alterations"))
    page, sent = pages(1, "annotations { text }")
    assert [[each["text"] for each in chart["annotations"]] for chart in page[1:-1]] == [texts] * 5
    assert len(reading("annotations", sent)) == 3  # the short ones, then the long in two batches
    stacks = maker.me("chartStacks { nodes { chartIds } }")["nodes"]
    assert [each["chartIds"] for each in stacks] == [[odd], twins[::-1], [original]]
