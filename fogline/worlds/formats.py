"""Every kind of file that a world can be read from or written to."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from fogline.rules.ruleset import Rules
from fogline.worlds import report
from fogline.worlds.cells import Cells, Job
from fogline.worlds.declared import declarations_of, held_values
from fogline.worlds.draft import Imported, Progress, Update, WorldDraft, WorldError, quietly
from fogline.worlds.fields import Vocabulary
from fogline.worlds.files import MAX_WORLD_BYTES, WORKBOOKS, Source, decode, read_bytes, with_plain_lines
from fogline.worlds.layouts import Layout
from fogline.worlds.legend import read_legend
from fogline.worlds.sheets import write_sheet
from fogline.worlds.sheets.reading import read_sheet
from fogline.worlds.sheets.table import COMPLETE, Header, find_header
from fogline.worlds.sheets.workbooks import sheets_in
from fogline.worlds.strangers import refuse_strangers
from fogline.worlds.text_mapper import is_text_mapper, read_text_mapper
from fogline.worlds.updating import as_update
from fogline.worlds.worldfile import is_world_file, read_world_file, write_world_file


class Writer(Protocol):
    def __call__(self, draft: WorldDraft, rules: Rules | None = None) -> bytes: ...


WRITERS: dict[str, Writer] = {"json": write_world_file, "csv": write_sheet}

# Matches the start of Tiled's XML or JSON. A sheet's title may also start with a bracket, but not in these
# ways.
_TILED = re.compile(r'\s*(<(\?xml|!|(\w+:)?(map|tileset|template)\b)|\{\s*["}/])')


def import_world(
    source: Source,
    legend: Source | None = None,
    *,
    shift: bool = False,
    layout: Layout | None = None,
    progress: Progress = quietly,
    rules: Rules | None = None,
) -> Imported:
    """Reads a world, detecting the format from the content and not the name. Raises `WorldError`."""
    rules = rules or Rules()
    found, notes = _read(Job(source, Vocabulary(rules), legend, layout, shift), progress)
    imported = found.world() if isinstance(found, Cells) else found
    try:
        fields = declarations_of(imported.draft, held_values(imported.draft), rules)
    except WorldError as error:
        raise WorldError(f"{source}: {error}") from error
    draft = replace(imported.draft, fields=fields)
    read = (*imported.read, *report.declared_lines(draft, rules))
    return Imported(draft, read, (*imported.passed_over, *notes))


def read_update(
    source: Source,
    legend: Source | None = None,
    *,
    shift: bool = False,
    layout: Layout | None = None,
    progress: Progress = quietly,
    rules: Rules | None = None,
) -> Update:
    """As `import_world`, but keeps apart what the file says and what it leaves out."""
    job = Job(source, Vocabulary(rules), legend, layout, shift, is_update=True)
    found, notes = _read(job, progress)
    update = found.update() if isinstance(found, Cells) else as_update(found, job)
    return replace(update, passed_over=(*update.passed_over, *notes))


def _read(job: Job, progress: Progress) -> tuple[Cells | Imported, list[str]]:
    """Also returns lines on what was given and not used."""
    progress("Reading the file")
    source, data = job.source, read_bytes(job.source, MAX_WORLD_BYTES)
    refuse_strangers(source, data)
    tiles = read_legend(job.legend, job.words) if job.legend else {}
    unused = {"legend's [tiles]": tiles}
    for_cells = {"shift option": job.shift, "layout option": job.layout}
    found: Cells | Imported
    if data.startswith(WORKBOOKS):
        found = _read_workbook(job, sheets_in(source, data))
    else:
        text = decode(source, data)
        del data  # before any copy of the text is made
        text = with_plain_lines(text)
        if is_world_file(text):
            found = read_world_file(source, text, job.words)
            return found, _unused(unused | for_cells)
        refuse_strangers(source, text)
        if _TILED.match(text):
            from fogline.worlds.tiled.importer import read_tiled  # NumPy is slow to load

            return read_tiled(job, text, tiles, progress), _unused(for_cells)
        header = find_header(text, job.words)
        is_sheet = header.has_coordinates or not is_text_mapper(text)
        found = read_sheet(job, text, header) if is_sheet else read_text_mapper(job, text)
    return found, _unused(unused)


def _unused(options: Mapping[str, object]) -> list[str]:
    return [f"The {name}, which is for another kind of file." for name, given in options.items() if given]


def _read_workbook(job: Job, sheets: dict[str, str]) -> Cells:
    headers = {name: find_header(text, job.words, ",") for name, text in sheets.items()}
    # The first that has all that is needed, or else the one that comes nearest.
    name = max(headers, key=lambda name: min(headers[name].score, COMPLETE), default="")
    cells = read_sheet(job, sheets.pop(name, ""), headers.get(name, Header()), name)
    if sheets:
        cells.passed_over.append(f"The workbook's other sheets: {report.listed([*sheets])}.")
    return cells
