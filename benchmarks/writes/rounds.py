"""One round of each kind of write, by every player of a small world."""

import re
import time
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from benchmarks import queries
from benchmarks.load import PATIENCE, BenchmarkError, request
from benchmarks.seeding.players import Player
from benchmarks.seeding.walks import Walks
from benchmarks.seeding.worlds import Seeded, execute
from benchmarks.servers import Server
from benchmarks.writes.meter import Cost, Meter
from fogline.rules.hexes import CHUNK_CELLS, ChunkKey, hex_in

CHUNK, WHOLE = "A chunk read", "The same, for a whole-world archive"
SWEEP_HOURS = 11  # a master's walk and sweep take a little less
LOOKS = 100
GUILD_QUERIES = "web/src/lib/guilds"
# Those that need only an id. The rest wait for a click.
DASHBOARD = re.compile(
    r"query \w+\(\$id: ID!(?:, \$\w+: [\w\[\]!]*[\w\]])*\) {\s*(?:guild|mapView)\(id: \$id\)[^`]*"
)


def found_guild(server: Server, name: str, founder: Player, members: Sequence[Player] = ()) -> str:
    guild = server.do(founder.token, "createGuild", "guild { id }", name=name).data["guild"]["id"]
    for member in members:
        server.do(founder.token, "inviteToGuild", guildId=guild, characterId=member.id)
        server.do(member.token, "joinGuild", guildId=guild)
    return guild


def draw(server: Server, player: Player, hexes: Sequence[dict[str, int]]) -> str:
    drawn = server.do(player.token, "createChart", "chart { id }", kind="MAP_SHEET", title="A", hexes=hexes)
    return drawn.data["chart"]["id"]


def chunk_reads(meter: Meter) -> Cost:
    visits = islice(cycle(meter.world.visits()), 64)
    return meter.ask([request(it.token, queries.CHUNK, **key._asdict()) for it, key in visits])[0]


def looks(meter: Meter, walks: Walks) -> Cost:
    """For each look of a batch. Each is another character's, who moves a few hexes and explores 19."""
    batch = [
        {"characterId": id, "state": "EXPLORED", "position": walks.sweep(id)["target"]}
        | {"hexes": walks.swept(id, radius=2)}
        for id, *_ in meter.world.players[:LOOKS]
    ]
    cost, _ = meter.do("observe", "", [(meter.world.game_master, {"looks": batch})])
    return Cost(*(each / LOOKS for each in cost))


class Writers:
    def __init__(self, meter: Meter) -> None:
        self._meter, self._walks = meter, Walks(meter.world)
        server, players, know_all = meter.server, meter.world.players, meter.world.know_all
        self._guild = found_guild(server, "Sweepers", players[0], players[1:])
        self._whole = found_guild(server, "Compilers", know_all)
        for key in know_all.chunks:
            sheet = draw(server, know_all, _hexes_of(key))
            server.do(know_all.token, "archiveChart", guildId=self._whole, chartId=sheet)

    def round(self) -> dict[str, Cost]:
        """Each sweeps 37 hexes and charts them. A neighbour buys and reads a copy, and a guild gets one."""
        meter, walks, players = self._meter, self._walks, self._meter.world.players
        costs, buyers = {CHUNK: chunk_reads(meter)}, [*players[1:], players[0]]

        def do(name: str, by: Sequence[Player], inputs: list[dict], made: str = "") -> list[str]:
            sent = [(player.token, input) for player, input in zip(by, inputs, strict=True)]
            costs[f"`{name}`"], payloads = meter.do(name, made and f"{made} {{ id }}", sent)
            return [each[made]["id"] for each in payloads if made]

        do("startExpedition", players, [walks.sweep(it.id) for it in players])
        costs["Settling it"] = meter.cost(partial(_settle, meter.world), len(players))
        sheets = [{"kind": "MAP_SHEET", "title": "Sweep", "hexes": walks.swept(it.id)} for it in players]
        charts = do("createChart", players, sheets, "chart")
        copies = do("copyChart", players, [{"chartId": id} for id in charts], "chart")
        listings = do("listChart", players, [{"chartId": id, "price": 5} for id in copies], "listing")
        do("buyChart", buyers, [{"listingId": id} for id in listings])
        do("consumeChart", buyers, [{"chartId": id} for id in copies])
        do("archiveChart", players, [{"guildId": self._guild, "chartId": id} for id in charts])
        del costs["`listChart`"]
        costs["The guild dashboard"] = self._dashboard(players[0], self._guild, 3)
        costs[WHOLE] = self._dashboard(meter.world.know_all, self._whole, 1)
        return costs

    def _dashboard(self, reader: Player, guild: str, times: int) -> Cost:
        """As the build's own web client asks for it."""
        files = sorted((self._meter.world.build.folder / GUILD_QUERIES).rglob("*.ts"))
        sent = [query for file in files for query in DASHBOARD.findall(file.read_text())]
        asked = request(reader.token, f'{{ guild(id: "{guild}") {{ archive {{ map {{ id }} }} }} }}')
        map = self._meter.server.ask(asked).data["guild"]["archive"]["map"]["id"]
        requests = [request(reader.token, it, id=map if "mapView" in it else guild) for it in sent]
        cost, answers = self._meter.ask(requests * times, times)
        if not all(all(each.values()) for each in answers):
            raise BenchmarkError("The dashboard found nothing, so its cost would mean nothing.")
        return cost


def _hexes_of(key: ChunkKey) -> list[dict[str, int]]:
    return [hex_in(key, cell)._asdict() for cell in range(CHUNK_CELLS)]


def _settle(world: Seeded) -> None:
    """Moves the clock in the database, so that the settler does the work, as it does in play."""
    execute(world.url, f"UPDATE clock SET game_ms = game_ms + {SWEEP_HOURS * 3_600_000}", unlogged=True)
    deadline = time.monotonic() + PATIENCE
    while execute(world.url, "SELECT 1 FROM truth_journeys LIMIT 1", unlogged=True):
        if time.monotonic() > deadline:
            raise BenchmarkError("The expeditions were not settled.")
        time.sleep(0.1)
