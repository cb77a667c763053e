"""The demo's past, played through the same commands that the API runs."""

from fogline.cli.demo.commerce import tell_of_commerce
from fogline.cli.demo.craft import tell_of_craft
from fogline.cli.demo.overlays import tell_of_overlays
from fogline.cli.demo.places import tell_of_places
from fogline.cli.demo.stage import DAY, SEED, SIZE, Player, Stage
from fogline.cli.demo.wayfinding import tell_of_wayfinding
from fogline.commands.game import THE_GAME, Game
from fogline.commands.observe.hearsay import tell_rumor
from fogline.commands.world.events import raise_event
from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.rules.characters.characters import SkillBand
from fogline.rules.expeditions.expeditions import ExpeditionKind
from fogline.rules.hexes import within
from fogline.storage.world.world import world_state
from fogline.worlds.draft import Progress


async def is_told(game: Game) -> bool:
    """Whether the demo's database has a world."""
    return (await world_state(game.database)).world is not None


async def tell_story(game: Game, tell: Progress) -> list[Player]:
    """Generates the demo's world, plays its history, and returns the people to log in as."""
    from fogline.worlds.generator import generate

    draft = generate(SEED, SIZE, tell, rules=game.rules)
    tell("Saving the world")
    await install_world(game.database, draft, replace=True, rules=game.rules)
    tell("Sending out the first explorers")
    stage = Stage(game, draft)
    band, kind = SkillBand, ExpeditionKind
    surveyor = await stage.enter(
        "Surveyor", "leads a guild, and has a hex in every state", band.MASTER, band.MASTER
    )
    trader = await stage.enter("Trader", "knows the roads, and deals in copies", band.PRACTICED, band.SKILLED)
    await stage.enter("Newcomer", "knows one hex", band.UNTRAINED, band.UNTRAINED)
    prospector = await stage.enter(
        "Prospector", "disputes the Surveyor's chart of home, and sells a forgery", band.MASTER, band.MASTER
    )

    await stage.range_along(surveyor, stage.roads[2], stride=5)
    await stage.wait(25 * DAY)
    for road in stage.roads[:2]:
        await stage.range_along(surveyor, road, stride=4)
    await stage.there_and_back(surveyor, stage.roads[4])
    await stage.go(surveyor, kind.EMERGENCY_RECON, [])
    for road in stage.roads[:5]:
        await stage.there_and_back(trader, road)
    tell("Drawing charts, and opening the market")
    await tell_of_commerce(stage, surveyor, trader, prospector)
    await tell_of_places(stage)
    await tell_of_craft(stage, surveyor, trader, prospector)
    await tell_of_overlays(stage)
    await tell_of_wayfinding(stage)
    for who in (surveyor, trader):
        await game.run_command(
            THE_GAME, tell_rumor, str(who.character_id), SIZE.clip(within(stage.roads[3][-1], 3))
        )
    await game.run_command(
        THE_GAME, raise_event, "raid", stage.roads[0][-1], 3, 45, drift_multiplier=2, duration_minutes=5 * DAY
    )
    return [*stage.players, Player("Game master", "sees the truth", await new_admin_token(game.database))]
