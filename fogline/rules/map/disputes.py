"""Disputes: two records of similar quality disagree about a hex, until later field work settles it."""

from msgspec.structs import replace

from fogline.rules.map.records import EXPLORED, Dispute, Record
from fogline.rules.world.tile_fields import TileField, TileFields


def disagreements(a: Record, b: Record, fields: TileFields) -> tuple[str, ...]:
    """The fields of a tile on which the two differ. Comparing sites' marks would expose a forgery."""
    ours, theirs = ((site := each.site_at(EXPLORED)) and (site.kind, site.name) for each in (a, b))
    differing = fields.differing("content", a.content, b.content) if a.content != b.content else ()
    found = [it.shown_as for it in differing if _is_disputable(it) and _claim(it, a) != _claim(it, b)]
    return (*found, "site") if ours != theirs else tuple(found)


def _is_disputable(field: TileField) -> bool:
    return field.name != "drift_tier" or field.is_custom  # it says how fast a hex changes, not what is there


def _claim(field: TileField, record: Record) -> object:
    """What a record says is on its hex. The order of a list of things is no part of that."""
    value = field.get(record.content)
    return set(value or ()) if field.is_list and field.type not in (int, float, bool) else value


def between(
    winner: Record, held: Record, offered: Record, fields: tuple[str, ...], now: int, every: TileFields
) -> Record:
    """Returns `winner`, marked with both records' open disputes, and with a new one over `fields`.

    A dispute keeps its earliest date. Otherwise one more false chart could move the date past a verification
    that is underway, which would then not settle it.
    """
    if not (fields or held.disputed or offered.disputed):
        return winner
    known = [dispute for each in (held, offered) if (dispute := each.open_dispute)]
    if not (fields or known):
        return winner
    disputed = {*fields, *(name for each in known for name in each.fields)}
    arose_at = min((each.arose_at for each in known), default=now)
    in_order = (*(each.shown_as for each in every), "site")
    return replace(
        winner, disputed=True, dispute=Dispute(arose_at, tuple(it for it in in_order if it in disputed))
    )


def settles(later: Record, earlier: Record) -> bool:
    """Whether a dispute arose between the two records' field work. If so, the later one wins outright."""
    if not (later.dispute or earlier.disputed):
        return False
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
