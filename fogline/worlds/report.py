"""The report that tells a game master how their file was imported."""

from collections import Counter
from collections.abc import Sequence

from fogline.rules.checks import MAX_NAME
from fogline.rules.hexes import Hex, distance
from fogline.worlds.draft import WorldDraft
from fogline.worlds.files import Source, printable, stem

MAX_LISTED = 20


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 'es' if thing.endswith('x') else 's'}"


def listed(things: Sequence[object]) -> str:
    more = f" and {len(things) - MAX_LISTED:,} more" if len(things) > MAX_LISTED else ""
    return ", ".join(map(str, things[:MAX_LISTED])) + more


def named_after(source: Source) -> str:
    return printable(stem(source), MAX_NAME).strip() or "World"


def land_lines(draft: WorldDraft, empty: int = 0, lacking: str = "") -> list[str]:
    terrains = sorted(Counter(hex.terrain for hex in draft.hexes.values()).items())
    counts = ", ".join(f"{count:,} {terrain.name.lower()}" for terrain, count in terrains)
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


def foothold_line(draft: WorldDraft) -> str:
    """Suggests a starting hex: the passable one nearest to the middle of the world."""
    middle = Hex.at(draft.size.columns // 2, draft.size.rows // 2)
    passable = (hex for hex, land in draft.hexes.items() if land.passable)
    if (hex := min(passable, key=lambda each: distance(each, middle), default=None)) is None:
        return "There is no land for a character to start on."
    terrain = draft.hexes[hex].terrain.name.lower()
    return f"A character could start on the hex q = {hex.q}, r = {hex.r}, which is {terrain}."
