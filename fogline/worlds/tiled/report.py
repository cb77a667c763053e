"""The lines that tell a game master what an import made of their map."""

from collections import Counter
from collections.abc import Collection

from fogline.rules.land import TrueHex
from fogline.worlds.files import printable
from fogline.worlds.tiled.shapes import TiledMap

MAX_LISTED = 20


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 'es' if thing.endswith('x') else 's'}"


def listed(tile_ids: Collection[int]) -> str:
    more = f" and {len(tile_ids) - MAX_LISTED:,} more" if len(tile_ids) > MAX_LISTED else ""
    return ", ".join(map(str, sorted(tile_ids)[:MAX_LISTED])) + more


def format_line(tiled: TiledMap, format: str) -> str:
    version = f" from Tiled {printable(tiled.tiledversion)}" if tiled.tiledversion else ""
    extent = "infinite" if tiled.infinite else f"{tiled.width}x{tiled.height} cells"
    return (
        f"A {format} map{version}: {extent}, {'flat' if tiled.flat_top else 'pointy'}-top "
        f"(stagger axis {tiled.staggeraxis}, index {tiled.staggerindex})."
    )


def layer_lines(filled: list[tuple[str, int]]) -> list[str]:
    return [f'Layer "{name}": {counted(count, "filled cell")}.' for name, count in filled]


def source_lines(shown: Collection[int], legend: Collection[int]) -> list[str]:
    sources = {
        "the legend": [tile_id for tile_id in shown if tile_id in legend],
        "their class or terrain property": [tile_id for tile_id in shown if tile_id not in legend],
    }
    return [f"Tiles named by {source}: {listed(ids)}." for source, ids in sources.items() if ids]


def land_lines(hexes: Collection[TrueHex], empty: int) -> list[str]:
    terrains = sorted(Counter(hex.terrain for hex in hexes).items())
    counts = ", ".join(f"{count:,} {terrain.name.lower()}" for terrain, count in terrains)
    lines = [f"Terrain: {counts}."]
    if empty:
        lines.append(f"The ocean includes {counted(empty, 'hex')} with no tile.")
    if sites := {hex.site.key for hex in hexes if hex.site}:
        lines.append(f"{counted(len(sites), 'site')}.")
    return lines
