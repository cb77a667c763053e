"""Cases that carry much at once: long inputs, files, and the game master's acts on the whole world."""

from functools import partial
from itertools import cycle, islice

import orjson

from benchmarks import queries
from benchmarks.load import LOOPBACK, request
from benchmarks.neighbours.cases import Deed, case
from benchmarks.neighbours.stage import Stage
from fogline.commands.world.areas import MAX_AREA_HEXES
from fogline.commands.world.tiles import MAX_EDITS


def footings(stage: Stage, count: int) -> list[dict[str, int]]:
    passable = (hex._asdict() for hex, land in stage.world.draft.hexes.items() if land.passable)
    return list(islice(cycle(passable), count))


def ruling(stage: Stage, query: str, **variables: object) -> Deed:
    return partial(stage.send, request(stage.world.game_master, query, **variables))


def transfer(stage: Stage, line: str, body: bytes = b"") -> Deed:
    head = (
        f"{line} HTTP/1.1\r\nHost: {LOOPBACK}\r\nAuthorization: Bearer {stage.world.game_master}\r\n"
        f"Content-Length: {len(body)}\r\n\r\n"
    )
    return partial(stage.send, head.encode() + body)


@case("A `path` of 40,000 hexes")
def _(stage: Stage) -> Deed:
    input = {"kind": "MARCH", "path": footings(stage, 40_000)}
    return partial(stage.send, stage.request(queries.mutation("startExpedition"), input=input))


@case("12,000 hexes written in the query")
def _(stage: Stage) -> Deed:
    path = " ".join(f"{{q: {hex['q']} r: {hex['r']}}}" for hex in footings(stage, 12_000))
    query = f"mutation {{ startExpedition(input: {{kind: MARCH, path: [{path}]}}) {{ errors {{ code }} }} }}"
    return partial(stage.send, stage.request(query))


@case("A refused body of 240,000 objects")
def _(stage: Stage) -> Deed:
    input = {"roads": [[{"q": 0, "r": 0}] * 240] * 1000}
    return partial(stage.send, stage.request(queries.mutation("editAtlas"), input=input))


@case("`createArea` with 20,000 hexes")
def _(stage: Stage) -> Deed:
    input = {"name": "Wide", "hexes": footings(stage, MAX_AREA_HEXES)}
    return ruling(stage, queries.mutation("createArea"), input=input)


@case("`editTiles` of 2,000 hexes all over the world")
def _(stage: Stage) -> Deed:
    hexes = list(stage.world.draft.hexes)
    spread = hexes[:: len(hexes) // MAX_EDITS][:MAX_EDITS]
    tiles = [{"hex": hex._asdict(), "treasureFlags": ["cache"]} for hex in spread]
    return ruling(stage, queries.mutation("editTiles"), input={"tiles": tiles})


@case("`admin { areas }` with their hex counts")
def _(stage: Stage) -> Deed:
    return ruling(stage, "{ admin { areas { name hexCount } } }")


@case("`removeText` from every chart and map")
def _(stage: Stage) -> Deed:
    return ruling(stage, queries.mutation("removeText"), input={"text": "Nowhere written"})


@case("Exporting the world")
def _(stage: Stage) -> Deed:
    return transfer(stage, "GET /world/export.json")


@case("Previewing an update of every hex of the base world")
def _(stage: Stage) -> Deed:
    rows = (f"{column},{row},forest\n" for column in range(160) for row in range(120))
    return transfer(
        stage, "POST /world/import?update=true&preview=true", f"x,y,terrain\n{''.join(rows)}".encode()
    )


@case("Drawing the world's relief")
def _(stage: Stage) -> Deed:
    return transfer(stage, "GET /world/relief.png?pixels=2048")


@case("Previewing the import of a 60 MB Tiled map")
def _(stage: Stage) -> Deed:
    size, grass = {"width": 480, "height": 400}, {"name": "terrain", "type": "string", "value": "plains"}
    layer = {"type": "tilelayer", "name": "Land", "data": [1] * (480 * 400), **size}
    tiles = {"firstgid": 1, "name": "Land", "tilecount": 1, "tiles": [{"id": 0, "properties": [grass]}]}
    grid = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 16}
    map = {**grid, **size, "tilewidth": 28, "tileheight": 32, "tilesets": [tiles], "layers": [layer] * 28}
    return transfer(stage, "POST /world/import?preview=true", orjson.dumps(map, option=orjson.OPT_INDENT_2))
