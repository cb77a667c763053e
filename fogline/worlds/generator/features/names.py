"""Names for places, none of them used twice."""

from collections.abc import Sequence
from hashlib import sha256

from fogline.worlds.generator.dice import Dice


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


HEADS = words(
    "Alder Amber Ash Aspen Barrow Birch Black Bleak Bracken Bram Briar Bright Cinder Cold Copper Crane Crow "
    "Dun Dusk Elder Elm Ember Fair Fallow Far Fern Flint Fox Gale Glim Gold Gorse Grey Grim Hare Harrow Hart "
    "Hawk Hazel Heather Heron High Holly Kestrel Lark Linden Long Marl Mist Moon Moss Nettle Oak Old Otter "
    "Owl Pale Raven Red Reed Rook Rowan Rush Sable Sedge Silver Sorrel Star Stone Storm Swan Tansy Thistle "
    "Thorn Umber Whin White Willow Wind Winter Wolf Wren Yarrow Yew"
)
TOWN_TAILS = words("bury by cote croft field gate ham hold ley market stead stow thorpe ton wall wick worth")
RIVER_TAILS = words("bridge brook ford mill wade weir")
HARBOUR_TAILS = words("harbour haven port quay sands strand")
WILD_TAILS = words("bourne combe dale den fell garth helm holt law mark mere rest ridge shaw vale watch")

# Syllables of an invented ancient language, for the names of realms, peaks and ruins.
OPENINGS = words(
    "Ael Al Ar Bel Bran Cael Cal Cor Dor Dra El Er Fal Gal Hal Is Ith Kar Kel Lor Lys Mar Mer Mor Nar Nor "
    "Or Os Quel Rav Sar Sel Tal Tav Thal Tor Ul Val Var Vel Wyn Yr Zar"
)
MIDDLES = words("ad al am an ar av el em en er id il in ir ol om on or ul un")
ENDINGS = words("a ach ane ar ath en esh eth ia iel in ion is oc on ora os oth um une yr ys")

# After this many clashes a name grows a syllable, so that no world is large enough to run out.
MAX_CLASHES = 8


class Namer:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._used: set[str] = set()
        self._ids: set[int] = set()

    def roll_with(self, dice: Dice) -> None:
        """Draws later names from other dice. Names already used stay taken."""
        self._dice = dice

    def plain(self, tails: Sequence[str]) -> str:
        """An English-style name, such as Ashford. Falls back to `ancient` when those run short."""
        for _ in range(MAX_CLASHES):
            head, tail = self._dice.pick(HEADS), self._dice.pick(tails)
            if head[-1] != tail[0] and self._take(head + tail):
                return head + tail
        return self.ancient()

    def ancient(self) -> str:
        """A name in the ancient language, such as Taloth."""
        clashes = 0
        while True:
            syllables = int(self._dice.roll() + 0.4) + clashes // MAX_CLASHES
            middle = "".join(self._dice.pick(MIDDLES) for _ in range(syllables))
            name = self._dice.pick(OPENINGS) + middle + self._dice.pick(ENDINGS)
            if self._take(name):
                return name
            clashes += 1

    def place(self, forms: Sequence[str]) -> str:
        """Fills in one of `forms`, such as "{} Fen". A form that ends in "{}" gets an ancient name."""
        form = self._dice.pick(forms)
        is_old = form.endswith("{}") or self._dice.roll() < 0.3
        return form.format(self.ancient() if is_old else self.plain(WILD_TAILS))

    def area(self, forms: Sequence[str]) -> tuple[int, str]:
        """An id and a name. The id is a hash of the name, so it reveals no more than the name does."""
        while True:
            name = self.place(forms)
            id = int.from_bytes(sha256(name.encode()).digest()[:4]) >> 1
            if id and id not in self._ids:
                self._ids.add(id)
                return id, name

    def _take(self, name: str) -> bool:
        is_free = name not in self._used
        self._used.add(name)
        return is_free
