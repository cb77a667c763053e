"""Leads: hexes marked as worth a look."""

from fogline.rules.sections import Reach, Section


class Leads(Section, frozen=True):
    walking: Reach = 1
