"""Lays what a file says over the world that there is, and works out what would change."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from secrets import token_hex

from msgspec.structs import replace

from fogline.rules.hexes import Hex, Size, neighbours, rim
from fogline.rules.refusals import Refusal, invalid
from fogline.rules.ruleset import Rules
from fogline.rules.world.land import Area, TrueHex, TrueSite
from fogline.rules.world.tile_fields import with_values
from fogline.worlds.cells import MAX_FAULTS, Job
from fogline.worlds.draft import Imported, Update, WorldError
from fogline.worlds.fields import FieldValues, Vocabulary, site_of
from fogline.worlds.gathering import (
    AreaBook,
    area_key,
    at_odds,
    footprints,
    free_area_id,
    prune_areas,
    sites_by_key,
)
from fogline.worlds.spelling import plain

_BLANK_SITE = {"site_name": "", "site_concealed": False, "site_sealed": False}


@dataclass(frozen=True)
class Plan:
    land: dict[Hex, TrueHex]  # the whole world, as it would be
    changed: list[Hex]
    areas: dict[int, Area]  # those that would be added or changed


def as_update(imported: Imported, job: Job) -> Update:
    """For the forms that are read as a whole world.

    A Tiled map has no blank cell to clear a field with, so it sets only what it gives for each hex.
    """
    draft, words, is_whole = imported.draft, job.words, imported.given is None
    areas = {
        area.id: {"area": area.name, "area_change_rate": area.change_rate, "area_key": area_key(area)}
        | ({"region": area.region} if area.region else {})
        for area in draft.areas
    }

    @cache
    def values(land: TrueHex, names: frozenset[str]) -> FieldValues:
        found = {name: it.get(land) for name, it in words.fields.items()}
        if land.site:
            found |= {f"site_{part}": getattr(land.site, part) for part in land.site.__struct_fields__}
        found |= {} if land.area_id is None else areas[land.area_id]
        if not is_whole:  # a site's key was made up in the reading, and a declared terrain brings its kind
            names = names - {"site_key"} | {"terrain_kind", "area_key"}
        return {name: it for name, it in found.items() if name in names and it is not None}

    given = dict.fromkeys(draft.hexes, frozenset(words.parsers)) if is_whole else imported.given or {}
    rest = ["All but the hexes, sites and areas: only replacing the world reads the rest."] * is_whole
    return Update(
        str(job.source),
        {hex: values(land, given[hex]) for hex, land in draft.hexes.items() if hex in given},
        words.parsers.keys() if is_whole else set(),
        draft.size if imported.is_fitted else None,
        imported.read,
        (*imported.passed_over, *rest),
    )


def plan_update(
    update: Update, size: Size, land: Mapping[Hex, TrueHex], areas: Mapping[int, Area], rules: Rules
) -> Plan:
    """Raises `WorldError`."""
    if update.fitted not in (None, size):
        raise WorldError(
            f"{update.source} was moved or turned to fit a world of {update.fitted}, and this one is "
            f"{size}, so its hexes may not line up. Give the whole map, or export a sheet and edit that."
        )
    return _Planner(update, land, areas, Vocabulary(rules)).plan(size)


class _Planner:
    def __init__(
        self, update: Update, land: Mapping[Hex, TrueHex], areas: Mapping[int, Area], words: Vocabulary
    ) -> None:
        self.update, self.old, self.areas, self.words = update, land, areas, words
        self.land, self.faults = dict(land), list[str]()
        self._sites = sites_by_key(land)

    def plan(self, size: Size) -> Plan:
        book, done = AreaBook(), dict[tuple[int, TrueHex], TrueHex]()
        in_area = defaultdict[int, list[Hex]](list)
        for hex, values in self.update.values.items():
            try:
                if not size.holds(hex):
                    raise invalid(f"This is outside the world, which is {size}. An update cannot enlarge it.")
                if (new := done.get(key := (id(values), self.old[hex]))) is None:
                    new = done[key] = book.enter(self._edited(key[1], values), values, self._where(hex))
            except Refusal as refusal:
                self._refuse(hex, refusal.message, *(refusal.field or ()))
                continue
            self.land[hex] = new
            if "area" in values and new.area_id is not None:
                in_area[new.area_id].append(hex)
        self._check()
        areas = self._match_areas(book, in_area)
        changed = [hex for hex in self.update.values if self.land[hex] != self.old[hex]]
        self._key_sites(changed)
        self._check_sites(changed)
        near = size.clip({*changed, *rim(changed)})
        changed += prune_areas(self.land, self.words.rules, near)
        in_use = {self.land[hex].area_id for hexes in in_area.values() for hex in hexes}
        areas = {id: it for id, it in areas.items() if id in in_use or id in self.areas}
        return Plan(self.land, sorted({hex for hex in changed if self.land[hex] != self.old[hex]}), areas)

    def _where(self, hex: Hex) -> str:
        rows = self.update.rows
        return (
            f"{self.update.unit} {rows[hex]}"
            if hex in rows
            else f"the hex in column {hex.column}, row {hex.row}"
        )

    def _refuse(self, hex: Hex, why: str, *field: str) -> None:
        self.faults.append(f"{', '.join([self.update.source, self._where(hex), *field[:1]])}: {why}")
        if len(self.faults) >= MAX_FAULTS:
            self._check()

    def _check(self) -> None:
        if self.faults:
            raise WorldError("\n".join(self.faults))

    def _edited(self, old: TrueHex, values: FieldValues) -> TrueHex:
        words, columns = self.words, self.update.columns
        values = words.with_family(values)
        # As a new hex would have them, which is what a blank cell goes back to.
        fresh = words.land_of(
            {"terrain": old.terrain}
            | {name: it for name, it in values.items() if name in words.fields or name == "site_kind"}
        )
        changes = {
            it: it.get(fresh) for name, it in words.fields.items() if name in values or name in columns
        }
        # An export gives a declared terrain's family as its terrain, so only in a map does that replace it.
        is_painted = "terrain" in values and "terrain" not in columns
        if fresh.terrain is not old.terrain or (is_painted and old.terrain_kind in words.rules.terrains):
            kind = changes.setdefault(words.fields["terrain_kind"], None)
            declared = words.rules.terrains.get(kind)
            if declared and declared.terrain is not fresh.terrain:
                why = f"{kind} is a kind of {declared.family}. Clear this, to change the terrain."
                raise invalid(why, "terrain_kind")
        return replace(
            with_values(old, changes),
            site=self._site(old.site, values),
            area_id=None if "area" in columns else old.area_id,
        )

    def _site(self, old: TrueSite | None, values: FieldValues) -> TrueSite | None:
        columns = self.update.columns
        parts = {name: blank for name, blank in _BLANK_SITE.items() if name in columns} | values
        if "site_kind" in columns and "site_kind" not in values:
            return site_of(parts | {"site_key": ""}, None)
        if (known := self._sites.get(values.get("site_key", ""))) and not (old and old.key == known.key):
            return site_of(parts, replace(known, sealed=False))
        if old is None and "site_name" in values and self.update.usual_site:
            parts = {"site_kind": self.update.usual_site} | parts
        site = site_of(parts, old)
        # A spreadsheet turns a key such as 12e34 into a number, which must not cost the site its place.
        return replace(site, key=old.key) if site and old and _likeness(site) == _likeness(old) else site

    def _check_sites(self, changed: list[Hex]) -> None:
        """Refuses to give a site a name or a kind on only some of its hexes."""
        sites = {hex: it.site for hex, it in self.land.items() if it.site}
        for part in "name", "kind":
            of = attrgetter("key", part)
            touched = {
                site.key
                for hex in changed
                if (site := sites.get(hex)) and not ((old := self.old[hex].site) and of(old) == of(site))
            }
            for hex, why in at_odds(
                {hex: it for hex, it in sites.items() if it.key in touched}, part, {*changed}
            ):
                self._refuse(hex, why, f"site_{part}")
        self._check()

    def _key_sites(self, changed: list[Hex]) -> None:
        """A new hex joins a site of its kind and name that it touches, or that has moved to it."""
        land = self.land
        sites = {hex: site for hex in changed if (site := land[hex].site) and not site.key}
        left = sites_by_key(land)
        gone = {_likeness(it): it for it in _sites(self.old, changed) if it.name and it.key not in left}
        for footprint in footprints({hex: _likeness(site) for hex, site in sites.items()}):
            likeness = _likeness(first := sites[footprint[0]])
            beside = _sites(land, (near for hex in footprint for near in neighbours(hex)))
            joined = next((it for it in beside if it.key and _likeness(it) == likeness), None)
            joined = joined or gone.pop(likeness, None) or replace(first, key=f"site_{token_hex(8)}")
            for hex in footprint:
                is_given = "site_concealed" in {*self.update.columns, *self.update.values[hex]}
                concealed = (sites[hex] if is_given else joined).concealed
                land[hex] = replace(land[hex], site=replace(sites[hex], key=joined.key, concealed=concealed))

    def _match_areas(self, book: AreaBook, in_area: Mapping[int, list[Hex]]) -> dict[int, Area]:
        """Swaps the ids that `book` made up for the world's own, so that players keep their progress."""
        by_key, by_name = {area_key(it): it for it in self.areas.values()}, defaultdict[str, list[Area]](list)
        for area in self.areas.values():
            by_name[plain(area.name)].append(area)
        footings = defaultdict[int | None, set[Hex]](set)
        for hex, land in self.old.items() if in_area else ():
            footings[land.area_id].add(hex)
        matched: dict[int, Area] = {}
        with_id = cache(lambda land, id: replace(land, area_id=id))
        # Those with a known name go first, so that none of them is taken for a renamed one.
        for made_up in sorted(
            in_area, key=lambda id: (plain(book.facts[id]["area"]) not in by_name, -len(in_area[id]))
        ):
            facts, hexes = book.facts[made_up], in_area[made_up]
            namesakes, were_in = (
                by_name.get(plain(facts["area"]), []),
                {self.old[hex].area_id for hex in hexes},
            )
            if (keyed := by_key.get(facts.get("area_key", ""))) is not None:
                likely = [keyed]
                if keyed.id in matched:
                    why = f'This is also the key of "{matched[keyed.id].name}". Clear it, or use that name.'
                    self._refuse(hexes[0], why, "area_key")
            elif namesakes:
                likely = [it for it in namesakes if it.id in were_in] or namesakes
            else:  # renamed, if all its hexes have the new name
                likely = [
                    it
                    for id in were_in
                    if id is not None and (it := self.areas.get(id)) and footings[id] == {*hexes}
                ]
            if len(likely := [it for it in likely if it.id not in matched]) > 1:
                keys = " or ".join(map(area_key, likely[:5]))
                self._refuse(hexes[0], f"Several areas have this name. Give the area_key {keys}.", "area")
            id = likely[0].id if likely else free_area_id(made_up, self.areas, matched)
            was = self.areas.get(id, Area(id, ""))
            rate = facts.get("area_change_rate", was.change_rate)
            name = was.name if plain(was.name) == plain(facts["area"]) else facts["area"]
            matched[id] = Area(id, name, facts.get("region", was.region), rate)
            self.land.update({hex: with_id(self.land[hex], id) for hex in hexes})
        return {id: area for id, area in matched.items() if area != self.areas.get(id)}


def _likeness(site: TrueSite) -> tuple[str, str]:
    return site.kind, plain(site.name)


def _sites(land: Mapping[Hex, TrueHex], hexes: Iterable[Hex]) -> list[TrueSite]:
    return [site for hex in hexes if hex in land and (site := land[hex].site)]
