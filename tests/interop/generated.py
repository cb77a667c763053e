"""Uses what ariadne-codegen wrote."""

import asyncio
import json
import sys

from ariadne_client import Client, HexInput, PlaceMarkerInput


async def main(url, token):
    async with Client(url, headers={"Authorization": f"Bearer {token}"}) as client:
        seen = await client.surroundings(q=2, r=3)
        marked = await client.mark(PlaceMarkerInput(hex=HexInput(q=2, r=3), text="Here"))
    assert seen.world.now.tzinfo
    print(
        json.dumps([seen.viewer.character.coins, seen.map_.tile.state.name, marked.place_marker.marker.text])
    )


asyncio.run(main(*sys.argv[1:]))
