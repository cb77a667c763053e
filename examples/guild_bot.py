"""Follows a guild: prints a line for each thing that happens, and keeps a picture of its map up to date.

FOGLINE_TOKEN=fog_... python examples/guild_bot.py guild.png

A key that is limited to the guild, with GUILD_READ and MAP_READ, is enough. Any other token needs --guild.
The bot keeps its place in a file beside the picture, so after a restart it prints only what it missed.
"""

import argparse
import os
import sys
from pathlib import Path

from fogline.client import Client, FoglineError
from fogline.client.activity import Activity

CHANGES_THE_MAP = ("ENTRY_MERGED", "ENTRY_WITHDRAWN")


def line(entry: Activity) -> str:
    about = entry.member.name if entry.member else entry.title
    by = f" (by {entry.actor.name})" if entry.actor else ""
    text = f"{entry.happened_at:%Y-%m-%d %H:%M} {entry.kind} {about or '?'}{by}"
    # Players choose names and titles, and a terminal obeys control characters.
    return "".join(each if each.isprintable() else " " for each in text)


def save(path: Path, data: bytes) -> None:
    """Replaces the file in one step, so that no one reads half of it."""
    draft = path.with_name(f"{path.name}.new")
    draft.write_bytes(data)
    draft.replace(path)


def follow(client: Client, guild_id: str, picture: Path) -> None:
    map_id, bookmark = client.archive_map_id(guild_id), picture.with_name(f"{picture.name}.{guild_id}.cursor")
    after = bookmark.read_text() if bookmark.exists() else None

    def report(entry: Activity) -> str:
        print(line(entry), flush=True)
        save(bookmark, entry.cursor.encode())
        return entry.cursor

    # Catch up first, so that one picture serves for all that was missed.
    for entry in client.activity(guild_id=guild_id, after=after):
        after = report(entry)
    save(picture, client.map_picture(map_id))
    for entry in client.follow_activity(guild_id=guild_id, after=after):
        if entry.kind in CHANGES_THE_MAP:
            save(picture, client.map_picture(map_id))
        report(entry)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path, help="the PNG to keep up to date")
    parser.add_argument("--guild", help="its id")
    parser.add_argument("--url", default="http://127.0.0.1:8000/graphql")
    arguments = parser.parse_args()
    token = os.environ.get("FOGLINE_TOKEN") or sys.exit("Set FOGLINE_TOKEN to a member's token or key.")
    try:
        with Client(arguments.url, token) as client:
            key = client.viewer().key
            guild_id = (
                arguments.guild or (key and key.guild_id) or sys.exit("Pass --guild with a guild's id.")
            )
            follow(client, guild_id, arguments.picture)
    except (FoglineError, OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        return
    print("The token's owner is no longer in the guild.", file=sys.stderr)


if __name__ == "__main__":
    main()
