"""Chooses the place generator for a site, and runs it with that site's own random numbers."""

import base64
import re
from functools import cache
from hashlib import blake2b
from importlib.metadata import entry_points
from itertools import count
from random import Random

from fogline.rules.hexes import Hex
from fogline.rules.places.places import Place, PlaceKind, Token, check_leads_to, unnamed
from fogline.rules.refusals import Refusal
from fogline.rules.world.land import TOWNS, TrueSite, mark_of
from fogline.rules.world.world import World
from fogline.storage.ids import Kind
from fogline.storage.places.places import world_place
from fogline.worlds.places.dungeons import dungeon
from fogline.worlds.places.layouts import Generator, rows_of
from fogline.worlds.places.towns import town

ENTRY_POINTS = "fogline.places"
# Matches the site keys that the world generator makes. Those are too long to guess, unlike a key that someone
# typed.
_DRAWN_KEY = re.compile("[0-9a-f]{16}")


class BadLayout(Exception):
    """A generator returned an invalid layout. That is the generator's bug, not the requester's mistake."""


class HashRandom(Random):
    """A `Random` backed by a keyed hash, so that the visible rooms reveal nothing about the hidden traps."""

    def __init__(self, secret: bytes) -> None:
        super().__init__(0)
        self._secret, self._rolls = secret, count()

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(blocks := -(-k // 64)):
            digest = blake2b(next(self._rolls).to_bytes(8), key=self._secret, digest_size=8).digest()
            bits = bits << 64 | int.from_bytes(digest)
        return bits >> (blocks * 64 - k)

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)


@cache
def generators() -> dict[str, Generator]:
    """The generator for each kind of site. A game's entry points override the built-in ones."""
    return {**dict.fromkeys(TOWNS, town), "dungeon": dungeon} | {
        each.name: each.load() for each in entry_points(group=ENTRY_POINTS)
    }


def generate(site: TrueSite, hex: Hex, world: World, salt: bytes) -> list[Place | Token]:
    """Generates a site's places and tokens, with the site's own place first.

    What a player can read of the result is the same whoever opens the site, and whenever.
    """
    label = f"{site.kind}\0{site.key}".encode()
    dice = HashRandom(
        blake2b(label, key=b"" if _DRAWN_KEY.fullmatch(site.key) else salt, person=b"dice").digest()
    )
    id_dice = HashRandom(blake2b(label, key=salt, person=b"ids").digest())

    def new_id(kind: Kind) -> str:
        return f"{kind}_{base64.b32encode(id_dice.randbytes(10)).decode().lower()}"

    layout = generators()[site.kind](dice)
    place = Place(
        id=new_id(Kind.PLACE),
        kind=layout.kind,
        name=site.name or unnamed(site.kind),
        parent_id=world_place(world).id,
        site_key=site.key,
        site_mark=mark_of(site.key, salt),
        hex=hex,
        generated_for=site.kind,
        named_after_site=True,
    )
    try:
        check_leads_to(PlaceKind.WORLD, layout.kind, "kind")
        return list(rows_of(layout, place, world.size, new_id))
    except Refusal as refusal:
        where = ".".join(refusal.field or ())
        raise BadLayout(f"The generator for {site.kind!r} drew a bad `{where}`. {refusal}") from refusal
