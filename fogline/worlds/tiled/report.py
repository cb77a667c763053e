"""The lines of an import's report that only a Tiled map has."""

from collections import Counter
from collections.abc import Collection

from fogline.worlds.draft import WorldDraft
from fogline.worlds.files import printable
from fogline.worlds.report import counted, listed
from fogline.worlds.tiled.properties import AS_A_NUMBER
from fogline.worlds.tiled.shapes import TiledMap
from fogline.worlds.tiled.tilesets import PROPERTY, Tilesets


def format_line(tiled: TiledMap, format: str) -> str:
    version = f" from Tiled {printable(tiled.tiledversion)}" if tiled.tiledversion else ""
    extent = "infinite" if tiled.infinite else f"{tiled.width}x{tiled.height} cells"
    return (
        f"A {format} map{version}: {extent}, {'flat' if tiled.flat_top else 'pointy'}-top "
        f"(stagger axis {tiled.staggeraxis}, index {tiled.staggerindex})."
    )


def layer_lines(filled: list[tuple[str, int]]) -> list[str]:
    return [f'Layer "{name}": {counted(count, "filled cell")}.' for name, count in filled]


def source_lines(
    shown: Collection[int], legend: Collection[int], added: Collection[int], tilesets: Tilesets
) -> list[str]:
    usual = "named by their class or terrain property"
    sources: dict[str, list[int]] = {"named by the legend": [id for id in shown if id in legend], usual: []}
    for id in shown:
        if id not in legend:
            source = tilesets.label(id).source
            sources.setdefault(
                usual if source in ("", "class", PROPERTY) else f"named by their {source}", []
            ).append(id)
    sources["added to the ground beneath"] = [*added]
    return [f"Tiles {source}: {listed(sorted(ids))}." for source, ids in sources.items() if ids]


def site_lines(draft: WorldDraft) -> list[str]:
    """Lists the kinds of site. An unknown class becomes a site, so a misspelt terrain shows up here."""
    kinds = Counter({land.site.key: land.site.kind for land in draft.hexes.values() if land.site}.values())
    counts = [f"{count:,} {printable(kind)}" for kind, count in sorted(kinds.items())]
    return [f"Kinds of site: {listed(counts)}."] if counts else []


def property_lines(unknown: set[str]) -> list[str]:
    enums = {name for name in unknown if name.startswith(AS_A_NUMBER)}
    names = {
        "Properties that name no field": unknown - enums,
        "Enums saved as numbers, which Tiled's Custom Types Editor can save as strings instead": {
            name.removeprefix(AS_A_NUMBER) for name in enums
        },
    }
    return [f"{what}: {listed(sorted(some))}." for what, some in names.items() if some]


def failure_lines(tilesets: list[str], templates: list[str]) -> list[str]:
    return [
        *(f"A tileset's classes and properties. {failure}" for failure in dict.fromkeys(tilesets)),
        *(f"A template. {failure}" for failure in templates),
    ]
