"""What generating and importing share."""

from collections.abc import Callable
from typing import Annotated

import typer

from fogline.cli.terminal import note, progress, with_database
from fogline.commands.world.worlds import check_room, contents_of_world, install_world
from fogline.rules.ruleset import Rules
from fogline.server.settings import read_settings
from fogline.storage.db.database import Database
from fogline.worlds.draft import Progress, WorldDraft

Replace = Annotated[bool, typer.Option("--replace", help="Delete the present world and its characters.")]


def make_world(make: Callable[[Progress, Rules], WorldDraft], replace: bool) -> WorldDraft:
    rules = read_settings().rules()

    async def work(database: Database) -> WorldDraft:
        # Fail early if a world exists. `install_world` checks again inside its transaction.
        await check_room(database, replace)
        with progress() as report_stage:
            draft = make(report_stage, rules)
            report_stage("Saving the world")
            contents = await contents_of_world(database)
            await install_world(database, draft, replace=replace, rules=rules)
        if contents:
            note(f"Deleted with the old world: {', '.join(contents)}.")
        return draft

    return with_database(work)
