"""The client and the examples, against a real server."""

import asyncio
import csv
import io
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from fogline.client import AsyncClient, ChunkCache, Hex, NotFound, Refused, RequestFailed, Retries, TileFilter
from fogline.server.limits import SUBSCRIPTIONS
from tests.support import signing
from tests.support.processes import PATIENCE, eventually

EXAMPLES = Path(__file__).parents[2] / "examples"
QUICKLY = Retries(first_pause=0.01)


class Flaky(httpx.AsyncHTTPTransport):
    """Can lose one answer after the server has acted, or cut a stream as its next event arrives."""

    lose_an_answer = cut_the_stream = False

    async def handle_async_request(self, request):
        response = await super().handle_async_request(request)
        if self.lose_an_answer:
            self.lose_an_answer = False
            await response.aread()
            raise httpx.ReadError("lost")
        if request.headers["Accept"] == "text/event-stream":
            return httpx.Response(
                response.status_code, headers=response.headers, content=self._passed(response)
            )
        return response

    async def _passed(self, response):
        try:
            async for chunk in response.aiter_bytes():
                if self.cut_the_stream and b"data" in chunk:
                    self.cut_the_stream = False
                    raise httpx.ReadError("cut")
                yield chunk
        finally:
            await response.aclose()


def key_of(player, *scopes, **limits):
    made = player.mutate("createApiKey", {"name": "Bot", "scopes": scopes, **limits}, "key { id } token")
    return made["key"]["id"], made["token"]


def example(name, server, token, *arguments):
    command = [sys.executable, EXAMPLES / name, "--url", server.url, *arguments]
    environment = os.environ | {"FOGLINE_TOKEN": token, "no_proxy": "*"}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8")


def test_reads_are_typed_and_ask_only_for_what_the_token_may_read(fogline_server):
    player, hexes = fogline_server.player, fogline_server.hexes
    charted = hexes["CHARTED"]
    assert player.position() == charted
    assert player.tile(charted.q, charted.r).resources[0].yield_band == "RICH"
    assert (player.tile(-1, 0), player.chunk(9, 9), len(player.chunk(0, 0).tiles)) == (None, None, 400)
    assert len(player.chunks([(0, 0)] * 20, known_only=True)) == 20
    found = {tile.hex for tile in player.search(TileFilter(resource="iron", near=charted, within=2))}
    assert found == {charted, hexes["EXPLORED"]}
    assert player.route(charted, hexes["STALE"]).hexes[-1] == hexes["STALE"]
    assert (list(player.sites()), len(player.coverage())) == ([], 1)
    (chart,) = player.charts()
    assert player.chart(chart.id) == chart and chart.made_at == player.world().now
    assert list(player.chunk_versions(map_id=player.chart_map_id(chart.id))) == [(0, 0)]
    player.mutate("listChart", {"chartId": chart.id, "price": 5})
    assert [each.price for each in player.market()] == [5]
    latest = next(player.expeditions())
    assert player.expedition(latest.id).ended_on == charted
    with pytest.raises(NotFound):
        list(player.markers(map_id="map_nothing"))

    async def narrowly():
        async with AsyncClient(fogline_server.url, token, transport=httpx.AsyncHTTPTransport()) as client:
            return await client.tile(charted.q, charted.r)

    _, token = key_of(player, "MAP_READ")
    tile = asyncio.run(narrowly())
    assert (tile.terrain, tile.resources) == ("FOREST", None)


def test_a_mutation_happens_once_or_is_refused_and_any_list_is_paged(fogline_server):
    player = fogline_server.client(fogline_server.token, transport=(flaky := Flaky()), retries=QUICKLY)
    for text in "abc":
        flaky.lose_an_answer = True
        player.mutate("placeMarker", {"hex": Hex(1, 1), "text": text})
    with pytest.raises(Refused) as refused:
        player.mutate("deleteMarker", {"markerId": "nothing"})
    assert refused.value.code == "NOT_FOUND"
    page = "edges { node { text } } pageInfo { hasNextPage endCursor }"
    query = f"query($after: String) {{ map {{ markers(first: 2, after: $after) {{ {page} }} }} }}"
    assert sorted(each["text"] for each in player.paginate(query)) == ["a", "b", "c"]
    with pytest.raises(ValueError, match="after"):
        list(player.paginate(f"{{ map {{ markers(first: 2) {{ {page} }} }} }}"))


def test_a_cache_stays_true_through_a_cut_stream_and_empties_with_its_key(fogline_server):
    def rumor(q):
        fogline_server.admin.mutate(
            "tellRumor", {"characterId": fogline_server.character_id, "hexes": [Hex(q, 0)]}
        )

    key, token = key_of(fogline_server.player, "MAP_READ", "CONTENT_READ")
    cache = ChunkCache(fogline_server.client(token, transport=(flaky := Flaky()), retries=QUICKLY))
    changes = cache.follow()
    assert (next(changes), cache.refresh()) == ([(0, 0)], [])
    untouched = cache.chunks[0, 0]
    rumor(25)
    assert next(changes) == [(1, 0)]
    flaky.cut_the_stream = True
    rumor(26)
    assert (next(changes), flaky.cut_the_stream) == ([(1, 0)], False)
    assert cache.tiles[26, 0].state == "RUMORED" and cache.chunks[0, 0] is untouched
    fogline_server.advance_clock(60 * 24 * 60)
    assert (next(changes), cache.tiles[16, 5].state) == ([(0, 0)], "STALE")
    fogline_server.player.mutate("revokeApiKey", {"keyId": key})
    with pytest.raises(RequestFailed) as ended:
        next(changes)
    assert (ended.value.code, cache.tiles) == ("UNAUTHENTICATED", {})


def test_an_expedition_that_ends_while_the_stream_is_cut_is_still_told(fogline_server):
    player = fogline_server.client(fogline_server.token, transport=(flaky := Flaky()), retries=QUICKLY)
    changes = player.expedition_changes()
    assert next(changes).status == "COMPLETED"
    player.mutate("startExpedition", {"kind": "MARCH", "target": Hex(17, 5)})
    assert next(changes).status == "UNDERWAY"
    flaky.cut_the_stream = True
    fogline_server.advance_clock(60)
    assert (next(changes).ended_on, flaky.cut_the_stream) == (Hex(17, 5), False)


def test_a_stream_that_is_dropped_is_closed_and_one_that_is_refused_says_why(fogline_server):
    player = fogline_server.client(fogline_server.token, retries=QUICKLY)
    for _ in range(SUBSCRIPTIONS.most + 1):
        assert next(player.map_changes()).resync
    with pytest.raises(RequestFailed) as refused:
        next(player.map_changes(map_id="map_nothing"))
    assert refused.value.code == "NOT_FOUND"


def test_the_bot_explores_until_it_finds_the_resource(fogline_server):
    def has_finished():
        fogline_server.advance_clock(120)
        return bot.poll() is not None

    _, token = fogline_server.create_character("Digger", Hex(5, 20))
    gold = {"hex": Hex(3, 20), "resources": [{"kind": "gold", "yieldBand": "POOR"}]}
    fogline_server.admin.mutate("editTiles", {"tiles": [gold]})
    with example("resource_bot.py", fogline_server, token, "gold") as bot:
        try:
            eventually(has_finished)
        finally:
            bot.kill()
        assert (bot.returncode, bot.stdout.read()) == (0, "3 20 EXPLORED\n")


def test_the_guild_report_needs_no_id_from_a_member_of_one_guild(fogline_server):
    fogline_server.player.mutate("createGuild", {"name": "Compass"})
    with example("guild_report.py", fogline_server, fogline_server.token) as report:
        assert "Scout,LEADER" in report.communicate(timeout=PATIENCE)[0]


def test_the_guild_report_holds_no_cell_that_a_spreadsheet_would_run(fogline_server):
    leader = fogline_server.player
    guild = leader.mutate("createGuild", {"name": "Compass"}, "guild { id }")["guild"]["id"]
    for name in ("=1+1", "@A1", "Åsa;-2"):
        id, token = fogline_server.create_character(name)
        leader.mutate("inviteToGuild", {"guildId": guild, "characterId": id})
        fogline_server.client(token).mutate("joinGuild", {"guildId": guild})
    leader.mutate("archiveChart", {"guildId": guild, "chartId": next(leader.charts()).id})
    assert list(leader.chunk_versions(map_id=leader.archive_map_id(guild))) == [(0, 0)]
    with example("guild_report.py", fogline_server, key_of(leader, "GUILD_READ", guildId=guild)[1]) as report:
        rows = csv.DictReader(io.StringIO(report.communicate(timeout=PATIENCE)[0]))
    assert {row["name"]: row["hexes"] for row in rows} == {
        "Scout": "1",
        "'=1+1": "0",
        "'@A1": "0",
        "Åsa;'-2": "0",
    }


def test_the_guild_bot_follows_activity_keeps_its_picture_and_goes_on_after_a_restart(fogline_game, tmp_path):
    game, picture = fogline_game, tmp_path / "guild.png"
    token = key_of(game.player, "GUILD_READ", "MAP_READ", guildId=game.guild_id)[1]

    @contextmanager
    def following():
        with example("guild_bot.py", game, token, picture) as bot:
            try:
                yield lambda: bot.stdout.readline().split(maxsplit=2)[2].strip()
            finally:
                bot.terminate()

    with following() as heard:
        assert [heard() for _ in range(4)][-1] == "ENTRY_MERGED The town (by Scout)"
        before = eventually(lambda: picture.exists() and picture.read_bytes())
        chart = game.player.create_chart("TILE_SNAPSHOT", "Tower", [game.site])
        game.player.mutate("archiveChart", {"guildId": game.guild_id, "chartId": chart.id})
        assert [heard(), heard()] == [f"ENTRY_{it} Tower (by Scout)" for it in ("SUBMITTED", "MERGED")]
        assert picture.read_bytes() == game.player.map_picture(game.archive_map_id) != before
        *_, last = game.player.activity(guild_id=game.guild_id)
        eventually(lambda: next(tmp_path.glob("*.cursor")).read_text() == last.cursor)
    game.player.post_work_order(game.guild_id, "SURVEY", "More", [game.town])
    with following() as heard:
        assert heard() == "ORDER_POSTED More (by Scout)"


def test_the_client_reads_viewports_nodes_activity_and_sales_and_manages_apps(fogline_game):
    game, player, trader = fogline_game, fogline_game.player, fogline_game.trader
    town = player.tile(game.town.q, game.town.r)
    assert (town.site_presence, player.tiles([game.town, Hex(-1, 0)] * 251)[-2:]) == ("PRESENT", [town, None])
    assert player.viewport(town.q, town.r + town.q // 2, 1, 1).tiles == [town]
    assert (player.kinds().sites, player.kinds().resources) == (["ruin", "town"], ["iron"])
    assert list(player.search(TileFilter(resources=["Iron"], area_id="none"))) == []
    assert player.nodes([game.guild_id, "gld_none"], "... on Guild { name }") == [
        {"__typename": "Guild", "name": "Surveyors"},
        None,
    ]

    *_, last = trader.activity()
    player.mutate("buyChart", {"listingId": game.listing_id})
    sold = next(trader.follow_activity(after=last.cursor))
    assert (sold.kind, sold.coins, [sale.price for sale in player.sales({"maxPrice": 25})]) == (
        "CHART_SOLD",
        25,
        [25],
    )

    made = trader.register_app("Bot", [signing.BACK], with_secret=True)
    assert made.secret and list(trader.apps()) == [made.app]
    assert trader.edit_app(made.app.id, name="Finder").app.name == "Finder"
    assert "code=" in player.connect_app(signing.request(made.app.id))
    assert [(app.name, app.keys[0].scopes) for app in player.connected_apps()] == [("Finder", ["MAP_READ"])]
    player.disconnect_app(made.app.id)
    trader.delete_app(made.app.id)
    assert list(player.connected_apps()) == list(trader.apps()) == []
