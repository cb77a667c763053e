"""Escapes and unescapes the text of a cell.

A leading apostrophe stops a spreadsheet from running text as a formula, and stops the importer from reading
it as a blank or an error.
"""

import re

from fogline.rules.refusals import invalid

# What people and programs write for "nothing", and what a broken formula leaves behind.
_NOTHING = r"(?:n/?a|nan|null|none|\\N|[-\u2013\u2014]+)"
_BROKEN = r"\#(?:n/a|[a-z/0]+[!?]|\#+)"
_SIGNS = r"=+\-@\uff1d\uff0b\uff0d\uff20"  # some spreadsheets take the full-width forms too
# In locales with a decimal comma, a spreadsheet starts a new cell at any semicolon, even inside quotes.
_AT_RISK = rf"""(?:^|(?<=;)){{0}}(?=[\s"']*[{_SIGNS}])|^{{0}}(?='*(?:{_NOTHING}|{_BROKEN})$)"""
_BARE, _GUARDED = (re.compile(_AT_RISK.format(mark), re.IGNORECASE) for mark in ("", "'"))
_IS_NOTHING, _IS_BROKEN = re.compile(_NOTHING, re.IGNORECASE), re.compile(_BROKEN, re.IGNORECASE)


def as_cell(text: str) -> str:
    return _BARE.sub("'", text)


def as_text(cell: str) -> str:
    """Undoes `as_cell`."""
    cell = cell.strip()
    if _IS_NOTHING.fullmatch(cell):
        return ""
    if _IS_BROKEN.fullmatch(cell):
        raise invalid(f"{cell[:20]} is a spreadsheet's error. Mend its formula, or clear the cell.")
    # Some programs write ="007" to keep a spreadsheet from making a number of it.
    if kept := re.fullmatch('="([^"]*)"', cell):
        return kept[1]
    return _GUARDED.sub("", cell)
