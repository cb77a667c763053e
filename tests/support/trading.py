"""Charts, listings, contracts and guilds, made through the public API."""

from datetime import datetime, timedelta

from fogline.rules.hexes import Hex, within
from tests.support.client import at

HOME = Hex(10, 5)
TOWN = Hex(3, 3)
EVERY_PERMISSION = ["READ", "SUBMIT", "COPY_OUT", "CURATE"]
QUALITY = "quality { confidence freshness precision }"


def places(where):
    return [at(*hex) for hex in where]


def quality(confidence, freshness, precision):
    return {"confidence": confidence, "freshness": freshness, "precision": precision}


def nodes(client, query, **variables):
    """The nodes of the one list that a query selects, however deep it lies."""
    found = client.ask(query, **variables)
    while "nodes" not in found:
        (found,) = found.values()
    return found["nodes"]


def own(player, field, selection="id"):
    return player.me(f"{field}(first: 100) {{ nodes {{ {selection} }} }}")["nodes"]


def held_by(player):
    return {chart["id"] for chart in own(player, "charts")}


def read(client, chart, selection="title"):
    return client.ask(f"query($id: ID!) {{ chart(id: $id) {{ {selection} }} }}", id=chart)


def can_read(client, chart):
    return bool((read(client, chart, "map { id }") or {}).get("map"))


def code(client, mutation, **input):
    return client.refusal(mutation, **input)["code"]


def surveyor(gm, position=HOME, name="Mapper", cartography="MASTER", **more):
    """Has just explored the hexes around them: seven, unless they are given some surveying."""
    player = gm.character(position, name, cartography=cartography, **more)
    player.go("AREA_SWEEP")
    return player


def draw(player, where=(HOME,), title="Sheet", kind="MAP_SHEET", **more):
    return player.do("createChart", "chart { id }", kind=kind, title=title, hexes=places(where), **more)["id"]


def copy(player, chart):
    return player.do("copyChart", "chart { id }", chartId=chart)["id"]


def sell(player, chart, price=10):
    return player.do("listChart", "listing { id }", chartId=chart, price=price)["id"]


def publish_area(gm, name="Vale", center=HOME, radius=1):
    area = gm.do("createArea", "area { id }", name=name, hexes=places(within(center, radius)))
    gm.do("publishAtlas", parts=["AREAS"])
    return area["id"]


def found_towns(gm, **towns):
    listed = [
        {"name": name, "kind": "town", "hex": at(*hex)} for name, hex in ({"Ford": TOWN} | towns).items()
    ]
    gm.do("editAtlas", towns=listed)


def in_days(client, days):
    now = datetime.fromisoformat(client.ask("{ world { now } }")["now"])
    return (now + timedelta(days=days)).isoformat().replace("+00:00", "Z")


def terms(client, days=5, **more):
    usual = {"title": "Wanted", "town": at(*TOWN), "hexes": places([HOME]), "reward": 30}
    return usual | {"deadline": in_days(client, days)} | more


def post(player, **more):
    return player.do("postContract", "contract { id }", **terms(player, **more))["id"]


def found_guild(leader, *members, name="Compass", **policy):
    guild = leader.do("createGuild", "guild { id }", name=name)["id"]
    if policy:
        leader.do("editGuild", guildId=guild, **policy)
    for member in members:
        leader.do("inviteToGuild", guildId=guild, characterId=member.id)
        member.do("joinGuild", guildId=guild)
    return guild


def in_guild(client, guild, selection):
    found = client.ask(f"query($id: ID!) {{ guild(id: $id) {{ it: {selection} }} }}", id=guild)
    return found and found["it"]


def in_archive(client, guild, selection):
    found = in_guild(client, guild, f"archive {{ it: {selection} }}")
    return found and found["it"]


def on_archive_map(client, guild, selection):
    return in_archive(client, guild, f"map {{ it: {selection} }}")["it"]


def submit(player, guild, chart):
    return player.do("archiveChart", "entry { id }", guildId=guild, chartId=chart)["id"]


def permit(officer, guild, member, *permissions):
    officer.do("editGuildMember", guildId=guild, characterId=member.id, permissions=permissions)
