"""The jobs whose cost is reported. Each prepares, then gives a function that does it once and times it."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from statistics import median

from benchmarks import queries
from benchmarks.load import BenchmarkError, request
from benchmarks.seeding.worlds import Seeded, draft_of
from benchmarks.servers import Server
from fogline.rules.hexes import CHUNK_CELLS, Hex, Size, hex_in, neighbours

Timed = Callable[[], float]

SWEEP_MINUTES = 8 * 60  # a master's sweep of 37 hexes takes a little less


def settle(server: Server, world: Seeded) -> Timed:
    """Times the move of the clock that settles a sweep, by the character who knows the whole world."""
    token, home = world.know_all.token, world.draft.atlas.towns[0].hex

    def once() -> float:
        server.do(token, "startExpedition", kind="AREA_SWEEP", target=home._asdict())
        answer = server.do(world.game_master, "advanceClock", minutes=SWEEP_MINUTES)
        if server.ask(request(token, queries.UNDERWAY)).data["viewer"]["character"]["underway"]:
            raise BenchmarkError("The expedition was not settled.")
        return answer.milliseconds

    return once


def consume(server: Server, world: Seeded) -> Timed:
    """A new reader each time, of a sheet that covers a chunk they partly know."""
    maker, readers = world.know_all.token, iter(world.players)

    def once() -> float:
        reader = next(readers)
        hexes = [hex_in(reader.chunks[0], cell)._asdict() for cell in range(CHUNK_CELLS)]
        drawn = server.do(maker, "createChart", "chart { id }", kind="MAP_SHEET", title="Sheet", hexes=hexes)
        sheet = drawn.data["chart"]["id"]
        server.do(maker, "giveChart", chartId=sheet, characterId=reader.id)
        return server.do(reader.token, "consumeChart", chartId=sheet).milliseconds

    return once


def route(server: Server, world: Seeded) -> Timed:
    """On the fully known map."""
    return _reading(server, request(world.know_all.token, queries.ROUTE, **far_ends(world)), "map", "route")


def far_ends(world: Seeded) -> dict[str, dict[str, int]]:
    """From the west end of the largest land mass to its east end."""
    mainland = _mainland(world.recipe.size)
    return {"from": mainland[0]._asdict(), "to": mainland[-1]._asdict()}


def off_shore(world: Seeded) -> dict[str, int]:
    """A hex that can be stood on and not walked to, so that a route to it is sought all over the mainland."""
    mainland = set(_mainland(world.recipe.size))
    apart = (hex for hex, land in world.draft.hexes.items() if land.passable and hex not in mainland)
    return next(apart)._asdict()


def search(server: Server, world: Seeded, within: int | None = None, counted: bool = False) -> Timed:
    """For the commonest resource, nearest to home first, on the fully known map."""
    kinds = Counter(node.kind for land in world.draft.hexes.values() for node in land.resources)
    home = world.draft.atlas.towns[0].hex
    wanted = {"resource": kinds.most_common(1)[0][0], "near": home._asdict(), "within": within}
    asked = request(world.know_all.token, queries.SEARCH, filter=wanted, counted=counted)
    return _reading(server, asked, "map", "search", "nodes")


def market(server: Server, world: Seeded) -> Timed:
    once = _reading(server, request(world.players[0].token, queries.MARKET), "market", "nodes")
    return lambda: median(once() for _ in range(15))


def _reading(server: Server, asked: bytes, *path: str) -> Timed:
    def once() -> float:
        found, _, milliseconds = server.ask(asked)
        for name in path:
            if not (found := found[name]):
                raise BenchmarkError(f"{'.'.join(path)} found nothing, so its time would mean nothing.")
        return milliseconds

    return once


@cache
def _mainland(size: Size) -> list[Hex]:
    left, largest = {hex for hex, land in draft_of(size).hexes.items() if land.passable}, []
    while len(left) > len(largest):
        reached = [left.pop()]
        for hex in reached:
            beside = left.intersection(neighbours(hex))
            left -= beside
            reached.extend(beside)
        largest = max(largest, reached, key=len)
    return sorted(largest, key=attrgetter("column", "row"))
