"""Disputes: two records of like quality disagree about a hex, until later field work settles it."""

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
    """The winner of two records of like quality, with their disputes and any new one.

    A dispute keeps its first date. Otherwise one more false chart would void a verification underway.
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
    """Whether a dispute arose between the field work of the two records. The later then wins outright."""
    if not (later.holds_content and earlier.holds_content and later.scale is earlier.scale):
        return False
    assert later.quality and earlier.quality
    return any(
        dispute and earlier.quality.explored_at <= dispute.arose_at < later.quality.explored_at
        for dispute in (earlier.open_dispute, later.dispute)
    )


def remembering(winner: Record, held: Record) -> Record:
    """A map keeps the date of a dispute that has ended, whichever record holds the hex afterwards."""
    ended = held.open_dispute or held.dispute
    return winner if winner.disputed or not ended else replace(winner, dispute=Dispute(ended.arose_at))


def _claims(record: Record) -> list[object]:
    """What a record says is there, in no order. Not a site's mark, which would tell on a forgery."""
    site = record.site_at(EXPLORED)
    found = (set(getattr(record.content, name, None) or ()) for name in FINDINGS)
    return [*found, site and (site.kind, site.name)]
