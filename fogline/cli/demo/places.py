"""A town and a dungeon to walk into."""

from fogline.auth.tokens import Requester
from fogline.cli.demo.stage import Stage


async def tell_of_places(stage: Stage, surveyor: Requester, trader: Requester, prospector: Requester) -> None:
    return
