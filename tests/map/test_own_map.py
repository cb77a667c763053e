"""What a player's own map shows of routes, guilds' pins and quality."""

from tests.support import places as sites
from tests.support import trading
from tests.support.charting import HOME, QUALITY, ROW, consume, draw, explorer, give, quality
from tests.support.client import at


def test_any_middling_chart_hints_at_its_roads_and_trails(gm):
    gm.paint(ROW[0], movementClass="ROAD")
    gm.paint(ROW[1], movementClass="TRAIL")
    reader, hexes = gm.character((30, 5)), [at(*hex) for hex in ROW]
    design = {"kind": "MAP_SHEET", "title": "Vague", "hexes": hexes, "confidence": 50}
    assert consume(reader, gm.do("issueChart", "chart { id }", characterId=reader.id, **design)["id"]) == {
        "rumored": 3
    }
    assert [reader.tile(*hex, "routeHint") for hex in ROW] == [True, True, False]


def test_charted_routes_are_those_held_or_granted(gm):
    maker, friend = explorer(gm, route=ROW), gm.character()
    _, lent, given = (draw(maker, ROW, "ROUTE_CHART", title) for title in ("Kept", "Lent", "Given"))
    give(maker, draw(maker, ROW), friend)
    give(maker, given, friend)
    grant = maker.do("shareChart", "grant { id }", chartId=lent, scope="CHARACTER", audienceId=friend.id)[
        "id"
    ]

    def titles(player, held="null"):
        found = player.me(f"chartedRoutes(held: {held}) {{ nodes {{ title }} }}")
        return [each["title"] for each in found["nodes"]]

    assert (titles(maker), titles(friend)) == (["Lent", "Kept"], ["Given", "Lent"])
    assert (titles(friend, "true"), titles(friend, "false")) == (["Given"], ["Lent"])
    maker.do("revokeGrant", grantId=grant)
    assert titles(friend) == ["Given"]


def test_guild_pins_are_those_of_the_archives_that_may_be_read(gm):
    leader, member = gm.character(), gm.character()
    guild, other = (leader.do("createGuild", "guild { id }", name=name)["id"] for name in ("Ours", "Theirs"))
    leader.do("inviteToGuild", guildId=guild, characterId=member.id)
    member.do("joinGuild", guildId=guild)
    for id, text in (guild, "Iron"), (other, "Gold"):
        leader.do("placeMarker", mapId=f"map_{id}", hex=at(*HOME), text=text)

    def pins(player):
        return [each["text"] for each in player.me("guildPins { nodes { text } }")["nodes"]]

    assert (pins(leader), pins(member)) == (["Iron", "Gold"], ["Iron"])
    leader.do("editGuildMember", guildId=guild, characterId=member.id, permissions=["SUBMIT"])
    assert pins(member) == []


def test_a_site_and_a_route_have_the_weakest_of_their_hexes_or_none(gm):
    sites.found(gm, "ruin", *ROW[:2])
    gm.paint(ROW[0], hazardTags=["bog"])
    gm.paint(ROW[1], driftTier="FAST")
    player = trading.surveyor(gm)
    route = f"route(from: {{q: 10, r: 5}}, to: {{q: 11, r: 5}}) {{ {QUALITY} }}"

    def rated():
        return player.tile(*HOME, f"site {{ {QUALITY} }}")["quality"], player.map(route)["quality"]

    draw(player, ROW[1:2])
    assert rated() == (None, None)  # an explored hex has a quality, but does not show it
    draw(player, ROW[:1])
    gm.wait(days=4)
    first, second = (player.tile(*hex, QUALITY) for hex in ROW[:2])
    assert (first["confidence"] < second["confidence"], second["freshness"] < first["freshness"]) == (
        True,
        True,
    )
    assert rated() == (quality(first["confidence"], second["freshness"], first["precision"]),) * 2
