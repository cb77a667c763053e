"""Field work that ends on the stroke of the clock, so that freshness is a whole number, and its charts."""

from tests.support.client import at

HOME = (10, 5)
ROW = [HOME, (11, 5), (12, 5)]
IRON = [{"kind": "iron", "yieldBand": "RICH"}]
QUALITY = "quality { confidence freshness precision }"


def places(*where):
    return [at(*hex) for hex in where]


def quality(confidence, freshness, precision):
    return {"confidence": confidence, "freshness": freshness, "precision": precision}


def note(layer, text="Here", hex=HOME):
    return {"hex": at(*hex), "layer": layer, "text": text}


def site_called(text, **more):
    return [{"text": text, "site": at(*HOME), **more}]


def common(player):
    """The common name of the site at home, if it has one."""
    name = player.tile(*HOME, "site { commonName { text } }")["commonName"]
    return name and name["text"]


def explore(*players):
    """Each explores where they stand: confidence 65, losing 2 points a day from now."""
    for player in players:
        player.set_out("ROUTE_SURVEY")
    players[0].server.gm.wait(30)


def explorer(gm, cartography="SKILLED", route=(HOME,), **more):
    player = gm.character(route[0], cartography=cartography, **more)
    player.set_out("ROUTE_SURVEY", **({"path": places(*route[1:])} if route[1:] else {}))
    gm.wait(50 * len(route) - 20)
    return player


def design(where=(HOME,), kind="TILE_SNAPSHOT", title="Home", **more):
    return {"kind": kind, "title": title, "hexes": places(*where), **more}


def draw(player, *args, **more):
    return player.do("createChart", "chart { id }", **design(*args, **more))["id"]


def copy(player, chart):
    return player.do("copyChart", "chart { id }", chartId=chart)["id"]


def give(giver, chart, receiver):
    giver.do("giveChart", chartId=chart, characterId=receiver.id)
    return chart


def consume(player, chart):
    """The counts that are not zero."""
    counts = player.do("consumeChart", "charted surveyed rumored stale unchanged", chartId=chart)
    return {name: count for name, count in counts.items() if count}


def read(player, chart, selection="title"):
    """None if the player cannot see the chart. With one field selected, that field."""
    found = player.ask(f"query($id: ID!) {{ chart(id: $id) {{ {selection} }} }}", id=chart)
    return next(iter(found.values())) if found and len(found) == 1 else found


def chart_tile(player, chart, hex, selection):
    return read(player, chart, f"map {{ tile(q: {hex[0]}, r: {hex[1]}) {{ {selection} }} }}")["tile"]


def nodes(connection):
    return [edge["node"] for edge in connection["edges"]]


def ids(connection):
    return [node["id"] for node in nodes(connection)]


def fault(player, mutation, **input):
    """A refusal's code, and the path to the field within the input."""
    error = player.refusal(mutation, **input)
    return error["code"], *(error["field"] or [])[1:]
