"""The client's way into places, called in process."""

from io import BytesIO

import pytest
from PIL import Image

from fogline.client import AsyncClient, NotFound, Refused
from tests.support.places import found, upload, visitor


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
