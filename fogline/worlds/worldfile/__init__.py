"""The world file: a whole world as JSON, in a form that every later version reads."""

from fogline.worlds.worldfile.reading import is_world_file, read_world_file
from fogline.worlds.worldfile.writing import write_world_file

__all__ = ["is_world_file", "read_world_file", "write_world_file"]
