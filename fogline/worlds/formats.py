"""Every kind of file that a world can be read from or written to."""

import re
from dataclasses import replace
from typing import Protocol

from fogline.rules.ruleset import Rules
from fogline.worlds import report
from fogline.worlds.declared import declarations_of, held_values
from fogline.worlds.draft import Imported, Progress, WorldDraft, WorldError, quietly
from fogline.worlds.files import MAX_WORLD_BYTES, Source, read_text
from fogline.worlds.sheets import read_sheet, write_sheet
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
    progress: Progress = quietly,
    rules: Rules | None = None,
) -> Imported:
    """Reads a world, detecting the format from the content and not the name. Raises `WorldError`."""
    rules = rules or Rules()
    progress("Reading the file")
    text = read_text(source, MAX_WORLD_BYTES)
    unused = {"legend": legend, "shift option": shift}
    if is_world_file(text):
        imported = read_world_file(source, text, rules)
    elif _TILED.match(text):
        from fogline.worlds.tiled import import_tiled  # NumPy is slow to load

        imported = import_tiled(source, legend, progress, text, rules)
        del unused["legend"]
    else:
        imported = read_sheet(source, text, shift, rules)
        del unused["shift option"]
    notes = (f"The {name}, which is for another kind of file." for name, given in unused.items() if given)
    try:
        fields = declarations_of(imported.draft, held_values(imported.draft), rules)
    except WorldError as error:
        raise WorldError(f"{source}: {error}") from error
    draft = replace(imported.draft, fields=fields)
    read = (*imported.read, *report.declared_lines(draft, rules))
    return Imported(draft, read, (*imported.passed_over, *notes))
