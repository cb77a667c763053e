"""A border and a ley line that everyone sees, and a smugglers' run that only the game master does."""

from fogline.cli.demo.stage import SIZE, Stage
from fogline.commands.game import THE_GAME
from fogline.commands.world.overlays import create_overlay, publish_overlay
from fogline.rules.hexes import distance, within
from fogline.rules.world.land import TerrainFamily
from fogline.rules.world.overlays import OverlayShape, OverlayStyle


async def tell_of_overlays(stage: Stage) -> None:
    game, draft, home = stage.game, stage.draft, stage.home
    march = {hex for step in stage.roads[0] for hex in SIZE.clip(within(step, 4))}
    ashore = tuple(hex for hex in march if draft.hexes[hex].terrain is not TerrainFamily.OCEAN)
    nearest = sorted((place.hex for place in draft.atlas.landmarks), key=lambda hex: distance(hex, home))
    ley_line = (nearest[0], home, nearest[1])
    run = (stage.roads[0][-1], stage.roads[1][-1])
    for name, shape, style, color, hexes, public in (
        ("The Warden's March", OverlayShape.REGION, OverlayStyle.DASHED, "#1f6f5c", ashore, True),
        ("The Old Ley", OverlayShape.LINE, OverlayStyle.DOTTED, "#6d3fc0", ley_line, True),
        ("Smugglers' run", OverlayShape.LINE, OverlayStyle.SOLID, "#1f2937", run, False),
    ):
        made = await game.run_command(THE_GAME, create_overlay, name, shape, style, color, hexes)
        if public:
            await game.run_command(THE_GAME, publish_overlay, made.overlay.id)
