"""Real servers with a world in them, and what an operator reads from one."""

import asyncio
import json
from contextlib import contextmanager

from prometheus_client.parser import text_string_to_metric_families

from fogline.commands.world.worlds import install_world, new_admin_token
from fogline.storage.migrate import opened
from tests.support.processes import PATIENCE, eventually
from tests.support.server import plains

MAP_CHANGED = "subscription { mapChanged(resyncFirst: true) { resync chunks { x y } } }"
RESYNC = {"resync": True, "chunks": []}


def with_plains(url):
    """Returns the game master's token."""

    async def make():
        async with opened(url) as database:
            await install_world(database, plains())
            return await new_admin_token(database)

    return asyncio.run(make())


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def until_ready(live):
    eventually(lambda: live.run(live.http.get("/readyz")).status_code == 200)


def metric(live, name, **labels):
    """The sum of the series that have those labels."""
    text = live.run(live.http.get("/metrics", headers=bearer(live.gm.token))).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def logged(live):
    # The first line is the command's own greeting, and the last may be half written.
    return [json.loads(line) for line in live.output.split("\n")[1:-1]]


@contextmanager
def map_changes(live, player, http):
    """A stream that is known to be in force."""
    headers = bearer(player.token) | {"Accept": "text/event-stream"}
    with http.stream(
        "POST",
        f"{live.url}/graphql",
        json={"query": MAP_CHANGED},
        headers=headers,
        timeout=PATIENCE,
    ) as response:
        events = (line.removeprefix("data:") for line in response.iter_lines() if line.startswith("data:"))
        changes = (json.loads(each)["data"]["mapChanged"] if each.strip() else "complete" for each in events)
        assert next(changes) == RESYNC
        yield changes
