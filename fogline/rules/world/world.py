"""The public facts of the world."""

from dataclasses import dataclass

from fogline.rules.hexes import Size


@dataclass(frozen=True, slots=True)
class World:
    id: str
    name: str
    size: Size
    created_at: int
    atlas_edition: int
    navigation: bool = False
    clear_sky: bool = True
