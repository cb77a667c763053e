"""Worlds from the hexagonal maps of the Tiled editor."""

from fogline.worlds.tiled.importer import Imported, import_tiled

__all__ = ["Imported", "import_tiled"]
