"""The report that tells a game master how their file was imported."""

from collections import Counter
from collections.abc import Sequence

from fogline.rules.checks import MAX_NAME
from fogline.rules.hexes import Hex, distance
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import TerrainFamily, TrueHex
from fogline.worlds.declared import hidden_fields, in_force, name_in
from fogline.worlds.draft import WorldDraft
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import Source, printable, stem

MAX_LISTED = 20


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 'es' if thing.endswith('x') else 's'}"


def listed(things: Sequence[object]) -> str:
    more = f" and {len(things) - MAX_LISTED:,} more" if len(things) > MAX_LISTED else ""
    return ", ".join(map(str, things[:MAX_LISTED])) + more


def named_after(source: Source) -> str:
    return printable(stem(source), MAX_NAME).strip() or "World"


def terrain_of(land: TrueHex, rules: Rules) -> str:
    return land.terrain_kind if land.terrain_kind in rules.terrains else land.terrain.name.lower()


def land_lines(draft: WorldDraft, rules: Rules, empty: int = 0, lacking: str = "") -> list[str]:
    terrains = Counter(
        hex.terrain_kind if hex.terrain_kind in rules.terrains else hex.terrain
        for hex in draft.hexes.values()
    )
    names = {each: each.name.lower() for each in TerrainFamily} | {name: name for name in rules.terrains}
    counts = ", ".join(f"{terrains[each]:,} {name}" for each, name in names.items() if each in terrains)
    lines = [
        f"The world has {counted(draft.size.columns, 'column')} and {counted(draft.size.rows, 'row')}.",
        f"Terrain: {counts}.",
    ]
    if empty:
        lines.append(f"The ocean includes {counted(empty, 'hex')} with no {lacking}.")
    sites = {hex.site.key for hex in draft.hexes.values() if hex.site}
    held = {
        "site": sites,
        "area": draft.areas,
        "overlay": draft.overlays,
        "marker": draft.markers,
        "place": draft.places,
    }
    if some := [counted(len(things), name) for name, things in held.items() if things]:
        lines.append(f"{', '.join(some)}.")
    return lines


def word_lines(words: Vocabulary) -> list[str]:
    """Every synonym that was used, since each is a guess, and which of the legend's words were."""
    used = sorted(words.used.items())
    guessed = [f"{word} as {it['terrain'].name.lower()}" for word, it in used if word not in words.legend]
    given = [word for word, _ in used if word in words.legend]
    return [f"Synonyms read: {', '.join(guessed)}."] * bool(guessed) + [
        f"Words read by the legend: {listed(given)}."
    ] * bool(given)


def declared_lines(draft: WorldDraft, rules: Rules) -> list[str]:
    """What the world holds of the game's own fields and terrains, and where the rules disagree with it."""
    lines, declared = [], in_force(rules)
    if shown := [name_in(key) for key in draft.fields if key in declared]:
        lines.append(f"The game's own fields: {', '.join(shown)}.")
    if hidden := hidden_fields(draft, rules):
        lines.append(f"Kept but hidden, until the rules declare them: the values of {listed(hidden)}.")
    kinds = Counter(
        (it.terrain_kind, it.terrain) for it in draft.hexes.values() if it.terrain_kind in rules.terrains
    )
    for (kind, terrain), count in sorted(kinds.items()):
        if terrain is not rules.terrains[kind].terrain:
            lines.append(
                f"Kept as given: {counted(count, 'hex')} of {terrain.name.lower()} of the kind {kind}, "
                f"whose family in the rules is {rules.terrains[kind].family}."
            )
    return lines


def foothold_line(draft: WorldDraft, rules: Rules) -> str:
    """Suggests a starting hex: the passable one nearest to the middle of the world."""
    middle = Hex.at(draft.size.columns // 2, draft.size.rows // 2)
    passable = (hex for hex, land in draft.hexes.items() if rules.land.is_passable(land))
    if (hex := min(passable, key=lambda each: distance(each, middle), default=None)) is None:
        return "There is no land for a character to start on."
    terrain = terrain_of(draft.hexes[hex], rules)
    return f"A character could start on the hex q = {hex.q}, r = {hex.r}, which is {terrain}."
