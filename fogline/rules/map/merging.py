"""Merging two records of a hex, on a map, in an archive, or between charts."""

from dataclasses import dataclass
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from fogline.rules.hexes import Hex
from fogline.rules.map import disputes, drift
from fogline.rules.map.records import EXPLORED, RUMORED, STALE, SURVEYED, KnowledgeState, Record, remember
from fogline.rules.ruleset import Rules
from fogline.rules.world.events import HexHistory
from fogline.rules.world.land import Value


class MergeKind(IntEnum):
    CONSUMED = 1
    ARCHIVED = 2
    CHARTS_MERGED = 3


class MergeReason(IntEnum):
    DETAIL = 1
    OWN_LATER_SIGHTING = 2
    FRESHNESS = 3
    CONFIDENCE = 4
    PRECISION = 5
    NEWER = 6
    IDENTICAL = 7


class Decision(Value, frozen=True):
    """The outcome of merging one hex: whether the offered record was taken, and why."""

    hex: Hex
    offered: KnowledgeState
    taken: bool
    reason: MergeReason
    disputed: bool
    same_surface: bool = False  # it won a complete tie, and changed only the content layer


def decisions_at(decisions: tuple[Decision, ...], depth: KnowledgeState) -> tuple[Decision, ...]:
    """The decisions as shown to a reader limited to `depth`, who may not learn if the contents matched."""
    if depth >= EXPLORED:
        return decisions
    return tuple(
        replace(each, taken=False, reason=MergeReason.IDENTICAL) if each.same_surface else each
        for each in decisions
    )


@dataclass(frozen=True, kw_only=True)
class MergeEntry:
    """One merge, as kept in a map's log."""

    id: str
    holder_id: str
    kind: MergeKind
    titles: tuple[str, ...]
    merged_at: int
    decisions: tuple[Decision, ...]


class Merge(Struct, frozen=True, gc=False):
    """Merges the records of one hex, comparing their freshness as of `now`."""

    hex: Hex
    history: HexHistory
    now: int
    rules: Rules

    def of(self, held: Record, offered: Record) -> tuple[Record, Decision]:
        """Returns the record to keep, and the decision that explains it."""
        taken, reason = self._choose(held, offered)
        winner = _layered_over(self.rules.scales.with_known_trail(offered, held), held) if taken else held
        fields: tuple[str, ...] = ()
        decided = disputes.settles(offered, held) or disputes.settles(held, offered)
        if not decided and self._of_similar_quality(held, offered):
            fields = disputes.disagreements(held, offered, self.rules.fields)
            winner = disputes.between(winner, held, offered, fields, self.now, self.rules.fields)
        winner = disputes.remembering(winner, held)
        if taken and replace(winner, source_id=offered.source_id and held.source_id) == held:
            winner, taken, reason = held, False, MergeReason.IDENTICAL
        stale = offered.holds_content and self._grains(offered) < self.rules.drift.stale_below * drift.POINT
        same_surface = taken and reason is MergeReason.NEWER and _surface(winner) == _surface(held)
        state = STALE if stale else offered.state
        return winner, Decision(self.hex, state, taken, reason, bool(fields), same_surface)

    def of_late_look(self, held: Record, seen: Record) -> Record:
        """Merges a look that `predates` the held record, as if the chart had been consumed after it."""
        own, chart = remember(held.in_person, seen), replace(held, imported=False, own=None)
        return _layered_over(chart, own) if seen.state < min(held.state, EXPLORED) else self.of(own, chart)[0]

    def _choose(self, held: Record, offered: Record) -> tuple[bool, MergeReason]:
        detail, own = min(offered.state, EXPLORED), held.in_person
        if detail != min(held.state, EXPLORED):
            return detail > held.state, MergeReason.DETAIL
        if offered.scale is not held.scale:
            return offered.scale.omissions < held.scale.omissions, MergeReason.DETAIL
        if own.first_hand and _looked_at(own, detail) > _looked_at(offered, detail):
            return False, MergeReason.OWN_LATER_SIGHTING
        if (later := disputes.settles(offered, held)) or disputes.settles(held, offered):
            return later, MergeReason.NEWER
        if held.quality and offered.quality:
            for reason, ours, theirs in (
                (MergeReason.FRESHNESS, self._grains(held), self._grains(offered)),
                (MergeReason.CONFIDENCE, held.quality.confidence, offered.quality.confidence),
                (MergeReason.PRECISION, held.quality.precision, offered.quality.precision),
            ):
                if ours != theirs:
                    return theirs > ours, reason
        elif held.surveyed_at != offered.surveyed_at:
            # A map keeps no quality for a SURVEYED hex, so the later survey is the fresher.
            return offered.surveyed_at > held.surveyed_at, MergeReason.FRESHNESS
        return True, MergeReason.NEWER

    def _of_similar_quality(self, a: Record, b: Record) -> bool:
        if not (a.holds_content and b.holds_content and a.quality and b.quality and a.scale is b.scale):
            return False
        margin = self.rules.charts.dispute_within
        near_in_freshness = abs(self._grains(a) - self._grains(b)) <= margin * drift.POINT
        gap = a.quality.confidence - b.quality.confidence
        # Compare confidence without the hazard penalty as well. Otherwise a forger could omit the hazards,
        # and gain enough confidence to win without a dispute.
        return (
            near_in_freshness
            and min(abs(gap), abs(gap + self._hazard_penalty(a) - self._hazard_penalty(b))) <= margin
        )

    def _hazard_penalty(self, record: Record) -> int:
        return self.rules.fieldwork.hazard_penalty[record.ground.hazard_level] if record.ground else 0

    def _grains(self, record: Record) -> int:
        return drift.grains(record.quality, self.history, self.now) if record.quality else 0


def repeats(offered: Record, held: Record) -> bool:
    """Whether `offered` is the same field work as `held`, and no better. It may still be slightly fresher."""
    ours, theirs = held.quality, offered.quality
    if ours is None or theirs is None:
        return False
    return (
        theirs.explored_at == ours.explored_at
        and theirs.confidence <= ours.confidence
        and theirs.precision <= ours.precision
        and offered.state <= held.state
        and offered.scale.omissions >= held.scale.omissions
    )


def predates(seen: Record, held: Record) -> bool:
    """Whether a first-hand look is older than the imported record that the map holds.

    That happens when the look was kept in a lost character's notebook, or its expedition settled late.
    """
    if not (held.imported and seen.first_hand):
        return False
    layers = [depth for depth in (SURVEYED, EXPLORED) if depth <= seen.state]
    return held.seen_at > seen.seen_at or any(_looked_at(held, it) > _looked_at(seen, it) for it in layers)


def _looked_at(record: Record, detail: KnowledgeState) -> int:
    """When the layer that gives this detail was seen; 0 if it never was."""
    if detail is EXPLORED:
        return record.quality.explored_at if record.quality else 0
    return record.surveyed_at if detail is SURVEYED else 0


def _layered_over(offered: Record, held: Record) -> Record:
    """Imports a record. The holder's own is kept in `own`, and any newer layers of it are used instead."""
    if offered.state is RUMORED:
        return replace(offered, route_hint=offered.route_hint or held.route_hint)
    own = held.in_person
    if not own.first_hand:
        return replace(offered, imported=True)
    record = replace(offered, imported=True, first_hand=True, own=replace(own, disputed=False, dispute=None))
    if own.seen_at > offered.seen_at:
        record = replace(record, biome_hint=own.biome_hint, ground=own.ground, seen_at=own.seen_at)
    if own.surveyed_at > offered.surveyed_at:
        record = replace(record, survey=own.survey, surveyed_at=own.surveyed_at)
    return record


def _surface(record: Record) -> Record:
    own = record.own and _surface(record.own)
    return replace(
        record.cut_to(SURVEYED), own=own, source_id=record.source_id if record.state is RUMORED else None
    )
