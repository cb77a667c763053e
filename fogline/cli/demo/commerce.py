"""What the demo's cast did with what they learned: charts, guilds, a market and a contract."""

from fogline.auth.access import map_id_of
from fogline.auth.tokens import Requester
from fogline.cli.demo.stage import DAY, SIZE, Stage
from fogline.commands.charts.copying import copy_chart
from fogline.commands.charts.drawing import create_chart
from fogline.commands.charts.holding import give_chart
from fogline.commands.game import THE_GAME
from fogline.commands.guilds.archive import archive_chart, curate_entry
from fogline.commands.guilds.members import create_guild, edit_guild, invite_to_guild, join_guild
from fogline.commands.guilds.orders import claim_work_order, post_work_order
from fogline.commands.map.markers import place_marker
from fogline.commands.trade.contracts import post_contract
from fogline.commands.trade.market import buy_chart, list_chart
from fogline.commands.world.tiles import Edit, edit_tiles
from fogline.rules.charts.charts import Annotation, AnnotationLayer, Chart, ChartDetail, ChartKind, Design
from fogline.rules.expeditions.expeditions import ExpeditionKind
from fogline.rules.guilds.guilds import ArchiveMerging
from fogline.rules.guilds.orders import WorkOrderKind
from fogline.rules.hexes import Hex, within
from fogline.rules.trade.trade import Terms
from fogline.rules.world.land import ResourceNode, YieldBand


async def tell_of_commerce(
    stage: Stage, surveyor: Requester, trader: Requester, prospector: Requester
) -> None:
    run, home = stage.game.run_command, stage.home
    roads = [
        await _draw(stage, surveyor, ChartKind.ROUTE_CHART, f"The road to {_town(stage, road[-1])}", road)
        for road in stage.roads[:2]
    ]
    sheet = await _sweep_and_chart(stage, surveyor, f"Around {_town(stage, home)}")
    # Iron appears between two surveys of equal quality, so that the archive cannot tell which to believe.
    seam = stage.roads[0][1]
    await run(
        THE_GAME,
        edit_tiles,
        [Edit(seam, stage.game.rules.fields.own(resources=[ResourceNode("iron", YieldBand.RICH)]))],
    )
    rival = await _sweep_and_chart(stage, prospector, "Iron country")

    guild = await run(surveyor, create_guild, "Surveyors' Guild")
    await run(surveyor, invite_to_guild, guild.id, str(prospector.character_id))
    await run(prospector, join_guild, guild.id)
    for who, chart in ((surveyor, roads[0]), (surveyor, roads[1]), (surveyor, sheet), (prospector, rival)):
        await stage.wait(DAY // 24)
        await run(who, archive_chart, guild.id, chart.id)
    await run(surveyor, post_work_order, guild.id, WorkOrderKind.VERIFY, "Is there iron?", [seam])
    beyond = SIZE.clip(within(stage.roads[2][-1], 1))
    order = await run(
        surveyor, post_work_order, guild.id, WorkOrderKind.SURVEY, "The third road's end", beyond
    )
    await run(prospector, claim_work_order, order.id)
    await run(
        prospector, place_marker, map_id_of(guild.id), seam, "claim", "There is iron here. Go and look."
    )

    town = await _draw(
        stage, prospector, ChartKind.SITE_CHART, _town(stage, home), SIZE.clip(within(home, 2))
    )
    glimpse = await _draw(stage, prospector, ChartKind.TILE_SNAPSHOT, "A rich seam", [seam])
    for who, chart, price in (
        (surveyor, roads[0], 120),
        (prospector, rival, 300),
        (prospector, town, 80),
        (prospector, glimpse, 45),
    ):
        await run(who, list_chart, chart.id, price)

    await run(surveyor, give_chart, roads[1].id, str(trader.character_id))
    await _found_the_merchants(stage, trader, roads[1], await _copy_down(stage, surveyor, trader, sheet))


async def _sweep_and_chart(stage: Stage, who: Requester, title: str) -> Chart:
    await stage.go(who, ExpeditionKind.AREA_SWEEP, [])
    return await _draw(stage, who, ChartKind.MAP_SHEET, title, SIZE.clip(within(stage.home, 3)))


async def _draw(stage: Stage, who: Requester, kind: ChartKind, title: str, hexes: list[Hex]) -> Chart:
    notes = (Annotation(hexes[0], AnnotationLayer.NOTE, "Begun here, in fair weather."),)
    design = Design(kind=kind, title=title, hexes=tuple(hexes), annotations=notes)
    return await stage.game.run_command(who, create_chart, design)


async def _copy_down(stage: Stage, maker: Requester, trader: Requester, original: Chart) -> Chart:
    """The trader buys a copy, which this returns, and lists a copy of a copy of a copy of it."""
    run = stage.game.run_command
    listing = await run(maker, list_chart, (await run(maker, copy_chart, original.id)).id, 150)
    _, bought = await run(trader, buy_chart, listing.id)
    copy = bought
    for _ in range(3):
        copy = await run(trader, copy_chart, copy.id)
    await run(trader, list_chart, copy.id, 10)
    return bought


async def _found_the_merchants(stage: Stage, trader: Requester, road: Chart, sheet: Chart) -> None:
    run = stage.game.run_command
    guild = await run(trader, create_guild, "Merchants' Guild")
    await run(trader, edit_guild, guild.id, None, None, ArchiveMerging.CURATED)
    await run(trader, curate_entry, (await run(trader, archive_chart, guild.id, road.id)).id, True)
    await run(trader, archive_chart, guild.id, sheet.id)
    rumored = stage.roads[3][-1]
    terms = Terms(
        title=f"Chart {_town(stage, rumored)}",
        town=stage.home,
        hexes=tuple(SIZE.clip(within(rumored, 1))),
        detail=ChartDetail.FULL,
        min_confidence=50,
        min_freshness=60,
        min_precision=60,
        reward=200,
        deadline=(await stage.game.read_context()).now + 365 * DAY * 60,
    )
    await run(trader, post_contract, terms, [road.id])


def _town(stage: Stage, hex: Hex) -> str:
    return next(town.name for town in stage.draft.atlas.towns if town.hex == hex)
