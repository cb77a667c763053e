"""Worlds as spreadsheets: a row for each hex."""

from fogline.worlds.sheets.writing import write_sheet

__all__ = ["write_sheet"]
