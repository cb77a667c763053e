"""Whatever another program imports from Fogline explains itself in `help()`."""

import inspect
from collections.abc import Iterator
from typing import Any

import fogline
from fogline import client
from fogline.client import activity, apps, craft, guilds, models, wayfinding
from fogline.client import places as client_places
from fogline.rules import hexes
from fogline.testing import game, plugin, process, seeded
from fogline.worlds import generator, places


def is_ours(thing: Any) -> bool:
    return (inspect.isclass(thing) or inspect.isfunction(thing)) and thing.__module__.startswith("fogline.")


def public_things() -> Iterator[Any]:
    yield from (
        hexes.Hex,
        hexes.Size,
        inspect.unwrap(plugin.fogline_server),
        inspect.unwrap(plugin.fogline_game),
    )
    for package in (fogline, client, generator, places):
        yield from (getattr(package, name) for name in package.__all__)
    for module in (models, activity, apps, craft, guilds, client_places, wayfinding, process, seeded, game):
        for name, thing in vars(module).items():
            if not name.startswith("_") and is_ours(thing) and thing.__module__ == module.__name__:
                yield thing


def with_methods(thing: Any) -> Iterator[Any]:
    yield thing
    for base in filter(is_ours, getattr(thing, "__mro__", ())):
        for name in vars(base):
            if not name.startswith("_"):
                member = getattr(base, name)
                yield getattr(member, "fget", None) or getattr(member, "__func__", member)


def has_docstring(thing: Any) -> bool:
    # Dataclasses and named tuples are given their signature as a docstring.
    return bool(thing.__doc__) and not thing.__doc__.startswith(f"{thing.__name__}(")


def test_every_public_class_and_method_has_a_docstring():
    found = {each for thing in public_things() for each in with_methods(thing) if is_ours(each)}
    assert {client.Client.tile, client.ChunkCache.tiles.fget, hexes.Hex.at.__func__} <= found
    assert sorted(each.__qualname__ for each in found if not has_docstring(each)) == []
