import pytest

from fogline.client import AlterationInput, NameInput, NotFound, TileFilter


def test_a_listings_title_and_a_name_are_read_and_then_removed(fogline_server):
    player, admin, here = fogline_server.player, fogline_server.admin, fogline_server.hexes["CHARTED"]
    chart = player.create_chart("TILE_SNAPSHOT", "Mine", [here], names=[NameInput("Rude", hexes=[here])])
    player.mutate("listChart", {"chartId": chart.id, "price": 5, "title": "Ruder"})
    assert [(each.title, each.chart.title) for each in player.market()] == [("Ruder", "Mine")]

    assert (admin.strike_name("Rude", here), admin.remove_text(text="Ruder")) == (1, 1)
    assert (player.chart_names(chart.id), [each.title for each in player.market()]) == ([], ["[removed]"])


def test_a_dispute_names_its_fields_until_the_forgery_is_withdrawn(fogline_server):
    player, admin, here = fogline_server.player, fogline_server.admin, fogline_server.hexes["CHARTED"]
    guild = player.mutate("createGuild", {"name": "Compass"}, "guild { id }")["guild"]["id"]
    for lies in ([], [AlterationInput(here, resources=[])]):
        chart = player.create_chart("TILE_SNAPSHOT", "Here", [here], alterations=lies)
        made = player.mutate("archiveChart", {"guildId": guild, "chartId": chart.id}, "entry { id }")
    archive = player.archive_map_id(guild)
    tile = player.tile(here.q, here.r, map_id=archive)
    assert (tile.disputed_fields, tile.disputed_since) == (["resources"], player.world().now)

    admin.withdraw_entry(made["entry"]["id"])
    tile = player.tile(here.q, here.r, map_id=archive)
    assert (tile.disputed_fields, tile.disputed_since) == ([], None)
    admin.disband_guild(guild)
    with pytest.raises(NotFound):
        player.archive_map_id(guild)


def test_a_renamed_site_is_found_by_its_new_name_once_it_has_been_seen(fogline_server):
    player, admin, here = fogline_server.player, fogline_server.admin, fogline_server.hexes["CHARTED"]
    admin.mutate("editTiles", {"tiles": [{"hex": here, "site": {"key": "k", "kind": "Town", "name": "Old"}}]})
    admin.rename_site(here, "Newford")
    assert list(player.search(TileFilter(site_name="WFOR"))) == []
    look = {"characterId": player.viewer().character.id, "hexes": [here], "state": "EXPLORED"}
    admin.mutate("observe", {"looks": [look]})
    assert [(it.site.kind, it.site.name) for it in player.search(TileFilter(site_name="WFOR"))] == [
        ("town", "Newford")
    ]
