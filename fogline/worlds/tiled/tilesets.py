"""What a map's tilesets say of its tiles."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from os.path import normpath

from fogline.rules.world.land import MovementClass
from fogline.worlds.draft import WorldError
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import Source, beside, file_name, printable
from fogline.worlds.spelling import named
from fogline.worlds.tiled.documents import open_tileset
from fogline.worlds.tiled.properties import filled, texts_in
from fogline.worlds.tiled.shapes import Tile, TiledMapError, Tileset

MAX_TILESETS = 256


@dataclass(frozen=True)
class Label:
    """What a tileset says about one tile."""

    hint: str  # helps a person to tell which tile this is
    class_: str = ""
    texts: dict[str, str] = field(default_factory=dict)  # its properties, by field
    unknown: set[str] = field(default_factory=set)  # the names of its other properties
    alignment: str = ""  # where it is anchored as an object

    @property
    def terrain(self) -> str:
        """The terrain as typed. The property wins over the class, which a game may use for something else."""
        return self.texts.get("terrain", self.class_)


class Tilesets:
    def __init__(self, map: Source, tilesets: list[Tileset], words: Vocabulary) -> None:
        if len(tilesets) > MAX_TILESETS:
            raise TiledMapError(
                f"It has {len(tilesets):,} tilesets, and the limit is {MAX_TILESETS}. Remove some."
            )
        self.words = words
        self.failures: list[str] = []
        self._opened: dict[str, _Catalogue] = {}
        listed = sorted(tilesets, key=lambda tileset: tileset.firstgid)
        self._first_ids = [tileset.firstgid for tileset in listed]
        self._catalogues = [self._open(map, tileset) for tileset in listed]

    def label(self, tile_id: int) -> Label:
        index = bisect_right(self._first_ids, tile_id) - 1
        if index < 0:
            return Label("in no tileset")
        return self._catalogues[index].label(tile_id - self._first_ids[index])

    def label_in(self, template: Source, listed: Tileset, tile_id: int) -> Label:
        """A template lists its own tileset, and numbers the tiles by that."""
        return self._open(template, listed).label(tile_id - listed.firstgid)

    def described(self) -> Iterator[int]:
        """The ids of the tiles that have an entry in their tileset."""
        for first, catalogue in zip(self._first_ids, self._catalogues, strict=True):
            yield from (first + local_id for local_id in catalogue.described)

    def _open(self, user: Source, listed: Tileset) -> "_Catalogue":
        if not listed.source:
            return _Catalogue(listed, self.words)
        try:
            source = beside(user, listed.source)
            if (name := normpath(str(source))) not in self._opened:
                self._opened[name] = _Catalogue(open_tileset(source), self.words)
            return self._opened[name]
        except WorldError as error:
            self.failures.append(printable(str(error), 1000))
            return _Catalogue(Tileset(name=file_name(listed.source)), self.words)


class _Catalogue:
    def __init__(self, tileset: Tileset, words: Vocabulary) -> None:
        tiles = tileset.tiles
        self._tileset, self._words = tileset, words
        self._tiles = tiles if isinstance(tiles, dict) else {tile.id: tile for tile in tiles}
        self.described = self._tiles.keys() | tileset.tileproperties.keys()

    def label(self, local_id: int) -> Label:
        tile = self._tiles.get(local_id, Tile())
        sheet = file_name(self._tileset.image) or self._tileset.name or "its tileset"
        hint = printable(file_name(tile.image) or f"tile {local_id} of {sheet}")
        unknown: set[str] = set()
        properties = tile.properties or self._tileset.tileproperties.get(local_id, {})
        texts = filled(texts_in(properties, unknown, self._words))
        class_ = tile.class_ or tile.type
        if named(MovementClass, class_) and not self._words.terrain_named(class_):
            texts.setdefault("movement_class", class_)
        if "terrain" in texts:
            hint += f', terrain property "{printable(texts["terrain"])}"'
        elif class_:
            hint += f', class "{printable(class_)}"'
        return Label(hint, class_, texts, unknown, self._tileset.objectalignment)
