"""What a hex's terrain decides, whether it is one of Fogline's eight or one that the game has declared."""

from collections.abc import Mapping
from typing import Any, Protocol

from fogline.rules import checks
from fogline.rules.refusals import invalid
from fogline.rules.sections import Table
from fogline.rules.world.declarations import DeclaredTerrain, squeezed
from fogline.rules.world.land import BIOME_HINTS, OPEN_WATER, BiomeHint, MovementClass, TerrainFamily
from fogline.rules.world.own_fields import TERRAIN, TERRAIN_KIND
from fogline.rules.world.tile_fields import TileField


class Underfoot(Protocol):
    """A true hex, or the ground layer of a record."""

    @property
    def terrain(self) -> TerrainFamily: ...
    @property
    def terrain_kind(self) -> str | None: ...
    @property
    def movement_class(self) -> MovementClass: ...


class Terrains:
    def __init__(self, declared: Mapping[str, DeclaredTerrain], minutes: Table[int]) -> None:
        self.declared = declared
        self._names = {squeezed(name): name for name in declared}
        self._by_way = {way: minutes[way] for way in (MovementClass.ROAD, MovementClass.TRAIL)}
        self._by_family = {each: None if each in OPEN_WATER else minutes[each] for each in TerrainFamily}
        # Open water has no time of its own, so water that can be waded takes a river's.
        self._by_kind: dict[str | None, int | None] = {
            name: (it.minutes or self._by_family[it.terrain] or minutes[TerrainFamily.RIVER])
            if it.is_passable
            else None
            for name, it in declared.items()
        }
        every = (*self._by_way.values(), *self._by_family.values(), *self._by_kind.values())
        self.least_minutes = min(filter(None, every))

    def minutes_to_enter(self, land: Underfoot) -> int | None:
        """None where it is impassable."""
        if land.movement_class is not MovementClass.WILDERNESS:
            return self._by_way[land.movement_class]
        return self._by_kind.get(land.terrain_kind, self._by_family[land.terrain])

    def is_passable(self, land: Underfoot) -> bool:
        return self.minutes_to_enter(land) is not None

    def biome_hint(self, land: Underfoot) -> BiomeHint:
        declared = self.declared.get(land.terrain_kind or "")
        return declared.hint if declared else BIOME_HINTS[land.terrain]

    def name_of(self, word: str) -> str | None:
        """The declared terrain that this word means, in any letter case."""
        return self._names.get(squeezed(word))

    def completed(
        self, changes: Mapping[TileField, Any], old: Underfoot, *at: checks.Step
    ) -> dict[TileField, Any]:
        """Changes to a hex, with its family and its kind made to agree.

        A declared terrain brings its family. A new terrain clears the old kind, as mountain does over lava.
        """
        family = changes.get(TERRAIN, old.terrain)
        if name := self.name_of(changes.get(TERRAIN_KIND) or ""):
            declared = self.declared[name]
            if TERRAIN in changes and family is not declared.terrain:
                why = f"The family of {name} is {declared.terrain.name}. Give that, or leave `terrain` out."
                raise invalid(why, *at, "terrain")
            return {**changes, TERRAIN: declared.terrain, TERRAIN_KIND: name}
        is_new = family is not old.terrain or (TERRAIN in changes and old.terrain_kind in self.declared)
        return {TERRAIN_KIND: None, **changes} if is_new else {**changes}
