"""How much a player may store. Nothing that a stranger sends to a player counts against their limits."""

from typing import Annotated

from msgspec import Meta

from fogline.rules.sections import Section

Most = Annotated[int, Meta(ge=1, le=1_000_000_000)]


class DailyLimits(Section, frozen=True):
    """Limits on actions that leave stored rows behind even if undone. The day is a real one, in UTC."""

    charts: Most = 20_000
    grants: Most = 20_000
    purchases: Most = 20_000
    contracts_posted: Most = 5000
    contracts_taken: Most = 5000
    guilds: Most = 500
    work_orders: Most = 1000
    expeditions: Most = 50_000


class Limits(Section, frozen=True):
    charts: Most = 10_000  # that a character has made, and that have never left their hands
    lineage: Most = 5000  # charts in one chain of copies
    grants: Most = 1000  # on one chart
    contracts: Most = 1000  # open, from one poster
    archive_entries: Most = 20_000  # from one contributor to one archive
    invitations: Most = 1000  # unanswered, from one guild or party
    guilds: Annotated[int, Meta(ge=1, le=100)] = 20  # that a character is in; low, as the list is not paged
    work_orders: Most = 100  # unfinished, in one guild; low, as a merge may read them all
    markers: Most = 5000  # on a character's map or a guild's
    rumors: Most = 200  # from one teller to one hearer, dismissed or not
    keys: Most = 100  # named keys of one owner
    apps: Most = 20  # that one character has registered
    daily: DailyLimits = DailyLimits()
