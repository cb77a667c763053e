"""The names that makers write on charts, and which of them everyone comes to use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from fogline.rules import checks
from fogline.rules.characters.languages import Literacy
from fogline.rules.hexes import Hex, is_connected
from fogline.rules.map.records import EXPLORED, SURVEYED, KnowledgeState, Record
from fogline.rules.refusals import invalid
from fogline.rules.world.land import Value

MAX_NAMES = 50


class NamedSite(Value, frozen=True):
    mark: int
    kind: str
    concealed: bool


class ChartName(Value, frozen=True):
    text: str
    language: str
    coined: int  # a stamp of when the name was first written, which copies keep
    hexes: tuple[Hex, ...]  # in order
    site: NamedSite | None = None

    @property
    def feature(self) -> str:
        """A key for the thing that is named, equal on every chart that names the same site or hexes."""
        if self.site:
            return site_feature(self.site.mark)
        return f"hexes:{blake2b(msgspec.msgpack.encode(self.hexes), digest_size=12).hexdigest()}"

    def shows_at(self, depth: KnowledgeState) -> bool:
        return depth >= EXPLORED or not (self.site and self.site.concealed)


@dataclass(frozen=True)
class Naming:
    """A request to name either the site that a chart shows on one hex, or a group of the chart's hexes."""

    text: str
    language: str = ""
    site: Hex | None = None
    hexes: Sequence[Hex] | None = None


class Voter(NamedTuple):
    """The character whose vote a chart's names count as. For a chart in an archive, its contributor."""

    character_id: str
    # False for a gift, which counts only while the character has no name for that feature on a chart that
    # they chose to hold.
    chosen: bool = True


class Tally(NamedTuple):
    """How many characters vote for one name of one feature."""

    feature: str
    text: str
    language: str
    holders: int
    coined: int  # the earliest on a chart that still exists


def site_feature(mark: int) -> str:
    return f"site:{mark:x}"


def commonest(tallies: Iterable[Tally]) -> dict[str, Tally]:
    """For each feature, the name that the most holders have, and the older on a tie."""
    return {each.feature: each for each in sorted(tallies, key=lambda it: (it.holders, -it.coined, it.text))}


def written(
    namings: Sequence[Naming],
    shown: Mapping[Hex, Record],
    writer: Literacy,
    depth: KnowledgeState,
    coin: Callable[[], int],
    before: Sequence[ChartName] = (),
) -> tuple[ChartName, ...]:
    """Returns all of a chart's names after an edit. `namings` replace the names in `before`.

    An old name that the writer cannot read or see is kept, unless its feature is given a new name.
    """
    checks.at_most(namings, MAX_NAMES, "names")
    old, names = {each.feature: each for each in before}, dict[str, ChartName]()
    for index, naming in enumerate(namings):
        name = ChartName(
            checks.name(naming.text, "names", index, "text"),
            writer.language_for(naming.language, "names", index, "language"),
            coin(),
            *_feature(naming, shown, depth, "names", index),
        )
        if name.feature in names:
            raise invalid("A chart gives each site or group of hexes one name.", "names", index)
        was = old.get(name.feature)
        names[name.feature] = was if was and (was.text, was.language) == (name.text, name.language) else name
    unread = {
        feature: each
        for feature, each in old.items()
        if feature not in names and not (writer.reads(each.language) and each.shows_at(depth))
    }
    checks.at_most([*names, *(it for it in unread.values() if it.shows_at(depth))], MAX_NAMES, "names")
    return (*names.values(), *unread.values())


def carried(names: Iterable[ChartName], shown: Mapping[Hex, Record]) -> tuple[ChartName, ...]:
    """The names to put on a new chart: the last for each feature, except for sites that it does not show."""
    kept = []
    for name in {each.feature: each for each in names}.values():
        if name.site is None:
            kept.append(name)
        elif hexes := _footprint(name.site.mark, shown, name.site.concealed):
            kept.append(replace(name, hexes=hexes))
    return tuple(kept)


def _feature(
    naming: Naming, shown: Mapping[Hex, Record], depth: KnowledgeState, *field: checks.Step
) -> tuple[tuple[Hex, ...], NamedSite | None]:
    if naming.site is not None and naming.hexes is None:
        record = shown.get(naming.site)
        if not (record and (site := record.site_at(depth))):
            raise invalid(f"The chart shows no site at {naming.site}.", *field, "site")
        concealed = not record.site_at(SURVEYED)
        return _footprint(site.mark, shown, concealed), NamedSite(site.mark, site.kind, concealed)
    if naming.site is not None or not naming.hexes:
        raise invalid("Give either `site` or at least one of `hexes`.", *field)
    for index, hex in enumerate(naming.hexes):
        if hex not in shown:
            raise invalid(f"{hex} is not on the chart.", *field, "hexes", index)
    if not is_connected(naming.hexes):
        raise invalid("The hexes of a name must be connected.", *field, "hexes")
    return tuple(sorted(set(naming.hexes))), None


def _footprint(mark: int, shown: Mapping[Hex, Record], concealed: bool) -> tuple[Hex, ...]:
    depth = EXPLORED if concealed else SURVEYED
    return tuple(
        sorted(hex for hex, it in shown.items() if (site := it.site_at(depth)) and site.mark == mark)
    )
