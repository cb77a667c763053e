"""What a map's tilesets say of its tiles. An external tileset is opened only when it is asked about."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from fogline.worlds.draft import WorldError
from fogline.worlds.files import printable
from fogline.worlds.tiled.documents import open_tileset
from fogline.worlds.tiled.shapes import Properties, Tile, Tileset


@dataclass(frozen=True)
class Label:
    terrain: str  # as typed, so perhaps no terrain at all
    hint: str  # helps a person to tell which tile this is


class Tilesets:
    def __init__(self, map_path: Path, tilesets: list[Tileset]) -> None:
        self._folder = map_path.parent
        self._listed = sorted(tilesets, key=lambda tileset: tileset.firstgid)
        self._opened: dict[str | int, _Catalogue] = {}
        self.failures: list[str] = []

    def label(self, tile_id: int) -> Label:
        index = bisect_right(self._listed, tile_id, key=lambda tileset: tileset.firstgid) - 1
        if index < 0:
            return Label("", "in no tileset")
        listed = self._listed[index]
        key = listed.source or index
        if key not in self._opened:
            self._opened[key] = _Catalogue(self._open(listed))
        return self._opened[key].label(tile_id - listed.firstgid)

    def _open(self, listed: Tileset) -> Tileset:
        if not listed.source:
            return listed
        try:
            return open_tileset(self._folder / listed.source.replace("\\", "/"))
        except WorldError as error:
            self.failures.append(printable(str(error), 1000))
            return Tileset(name=_file_name(listed.source))


class _Catalogue:
    def __init__(self, tileset: Tileset) -> None:
        tiles = tileset.tiles
        self._tileset = tileset
        self._tiles = tiles if isinstance(tiles, dict) else {tile.id: tile for tile in tiles}

    def label(self, local_id: int) -> Label:
        tile = self._tiles.get(local_id, Tile())
        sheet = _file_name(self._tileset.image) or self._tileset.name or "its tileset"
        hint = printable(_file_name(tile.image) or f"tile {local_id} of {sheet}")
        # The property comes first: it can mean nothing else, and a class may be the game's own.
        if terrain := _terrain_in(tile.properties or self._tileset.tileproperties.get(local_id, {})):
            return Label(terrain, f'{hint}, terrain property "{printable(terrain)}"')
        if terrain := tile.class_ or tile.type:
            return Label(terrain, f'{hint}, class "{printable(terrain)}"')
        return Label("", hint)


def _terrain_in(properties: Properties) -> str:
    values = properties if isinstance(properties, dict) else {each.name: each.value for each in properties}
    for name, value in values.items():
        if name.strip().lower() == "terrain" and isinstance(value, str | int | float):
            return str(value).strip()
    return ""


def _file_name(source: str) -> str:
    """Windows paths take both kinds of slash."""
    return PureWindowsPath(source).name
