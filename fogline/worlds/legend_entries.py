"""One line of a legend: a terrain's name, or a table that says more about the hex."""

from decimal import Decimal
from enum import Enum
from typing import Any

from fogline.rules import checks
from fogline.rules.checks import Step
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.world.land import Value
from fogline.rules.world.tile_fields import TileField
from fogline.worlds.fields import CUSTOM, FieldValues, UnknownWord, Vocabulary
from fogline.worlds.spelling import Choice, choice, names_of, plain, word_among
from fogline.worlds.values import qualifiers

IGNORE = "ignore"


def read_entry(entry: object, key: str, words: Vocabulary) -> FieldValues:
    """The values may lack a terrain. There are none for what is to be ignored."""
    if isinstance(entry, str) and plain(entry) == IGNORE and not words.terrain_named(entry):
        return {}
    if entry == {}:
        raise invalid(f'This table has no terrain, and nothing else. Fill it in, or write "{IGNORE}".', key)
    if not isinstance(entry, dict):
        return _terrain(entry, words, key)
    table = _TomlTable(
        _by_name(entry, words, key), (*map(words.shortest, words.fields), "site"), key, needs_first=False
    )
    values: FieldValues = {}
    if "terrain" in table.values:
        values |= _terrain(table.values["terrain"], words, key, "terrain")
    for name, field in words.fields.items():
        if name != "terrain" and (given := words.shortest(name)) in table.values:
            values[name] = _value(field, table.values[given], key, given)
    if declared := words.rules.land.name_of(values.get("terrain_kind", "")):
        values["terrain_kind"] = declared
    if "site" in table.values:
        values |= _site(
            _TomlTable(table.values["site"], ("kind", "name", "concealed", "sealed"), key, "site")
        )
    try:
        words.with_family(values)
    except Refusal as refusal:
        raise invalid(refusal.message, key, *(refusal.field or ())) from refusal
    return values


def _by_name(entry: dict[str, Any], words: Vocabulary, key: str) -> dict[str, Any]:
    """Gives each declared field its shortest name. TOML reads `custom.NAME = 1` as a table."""
    pairs = [
        (name, value) for name, value in entry.items() if name != "custom" or not isinstance(value, dict)
    ]
    if len(pairs) < len(entry):
        pairs += [(CUSTOM + name, value) for name, value in entry["custom"].items()]
    values = {}
    for name, value in pairs:
        if (field := words.field_named(name) or "").startswith(CUSTOM):
            name = words.shortest(field)
        if name in values:
            raise invalid("This field is given twice. Remove one.", key, name)
        values[name] = value
    return values


class _TomlTable:
    """A TOML table with its path in the file, for error messages."""

    def __init__(self, values: object, keys: tuple[str, ...], *field: Step, needs_first: bool = True) -> None:
        if not isinstance(values, dict):
            raise invalid(f'Write a table here, as in {{ {keys[0]} = "..." }}.', *field)
        for key in values:
            if key not in keys:
                raise invalid(f"This key is unknown. Use one of: {', '.join(keys)}.", *field, key)
        if needs_first and keys[0] not in values:
            raise invalid(f'This table has no {keys[0]}. Add {keys[0]} = "...".', *field)
        self.values: dict[str, Any] = values
        self.field = field

    def choice(self, key: str, default: Choice) -> Choice:
        return _choose(type(default), self.values.get(key, default.name), *self.field, key)

    def text(self, key: str, limit: int = checks.MAX_WORD) -> str:
        return checks.text(_text(self.values[key], *self.field, key), limit, *self.field, key)

    def flag(self, key: str) -> bool:
        return _flag(self.values.get(key, False), *self.field, key)


def _value(field: TileField, value: Any, *at: Step) -> Any:
    if not field.is_list:
        return field.checked(_item(field, value, *at), *at)
    if field.type is str and not (isinstance(value, list) and all(isinstance(it, str) for it in value)):
        raise invalid('Write a list of words here, as in ["one", "two"].', *at)
    if not isinstance(value, list):
        is_tables = issubclass(field.type, Value)
        example = 'of tables here, as in [{ kind = "..." }]' if is_tables else "here, in square brackets"
        raise invalid(f"Write a list {example}.", *at)
    return field.checked([_item(field, each, *at, index) for index, each in enumerate(value)], *at)


def _item(field: TileField, value: Any, *at: Step) -> Any:
    if issubclass(field.type, Enum):
        return _choose(field.type, value, *at)
    if issubclass(field.type, Value):
        usual = qualifiers(field.type)
        table = _TomlTable(value, ("kind", *usual), *at)
        return field.type(table.text("kind"), *(table.choice(*each) for each in usual.items()))
    if field.type is bool:
        return _flag(value, *at)
    if field.type is str:
        return word_among(field.choices, _text(value, *at), *at) if field.choices else _text(value, *at)
    number = float(Decimal(value)) if type(value) in (int, Decimal) else None
    if field.between == (0, 1) and (number is None or not 0 <= number <= 1):
        raise invalid("Write a number from 0 to 1 here, without quotes, as in 0.25.", *at)
    if number is None:
        raise invalid("Write a number here, without quotes.", *at)
    return int(number) if field.type is int and number.is_integer() else number


def _text(value: object, *at: Step) -> str:
    if not isinstance(value, str):
        raise invalid("Write text here, in quotes.", *at)
    return value


def _flag(value: object, *at: Step) -> bool:
    if not isinstance(value, bool):
        raise invalid("Write true or false here, without quotes.", *at)
    return value


def _choose(choices: type[Choice], value: object, *field: Step) -> Choice:
    if not isinstance(value, str):
        raise invalid(f"Write a name here, in quotes. Use one of: {names_of(choices)}.", *field)
    return choice(choices, value, *field)


def _terrain(value: object, words: Vocabulary, *field: Step) -> FieldValues:
    if not isinstance(value, str):
        raise invalid(f"Write a name here, in quotes. Use one of: {words.terrain_names}.", *field)
    try:
        return words.use(value)
    except UnknownWord as unknown:
        raise invalid(unknown.message, *field) from unknown


def _site(table: _TomlTable) -> FieldValues:
    kind = table.text("kind")
    name = table.text("name", checks.MAX_NAME) if "name" in table.values else kind.capitalize()
    flags = {f"site_{flag}": table.flag(flag) for flag in ("concealed", "sealed") if flag in table.values}
    return {"site_kind": kind, "site_name": name, **flags}
