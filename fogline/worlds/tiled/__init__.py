"""Worlds from the hexagonal maps of the Tiled editor."""

from fogline.worlds.tiled.importer import import_tiled

__all__ = ["import_tiled"]
