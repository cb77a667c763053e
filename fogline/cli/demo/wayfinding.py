"""The demo's Wanderer, who has leads to follow, senses creatures, and can get lost."""

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import Requester
from fogline.cli.demo.stage import SIZE, Stage
from fogline.commands.characters.admin import edit_character
from fogline.commands.charts.admin import issue_chart
from fogline.commands.due import catch_up
from fogline.commands.expeditions.expeditions import start_expedition
from fogline.commands.expeditions.navigation import set_navigation
from fogline.commands.game import THE_GAME, Game
from fogline.commands.observe.hearsay import read_paper_map
from fogline.commands.world.clock import advance_clock
from fogline.rules.characters.characters import SkillBand
from fogline.rules.charts.charts import ChartKind, Design
from fogline.rules.expeditions.expeditions import ExpeditionKind
from fogline.rules.hexes import DIRECTIONS, Hex, distance, neighbours, within
from fogline.rules.refusals import Refusal
from fogline.storage.characters.characters import characters
from fogline.views.expeditions.planning import ExpeditionRequest

NAME = "Wanderer"
HEXES_ASTRAY = 7


async def tell_of_wayfinding(stage: Stage) -> None:
    about = "has leads to follow, senses creatures, and is lost with --navigation"
    wanderer = await stage.enter(NAME, about, SkillBand.EXPERT, SkillBand.PRACTICED)
    id, land = str(wanderer.character_id), stage.draft.hexes
    await stage.game.run_command(
        THE_GAME, edit_character, id, navigation=SkillBand.PRACTICED, has_compass=True
    )
    road = stage.roads[3]
    stop = max(
        road[2:], key=lambda hex: sum(bool(land[near].creatures) for near in SIZE.clip(neighbours(hex)))
    )
    await stage.go(wanderer, ExpeditionKind.MARCH, road[: road.index(stop) + 1])
    ruins = (
        hex
        for hex, each in land.items()
        if each.site and each.site.kind == "ruin" and not each.site.concealed
    )
    afar = min((hex for hex in ruins if distance(hex, stop) > 4), key=lambda hex: distance(hex, stop))
    await stage.game.run_command(THE_GAME, read_paper_map, id, afar)


async def lose_the_wanderer(game: Game) -> None:
    """Switches navigation on, and gets the Wanderer lost, with a chart from which to take a fix."""
    await game.run_command(THE_GAME, set_navigation, enabled=True)
    for dq, dr in DIRECTIONS:
        wanderer = await characters.first(game.database, characters.c.name == NAME)
        if wanderer is None or wanderer.lost_on or wanderer.expedition_id:
            return
        q, r = wanderer.position
        request = ExpeditionRequest(ExpeditionKind.MARCH, Hex(q + dq * HEXES_ASTRAY, r + dr * HEXES_ASTRAY))
        try:
            await game.run_command(Requester("", wanderer.id, PLAYER_SCOPES), start_expedition, request)
        except Refusal:
            continue
        await game.run_command(THE_GAME, advance_clock, 12 * 60)
        await catch_up(game, THE_GAME)
        if (wanderer := await characters.get(game.database, wanderer.id)) and wanderer.lost_on:
            hexes = SIZE.clip(within(wanderer.position, 4))
            design = Design(kind=ChartKind.MAP_SHEET, title="The wilds hereabouts", hexes=tuple(hexes))
            await game.run_command(THE_GAME, issue_chart, wanderer.id, design, 80, SkillBand.SKILLED)
