"""Writers at work side by side, with no pause. Each function gives the aborted transactions for a write."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.seeding.players import Player
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import Server
from benchmarks.writes.meter import Log
from benchmarks.writes.rounds import draw, found_guild
from fogline.rules.hexes import hex_in, within
from tests.support.postgres import Cluster


def in_a_new_game(server: Server, world: Seeded, cluster: Cluster, turns: int) -> float:
    """Strangers, whose writes have nothing to do with each other, while the tables are still nearly empty."""
    sheets = _sheets(server, world, 1)
    home = world.draft.atlas.towns[0].hex._asdict()

    def play(player: Player) -> None:
        do = partial(server.do, player.token)
        for _ in range(turns):
            started = do("startExpedition", "expedition { id }", kind="AREA_SWEEP", target=home)
            do("recallExpedition", expeditionId=started.data["expedition"]["id"])
            copy = partial(do, "copyChart", "chart { id }", chartId=sheets[player.id][0])
            do("consumeChart", chartId=copy().data["chart"]["id"])
            do("listChart", chartId=copy().data["chart"]["id"], price=5)

    return _aborts(world, cluster, play) / (6 * turns)


def on_one_archive(server: Server, world: Seeded, cluster: Cluster, turns: int) -> float:
    """Every sheet lies in the same chunk, which is the hardest case."""
    guild = found_guild(server, "Crowd", world.players[0], world.players[1:])
    sheets = _sheets(server, world, turns)

    def play(player: Player) -> None:
        for sheet in sheets[player.id]:
            server.do(player.token, "archiveChart", guildId=guild, chartId=sheet)

    return _aborts(world, cluster, play) / turns


def _sheets(server: Server, world: Seeded, each: int) -> dict[str, list[str]]:
    maker, sheets = world.know_all, {player.id: [] for player in world.players}
    for index, player in enumerate(world.players * each):
        center = hex_in(maker.chunks[0], 20 * (3 + index % 14) + 3 + index // 14 % 14)
        sheets[player.id].append(sheet := draw(server, maker, [it._asdict() for it in within(center, 3)]))
        server.do(maker.token, "giveChart", chartId=sheet, characterId=player.id)
    return sheets


def _aborts(world: Seeded, cluster: Cluster, play: Callable[[Player], None]) -> float:
    errors = Log(cluster, world.url, "ERROR:")
    with ThreadPoolExecutor(len(world.players)) as threads:
        list(threads.map(play, world.players))
    return errors() / len(world.players)
