"""Creatures that roam from their dens. Where they are is worked out when someone looks, and never stored."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fogline.rules.hexes import Hex, distance, neighbours, within
from fogline.rules.sections import Minutes, Section
from fogline.rules.world.clock import MINUTE
from fogline.rules.world.dice import Dice
from fogline.rules.world.land import TOWNS, CreaturePresence, Density, TrueHex


class Roaming(Section, frozen=True):
    enabled: bool = False
    dens: tuple[str, ...] = ("den",)  # kinds of site
    range: Annotated[int, Meta(ge=1, le=10)] = 3
    minutes: Minutes = 240  # that a group spends on each hex

    @property
    def reach(self) -> int:
        """How far around a hex the land must be known, to tell what is on it and beside it."""
        return self.range + 1 if self.enabled else 0


class Wild:
    """The true land with its creatures where they are at some moment.

    A den's creatures make one group for each step of their density. Each group walks out towards a hex of the
    den's range and back, again and again, and stops short of a town or of ground that it cannot enter.
    """

    def __init__(
        self,
        land: Mapping[Hex, TrueHex],
        roaming: Roaming,
        salt: bytes,
        is_passable: Callable[[TrueHex], bool],
    ) -> None:
        self._land, self._roaming, self._salt, self._is_passable = land, roaming, salt, is_passable
        self._dens: dict[Hex, bool] = {}
        self._groups: dict[tuple[Hex, int], dict[Hex, list[CreaturePresence]]] = {}

    def at(self, hex: Hex, moment: int) -> TrueHex:
        land = self._land[hex]
        if not self._roaming.enabled:
            return land
        here = Counter[CreaturePresence]()
        for each in () if self._is_den(hex) else land.creatures:
            here[replace(each, density=Density.SPARSE)] += each.density
        own = here.total()
        for den in filter(self._is_den, within(hex, self._roaming.range)):
            here.update(self._groups_of(den, moment).get(hex, ()))
        if here.total() == own and not self._is_den(hex):
            return land
        return replace(
            land,
            creatures=tuple(replace(it, density=Density(min(n, Density.TEEMING))) for it, n in here.items()),
        )

    def beside(self, hex: Hex, moment: int) -> dict[Hex, TrueHex]:
        return {near: self.at(near, moment) for near in neighbours(hex) if near in self._land}

    def _is_den(self, hex: Hex) -> bool:
        if hex not in self._dens:
            site = self._land[hex].site if hex in self._land else None
            self._dens[hex] = site is not None and site.kind in self._roaming.dens
        return self._dens[hex]

    def _groups_of(self, den: Hex, moment: int) -> dict[Hex, list[CreaturePresence]]:
        """Where a den's groups are. Worked out once, since a look asks it for every hex of the range."""
        if (den, moment) not in self._groups:
            found = self._groups[den, moment] = {}
            groups = (each for each in self._land[den].creatures for _ in range(each.density))
            for number, each in enumerate(groups):
                group = replace(each, density=Density.SPARSE)
                found.setdefault(self._position(den, number, moment), []).append(group)
        return self._groups[den, moment]

    def _position(self, den: Hex, group: int, moment: int) -> Hex:
        reach, dice = self._roaming.range, Dice(self._salt, f"roam/{den}/{group}")
        stay = self._roaming.minutes * MINUTE
        # Each group keeps its own hours, so that they do not all set out together.
        trip, step = divmod((moment + dice.roll(-1, 2 * reach * stay)) // stay, 2 * reach)
        territory = within(den, reach)
        goal, here = territory[dice.roll(trip, len(territory))], den
        for _ in range(min(step, 2 * reach - step, distance(den, goal))):
            ahead = min(neighbours(here), key=lambda hex: distance(hex, goal))
            if not self._is_open(ahead):
                break
            here = ahead
        return here

    def _is_open(self, hex: Hex) -> bool:
        if hex not in self._land:
            return False
        land = self._land[hex]
        return self._is_passable(land) and not (land.site and land.site.kind in TOWNS)
