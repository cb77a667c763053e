"""The seeded server, once its character has found a town, founded a guild and traded charts."""

from typing import Any

from fogline.client import Client, Hex, LookInput
from fogline.testing.seeded import SeededServer
from fogline.testing.worlds import SeedWorld

PRICE = 25


class SeededGame(SeededServer):
    """What the `fogline_game` fixture gives a test: all that `SeededServer` has, and more.

    The character has charted the hex `town`, and explored the hex `site`. They lead the guild `guild_id`,
    whose archive has that chart and the map `archive_map_id`. Its other member is `trader`, a `Client` with
    `trader_id` and `trader_token`. `lineage` has the ids of the town's chart, the trader's copy of it, and a
    copy of that copy, which is on the market as `listing_id`.
    """

    def __init__(self, server: SeededServer) -> None:
        vars(self).update(vars(server))  # it plays on in the same world
        world = self._world
        self.town, self.site = Hex(*world.town), Hex(*world.site)
        self._find_sites(world)
        self.trader_id, self.trader_token = self.create_character(
            "Trader", self.hexes["CHARTED"], cartography="SKILLED", coins=100
        )
        self.trader = self.client(self.trader_token)

        design = {"kind": "TILE_SNAPSHOT", "title": "The town", "hexes": [self.town]}
        original = _id(self.player, "createChart", "chart", **design)
        copy = _id(self.player, "copyChart", "chart", chartId=original)
        self.player.mutate("giveChart", {"chartId": copy, "characterId": self.trader_id})
        self.lineage = [original, copy, _id(self.trader, "copyChart", "chart", chartId=copy)]
        self.listing_id = _id(self.trader, "listChart", "listing", chartId=self.lineage[-1], price=PRICE)

        self.guild_id = _id(self.player, "createGuild", "guild", name="Surveyors")
        self.archive_map_id = f"map_{self.guild_id}"
        self.player.mutate("inviteToGuild", {"guildId": self.guild_id, "characterId": self.trader_id})
        self.trader.mutate("joinGuild", {"guildId": self.guild_id})
        self.player.mutate("archiveChart", {"guildId": self.guild_id, "chartId": original})

    def _find_sites(self, world: SeedWorld) -> None:
        """A user's own world keeps its sites, and gains only the one that it lacks."""
        for hex, kind, name in ((world.town, "town", "Ashford"), (world.site, "ruin", "Old Tower")):
            if world.draft.hexes[hex].site is None:
                site = {"key": f"fogline-{kind}", "kind": kind, "name": name}
                self.admin.mutate("editTiles", {"tiles": [{"hex": Hex(*hex), "site": site}]})
        if all(town.hex != world.town for town in world.draft.atlas.towns):
            self.admin.mutate("publishAtlas", {"parts": ["TOWNS"]})
        self.admin.observe([LookInput(self.character_id, [self.town, self.site], "EXPLORED")])


def _id(client: Client, mutation: str, made: str, **input: Any) -> str:
    return str(client.mutate(mutation, input, f"{made} {{ id }}")[made]["id"])
