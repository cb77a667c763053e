"""Forgeries, names, tongues and heirlooms."""

from fogline.auth.tokens import Requester
from fogline.cli.demo.stage import Stage


async def tell_of_craft(stage: Stage, surveyor: Requester, trader: Requester, prospector: Requester) -> None:
    return
