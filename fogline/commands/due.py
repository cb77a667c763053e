"""Everything that happens by itself when its time comes."""

from fogline.commands.game import Act, Command
from fogline.commands.observe import journeys
from fogline.commands.trade import contracts
from fogline.views.scene import Scene


async def what_is_due(scene: Scene) -> list[tuple[Command[[str], None], str]]:
    """Each command with the id to run it on. It does nothing if another worker has run it."""
    return [
        *((journeys.settle, id) for id in await journeys.due(scene)),
        *((contracts.expire, id) for id in await contracts.lapsed(scene)),
    ]


async def settle_everything(act: Act) -> None:
    for command, id in await what_is_due(act):
        await command(act, id)
