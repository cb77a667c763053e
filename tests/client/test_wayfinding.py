from fogline.client import Hex


def test_a_client_follows_leads_gets_lost_and_takes_a_fix(fogline_server):
    admin, (id, token) = fogline_server.admin, fogline_server.create_character("Rover", Hex(14, 4))
    rover, ruin = fogline_server.client(token), {"key": "a", "kind": "ruin", "name": "Old"}
    admin.mutate("editTiles", {"tiles": [{"hex": Hex(16, 3), "site": ruin}]})
    rover.mutate("startExpedition", {"kind": "MARCH", "path": [Hex(15, 4)]})
    fogline_server.advance_clock(60)
    assert rover.leads() == rover.chunk(0, 0).leads == [Hex(16, 3)]
    assert [trace.direction for trace in rover.senses().traces] == ["SOUTH_WEST", "SOUTH"]
    rover.pass_rumor(fogline_server.character_id, Hex(15, 4))
    assert fogline_server.player.leads() == [Hex(16, 3)]

    admin.mutate("setNavigation", {"enabled": True})
    rover.mutate("startExpedition", {"kind": "MARCH", "path": [Hex(15, 3)]})
    fogline_server.advance_clock(60)
    assert (rover.position(), rover.reckoning()) == (None, Hex(15, 3))
    design = {
        "characterId": id,
        "kind": "TILE_SNAPSHOT",
        "title": "Here",
        "hexes": [Hex(15, 3), Hex(14, 4), Hex(16, 3)],
    }
    chart = admin.mutate("issueChart", design, "chart { id }")["chart"]["id"]
    assert rover.take_fix(chart) == rover.bearings().fix
    rover.put_chart_away(chart)
    assert rover.bearings().fix is None
