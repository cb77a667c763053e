"""What a lost character knows of where they are."""

from typing import NamedTuple

from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.navigation import Fix
from fogline.rules.hexes import Hex
from fogline.storage.characters.characters import fixes
from fogline.views.context import ReadContext


class Bearings(NamedTuple):
    reckoning: Hex
    fix: Fix | None

    @classmethod
    def of(cls, character: Character, fix: Fix | None) -> "Bearings":
        return cls(fix.hex if fix else character.position, fix)


async def bearings_of(ctx: ReadContext, character: Character) -> Bearings:
    return Bearings.of(character, await fixes.get(ctx.sql, character.id) if character.lost_on else None)
