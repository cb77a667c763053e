"""How an archive's coverage changes."""

from collections import Counter
from collections.abc import Iterable

from fogline.rules.map.records import Record

NO_AREA = -1


def growth(before: Iterable[Record | None], after: Iterable[Record | None]) -> dict[int, int]:
    """By area, how many more hexes are known once `after` has replaced `before`. It may be fewer."""
    changes = _by_area(after)
    changes.subtract(_by_area(before))
    return {NO_AREA if area is None else area: change for area, change in changes.items() if change}


def _by_area(records: Iterable[Record | None]) -> Counter[int | None]:
    return Counter([it.survey.area_id if it.survey else None for it in records if it and it.state])
