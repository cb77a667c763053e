"""The demo's forgeries, place names, languages and inherited charts."""

from dataclasses import replace

from fogline.auth.tokens import Requester
from fogline.cli.demo.drawings import drawn_over
from fogline.cli.demo.stage import SIZE, Player, Stage
from fogline.commands.characters.admin import edit_character
from fogline.commands.charts.belongings import create_with_family, steal_chart
from fogline.commands.charts.copying import copy_chart
from fogline.commands.charts.drawing import create_chart
from fogline.commands.game import THE_GAME
from fogline.commands.trade.market import list_chart
from fogline.rules.characters.characters import COMMON_TONGUE
from fogline.rules.charts.charts import Annotation, AnnotationLayer, ChartKind, Design
from fogline.rules.charts.forgery import Alteration, ClaimedSite
from fogline.rules.charts.names import Naming
from fogline.rules.hexes import Hex, distance, neighbours, within
from fogline.rules.map.records import ChartScale
from fogline.rules.world.land import ResourceNode, YieldBand
from fogline.storage.characters.characters import characters

OLD_TONGUE = "elvish"


async def tell_of_craft(stage: Stage, surveyor: Requester, trader: Requester, prospector: Requester) -> None:
    run, home = stage.game.run_command, stage.home
    country = tuple(sorted(SIZE.clip(within(home, 3)), key=lambda hex: distance(hex, home)))
    wilds = [hex for hex in country if distance(hex, home) > 1 and stage.draft.hexes[hex].site is None]
    common = _largest_clump(stage, wilds)
    beyond = _largest_clump(stage, [hex for hex in wilds if min(distance(hex, each) for each in common) > 1])

    await run(THE_GAME, edit_character, str(surveyor.character_id), languages=[COMMON_TONGUE, OLD_TONGUE])
    note = Annotation(
        beyond[0], AnnotationLayer.SITE, "The spring under the third stone is sweet.", OLD_TONGUE
    )
    old = await run(
        surveyor,
        create_chart,
        Design(kind=ChartKind.MAP_SHEET, title="The old names", hexes=country, annotations=(note,)),
        [
            Naming("Hearthside", site=home),
            Naming("Larks' Rest", hexes=common),
            Naming("The Quiet Acres", OLD_TONGUE, hexes=beyond),
        ],
    )
    shire = Design(kind=ChartKind.MAP_SHEET, title="The shire", hexes=country, scale=ChartScale.COUNTY)
    shire = replace(shire, drawings=drawn_over(stage, country))
    heirlooms = [await run(surveyor, copy_chart, old.id), await run(surveyor, create_chart, shire)]
    family = [str(surveyor.character_id)], [each.id for each in heirlooms]
    _, token = await run(THE_GAME, create_with_family, *family, name="Heir", position=home, coins=50)
    stage.players.append(Player("Heir", "has the Surveyor's care package, and cannot read all of it", token))

    # The forgery's name for these hexes becomes the common name once three people hold it, against two for
    # the old name.
    gold = stage.game.rules.fields.own(
        resources=[ResourceNode("gold", YieldBand.RICH)], hazard_tags=[], creatures=[]
    )
    lure = await run(
        prospector,
        create_chart,
        Design(kind=ChartKind.MAP_SHEET, title="Gold country", hexes=country),
        [Naming("The Goldfields", hexes=common)],
        [Alteration(common[0], gold, claims_site=True, site=ClaimedSite("mine", "Glitter Deep"))],
    )
    copies = [await run(prospector, copy_chart, lure.id) for _ in range(6)]
    await run(prospector, list_chart, copies[0].id, 200)
    (delver,) = await characters.all(stage.game.database, characters.c.name == "Delver")
    for thief_id, loot in zip((str(trader.character_id), delver.id), copies[1:], strict=False):
        await run(THE_GAME, steal_chart, thief_id, str(prospector.character_id), loot.id)


def _largest_clump(stage: Stage, hexes: list[Hex]) -> list[Hex]:
    """The largest group made of one of these hexes and its neighbours of the same terrain."""
    land = stage.draft.hexes
    clumps = (
        [
            hex,
            *(each for each in neighbours(hex) if each in hexes and land[each].terrain is land[hex].terrain),
        ]
        for hex in hexes
    )
    return max(clumps, key=lambda clump: (stage.game.rules.land.is_passable(land[clump[0]]), len(clump)))
