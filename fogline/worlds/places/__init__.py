"""Generators of places, and what a game needs to write one of its own."""

from fogline.rules.places.places import PlaceKind, PlaceTokenKind, Zoom
from fogline.rules.places.squares import Canvas, Square
from fogline.worlds.places.layouts import Generator, Layout, Pin

__all__ = ["Canvas", "Generator", "Layout", "Pin", "PlaceKind", "PlaceTokenKind", "Square", "Zoom"]
