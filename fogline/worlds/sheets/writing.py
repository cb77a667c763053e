"""From a world to a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from functools import cache

from fogline.rules.world.land import Area, TrueHex
from fogline.worlds.draft import WorldDraft
from fogline.worlds.fields import FIELDS
from fogline.worlds.sheets.cells import as_cell
from fogline.worlds.spelling import escaped, plain


def write_sheet(draft: WorldDraft) -> bytes:
    """UTF-8 with a byte order mark, without which Excel reads it as Windows-1252."""
    names = Counter(plain(area.name) for area in draft.areas)
    areas = {area.id: _area_texts(area, names[plain(area.name)] > 1) for area in draft.areas}

    @cache
    def cells(land: TrueHex) -> list[str]:
        texts = _texts(land) | ({} if land.area_id is None else areas[land.area_id])
        return [as_cell(texts.get(field, "")) for field in FIELDS]

    text = io.StringIO()
    writer = csv.writer(text)
    # Columns and rows are never negative, unlike r, so no cell starts with a sign and looks like a formula.
    writer.writerow(["column", "row", *FIELDS])
    writer.writerows([hex.column, hex.row, *cells(draft.hexes[hex])] for hex in draft.size.hexes())
    return text.getvalue().encode("utf-8-sig")


def _texts(land: TrueHex) -> dict[str, str]:
    texts = {
        "terrain": land.terrain.name.lower(),
        "terrain_kind": escaped(land.terrain_kind or ""),
        "movement_class": land.movement_class.name.lower(),
        "elevation_band": land.elevation_band.name.lower(),
        "water_coverage": _number(land.water_coverage),
        "drift_tier": land.drift_tier.name.lower(),
        "hazard_tags": _list(map(escaped, land.hazard_tags)),
        "visibility_tags": _list(map(escaped, land.visibility_tags)),
        "treasure_flags": _list(map(escaped, land.treasure_flags)),
        "resources": _list(f"{escaped(it.kind)} ({it.yield_band.name.lower()})" for it in land.resources),
        "creatures": _list(
            f"{escaped(it.kind)} ({it.density.name.lower()}, {it.aggression.name.lower()})"
            for it in land.creatures
        ),
    }
    if site := land.site:
        texts |= {"site_kind": escaped(site.kind), "site_name": site.name, "site_key": site.key}
        texts |= {"site_concealed": "yes" * site.concealed, "site_sealed": "yes" * site.sealed}
    return texts


def _area_texts(area: Area, has_a_namesake: bool) -> dict[str, str]:
    return {
        "area": area.name,
        "region": area.region or "",
        "area_change_rate": _number(area.change_rate / 100),
        "area_key": f"area_{area.id:08x}" if has_a_namesake else "",
    }


def _list(entries: Iterable[str]) -> str:
    return " | ".join(entries)


def _number(value: float) -> str:
    return repr(abs(value)).removesuffix(".0")
