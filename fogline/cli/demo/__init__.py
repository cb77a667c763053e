"""`fogline demo`: a seeded world with people in it, served with a fast clock."""

import json
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from fogline.auth.tokens import hash_of
from fogline.cli.demo.stage import Player
from fogline.cli.demo.story import is_told, tell_story
from fogline.cli.demo.wayfinding import lose_the_wanderer
from fogline.cli.serve import Host, Port, check_port, run_server, url_of
from fogline.cli.terminal import CommandError, note, progress, with_database
from fogline.commands.game import Game
from fogline.rules.ruleset import Expeditions
from fogline.rules.world.roaming import Roaming
from fogline.server.settings import read_settings
from fogline.storage.characters.keys import arrive
from fogline.storage.db.database import Database

# A game minute each real second: a march takes about half a minute a hex.
CLOCK_SPEED = 60
QUERY = "{ map { search(filter: {minYield: RICH}, first: 3) { nodes { q r terrain resources { kind } } } } }"


def demo(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    folder: Annotated[Path, typer.Option(help="Where the demo keeps its world.")] = Path("fogline-demo"),
    navigation: Annotated[
        bool, typer.Option("--navigation", help="Let characters get lost, from now on.")
    ] = False,
) -> None:
    """Serve a demo world. Run again, it picks up where it was."""
    check_port(host, port)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot keep the demo in {folder}: {error.strerror}. Try --folder.") from error
    # Always its own file, so that the demo can never write in a real game's database.
    os.environ["FOGLINE_DATABASE_URL"] = f"sqlite:///{folder.resolve() / 'demo.db'}"
    os.environ["FOGLINE_CLOCK_SPEED"] = os.environ.get("FOGLINE_CLOCK_SPEED") or str(CLOCK_SPEED)
    if not os.environ.get("FOGLINE_RULES_FILE"):
        os.environ["FOGLINE_RULES_FILE"] = str(Path(__file__).with_name("rules.toml"))
    # The demo's history is made by expeditions, even if the rules file turns them off. Nothing roams in it,
    # so that it is the same every time.
    rules = replace(read_settings().rules(), expeditions=Expeditions(), roaming=Roaming())
    players = with_database(lambda database: _players(Game(database, rules), folder / "demo-tokens.json"))
    if navigation:
        with_database(lambda database: lose_the_wanderer(Game(database, rules)))
    _introduce(players, url_of(host, port))
    # Uvicorn raises the signal again once it has shut down, which would skip what follows.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        run_server(host, port, workers=1)
    finally:
        with_database(_stop_clock)


async def _stop_clock(database: Database) -> None:
    await Game(database, read_settings().rules()).mark_clock(0)


async def _players(game: Game, file: Path) -> list[Player]:
    # The database keeps only hashes, so the demo's tokens are kept beside it.
    # The file exists but is empty while the demo is being set up, so an empty file means an interrupted
    # setup.
    if await is_told(game) and not (file.exists() and file.stat().st_size == 0):
        try:
            players = [Player(*each) for each in json.loads(file.read_text())]
        except (OSError, TypeError, ValueError) as error:
            raise CommandError(
                f"Cannot read the demo's tokens in {file}. Delete demo.db to start over."
            ) from error
        return await _with_valid_tokens(game.database, players, file.parent)
    file.touch(mode=0o600)
    file.write_text("")
    with progress() as tell:
        players = await tell_story(game, tell)
    file.write_text(json.dumps(players, indent=2))
    return players


async def _with_valid_tokens(database: Database, players: list[Player], folder: Path) -> list[Player]:
    """Drops dead tokens: the game master may have deleted a character, a token or the whole world."""
    here = [each for each in players if await arrive(database, hash_of(each.token))]
    way_back = f"Delete demo.db in {folder} to start over."
    if not here:
        raise CommandError(f"None of the demo's tokens is valid any more. {way_back}")
    if gone := [each.name for each in players if each not in here]:
        note(f"These no longer have a valid token: {', '.join(gone)}. {way_back}")
    return here


def _introduce(players: list[Player], url: str) -> None:
    speed = read_settings().clock_speed
    pace = f"runs at {speed:g} times real time" if speed else "stands still"
    lines = [f"\nFogline's demo is at {url}, and its API at {url}/graphql. The clock {pace}.\n"]
    for player in players:
        lines += [
            f"  {player.name}: {player.about}",
            f"    {player.token}",
            f"    {url}/#token={player.token}",
        ]
    lines += [
        "\nOpen a link in a browser to see the world as that person does.",
        "docs/frontend/demo.md says what to look for.",
        f"\nAsk what riches the {players[0].name} knows of, then try it with another token:\n",
        f"curl {url}/graphql -H 'Authorization: Bearer {players[0].token}' \\",
        f"  -H 'Content-Type: application/json' -d '{json.dumps({'query': QUERY})}'",
        "\nCtrl-C stops the server, and the clock with it.",
    ]
    typer.echo("\n".join(lines))
