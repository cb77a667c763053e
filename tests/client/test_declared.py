"""The client in a game with terrains and fields of its own, across restarts that change them."""

from contextlib import ExitStack, contextmanager

import httpx
import pytest

from fogline import Settings, create_app
from fogline.client import AlterationInput, ChunkCache, Client, Hex, LookInput, RequestFailed, TileFilter
from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.rules.hexes import Size
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.worlds.draft import WorldDraft
from tests.support.mounting import hosted

LAVA = 'terrains.lava = {family = "mountain", passable = false, color = "#c8401e"}\n'
MAGIC = 'tile_fields.magic_level = {type = "int", known_from = "explored"}\n'
MOODS = 'tile_fields.moods = {type = "choice", choices = ["calm", "very odd"], list = true, known_from = "surveyed"}\n'
HERE, VENT, SIZE = Hex(2, 2), Hex(3, 2), Size(8, 8)


class Redirected(httpx.AsyncHTTPTransport):
    """Keeps one client talking to whichever server is running."""

    port = None

    async def handle_async_request(self, request):
        request.url = request.url.copy_with(port=self.port)
        return await super().handle_async_request(request)


def test_declared_fields_are_read_searched_forged_and_followed_across_restarts(tmp_path):
    clients = ExitStack()

    @contextmanager
    def running(rules):
        (file := tmp_path / "rules.toml").write_text(rules)
        app = create_app(Settings(database_url=f"sqlite:///{tmp_path}/db", rules_file=file, clock_speed=0))
        with hosted(app) as host:
            Redirected.port = httpx.URL(host.url).port
            yield host, app.state.services.game.database

    def client(token):
        return clients.enter_context(Client("http://127.0.0.1/graphql", token, transport=Redirected()))

    def key(owner, *scopes):
        return client(owner.mutate("createApiKey", {"name": "Bot", "scopes": scopes}, "token")["token"])

    with clients:
        with running(LAVA + MAGIC + MOODS) as (host, database):
            land = dict.fromkeys(SIZE.hexes(), TrueHex(TerrainFamily.PLAINS))
            host.run(install_world(database, WorldDraft("Ash", SIZE, land)))
            admin = client(host.run(new_admin_token(database)))
            values = {"magicLevel": 7, "moods": ["VERY_ODD"]}
            admin.mutate("editTiles", {"tiles": [{"hex": VENT, "terrainKind": "lava", "custom": values}]})
            made = admin.mutate(
                "createCharacter",
                {"name": "Ada", "position": HERE, "cartography": "MASTER"},
                "character { id } token",
            )
            player, looks = (
                client(made["token"]),
                [LookInput(made["character"]["id"], [HERE, VENT], "EXPLORED")],
            )
            with pytest.raises(RequestFailed, match="OBSERVE"):
                player.observe(looks)
            assert key(admin, "OBSERVE").observe(looks) == 1

            world, narrow = player.world(), key(player, "MAP_READ")
            assert [(it.name, it.passable) for it in world.custom_terrains] == [("lava", False)]
            assert [(it.name, it.choices) for it in world.custom_fields] == [
                ("magicLevel", ()),
                ("moods", ("CALM", "VERY_ODD")),
            ]
            assert player.tile(VENT.q, VENT.r).custom == values
            assert [it.custom for it in narrow.search(TileFilter(terrain_kind="lava"))] == [
                values | {"magicLevel": None}
            ]
            assert [it.hex for it in player.search(TileFilter(custom={"magicLevel": {"atLeast": 5}}))] == [
                VENT
            ]
            lie = AlterationInput(VENT, custom={"magicLevel": None, "moods": ["CALM"]})
            chart = player.create_chart("TILE_SNAPSHOT", "Calm", [VENT], alterations=[lie])
            drawn = player.tile(VENT.q, VENT.r, map_id=player.chart_map_id(chart.id))
            assert drawn.custom == {"magicLevel": None, "moods": ["CALM"]}
            caches = ChunkCache(player), ChunkCache(narrow)
            assert [(it.refresh(), it.refresh()) for it in caches] == [([(0, 0)], [])] * 2

        # A field goes, which leaves the narrow key nothing to ask for. Then it is back, and another starts afresh.
        for rules, seen in [
            (LAVA + MAGIC, {"magicLevel": 7}),
            (LAVA + MAGIC.replace("}", ", version = 2}") + MOODS, values | {"magicLevel": None}),
        ]:
            with running(rules):
                assert [it.refresh() for it in caches] == [[(0, 0)]] * 2
                assert [it.tiles[3, 2].custom for it in caches] == [seen, seen | {"magicLevel": None}]
