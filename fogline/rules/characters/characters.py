"""Characters, their skills, and the parties that they travel in."""

from dataclasses import dataclass
from enum import IntEnum

from fogline.rules.hexes import Hex
from fogline.rules.map.senses import Sensing

# The largest whole number that every JSON reader keeps exact.
MAX_COINS = 2**53 - 1
MAX_PARTY = 12
MAX_LANGUAGES = 32
COMMON_TONGUE = "common"


class SkillBand(IntEnum):
    UNTRAINED = 1
    FAMILIAR = 2
    PRACTICED = 3
    SKILLED = 4
    EXPERT = 5
    MASTER = 6


class Armor(IntEnum):
    NONE = 1
    LIGHT = 2
    HEAVY = 3


@dataclass(frozen=True, kw_only=True)
class Character:
    id: str
    name: str
    position: Hex
    surveying: SkillBand = SkillBand.UNTRAINED
    cartography: SkillBand = SkillBand.UNTRAINED
    navigation: SkillBand = SkillBand.UNTRAINED
    has_compass: bool = False
    languages: tuple[str, ...] = (COMMON_TONGUE,)
    xp: int = 0
    xp_modifier: int = 100  # in hundredths
    armor: Armor = Armor.NONE
    encumbrance: int = 100  # in hundredths
    coins: int = 0
    external_id: str | None = None
    party_id: str | None = None
    party_grants_after: int = 0  # as `Membership.grants_after`
    expedition_id: str | None = None  # the expedition that they are on now
    # Set while they are lost: the id of the expedition that took them there. If they dropped out of it, a
    # slash and the number of hexes entered follow. While lost, `position` is only their own estimate.
    lost_on: str | None = None
    sensing: Sensing | None = None  # what they sensed when they last arrived on a hex

    @property
    def lost_by(self) -> str | None:
        """The id of the expedition in `lost_on`, without any suffix."""
        return self.lost_on and self.lost_on.partition("/")[0]

    def stands_with(self, other: "Character") -> bool:
        """Whether the two are on one hex, as far as they can tell. Those lost together count as together."""
        return self.lost_on == other.lost_on and (self.lost_on is not None or self.position == other.position)


@dataclass(frozen=True, kw_only=True)
class Party:
    id: str
    leader_id: str


@dataclass(frozen=True, kw_only=True)
class PartyInvitation:
    id: str
    party_id: str
    character_id: str
    opens_charts: bool = True  # False if the inviting key could not read whole charts
