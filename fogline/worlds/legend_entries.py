"""One line of a legend: a terrain's name, or a table that says more about the hex."""

from decimal import Decimal
from typing import Any

from fogline.rules import checks
from fogline.rules.checks import Step
from fogline.rules.refusals import invalid
from fogline.rules.world.land import (
    TOWNS,
    Aggression,
    CreaturePresence,
    Density,
    DriftTier,
    ElevationBand,
    MovementClass,
    ResourceNode,
    TerrainFamily,
    TrueHex,
    TrueSite,
    YieldBand,
)
from fogline.worlds.spelling import Choice, choice, names_of

_ELEVATION = {TerrainFamily.HILLS: ElevationBand.UPLAND, TerrainFamily.MOUNTAIN: ElevationBand.HIGHLAND}
_WATER = {
    TerrainFamily.OCEAN: 1.0,
    TerrainFamily.LAKE: 1.0,
    TerrainFamily.RIVER: 0.5,
    TerrainFamily.MARSH: 0.4,
}
_HEX_KEYS = tuple(key for key in TrueHex.__struct_fields__ if not key.endswith(("area_id", "extra")))


def bare_hex(terrain: TerrainFamily) -> TrueHex:
    """A hex with this terrain, and that terrain's defaults for everything else."""
    return TrueHex(
        terrain,
        elevation_band=_ELEVATION.get(terrain, ElevationBand.LOWLAND),
        water_coverage=_WATER.get(terrain, 0.0),
    )


def read_entry(entry: object, key: str) -> TrueHex:
    if not isinstance(entry, dict):
        return bare_hex(_choose(TerrainFamily, entry, key))
    table = _TomlTable(entry, _HEX_KEYS, key)
    bare = bare_hex(_choose(TerrainFamily, entry["terrain"], key, "terrain"))
    movement = table.choice("movement_class", bare.movement_class)
    site = _site(table.table("site", "kind", "name", "concealed", "sealed")) if "site" in entry else None
    settled = movement is MovementClass.ROAD or (site is not None and site.kind in TOWNS)
    return TrueHex(
        terrain=bare.terrain,
        movement_class=movement,
        elevation_band=table.choice("elevation_band", bare.elevation_band),
        water_coverage=table.share("water_coverage", bare.water_coverage),
        drift_tier=table.choice("drift_tier", DriftTier.SLOW if settled else bare.drift_tier),
        terrain_kind=table.text("terrain_kind") if "terrain_kind" in entry else None,
        hazard_tags=table.tags("hazard_tags"),
        visibility_tags=table.tags("visibility_tags"),
        resources=tuple(map(_resource, table.tables("resources", *ResourceNode.__struct_fields__))),
        creatures=tuple(map(_creature, table.tables("creatures", *CreaturePresence.__struct_fields__))),
        treasure_flags=table.tags("treasure_flags"),
        site=site,
    )


class _TomlTable:
    """A TOML table with its path in the file, for error messages. The first of `keys` is required."""

    def __init__(self, values: object, keys: tuple[str, ...], *field: Step) -> None:
        if not isinstance(values, dict):
            raise invalid(f'Write a table here, as in {{ {keys[0]} = "..." }}.', *field)
        for key in values:
            if key not in keys:
                raise invalid(f"This key is unknown. Use one of: {', '.join(keys)}.", *field, key)
        if keys[0] not in values:
            raise invalid(f'This table has no {keys[0]}. Add {keys[0]} = "...".', *field)
        self.values: dict[str, Any] = values
        self.field = field

    def choice(self, key: str, default: Choice) -> Choice:
        return _choose(type(default), self.values.get(key, default.name), *self.field, key)

    def text(self, key: str, limit: int = checks.MAX_WORD) -> str:
        value = self.values[key]
        if not isinstance(value, str):
            raise invalid("Write text here, in quotes.", *self.field, key)
        return checks.text(value, limit, *self.field, key)

    def flag(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            raise invalid("Write true or false here, without quotes.", *self.field, key)
        return value

    def share(self, key: str, default: float) -> float:
        value = self.values.get(key, default)
        if type(value) not in (int, float, Decimal) or not 0 <= float(Decimal(value)) <= 1:
            raise invalid("Write a number from 0 to 1 here, without quotes, as in 0.25.", *self.field, key)
        return float(value)

    def tags(self, key: str) -> tuple[str, ...]:
        values = self.values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise invalid('Write a list of words here, as in ["one", "two"].', *self.field, key)
        return checks.tags(values, *self.field, key)

    def table(self, key: str, *keys: str) -> "_TomlTable":
        return _TomlTable(self.values[key], keys, *self.field, key)

    def tables(self, key: str, *keys: str) -> list["_TomlTable"]:
        values = self.values.get(key, [])
        if not isinstance(values, list):
            raise invalid(f'Write a list of tables here, as in [{{ {keys[0]} = "..." }}].', *self.field, key)
        checks.at_most(values, checks.MAX_TAGS, *self.field, key)
        return [_TomlTable(value, keys, *self.field, key, index) for index, value in enumerate(values)]


def _choose(choices: type[Choice], value: object, *field: Step) -> Choice:
    if not isinstance(value, str):
        raise invalid(f"Write a name here, in quotes. Use one of: {names_of(choices)}.", *field)
    return choice(choices, value, *field)


def _site(table: _TomlTable) -> TrueSite:
    kind = table.text("kind")
    name = table.text("name", checks.MAX_NAME) if "name" in table.values else kind.capitalize()
    return TrueSite(
        key="", kind=kind, name=name, concealed=table.flag("concealed"), sealed=table.flag("sealed")
    )


def _resource(table: _TomlTable) -> ResourceNode:
    return ResourceNode(table.text("kind"), table.choice("yield_band", YieldBand.FAIR))


def _creature(table: _TomlTable) -> CreaturePresence:
    return CreaturePresence(
        table.text("kind"),
        table.choice("density", Density.COMMON),
        table.choice("aggression", Aggression.WARY),
    )
