"""Turns the sheets of a workbook into CSV, so that one reader serves both."""

import csv
import io
from contextlib import suppress
from subprocess import CalledProcessError

from fogline.worlds.draft import WorldError
from fogline.worlds.files import MAX_WORLD_BYTES, MIB, Source, printable
from fogline.worlds.strangers import FORMS
from fogline.worlds.subprocesses import in_subprocess

MAX_MEMORY = 2048 * MIB


def sheets_in(source: Source, data: bytes) -> dict[str, str]:
    """The visible sheets that are not empty, by name."""
    # calamine makes room for every cell up to the farthest, and ends its process if it cannot. A few bytes
    # can ask for gigabytes.
    try:
        return in_subprocess(_sheets_in, str(source), data)
    except (CalledProcessError, MemoryError) as error:
        raise WorldError(
            f"{source} needs more than {MAX_MEMORY // MIB:,} MiB to open. Clear any stray cell far from the "
            "rest, or save the sheet as CSV."
        ) from error


def _sheets_in(name: str, data: bytes) -> dict[str, str]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    with suppress(ImportError, ValueError):  # the system has no such limit, or a lower one is in force
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    sheets: dict[str, str] = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for index, about in enumerate(book.sheets_metadata):
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_index(index, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                text = io.StringIO()
                csv.writer(text, lineterminator="\n").writerows(map(_text, row) for row in rows)
                if rows:
                    sheets[f'"{printable(about.name, 40)}"'] = text.getvalue()
            if sum(map(len, sheets.values())) > MAX_WORLD_BYTES:
                raise WorldError(f"{name} unpacks to more than the limit of {MAX_WORLD_BYTES // MIB} MiB.")
    except PasswordError as error:
        raise WorldError(f"{name} is locked with a password. Save it without one.") from error
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise MemoryError from error
        raise WorldError(
            f"{name} is a zip archive, another program's document or a damaged workbook. {FORMS}"
        ) from error
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet shows
    return str(getattr(cell, "value", cell)).replace("\r\n", "\n").replace("\r", "\n")
