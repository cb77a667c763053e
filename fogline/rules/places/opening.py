"""Opening a site: going in for the first time."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from fogline.rules.characters.characters import Character
from fogline.rules.hexes import Hex
from fogline.rules.sections import Section


class Opening(Section, frozen=True):
    xp: Annotated[int, Meta(ge=0, le=1_000_000)] = 50
    minor_kinds: tuple[str, ...] = ("cart", "altar")

    def award(self, character: Character, site_kind: str) -> int:
        return 0 if site_kind in self.minor_kinds else self.xp * character.xp_modifier // 100


@dataclass(frozen=True, kw_only=True)
class OpenedSite:
    """A site that one character has gone into, as they found it."""

    id: str
    character_id: str
    mark: int
    kind: str
    name: str | None
    hex: Hex  # where they went in
    opened_at: int
    xp: int
    # Stored, not looked up by the mark. A lookup would show this character a place that was generated later,
    # by someone else's visit.
    place_id: str | None = None
