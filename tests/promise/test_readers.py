"""Who reads which field of a chart, a guild and a contract. `x` is answered, and `.` is null or empty."""

import pytest

from tests.promise.questions import SCHEMA
from tests.promise.steps.looks import whole
from tests.support.client import at

CHART = """
                  holder  grantee  shopper  game_master
id                  x        x        x         x
kind                x        x        x         x
title               x        x        x         x
detail              x        x        x         x
scale               x        x        x         x
generation          x        x        x         x
madeAt              x        x        x         x
hexCount            x        x        x         x
creator             x        x        x         x
quality             x        x        x         x
poorTradeStock      x        x        x         x
areas               x        x        x         x
lineage             x        x        x         x
sources             x        x        x         x
listing             x        x        x         x
hasPlan             x        x        x         x
hexes               x        x        .         x
drawings            x        x        .         x
plan                .        .        .         .
annotations         x        x        .         x
names               x        x        .         x
alterations         .        .        .         .
map                 x        x        .         x
holder              x        x        .         x
copies              x        .        .         x
grants              x        .        .         x
consumePreview      x        .        .         x
"""
GUILD = """
                  member  without_read  invited  former  outsider  game_master
id                  x          x           x       .        .          x
name                x          x           x       .        .          x
foundedAt           x          x           x       .        .          x
membership          x          x           .       .        .          .
intake              x          x           .       .        .          x
merging             x          x           .       .        .          x
members             x          x           .       .        .          x
invited             x          x           .       .        .          x
activity            x          x           .       .        .          x
archive             x          .           .       .        .          x
"""
CONTRACT = """
                  poster  taker  former_taker  grantee  game_master
id                  x       x         x           x          x
title               x       x         x           x          x
town                x       x         x           x          x
townName            x       x         x           x          x
hexes               x       x         x           x          x
detail              x       x         x           x          x
minConfidence       x       x         x           x          x
minFreshness        x       x         x           x          x
minPrecision        x       x         x           x          x
reward              x       x         x           x          x
postedAt            x       x         x           x          x
deadline            x       x         x           x          x
status              x       x         x           x          x
poster              x       x         x           x          x
taken               x       x         x           x          x
attachments         x       x         .           .          x
delivered           .       .         .           .          .
chart               .       .         .           .          .
takers              x       .         .           .          x
cancellableAt       x       .         .           .          x
"""
HERE = at(10, 5)


def cast_for(table, gm):
    return {
        role: gm if role == "game_master" else gm.character(name=role, cartography="MASTER", coins=10)
        for role in table.splitlines()[1].split()
    }


def check(table, kind, id, cast):
    written = {name: marks for name, *marks in map(str.split, table.splitlines()[2:])}
    assert set(written) == set(SCHEMA.type_map[kind].fields)
    query = f"query($id: ID!) {{ {kind.lower()}(id: $id) {{ {whole(kind)} }} }}"
    seen = [reader.ask(query, id=id) or {} for reader in cast.values()]
    assert {name: [mark(each.get(name)) for each in seen] for name in written} == written


def mark(value):
    empty = value in (None, []) or (isinstance(value, dict) and value.get("totalCount") == 0)
    return "." if empty else "x"


@pytest.fixture
def chart_by(gm):
    gm.do("createArea", name="Moor", hexes=[HERE])
    gm.do("publishAtlas")

    def chart_by(maker):
        maker.go("AREA_SWEEP")
        notes = [{"hex": HERE, "layer": "NOTE", "text": "Here"}]
        design = {"kind": "TILE_SNAPSHOT", "title": "Moor", "hexes": [HERE], "annotations": notes}
        design["drawings"] = [{"shape": "STAMP", "symbol": "marsh", "hexes": [HERE]}]
        design["names"] = [{"text": "Moor", "hexes": [HERE]}]
        return maker.do("createChart", "chart { id }", **design)["id"]

    return chart_by


def test_each_reader_of_a_chart_sees_exactly_the_fields_in_the_table(gm, chart_by):
    cast = cast_for(CHART, gm)
    holder = cast["holder"]
    chart = holder.do("copyChart", "chart { id }", chartId=chart_by(holder))["id"]
    holder.do("copyChart", chartId=chart)
    holder.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=cast["grantee"].id)
    assert cast["shopper"].ask("query($id: ID!) { chart(id: $id) { id } }", id=chart) is None
    holder.do("listChart", chartId=chart, price=5)
    check(CHART, "Chart", chart, cast)


def test_each_reader_of_a_guild_sees_exactly_the_fields_in_the_table(gm):
    cast, leader = cast_for(GUILD, gm), gm.character()
    guild = leader.do("createGuild", "guild { id }", name="Guild")["id"]
    for role in ("member", "without_read", "former", "invited"):
        leader.do("inviteToGuild", guildId=guild, characterId=cast[role].id)
    for role in ("member", "without_read", "former"):
        cast[role].do("joinGuild", guildId=guild)
    others = ["SUBMIT", "COPY_OUT", "CURATE"]
    leader.do("editGuildMember", guildId=guild, characterId=cast["without_read"].id, permissions=others)
    leader.do("removeFromGuild", guildId=guild, characterId=cast["former"].id)
    check(GUILD, "Guild", guild, cast)


def test_each_reader_of_a_contract_sees_exactly_the_fields_in_the_table(gm, chart_by):
    cast = cast_for(CONTRACT, gm)
    poster = cast["poster"]
    gm.do("editAtlas", towns=[{"name": "Home", "kind": "town", "hex": HERE}])
    chart = chart_by(poster)
    poster.do("shareChart", chartId=chart, scope="CHARACTER", audienceId=cast["grantee"].id)
    terms = {"title": "Wanted", "town": HERE, "hexes": [HERE], "reward": 5, "attachments": [chart]}
    contract = poster.do("postContract", "contract { id }", **terms, deadline="2031-01-01T00:00:00Z")["id"]
    for role in ("taker", "former_taker"):
        cast[role].do("takeContract", contractId=contract)
    cast["former_taker"].do("dropContract", contractId=contract)
    check(CONTRACT, "Contract", contract, cast)
    cast["taker"].do("fulfillContract", contractId=contract, chartId=(delivery := chart_by(cast["taker"])))
    asked = f'{{ contract(id: "{contract}") {{ delivered chart {{ id }} }} }}'
    assert [tuple(reader.ask(asked).values()) for reader in cast.values()] == [
        (False, {"id": delivery}),
        (True, None),
        (False, None),
        (False, None),
        (False, {"id": delivery}),
    ]
