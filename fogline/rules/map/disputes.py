"""Disputes: two records of similar quality disagree about a hex, until later field work settles it."""

from msgspec.structs import replace

from fogline.rules.charts.scales import FINDINGS
from fogline.rules.expeditions.reports import shown_as
from fogline.rules.map.records import EXPLORED, Dispute, Record

FIELDS = (*map(shown_as, FINDINGS), "site")


def disagreements(a: Record, b: Record) -> tuple[str, ...]:
    """The fields of a tile on which the two differ."""
    claims = zip(FIELDS, _claims(a), _claims(b), strict=True)
    return tuple(name for name, ours, theirs in claims if ours != theirs)


def between(winner: Record, held: Record, offered: Record, fields: tuple[str, ...], now: int) -> Record:
    """Returns `winner`, marked with both records' open disputes, and with a new one over `fields`.

    A dispute keeps its earliest date. Otherwise one more false chart could move the date past a verification
    that is underway, which would then not settle it.
    """
    known = [dispute for each in (held, offered) if (dispute := each.open_dispute)]
    if not (fields or known):
        return winner
    disputed = {*fields, *(name for each in known for name in each.fields)}
    arose_at = min((each.arose_at for each in known), default=now)
    return replace(
        winner, disputed=True, dispute=Dispute(arose_at, tuple(it for it in FIELDS if it in disputed))
    )


def settles(later: Record, earlier: Record) -> bool:
    """Whether a dispute arose between the two records' field work. If so, the later one wins outright."""
    if not (later.holds_content and earlier.holds_content and later.scale is earlier.scale):
        return False
    assert later.quality and earlier.quality
    return any(
        dispute and earlier.quality.explored_at <= dispute.arose_at < later.quality.explored_at
        for dispute in (earlier.open_dispute, later.dispute)
    )


def remembering(winner: Record, held: Record) -> Record:
    """Copies the date of an ended dispute onto `winner`, so that the map keeps it whichever record wins."""
    ended = held.open_dispute or held.dispute
    return winner if winner.disputed or not ended else replace(winner, dispute=Dispute(ended.arose_at))


def _claims(record: Record) -> list[object]:
    """What a record says is on its hex, ignoring order. Comparing sites' marks would expose a forgery."""
    site = record.site_at(EXPLORED)
    found = (set(getattr(record.content, name, None) or ()) for name in FINDINGS)
    return [*found, site and (site.kind, site.name)]
