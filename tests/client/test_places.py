"""The client's way into places, called in process."""

from io import BytesIO

import pytest
from PIL import Image

from fogline.client import AsyncClient, Box, Drawing, FoglineError, Hex, NotFound, PlanToken, Refused
from tests.support.client import at
from tests.support.places import HERE, found, picture, upload, visitor
from tests.support.trading import found_guild


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_client_opens_a_site_reads_its_place_and_fetches_its_image(server, gm):
    found(gm, "dungeon")
    client, outsider = (
        AsyncClient("http://fogline.test/graphql", who.token, transport=server.http._transport)
        for who in (visitor(gm), gm.character())
    )
    opened = server.run(client.open_site())
    assert (opened.xp_gained, opened.opening.place.kind) == (50, "WILDERNESS")
    assert server.run(_all(client.openings())) == [opened.opening]
    upload(gm, opened.opening.place.id)
    place = server.run(client.place(opened.opening.place.id))
    assert place.parent.id == server.run(client.place()).id
    assert {token.link for token in place.tokens} == {None, *place.encounters}
    assert Image.open(BytesIO(server.run(client.image(place.images[0])))).size == (40, 30)

    assert server.run(outsider.place(place.id)) is None
    with pytest.raises(NotFound):
        server.run(outsider.image(place.images[0]))
    with pytest.raises(Refused, match="NOT_EXPLORED"):
        server.run(outsider.open_site())


async def _all(items):
    return [item async for item in items]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_client_makes_a_place_charts_it_draws_on_it_and_sets_tile_art(server, gm):
    marker = gm.do("placeMarker", "marker { id }", hex=at(*HERE), kind="dungeon", text="Deep")["id"]
    master = AsyncClient("http://fogline.test/graphql", gm.token, transport=server.http._transport)
    place = server.run(master.promote_marker(marker))
    player, here = visitor(gm, cartography="MASTER"), Hex(*HERE)
    client = AsyncClient("http://fogline.test/graphql", player.token, transport=server.http._transport)
    player.do("placeMarker", mapId=(archive := f"map_{found_guild(player)}"), hex=at(*HERE), text="Ours")

    async def play():
        await client.open_site()
        hoard = PlanToken("LOCATION", "Hoard", 0.5, 0.5, "chest")
        chart = await client.chart_place(place.id, "Deep", add=[hoard], squares={(0, 0): "+"})
        plan = await client.plan(chart.id)
        assert (hoard in plan.tokens, plan.grid.rows[0][0]) == (True, "+")
        room = Drawing("ROUND_ROOM", [here], box=Box(0, 0, 0.5, 0.5), name="Crypt", language="common")
        await client.edit_chart(chart.id, drawings=[room])
        assert await client.drawings(chart.id) == [room]

        route = await client.create_chart(
            "ROUTE_CHART", "Way", [here], drawings=[Drawing("STAMP", [here], "ruin")]
        )
        assert [each.hexes for each in await _all(client.charted_routes())] == [[here]]
        (site,) = await _all(client.rated_sites())
        assert site.quality == await client.route_quality(here, here) == route.quality
        assert [(each.map_id, each.text) for each in await _all(client.guild_pins())] == [(archive, "Ours")]

        art = await master.set_tile_art(picture(size=(128, 64)), terrains={"FOREST": 1})
        assert (await client.tile_art(), art.terrains[0].tile) == (art, 1)
        assert Image.open(BytesIO(await client.image(art))).size == (128, 64)
        with pytest.raises(FoglineError, match="40 by 30"):
            await master.set_tile_art(picture())
        assert (await master.set_tile_art(sample=True)).columns == 8
        await master.remove_tile_art()
        assert await client.tile_art() is None

    server.run(play())
