"""Writes a guild's members, and what each has given to its archive, as CSV.

FOGLINE_TOKEN=fog_... python examples/guild_report.py > report.csv

A key that is limited to the guild, with GUILD_READ, is enough. A member of several guilds passes --guild.
"""

import argparse
import csv
import io
import os
import sys
import unicodedata
from collections.abc import Iterator

from fogline.client import Client, FoglineError

COLUMNS = ["name", "rank", "joined", "entries", "hexes", "hexes taken", "last submitted"]


def as_text(cell: object) -> str:
    """Escapes a cell. Players choose their names, and a spreadsheet runs a cell that looks like a formula."""
    # Some locales split cells at a semicolon or a tab whatever the quotes, so what follows one counts too.
    text = "".join(each if each.isprintable() else " " for each in str(cell))
    return ";".join(f"'{part}" if _is_formula(part) else part for part in text.split(";"))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))


def rows(client: Client, guild_id: str) -> Iterator[list[object]]:
    given: dict[str, list[object]] = {}
    names: dict[str, str] = {}
    for number, each in enumerate(client.contributions(guild_id)):
        id = each.contributor.id if each.contributor else str(number)
        names[id] = each.contributor.name if each.contributor else "(deleted)"
        given[id] = [each.entry_count, each.hex_count, each.hexes_taken, each.last_submitted_at.date()]
    for member in client.guild_members(guild_id):
        if who := member.character:
            yield [who.name, member.rank, member.joined_at.date(), *given.pop(who.id, [0, 0, 0, ""])]
    for id, figures in given.items():
        yield [names[id], "FORMER", "", *figures]


def own_guild(client: Client) -> str:
    if (key := client.viewer().key) and key.guild_id:
        return key.guild_id
    character = client.execute("{ viewer { character { guilds { id name } } } }")["viewer"]["character"]
    guilds = character["guilds"] if character else []
    if len(guilds) != 1:
        choices = [f"  {each['id']}  {as_text(each['name'])}" for each in guilds]
        sys.exit("\n".join(["Pass --guild with a guild's id.", *choices]))
    return str(guilds[0]["id"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guild", help="its id")
    parser.add_argument("--url", default="http://127.0.0.1:8000/graphql")
    arguments = parser.parse_args()
    token = os.environ.get("FOGLINE_TOKEN") or sys.exit("Set FOGLINE_TOKEN to a member's token or key.")
    try:
        with Client(arguments.url, token) as client:
            guild_id = arguments.guild or own_guild(client)
            report = [[as_text(cell) for cell in row] for row in rows(client, guild_id)]
    except (FoglineError, ValueError) as error:
        sys.exit(str(error))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    csv.writer(sys.stdout).writerows([COLUMNS, *report])


if __name__ == "__main__":
    main()
