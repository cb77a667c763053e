"""Groups imported hexes, which are described one at a time, into sites and areas."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Literal

from msgspec.structs import replace

from fogline.rules.hexes import Hex, neighbours
from fogline.rules.refusals import invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import OPEN_WATER, Area, TrueHex, TrueSite, can_be_surveyed
from fogline.worlds.fields import FieldValues
from fogline.worlds.report import counted
from fogline.worlds.spelling import plain

MAX_AREAS = 20_000


def footprints(labels: Mapping[Hex, Hashable]) -> Iterator[list[Hex]]:
    """Groups of hexes that touch and have the same label. Each starts with its lowest-sorting hex."""
    left = dict(labels)
    for first in sorted(labels):
        if first in left:
            label, footprint = left.pop(first), [first]
            for hex in footprint:
                for near in neighbours(hex):
                    if near in left and left[near] == label:
                        del left[near]
                        footprint.append(near)
            yield footprint


def site_key(*origin: object) -> str:
    """A key for an imported site.

    It could be guessed, so a prefix tells it from the generator's random keys.
    """
    return f"site_{blake2b(repr(origin).encode(), digest_size=8).hexdigest()}"


def key_sites(hexes: dict[Hex, TrueHex], label: Callable[[Hex], Hashable]) -> None:
    """Gives a key to each site that lacks one. Hexes that touch and have the same label are one site."""
    sites = {hex: land.site for hex, land in hexes.items() if land.site}
    for footprint in footprints({hex: label(hex) for hex, site in sites.items() if not site.key}):
        key = site_key(footprint[0])
        for hex in footprint:
            hexes[hex] = replace(hexes[hex], site=replace(sites[hex], key=key))


def sites_by_key(hexes: Mapping[Hex, TrueHex]) -> dict[str, TrueSite]:
    return {it.site.key: it.site for it in hexes.values() if it.site}


def twice_named(hexes: Mapping[Hex, TrueHex]) -> Iterator[tuple[Hex, str]]:
    """In a new world, a site's name may be left off some of its hexes."""
    return at_odds({hex: it.site for hex, it in hexes.items() if it.site and it.site.name}, "name")


def at_odds(
    sites: Mapping[Hex, TrueSite], part: Literal["name", "kind"], among: Container[Hex] = ()
) -> Iterator[tuple[Hex, str]]:
    """For each site whose `part` varies: a hex with the rarer, `among` these if any is, and the refusal."""
    by_key = defaultdict[str, dict[str, list[Hex]]](dict)
    for hex, site in sites.items():
        by_key[site.key].setdefault(getattr(site, part), []).append(hex)
    for hexes in by_key.values():
        if len(hexes) > 1:
            usual, *_, odd = sorted(hexes, key=lambda text: (hexes[text][0] in among, -len(hexes[text])))
            other = hexes[usual][0]
            yield (
                hexes[odd][0],
                f'One site has two {part}s: "{odd}" here, and "{usual}" in column {other.column}, '
                f"row {other.row}. Change it on all its hexes, or give this one another site_key.",
            )


def free_area_id(wanted: int, *taken: Container[int]) -> int:
    """`wanted`, or else the next id that is not taken."""
    while any(wanted in each for each in taken):
        wanted = (wanted + 1) % 2**31
    return wanted


def area_key(area: Area) -> str:
    return f"area_{area.id:08x}"


def prune_areas(hexes: dict[Hex, TrueHex], rules: Rules, among: Iterable[Hex] | None = None) -> list[Hex]:
    """Takes out of its area each hex that nobody could ever survey, and returns those hexes.

    Such a hex would make its area impossible to complete.
    """
    is_passable = rules.land.is_passable
    unseen = [
        hex
        for hex in (hexes if among is None else among)
        if (land := hexes[hex]).area_id is not None
        and not is_passable(land)
        and not can_be_surveyed(hex, hexes, is_passable)
    ]
    hexes.update({hex: replace(hexes[hex], area_id=None) for hex in unseen})
    return unseen


class AreaBook:
    """Collects areas by name during an import.

    A fact about a whole area, such as its region, need be given on only one hex. Conflicting values are
    refused.
    """

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], int] = {}
        self.facts: dict[int, FieldValues] = {}
        self._first_given_at: dict[tuple[int, str], str] = {}

    def enter(self, land: TrueHex, values: FieldValues, where: str) -> TrueHex:
        """Records the area that `values` names, if any, and returns `land` with that area's id."""
        facts = {
            field: values[field] for field in ("region", "area_change_rate", "area_key") if field in values
        }
        if "area" not in values:
            if facts:
                raise invalid("This is for an area, and none is named here. Give an area.", next(iter(facts)))
            return land
        id = self._id_of(values["area"], values.get("area_key", ""))
        for field, value in facts.items():
            first = self._first_given_at.setdefault((id, field), where)
            if self.facts[id].setdefault(field, value) != value:
                raise invalid(
                    f"This differs from what {first} gives for {values['area']}. "
                    "Make them agree, or if they are two areas, give each an area_key.",
                    field,
                )
        return replace(land, area_id=id)

    def _id_of(self, name: str, key: str) -> int:
        spelt, name = name, plain(name)
        if (name, key) not in self._ids:
            if len(self._ids) >= MAX_AREAS:
                raise invalid(f"A world can be imported with at most {MAX_AREAS:,} areas.", "area")
            # The id is a hash of the name, so that it does not depend on the order of the rows.
            id = int.from_bytes(blake2b(f"{name}\n{key}".encode(), digest_size=4).digest()) >> 1
            id = free_area_id(id, self.facts)
            self._ids[name, key], self.facts[id] = id, {"area": spelt}
        return self._ids[name, key]

    def close(self, hexes: dict[Hex, TrueHex], rules: Rules, passed_over: list[str]) -> tuple[Area, ...]:
        """Returns the areas, after pruning them."""
        if unseen := prune_areas(hexes, rules):
            ground = (
                "water" if all(hexes[hex].terrain in OPEN_WATER for hex in unseen) else "impassable ground"
            )
            passed_over.append(
                f"The area of {counted(len(unseen), 'hex')} of {ground} too far out to survey."
            )
        return tuple(
            Area(id, facts["area"], facts.get("region"), facts.get("area_change_rate", 100))
            for id, facts in sorted(self.facts.items())
        )
