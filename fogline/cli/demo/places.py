"""A town and a dungeon to walk into."""

from fogline.cli.demo.stage import SIZE, Stage
from fogline.commands.observe.opening import open_site
from fogline.rules.characters.characters import SkillBand
from fogline.rules.expeditions.expeditions import ExpeditionKind
from fogline.rules.hexes import Hex, neighbours


async def tell_of_places(stage: Stage) -> None:
    about = "has been into town, and stands at the door of a dungeon"
    delver = await stage.enter("Delver", about, SkillBand.SKILLED, SkillBand.UNTRAINED)
    await stage.go(delver, ExpeditionKind.AREA_SWEEP, [])
    await stage.game.run_command(delver, open_site)
    await stage.go(delver, ExpeditionKind.AREA_SWEEP, _way_to_a_dungeon(stage))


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
