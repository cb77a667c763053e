"""Worlds as spreadsheets: a row for each hex."""

from fogline.worlds.sheets.reading import read_sheet
from fogline.worlds.sheets.writing import write_sheet

__all__ = ["read_sheet", "write_sheet"]
