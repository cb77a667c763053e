"""A game's own tile fields: one or two of each depth, and of several types."""

from dataclasses import replace
from pathlib import Path
from random import Random

from fogline.rules.ruleset import Rules, rules_with
from fogline.rules.world.tile_fields import with_values
from fogline.worlds.draft import WorldDraft
from fogline.worlds.files import read_toml

RULES_FILE = Path(__file__).with_suffix(".toml")
SELECTION = "custom { realm fertility herbs magicLevel }"


def rules() -> Rules:
    return rules_with(read_toml(RULES_FILE))


def painted(draft: WorldDraft, dice: Random) -> WorldDraft:
    """A realm spans many hexes. The rest differ from hex to hex, and many hexes have no herbs or no magic."""
    realm, fertility, herbs, magic_level = rules().fields.custom
    hexes = {}
    for hex, land in draft.hexes.items():
        values = {
            realm: realm.choices[(hex.column // 30 + hex.row // 25) % len(realm.choices)],
            fertility: dice.randrange(21) / 20,
            herbs: tuple(dice.sample(herbs.choices, dice.choice((0, 0, 0, 1, 1, 2)))),
            magic_level: dice.choice((None, dice.randint(1, 10))),
        }
        hexes[hex] = with_values(land, values)
    return replace(draft, hexes=hexes)
