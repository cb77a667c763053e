"""Losing the way, and finding it again."""

from fogline.rules.sections import Reach, Section


class Navigation(Section, frozen=True):
    least_error: Reach = 1
