"""What can be found on each kind of terrain. A word that is listed twice is twice as likely."""

from typing import NamedTuple

from fogline.rules.world.land import Aggression
from fogline.worlds.generator.features.names import words


class Habitat(NamedTuple):
    resources: tuple[str, ...]
    wildlife: tuple[str, ...]
    monsters: tuple[str, ...]
    hazards: tuple[str, ...]
    visibility: tuple[str, ...]
    hazard_chance: float


def _habitat(row: str, hazard_chance: float) -> Habitat:
    resources, wildlife, monsters, hazards, visibility = map(words, row.split("|"))
    return Habitat(resources, wildlife, monsters, hazards, visibility, hazard_chance)


# By terrain kind, or by family for a hex with no kind.
HABITATS = {
    "plains": _habitat(
        "grain flax clay herbs | deer hare aurochs | gnoll wolf | wildfire sinkhole | open", 0.03
    ),
    "forest": _habitat(
        "timber timber herbs honey | deer boar bear | wolf goblin | deadfall thorns | canopy", 0.07
    ),
    "marsh": _habitat("peat reeds herbs iron | heron eel | troll wisp | quicksand miasma fever | fog", 0.3),
    "hills": _habitat("iron copper stone tin | goat boar | goblin ogre | rockfall sinkhole | broken", 0.08),
    "mountain": _habitat("iron silver gems | goat eagle | wyvern troll | rockfall avalanche | cloud", 0.3),
    "river": _habitat("fish fish clay gold | otter heron | kelpie | rapids flood | mist", 0.14),
    "lake": _habitat("fish | pike | serpent | squalls | mist", 0.05),
    "ocean": _habitat("fish fish pearls | seal | serpent | reef riptide | fog", 0.14),
    "desert": _habitat(
        "salt glass | camel jackal | scorpion basilisk | heat sandstorm quicksand | mirage", 0.24
    ),
    "badlands": _habitat(
        "copper sulphur iron | jackal vulture | basilisk gnoll | heat rockfall | dust", 0.22
    ),
    "tundra": _habitat("furs peat | reindeer fox | wolf wight | frost blizzard | glare", 0.18),
    "taiga": _habitat("timber furs amber | elk bear | wolf troll | frost deadfall | canopy", 0.1),
    "jungle": _habitat("timber spices herbs | ape panther | spider naga | fever thorns | canopy", 0.2),
    "glacier": _habitat("gems | eagle | yeti | crevasse avalanche blizzard | glare", 0.6),
}

WARY = frozenset(words("aurochs bear boar jackal panther ape elk pike"))

ORES = words("iron iron iron copper silver gold")
ANOMALIES = words("wildmagic blight tremors")
LOOSE_TREASURE = words("cache coins remains")
# By site kind: the chance of treasure on each of its hexes, and what it may be.
SITE_TREASURE = {
    "ruin": (0.5, words("relic coins inscription")),
    "dungeon": (1.0, words("hoard relic artifact")),
    "den": (0.4, words("remains hoard")),
    "camp": (0.3, words("cache coins")),
    "altar": (0.5, words("offering relic")),
    "cart": (0.8, words("cargo coins")),
}


def temper(wildlife: str) -> Aggression:
    return Aggression.WARY if wildlife in WARY else Aggression.PASSIVE
