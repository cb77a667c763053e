import pytest

from tests.support.charting import HOME, ROW, consume, draw, explorer, fault, give, ids, nodes, places, read
from tests.support.client import DAY, at

TOMORROW = "2030-01-02T00:30:00Z"


@pytest.fixture
def holder(gm):
    return explorer(gm, coins=100)


@pytest.fixture
def chart(holder):
    return draw(holder)


@pytest.fixture
def reader(gm):
    return gm.character((2, 2), cartography="MASTER")


def share(holder, chart, scope, audience, **more):
    return holder.do("shareChart", "grant { id }", chartId=chart, scope=scope, audienceId=audience, **more)[
        "id"
    ]


def can_read(player, chart):
    """By every way in, which must agree."""
    answer = player.send(
        """query($chart: ID!, $map: ID!) {
          chart(id: $chart) { hexes { q } }
          mapView(id: $map) { id }
          viewer { character { sharedCharts { edges { node { id } } } } }
        }""",
        chart=chart,
        map=f"map_{chart}",
    )["data"]
    listed = chart in ids(answer["viewer"]["character"]["sharedCharts"])
    assert bool(answer["chart"] and answer["chart"]["hexes"]) == bool(answer["mapView"]) == listed
    return listed


def grants(holder, chart):
    return nodes(read(holder, chart, "grants { edges { node { scope audienceId expiresAt } } }"))


def post_contract(gm, poster, **more):
    gm.do("editAtlas", towns=[{"name": "Ford", "kind": "town", "hex": at(*HOME)}])
    terms = {"title": "Wanted", "town": at(*HOME), "hexes": places((2, 2)), "reward": 5, "deadline": TOMORROW}
    return poster.do("postContract", "contract { id }", **terms, **more)["id"]


def test_a_grant_lets_its_audience_read_and_do_nothing_else(gm, holder, chart, reader):
    other = gm.character()
    grant = share(holder, chart, "CHARACTER", reader.id)
    assert can_read(reader, chart)
    assert not can_read(other, chart)
    assert read(reader, chart, "grants { edges { cursor } } consumePreview { charted }") == {
        "grants": None,
        "consumePreview": None,
    }
    for mutation, more in {
        "copyChart": {},
        "consumeChart": {},
        "reverifyChart": {},
        "editChart": {"title": "Mine"},
        "giveChart": {"characterId": other.id},
        "shareChart": {"scope": "CHARACTER", "audienceId": other.id},
        "listChart": {"price": 1},
    }.items():
        assert fault(reader, mutation, chartId=chart, **more) == ("NOT_ALLOWED", "chartId")
    assert fault(reader, "revokeGrant", grantId=grant) == ("NOT_FOUND", "grantId")
    assert reader.tile(*HOME) == "UNKNOWN"


def test_revocation_bites_on_the_next_request_and_spares_other_grants(holder, chart, reader):
    personal = share(holder, chart, "CHARACTER", reader.id)
    through_party = share(holder, chart, "PARTY", holder.take_along(reader))
    assert ids(reader.me("sharedCharts { edges { node { id } } }")) == [chart]
    assert ids(holder.me("sharedCharts { edges { node { id } } }")) == []
    holder.do("revokeGrant", grantId=personal)
    assert can_read(reader, chart)
    holder.do("revokeGrant", grantId=through_party)
    assert not can_read(reader, chart)
    assert fault(holder, "revokeGrant", grantId=personal) == ("NOT_FOUND", "grantId")


def test_a_grant_ends_at_its_expiry_with_nothing_settled(server, holder, chart, reader):
    grant = share(holder, chart, "CHARACTER", reader.id)
    assert share(holder, chart, "CHARACTER", reader.id, expiresAt=TOMORROW) == grant
    assert grants(holder, chart) == [{"scope": "CHARACTER", "audienceId": reader.id, "expiresAt": TOMORROW}]
    server.set_clock(minutes=DAY + 29)
    assert can_read(reader, chart)
    server.set_clock(minutes=DAY + 30)
    assert not can_read(reader, chart)
    assert grants(holder, chart) == []
    again = {"chartId": chart, "scope": "CHARACTER", "audienceId": reader.id}
    assert fault(holder, "shareChart", **again, expiresAt=TOMORROW) == ("INVALID_INPUT", "expiresAt")
    assert share(holder, chart, "CHARACTER", reader.id) != grant
    assert can_read(reader, chart)


def test_a_change_of_holder_or_destruction_ends_every_grant(gm, holder, chart, reader):
    heir = gm.character()
    share(holder, chart, "CHARACTER", reader.id)
    give(heir, give(holder, chart, heir), holder)
    assert not can_read(reader, chart)
    share(holder, chart, "CHARACTER", reader.id)
    consume(holder, chart)
    assert not can_read(reader, chart)


def test_a_party_grant_covers_whoever_is_in_the_party_now(holder, chart, reader):
    party = holder.do("inviteToParty", "party { id }", characterId=reader.id)["id"]
    share(holder, chart, "PARTY", party)
    assert not can_read(reader, chart)
    reader.do("joinParty", partyId=party)
    assert can_read(reader, chart)
    reader.do("removeFromParty", partyId=party, characterId=reader.id)
    assert not can_read(reader, chart)
    holder.take_along(reader)
    assert can_read(reader, chart)
    holder.do("removeFromParty", partyId=party, characterId=holder.id)
    assert not can_read(reader, chart)
    assert grants(holder, chart) == []


def test_a_guild_grant_covers_members_whatever_their_archive_permissions(holder, chart, reader):
    guild = holder.do("createGuild", "guild { id }", name="Wayfarers")["id"]
    share(holder, chart, "GUILD", guild)
    holder.do("inviteToGuild", guildId=guild, characterId=reader.id)
    assert not can_read(reader, chart)
    reader.do("joinGuild", guildId=guild)
    holder.do("editGuildMember", guildId=guild, characterId=reader.id, permissions=[])
    assert can_read(reader, chart)
    holder.do("removeFromGuild", guildId=guild, characterId=reader.id)
    assert not can_read(reader, chart)


def test_a_contract_grant_covers_its_takers_until_the_deadline(server, gm, holder, chart, reader):
    contract = post_contract(gm, holder)
    share(holder, chart, "CONTRACT", contract, expiresAt="2031-01-01T00:00:00Z")
    assert grants(holder, chart) == [{"scope": "CONTRACT", "audienceId": contract, "expiresAt": TOMORROW}]
    assert not can_read(reader, chart)
    for mutation, reads in ("takeContract", True), ("dropContract", False), ("takeContract", True):
        reader.do(mutation, contractId=contract)
        assert can_read(reader, chart) is reads
    server.set_clock(minutes=DAY + 30)
    assert not can_read(reader, chart)


def test_a_contract_grant_ends_when_the_contract_is_fulfilled(gm, holder, chart):
    taker, contract = explorer(gm, route=[(2, 2)]), post_contract(gm, holder, attachments=[chart])
    taker.do("takeContract", contractId=contract)
    assert can_read(taker, chart)
    taker.do("fulfillContract", contractId=contract, chartId=draw(taker, [(2, 2)]))
    assert not can_read(taker, chart)


def test_a_holder_can_grant_only_to_groups_of_their_own(gm, holder, chart):
    other = gm.character(coins=5)
    guild = other.do("createGuild", "guild { id }", name="Rivals")["id"]
    party, contract = other.take_along(gm.character()), post_contract(gm, other)
    for scope, audience in {"CHARACTER": guild, "PARTY": party, "GUILD": guild, "CONTRACT": contract}.items():
        for id in audience, "a\0":
            refused = fault(holder, "shareChart", chartId=chart, scope=scope, audienceId=id)
            assert refused == ("NOT_FOUND", "audienceId")
    to_self = fault(holder, "shareChart", chartId=chart, scope="CHARACTER", audienceId=holder.id)
    assert to_self == ("INVALID_INPUT", "audienceId")


def test_auto_share_charts_the_expedition_as_of_its_end_and_grants_it_to_the_party(gm, reader):
    leader = gm.character(cartography="MASTER")
    party = leader.take_along(reader)
    expedition = leader.set_out("ROUTE_SURVEY", path=places(*ROW[1:]), autoShare=True)["id"]
    gm.wait(130, days=10)
    made = leader.expedition(
        expedition, "chart { id kind generation madeAt hexes { q r } quality { freshness } }"
    )
    chart = made["chart"].pop("id")
    assert made["chart"] == {
        "kind": "ROUTE_CHART",
        "generation": 0,
        "madeAt": "2030-01-01T02:10:00Z",
        "hexes": places(*ROW),
        "quality": {"freshness": 89},
    }
    assert grants(leader, chart) == [{"scope": "PARTY", "audienceId": party, "expiresAt": None}]
    assert can_read(reader, chart)
    assert (leader.tile(*HOME), reader.tile(*HOME)) == ("CHARTED", "UNKNOWN")


def test_auto_share_makes_only_a_chart_that_the_leader_could_have_drawn(gm):
    doubling_back = {"path": places((11, 5), HOME, (9, 5))}
    cases = [
        ("SKILLED", "AREA_SWEEP", {}, {"kind": "MAP_SHEET", "hexCount": 7}),
        ("PRACTICED", "AREA_SWEEP", {}, {"kind": "TILE_SNAPSHOT", "hexCount": 3}),
        ("SKILLED", "ROUTE_SURVEY", doubling_back, {"kind": "MAP_SHEET", "hexCount": 3}),
        ("PRACTICED", "ROUTE_SURVEY", doubling_back, {"kind": "ROUTE_CHART", "hexCount": 2}),
        ("FAMILIAR", "AREA_SWEEP", {}, None),
        ("MASTER", "MARCH", doubling_back, None),
        ("MASTER", "AREA_SWEEP", {"autoShare": False}, None),
    ]
    expeditions = []
    for skill, kind, more, expected in cases:
        leader = gm.character(cartography=skill)
        expeditions.append((leader, leader.set_out(kind, **{"autoShare": True} | more)["id"], expected))
    gm.wait(days=1)
    for leader, expedition, expected in expeditions:
        assert leader.expedition(expedition, "chart { kind hexCount }") == {"chart": expected}
