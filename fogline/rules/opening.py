"""Opening a site: going in for the first time."""

from typing import Annotated

from msgspec import Meta

from fogline.rules.sections import Section


class Opening(Section, frozen=True):
    xp: Annotated[int, Meta(ge=0, le=1_000_000)] = 50
    minor_kinds: tuple[str, ...] = ("cart", "altar")
