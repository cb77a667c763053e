import re
import subprocess
import sys
from datetime import timedelta
from os import environ
from pathlib import Path

from fogline.client import AlterationInput

PAGE = (Path(__file__).parents[2] / "docs/tools/dashboard.md").read_text()


def test_the_first_page_for_dashboards_does_its_job_and_the_client_follows_it_up(fogline_server):
    player, here = fogline_server.player, fogline_server.hexes["CHARTED"]
    guild = player.mutate("createGuild", {"name": "Compass"}, "guild { id }")["guild"]["id"]
    for lies in ([], [AlterationInput(here, resources=[])]):
        fogline_server.advance_clock(60)
        chart = player.create_chart("TILE_SNAPSHOT", "Here", [here], alterations=lies)
        player.mutate("archiveChart", {"guildId": guild, "chartId": chart.id})
    fogline_server.advance_clock(60)

    script = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]
    script = script.replace("http://127.0.0.1:8000/graphql", fogline_server.url)
    environment = environ | {"TOKEN": fogline_server.token, "no_proxy": "*"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    for line in ("     0", "     1 ####", "Scout: 2 entries", "came from Scout", "1 to go, OPEN"):
        assert line in printed
    for query in re.findall(r"```graphql\n(query.*?)```", PAGE, re.S):
        assert player.execute(query, {"guild": guild})["guild"]["archive"]

    (order,) = player.work_orders(guild, "OPEN")
    assert (order.kind, order.remaining) == ("VERIFY", [here])
    acts = player.claim_work_order, player.release_work_order, player.cancel_work_order
    assert [act(order.id).status for act in acts] == ["CLAIMED", "OPEN", "CANCELLED"]
    assert list(player.contributions(guild, until=player.world().now - timedelta(days=1))) == []

    archive = player.archive_map_id(guild)
    changes = player.marker_changes(map_id=archive)
    assert next(changes).resync
    player.mutate("placeMarker", {"mapId": archive, "hex": here, "text": "Iron"})
    (pin,) = next(changes).markers
    assert (pin.author.name, list(player.markers(map_id=archive))) == ("Scout", [pin])
