"""What a map's tilesets say of its tiles."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from os.path import normpath
from pathlib import PureWindowsPath
from statistics import multimode

from fogline.rules.world.land import MovementClass
from fogline.worlds.draft import WorldError
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import Source, beside, file_name, printable
from fogline.worlds.spelling import named
from fogline.worlds.tiled.documents import open_tileset
from fogline.worlds.tiled.properties import filled, text_named, texts_in
from fogline.worlds.tiled.shapes import Named, Tile, TiledMapError, Tileset

MAX_TILESETS = 256
# Where a tile's word can be from, besides its class and its property `type`.
PROPERTY, TERRAIN_TYPE, WANG, IMAGE = "terrain property", "terrainType", "Wang colour", "image"


@dataclass(frozen=True)
class Label:
    """What a tileset says about one tile."""

    hint: str  # helps a person to tell which tile this is
    class_: str = ""
    texts: dict[str, str] = field(default_factory=dict)  # its properties, by field
    unknown: set[str] = field(default_factory=set)  # the names of its other properties
    alignment: str = ""  # where it is anchored as an object

    word: str = ""  # the tileset's own word for its terrain, known or not
    source: str = ""  # where that word is from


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
        self._colours = {id: _commonest(it.terrain, tileset.terrains, 0) for id, it in self._tiles.items()}
        for wang in reversed(tileset.wangsets):
            named = ((it.tileid, _commonest(it.wangid, wang.colors, 1)) for it in wang.wangtiles)
            self._colours |= {id: colour for id, colour in named if colour}
        self.described = self._colours.keys() | tileset.tileproperties.keys()

    def label(self, local_id: int) -> Label:
        tile, words = self._tiles.get(local_id, Tile()), self._words
        unknown: set[str] = set()
        properties = tile.properties or self._tileset.tileproperties.get(local_id, {})
        texts, class_ = filled(texts_in(properties, unknown, words)), tile.class_ or tile.type
        is_a_way = named(MovementClass, class_) and not words.terrain_named(class_)
        if is_a_way:
            texts.setdefault("movement_class", class_)
        offered = {PROPERTY: texts.get("terrain", ""), "class": "" if is_a_way else class_}
        spelt = {}
        for name in (TERRAIN_TYPE, "type"):
            spelt[name], offered[name] = text_named(properties, name)
            offered[name] *= not words.field_named(name)
        offered |= {WANG: self._colours.get(local_id, ""), IMAGE: _word_in(tile.image)}
        offered = filled(offered)
        # A class, a type or an image may be about something else, so an unknown one gives way to the next.
        settled = (
            source
            for source, word in offered.items()
            if source in (PROPERTY, TERRAIN_TYPE, WANG) or words.meaning(word) is not None
        )
        source = next(settled, next(iter(offered), ""))
        sheet = file_name(self._tileset.image) or self._tileset.name or "its tileset"
        shown = offered | ({"class": class_} if class_ else {})
        hint = ", ".join(
            [
                printable(file_name(tile.image) or f"tile {local_id} of {sheet}"),
                *(f'{source} "{printable(word)}"' for source, word in shown.items() if source != IMAGE),
            ]
        )
        unknown.discard(spelt.get(source, ""))
        return Label(
            hint, class_, texts, unknown, self._tileset.objectalignment, offered.get(source, ""), source
        )


def _commonest(indexes: object, names: list[Named], first: int) -> str:
    """The name that most of a tile's edges and corners have. A tie gives "sand and sea"."""
    listed = indexes.split(",") if isinstance(indexes, str) else indexes if isinstance(indexes, list) else []
    numbers = [int(it) - first for each in listed[:8] if re.fullmatch("[0-9]{1,3}", it := str(each).strip())]
    return " and ".join(sorted(multimode(names[it].name for it in numbers if 0 <= it < len(names))))


def _word_in(image: str) -> str:
    """An image's name without its numbers and filler: hexForest_02.png gives "forest"."""
    parts = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", PureWindowsPath(image).stem).lower())
    return " ".join(it for it in parts if len(it) > 1 and it not in ("hex", "hexagon", "tile", "terrain"))
