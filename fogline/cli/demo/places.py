"""A town and a dungeon to walk into."""

from fogline.cli.demo.stage import SIZE, Stage
from fogline.commands.charts.copying import copy_chart
from fogline.commands.charts.plans import chart_place
from fogline.commands.game import THE_GAME
from fogline.commands.map.markers import place_marker
from fogline.commands.observe.opening import open_site
from fogline.commands.world.tile_art import set_tile_art
from fogline.rules.characters.characters import SkillBand
from fogline.rules.expeditions.expeditions import ExpeditionKind
from fogline.rules.hexes import Hex, neighbours, within


async def tell_of_places(stage: Stage) -> None:
    run = stage.game.run_command
    about = "has charted the town, and stands at the door of a dungeon"
    delver = await stage.enter("Delver", about, SkillBand.SKILLED, SkillBand.SKILLED)
    await stage.go(delver, ExpeditionKind.AREA_SWEEP, [])
    opened, _ = await run(delver, open_site)
    plan = await run(delver, chart_place, str(opened.place_id), f"The streets of {opened.name}")
    await run(delver, copy_chart, plan.id)
    await run(THE_GAME, set_tile_art, True, None, None)
    barrow = next(hex for hex in within(stage.home, 4) if _is_bare(stage, hex))
    await run(THE_GAME, place_marker, None, barrow, "dungeon", "The Sunken Barrow")
    await stage.go(delver, ExpeditionKind.AREA_SWEEP, _way_to_a_dungeon(stage))


def _is_bare(stage: Stage, hex: Hex) -> bool:
    land = stage.draft.hexes[hex]
    return land.site is None and stage.game.rules.land.is_passable(land)


def _way_to_a_dungeon(stage: Stage) -> list[Hex]:
    paths: dict[Hex, list[Hex]] = {stage.home: []}
    frontier = [stage.home]
    for here in frontier:
        if (site := stage.draft.hexes[here].site) and site.kind == "dungeon":
            return paths[here]
        for there in SIZE.clip(neighbours(here)):
            if there not in paths and stage.game.rules.land.is_passable(stage.draft.hexes[there]):
                paths[there] = [*paths[here], there]
                frontier.append(there)
    raise LookupError("The demo's world has no dungeon within walking distance of home.")
