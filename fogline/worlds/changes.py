"""Tells a game master what an update changes."""

from collections import Counter
from collections.abc import Mapping, Set
from functools import cache

from fogline.rules.hexes import Hex
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import Area, TrueHex, TrueSite
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import printable
from fogline.worlds.gathering import sites_by_key
from fogline.worlds.report import MAX_LISTED, counted, listed
from fogline.worlds.updating import Plan


def change_lines(
    plan: Plan, old: Mapping[Hex, TrueHex], areas: Mapping[int, Area], with_places: Set[str], rules: Rules
) -> list[str]:
    """Empty if nothing changes. `with_places` has the keys of the sites that have a place."""
    words, new_areas = Vocabulary(rules), {**areas, **plan.areas}

    @cache
    def differences(before: TrueHex, after: TrueHex) -> dict[str, str]:
        was, now = words.texts_of(before), words.texts_of(after)
        if not (before.site and after.site):
            was["site_key"] = now["site_key"] = ""
        found = {
            name: (was.get(name, ""), now.get(name, ""))
            for name in was | now
            if was.get(name, "") != now.get(name, "")
        }
        if before.area_id != after.area_id:
            found["area"] = _name(areas, before.area_id), _name(new_areas, after.area_id)
        return {
            name: " to ".join(printable(it, 60) or "nothing" for it in pair) for name, pair in found.items()
        }

    lines = []
    if plan.changed:
        fields = Counter(name for hex in plan.changed for name in differences(old[hex], plan.land[hex]))
        counts = ", ".join(f"{name} on {count:,}" for name, count in fields.items())
        lines.append(f"{counted(len(plan.changed), 'hex')}: {counts}.")
    before, after = sites_by_key(old), sites_by_key(plan.land)
    gone = [site for key, site in before.items() if key not in after]
    things = {
        "Sites added": [_title(site) for key, site in after.items() if key not in before],
        "Sites removed": [_title(site) for site in gone],
        "Places that are kept, but that no site leads to": [
            _title(it) for it in gone if it.key in with_places
        ],
        "Areas added": [it.name for id, it in plan.areas.items() if id not in areas],
        "Areas with a new name, region or rate": [it.name for id, it in plan.areas.items() if id in areas],
    }
    lines += [f"{what}: {listed(some)}." for what, some in things.items() if some]
    for hex in plan.changed[:MAX_LISTED]:
        told = "; ".join(f"{name} from {it}" for name, it in differences(old[hex], plan.land[hex]).items())
        lines.append(f"Column {hex.column}, row {hex.row}, which is ({hex.q}, {hex.r}): {told}.")
    if (more := len(plan.changed) - MAX_LISTED) > 0:
        lines.append(f"And {counted(more, 'more hex')}.")
    return lines


def _name(areas: Mapping[int, Area], id: int | None) -> str:
    return areas[id].name if id is not None and id in areas else ""


def _title(site: TrueSite) -> str:
    return f"{site.name} ({site.kind})" if site.name else site.kind
