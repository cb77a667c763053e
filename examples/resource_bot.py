"""Finds a resource: looks on the character's map, and sweeps the nearest unexplored ground until it shows.

FOGLINE_TOKEN=fog_... python examples/resource_bot.py iron
"""

import argparse
import os
import sys

from fogline.client import ChunkCache, Client, FoglineError, Hex, Refused, Tile, TileFilter

DIRECTIONS = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
EXPLORED = ("EXPLORED", "CHARTED")


def distance(a: Hex, b: Hex) -> int:
    q, r = a.q - b.q, a.r - b.r
    return max(abs(q), abs(r), abs(q + r))


def frontier(cache: ChunkCache) -> set[Hex]:
    """Passable ground with something to learn, and the unknown hexes beside it."""
    passable = [tile for tile in cache.tiles.values() if tile.passable]
    beside = {(tile.q + q, tile.r + r) for tile in passable for q, r in DIRECTIONS}
    unexplored = {tile.hex for tile in passable if tile.state not in EXPLORED}
    return unexplored | {Hex(*each) for each in beside - cache.tiles.keys()}


def sweep(client: Client, targets: list[Hex]) -> bool:
    """Sweeps the first target that can be reached, and waits until the expedition ends."""
    for target in targets:
        try:
            request = {"kind": "AREA_SWEEP", "target": target}
            started = client.mutate("startExpedition", request, "expedition { id }")["expedition"]["id"]
        except Refused as refused:
            if refused.code in ("NO_KNOWN_ROUTE", "INVALID_INPUT"):
                continue
            raise
        print(f"Sweeping around {target.q}, {target.r}", file=sys.stderr)
        return any(each.id == started and each.ended_at for each in client.expedition_changes())
    return False


def find(client: Client, resource: str, most_sweeps: int) -> list[Tile]:
    """The hexes known to hold it, nearest first."""
    cache, wanted = ChunkCache(client), TileFilter(resource=resource)
    for _ in range(most_sweeps):
        if any(client.search(wanted)):
            break
        cache.refresh()
        here = client.reckoning()
        if not sweep(client, sorted(frontier(cache), key=lambda hex: (distance(here, hex), hex))):
            break
    here = client.reckoning()
    return sorted(client.search(wanted), key=lambda tile: distance(here, tile.hex))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("resource")
    parser.add_argument("--sweeps", type=int, default=10, help="the most expeditions to send")
    parser.add_argument("--url", default="http://127.0.0.1:8000/graphql")
    arguments = parser.parse_args()
    token = os.environ.get("FOGLINE_TOKEN") or sys.exit("Set FOGLINE_TOKEN to a character's token.")
    try:
        with Client(arguments.url, token) as client:
            found = find(client, arguments.resource, arguments.sweeps)
    except (FoglineError, ValueError) as error:
        sys.exit(str(error))
    for tile in found or sys.exit(f"Found no {arguments.resource}."):
        print(tile.q, tile.r, tile.state)


if __name__ == "__main__":
    main()
