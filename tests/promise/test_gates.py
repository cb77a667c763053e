"""The second wall, alone: memories hold everything, and only the gates stand in the way."""

import pytest
from graphql import get_named_type
from msgspec.structs import replace

from fogline.resolvers.build import default_schema
from fogline.rules.map.records import KnowledgeState
from fogline.rules.world.land import TrueSite
from tests.support.client import Player, at
from tests.support.planting import RICH_LAND, WHERE, full_record, plant, plant_every_state

STATES = ["UNKNOWN", "RUMORED", "TRAVERSED", "SURVEYED", "EXPLORED", "CHARTED", "STALE"]
# The last column is what a key with MAP_READ and no CONTENT_READ may ask for.
MATRIX = """
                          UNK RUM TRA SUR EXP CHA STA   MAP_READ
id                         x   x   x   x   x   x   x       x
q                          x   x   x   x   x   x   x       x
r                          x   x   x   x   x   x   x       x
state                      x   x   x   x   x   x   x       x
biomeHint                  .   x   x   x   x   x   x       x
routeHint                  .   x   x   x   x   x   x       x
warnings{kind}             .   x   x   x   x   x   x       x
terrain                    .   .   x   x   x   x   x       x
terrainKind                .   .   x   x   x   x   x       x
movementClass              .   .   x   x   x   x   x       x
passable                   .   .   x   x   x   x   x       x
travelMinutes              .   .   x   x   x   x   x       x
hazardLevel                .   .   x   x   x   x   x       x
firstHand                  .   .   x   x   x   x   x       x
seenAt                     .   .   x   x   x   x   x       x
scale                      .   .   .   x   x   x   x       x
elevationBand              .   .   .   x   x   x   x       x
waterCoverage              .   .   .   x   x   x   x       x
hazardTags                 .   .   .   x   x   x   x       x
visibilityTags             .   .   .   x   x   x   x       x
site{name}                 .   .   .   x   x   x   x       x
sitePresence               .   .   .   x   x   x   x       x
area{name}                 .   .   .   x   x   x   x       x
resources{kind}            .   .   .   .   x   x   x       .
creatures{kind}            .   .   .   .   x   x   x       .
treasureFlags              .   .   .   .   x   x   x       .
driftTier                  .   .   .   .   x   x   x       .
driftScore                 .   .   .   .   x   x   x       .
exploredAt                 .   .   .   .   x   x   x       .
disputed                   .   .   .   .   x   x   x       .
disputedFields             .   .   .   .   x   x   x       .
disputedSince              .   .   .   .   x   x   x       .
quality{freshness}         .   .   .   .   .   x   x       .
staleAt                    .   .   .   .   .   x   x       .
staleSince                 .   .   .   .   .   .   x       .
"""
ROWS = {name: [mark == "x" for mark in marks] for name, *marks in map(str.split, MATRIX.splitlines()[2:])}


class Reader(Player):
    """A player who asks everything of one map, which need not be their own."""

    def __init__(self, player, holder_id):
        super().__init__(player.server, player.token, player.id)
        self.map_id = f"map_{holder_id}"

    def map(self, selection):
        return self.on_map(self.map_id, selection)


def new_holder(kind, player):
    if kind == "archive":
        return player.do("createGuild", "guild { id }", name="Guild")["id"]
    if kind == "chart":
        player.go("AREA_SWEEP")
        return player.do(
            "createChart", "chart { id }", kind="TILE_SNAPSHOT", title="Chart", hexes=[at(30, 0)]
        )["id"]
    return player.id


@pytest.fixture(params=["character", "chart", "archive"])
def holder(request):
    return request.param


@pytest.fixture
def reader(server, gm, holder):
    player = gm.character((30, 0), cartography="MASTER")
    holder_id = new_holder(holder, player)
    area = gm.do("createArea", "area { id }", name="Moor", hexes=[at(*hex) for hex in WHERE.values()])
    gm.do("publishAtlas")
    plant_every_state(server, holder_id, replace(RICH_LAND, published_area_id=int(area["id"][5:], 16)))
    gm.event((3, 5), loss=0, radius=5)
    return Reader(player, holder_id)


def test_the_matrix_has_a_row_for_every_field_of_a_tile():
    # Only an archive's tiles have an entry. It has its own test, with the guilds'.
    assert {"entry", *(name.split("{")[0] for name in ROWS)} == set(
        default_schema().graphql_schema.type_map["Tile"].fields
    )


@pytest.mark.parametrize("way", ["tile", "chunk", "search", "viewport", "tiles", "node"])
def test_each_state_shows_exactly_the_fields_in_the_matrix(reader, way):
    fields = " ".join(ROWS)
    if way == "tile":
        tiles = [reader.tile(*hex, fields) for hex in WHERE.values()]
    elif way == "chunk":
        tiles = reader.map(f"chunk(x: 0, y: 0) {{ tiles {{ {fields} }} }}")["tiles"]
    elif way == "viewport":
        tiles = reader.map(f"viewport(column: 0, row: 0, columns: 25, rows: 25) {{ tiles {{ {fields} }} }}")[
            "tiles"
        ]
    elif way == "tiles":
        tiles = reader.map(
            f"tiles(at: [{' '.join(f'{{q: {q}, r: {r}}}' for q, r in WHERE.values())}]) {{ {fields} }}"
        )
    elif way == "node":
        ids = [reader.tile(*hex, "id") for hex in WHERE.values()]
        tiles = reader.ask(
            f"query($ids: [ID!]!) {{ nodes(ids: $ids) {{ ... on Tile {{ {fields} }} }} }}", ids=ids
        )
    else:
        search = f"search(filter: {{states: [{' '.join(STATES)}], near: {{q: 3, r: 5}}, within: 3}})"
        tiles = reader.map(f"{search} {{ nodes {{ {fields} }} }}")["nodes"]
    found = {(tile["q"], tile["r"]): tile for tile in tiles}
    planted = [found[WHERE[state]] for state in STATES]
    assert [tile["state"] for tile in planted] == STATES
    shown = {name: [tile[name.split("{")[0]] is not None for tile in planted] for name in ROWS}
    assert shown == {name: marks[:7] for name, marks in ROWS.items()}


def test_the_content_layer_needs_its_scope(server, reader):
    key = server.key_for(reader, "MAP_READ", "CHARTS_READ", "GUILD_READ")
    query = '{ mapView(id: "%s") { tile(q: 4, r: 5) { %s } } }'
    allowed = {name: "errors" not in key.send(query % (reader.map_id, name)) for name in ROWS}
    assert allowed == {name: marks[7] for name, marks in ROWS.items()}


LOWEST_MATCH = {
    "terrains: [HILLS]": "TRAVERSED",
    'hazard: "rockfall"': "SURVEYED",
    'siteKind: "ruin"': "SURVEYED",
    'hazard: "ROCKFALL"': "SURVEYED",
    'siteKind: "Ruin"': "SURVEYED",
    'resource: "iron"': "EXPLORED",
    'resource: "Iron"': "EXPLORED",
    'resources: ["tin", "IRON"]': "EXPLORED",
    'creature: "Wolf"': "EXPLORED",
    "minYield: RICH": "EXPLORED",
    'creature: "wolf"': "EXPLORED",
    "disputed: true": "EXPLORED",
    "minFreshness: 0": "EXPLORED",
}


def matching(reader, filter):
    planted = f"near: {{q: 3, r: 5}}, within: 3, states: [{' '.join(STATES)}]"
    found = reader.map(f"search(filter: {{ {filter}, {planted} }}) {{ nodes {{ state }} }}")
    return sorted((tile["state"] for tile in found["nodes"]), key=STATES.index)


def test_a_filter_matches_only_where_its_field_could_be_read(reader):
    assert {filter: matching(reader, filter) for filter in LOWEST_MATCH} == {
        filter: STATES[STATES.index(lowest) :] for filter, lowest in LOWEST_MATCH.items()
    }


def test_a_search_by_area_needs_a_survey_and_an_area_that_is_in_the_atlas(gm, reader):
    (area,) = gm.ask("{ world { atlas { areas { id } } } }")["atlas"]["areas"]
    assert matching(reader, f'areaId: "{area["id"]}"') == STATES[3:]
    assert matching(reader, 'areaId: "none"') == matching(reader, "resources: []") == []
    gm.do("deleteArea", areaId=area["id"])
    gm.do("publishAtlas")
    assert matching(reader, f'areaId: "{area["id"]}"') == []


def test_a_filter_cannot_read_the_freshness_of_an_uncharted_hex(reader):
    assert matching(reader, "minFreshness: 40") == ["EXPLORED", "CHARTED"]
    assert matching(reader, "minFreshness: 41") == ["CHARTED"]


def test_a_concealed_site_needs_exploring_and_the_content_scope(server, gm):
    player = gm.character((30, 0))
    plant_every_state(server, player.id, replace(RICH_LAND, site=TrueSite("k", "den", "Den", concealed=True)))
    assert [state for state in STATES if player.tile(*WHERE[state], "site { name }")] == STATES[4:]
    assert len(player.map("sites { nodes { seenOn { q } } }")["nodes"][0]["seenOn"]) == 3
    key = server.key_for(player, "MAP_READ")
    assert not any(key.tile(*hex, "site { name }") for hex in WHERE.values())
    assert key.map("sites { totalCount }") == key.map('search(filter: {siteKind: "den"}) { totalCount }')
    assert key.map("sites { totalCount }") == {"totalCount": 0}
    assert (player.map("kinds { sites }"), key.map("kinds { sites }")) == ({"sites": ["den"]}, {"sites": []})

    def presence(who):
        return [who.tile(*WHERE[state], "sitePresence") for state in STATES]

    concealed = presence(player), presence(key)
    plant_every_state(server, player.id, replace(RICH_LAND, site=None))
    assert concealed[0] == [None] * 3 + ["NONE_IN_SIGHT"] + ["PRESENT"] * 3
    assert presence(player) == [None] * 3 + ["NONE_IN_SIGHT"] + ["NONE"] * 3
    assert concealed[1] == presence(key) == [None] * 3 + ["NONE_IN_SIGHT"] * 4


@pytest.mark.parametrize("state", list(KnowledgeState)[:4])
def test_versions_and_routes_do_not_depend_on_layers_below_the_state(server, gm, state):
    player, hex = gm.character((30, 0)), WHERE[state.name]
    route = f"route(from: {{q: {hex.q}, r: 4}}, to: {{q: {hex.q}, r: 5}})"
    safety = "safety { rating worstHazard hazardousHexes hostileHexes }"
    query = f"{{ map {{ knownChunks {{ version }} {route} {{ estimatedMinutes {safety} }} }} }}"
    answers = []
    for record in (full_record(state), full_record(state).cut_to(state)):
        plant(server, player.id, {hex: record})
        answers.append(player.ask(query))
    assert answers[0] == answers[1]


def test_every_field_of_a_character_but_id_and_name_is_null_for_others(gm):
    leader, member = gm.character(), gm.character(name="Member", externalId="m")
    leader.take_along(member)
    member.set_out(target=(11, 5))
    fields = default_schema().graphql_schema.type_map["Character"].fields
    everything = " ".join(
        name + (" { __typename }" if hasattr(get_named_type(each.type), "fields") else "")
        for name, each in fields.items()
        if name != "truePosition"  # asking for it takes ADMIN
    )
    (seen,) = [
        one
        for one in leader.me(f"party {{ members {{ {everything} }} }}")["members"]
        if one["id"] == member.id
    ]
    assert {name for name, value in seen.items() if value is not None} == {"id", "name"}
    own = member.ask(f"{{ viewer {{ character {{ {everything} }} }} }}")["character"]
    assert (
        own
        == gm.ask(f"query($id: ID!) {{ admin {{ character(id: $id) {{ {everything} }} }} }}", id=member.id)[
            "character"
        ]
    )
    # They are not lost, and have not yet arrived anywhere.
    assert {name for name, value in own.items() if value is None} == {"bearings", "senses"}
