"""The values of declared fields that a world holds, set against the rules in force."""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Any

from fogline.rules.ruleset import Rules
from fogline.rules.world.declarations import DeclaredField
from fogline.worlds.draft import WorldDraft, WorldError

OWN = "fogline:"  # how the key of one of Fogline's own fields starts


def held_values(draft: WorldDraft) -> dict[str, set[Any]]:
    """Every value and list item of the game's fields, by key, in order of key."""
    held = defaultdict[str, set[Any]](set)
    for extra in {land.extra for land in draft.hexes.values()}:
        for key, value in extra:
            held[key].update(value if isinstance(value, tuple) else [value])
    return {key: held[key] for key in sorted(held) if not key.startswith(OWN)}


def in_force(rules: Rules | None) -> dict[str, DeclaredField]:
    return {it.key: DeclaredField.of(it) for it in rules.fields.custom if it.key} if rules else {}


def misfit(old: DeclaredField, new: DeclaredField, values: Set[Any]) -> str | None:
    """Why `new` would misread or expose values that were set under `old`, if it would."""
    if old.spelt != new.spelt:
        return f"is {new.spelt}, but this world holds values of it as {old.spelt}"
    lost = sorted(values - set(new.choices)) if new.choices else None
    return f"lacks the choices {', '.join(lost)}, which this world holds" if lost else None


def declarations_of(
    draft: WorldDraft, held: Mapping[str, Set[Any]], rules: Rules | None
) -> dict[str, DeclaredField]:
    """What each held value is to be read by: the rules, or else the draft. Refuses rules that do not fit."""
    ours = in_force(rules)
    for key in sorted(held.keys() & ours.keys() & draft.fields.keys()):
        if why := misfit(draft.fields[key], ours[key], held[key]):
            name = name_in(key)
            version = 1 + max(it.version for each, it in draft.fields.items() if name_in(each) == name)
            raise WorldError(
                f"In the rules, [tile_fields.{name}] {why}. Either change it to match, or add "
                f"`version = {version}` to it, which starts the field with no values. "
                "The world's own are then hidden, and kept."
            )
    known = draft.fields | ours
    return {key: known[key] for key in held if key in known}


def name_in(key: str) -> str:
    return key.partition("@")[0]


def hidden_fields(draft: WorldDraft, rules: Rules) -> list[str]:
    """The fields that the draft has values of, and that the rules do not declare."""
    names, shown = rules.tile_fields, in_force(rules)
    return [
        f"{name_in(key)} (version {it.version})" if name_in(key) in names or it.version > 1 else key
        for key, it in draft.fields.items()
        if key not in shown
    ]
