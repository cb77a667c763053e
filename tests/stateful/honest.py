"""The chart that a forger would have made by telling the truth."""

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import Requester
from fogline.commands.charts.drawing import create_chart
from fogline.rules.charts.charts import ChartKind, Design
from fogline.rules.refusals import Refusal
from fogline.storage.map.maps import load_whole_maps
from tests.stateful.snapshot import by_hex
from tests.support.client import hexes


class Undone(Exception):
    pass


async def drawn_honestly(game, maker_id, input):
    """Its records, or None if it is refused. It is undone, since a second drawing of the same work is worse."""
    design = Design(kind=ChartKind[input["kind"]], title=input["title"], hexes=tuple(hexes(input["hexes"])))
    maker = Requester(key_id="", character_id=maker_id, scopes=PLAYER_SCOPES)

    async def draw(tx):
        chart = await game.within(tx).run_command(maker, create_chart, design)
        raise Undone(by_hex((await load_whole_maps(tx, [chart.id]))[chart.id]))

    try:
        await game.database.write(draw)
    except Undone as undone:
        return undone.args[0]
    except Refusal:
        return None
