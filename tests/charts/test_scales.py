import pytest

from fogline.rules.hexes import Hex, within
from tests.support import trading
from tests.support.charting import (
    HOME,
    IRON,
    ROW,
    chart_tile,
    consume,
    copy,
    design,
    draw,
    explorer,
    fault,
    give,
    read,
)
from tests.support.client import at, hexes

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])
SITES = dict(zip(ROW, ("ruin", "town", "city"), strict=True))
WOLVES = [{"kind": "wolf", "density": "SPARSE", "aggression": "WARY"}]
SHOWN = """
            resources creatures treasureFlags hazardTags TRAIL ruin town city
STRUCTURAL      .         x           x           x        x    x    x    x
SETTLEMENT      .         .           .           .        x    x    x    x
REGIONAL        x         x           x           x        x    x    x    x
COUNTY          .         .           .           .        x    .    x    x
DUCHY           .         .           .           .        .    .    x    x
KINGDOM         .         .           .           .        .    .    .    x
CONTINENT       .         .           .           .        .    .    .    x
WORLD           .         .           .           .        .    .    .    x
"""
COLUMNS, *ROWS = (line.split() for line in SHOWN.strip().splitlines())
TABLE = {
    scale: {name for name, mark in zip(COLUMNS, marks, strict=True) if mark == "x"} for scale, *marks in ROWS
}
TILE = "resources { kind } creatures { kind } treasureFlags hazardTags movementClass site { kind }"


@pytest.fixture
def maker(gm):
    for hex, kind in SITES.items():
        gm.paint(hex, site={"key": kind, "kind": kind, "name": kind})
    gm.paint(
        HOME,
        resources=IRON,
        creatures=WOLVES,
        treasureFlags=["cache"],
        hazardTags=["pit"],
        movementClass="TRAIL",
    )
    return explorer(gm, "MASTER", ROW, surveying="MASTER")


def shown(reader, holder_id):
    row = " ".join(f"at{q}: tile(q: {q}, r: {r}) {{ {TILE} }}" for q, r in ROW)
    tiles = [
        *reader.ask(f"query($id: ID!) {{ mapView(id: $id) {{ {row} }} }}", id=f"map_{holder_id}").values()
    ]
    sites = {tile["site"]["kind"] for tile in tiles if tile["site"]}
    return {
        *(name for name, value in tiles[0].items() if value is not None),
        tiles[0]["movementClass"],
        *sites,
    } & {*COLUMNS}


def test_each_scale_shows_what_the_table_says_through_copies_archives_and_consuming(gm, maker):
    for scale, expected in TABLE.items():
        chart, reader = copy(maker, draw(maker, ROW, scale=scale)), gm.character((1, 1))
        trading.submit(maker, guild := trading.found_guild(maker), chart)
        out = maker.do("copyFromArchive", "chart { id }", guildId=guild, **design(ROW))["id"]
        assert [shown(maker, holder) for holder in (chart, guild, out)] == [expected] * 3, scale
        consume(reader, give(maker, chart, reader))
        assert (shown(reader, reader.id), reader.tile(*HOME, "scale")) == (expected, scale)


def test_a_wide_chart_erases_nothing_and_what_it_left_out_is_no_error(gm, maker):
    walker, stranger, newcomer = gm.character(), gm.character((1, 1)), gm.character((9, 5))
    consume(stranger, give(maker, draw(maker, ROW, detail="TERRAIN_ONLY"), stranger))
    for reader in (walker, stranger, newcomer):
        gm.wait(60)
        issued = gm.do("issueChart", "chart { id }", characterId=reader.id, **design(ROW), scale="KINGDOM")
        consume(reader, issued["id"])
    assert shown(walker, walker.id) == {"TRAIL", "city"}
    assert shown(stranger, stranger.id) == {"hazardTags", "TRAIL", "ruin", "town", "city"}
    for who, plan in ((walker, {"kind": "AREA_SWEEP"}), (newcomer, {"path": [at(*HOME)]})):
        told = who.expedition(who.go(**plan), "report { changes { fields } }")
        assert told == {"report": {"changes": []}}, plan


def test_a_hex_still_takes_a_lead_if_its_scale_may_have_left_the_site_out(gm, maker):
    for scale, expected in (("SETTLEMENT", []), ("DUCHY", ROW[:1]), ("WORLD", ROW[:2])):
        reader = gm.character((1, 1))
        consume(reader, give(maker, draw(maker, ROW, scale=scale), reader))
        gm.do("tellRumor", characterId=reader.id, hexes=[at(*ROW[1])])
        assert hexes(reader.map("chunk(x: 0, y: 0) { leads { q r } }")["leads"]) == expected, scale


def test_a_merge_widens_only_when_asked_and_drops_the_names_of_what_it_no_longer_shows(maker):
    names = [{"text": kind, "site": at(*hex)} for hex, kind in SITES.items()]
    both = {
        "chartIds": [draw(maker, ROW, names=names), draw(maker, ROW[:1], scale="COUNTY")],
        "title": "Both",
    }
    assert fault(maker, "mergeCharts", **both) == ("INVALID_INPUT", "scale")
    assert fault(maker, "mergeCharts", **both, scale="REGIONAL") == ("INVALID_INPUT", "scale")
    sheet = maker.do("mergeCharts", "chart { id }", **both, scale="DUCHY")["id"]
    assert shown(maker, sheet) == TABLE["DUCHY"]
    assert read(maker, sheet, "scale detail names { siteKind }") == {
        "scale": "DUCHY",
        "detail": "TERRAIN_ONLY",
        "names": [{"siteKind": "town"}, {"siteKind": "city"}],
    }
    assert chart_tile(maker, sheet, HOME, "state") == {"state": "SURVEYED"}


def test_scale_sets_how_much_ground_fits(gm):
    holder, ground = gm.character(), sorted(within(Hex(20, 5), 14), key=lambda hex: (hex.q, hex.r))
    for scale, most in (
        ("STRUCTURAL", 7),
        ("SETTLEMENT", 19),
        ("REGIONAL", 61),
        ("COUNTY", 122),
        ("KINGDOM", 305),
    ):
        order = {"characterId": holder.id, "scale": scale, "cartography": "SKILLED"}
        assert gm.do("issueChart", "chart { hexCount }", **order, **design(ground[:most], "MAP_SHEET")) == {
            "hexCount": most
        }
        assert (
            f" {most}"
            in gm.refusal("issueChart", **order, **design(ground[: most + 1], "MAP_SHEET"))["message"]
        )


def test_the_market_filters_by_scale_and_a_contract_wants_regional_work(gm, maker):
    trading.found_towns(gm)
    contract = trading.post(gm.character(coins=100), hexes=[at(*HOME)])
    maker.do("takeContract", contractId=contract)
    close = draw(maker, scale="STRUCTURAL")
    assert (
        "STRUCTURAL scale" in maker.refusal("fulfillContract", contractId=contract, chartId=close)["message"]
    )
    for chart in (close, draw(maker)):
        trading.sell(maker, chart)
    assert gm.ask("{ market(filter: {scales: [STRUCTURAL]}) { nodes { chart { id } } } }") == {
        "nodes": [{"chart": {"id": close}}]
    }
