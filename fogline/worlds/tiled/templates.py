"""Merges objects with their templates, as Tiled's Detach command does."""

from typing import NamedTuple

from msgspec.structs import replace

from fogline.worlds.draft import WorldError
from fogline.worlds.files import Source, beside, printable
from fogline.worlds.legend import MAX_TILE_ID
from fogline.worlds.tiled.documents import open_template
from fogline.worlds.tiled.properties import texts_in
from fogline.worlds.tiled.shapes import MapObject, TiledMapError
from fogline.worlds.tiled.tilesets import Label, Tilesets

MAX_TEMPLATES = 256

# An object that sets any key of a group overrides the template for the whole group.
_GROUPS = (
    ("visible",),
    ("opacity",),
    ("rotation",),
    ("width",),
    ("height",),
    ("gid",),
    ("ellipse", "capsule", "point", "polygon", "polyline", "text"),
)


class Detached(NamedTuple):
    object: MapObject
    tile: Label
    texts: dict[str, str]  # its properties, by field


class Templates:
    def __init__(self, map: Source, tilesets: Tilesets, unknown_properties: set[str]) -> None:
        self._map, self._tilesets, self._unknown = map, tilesets, unknown_properties
        self._opened: dict[str, Detached | None] = {}
        self.failures: list[str] = []

    def detach(self, it: MapObject) -> Detached | None:
        """None if it has a template that cannot be read."""
        tile = self._tilesets.label(it.gid & MAX_TILE_ID) if it.gid else Label("")
        texts = texts_in(it.properties, self._unknown, self._tilesets.words)
        if not it.template:
            return Detached(it, tile, texts)
        if it.template not in self._opened:
            self._opened[it.template] = self._open(it.template)
        if (template := self._opened[it.template]) is None:
            return None
        base = template.object
        whole = replace(
            it,
            name=it.name or base.name,
            class_=it.class_ or it.type or base.class_ or base.type,
            **{key: getattr(base, key) for group in _GROUPS if it.given.isdisjoint(group) for key in group},
        )
        return Detached(whole, tile if it.gid else template.tile, template.texts | texts)

    def _open(self, reference: str) -> Detached | None:
        if len(self._opened) >= MAX_TEMPLATES:
            raise TiledMapError(
                f"It uses more than {MAX_TEMPLATES} templates, which is the limit. Detach some objects."
            )
        try:
            source = beside(self._map, reference)
            template = open_template(source)
        except WorldError as error:
            self.failures.append(printable(str(error), 1000))
            return None
        it, tile = template.object, Label("")
        if it.gid and template.tileset:
            tile = self._tilesets.label_in(source, template.tileset, it.gid & MAX_TILE_ID)
        return Detached(it, tile, texts_in(it.properties, self._unknown, self._tilesets.words))
