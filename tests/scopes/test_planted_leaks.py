"""The comparison can fail, in each of the ways that it is meant to."""

import pytest

from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.rules.map.records import STALE
from tests.scopes import dealings, steps
from tests.scopes.history import Learned, Sent, Taken, history
from tests.scopes.walls import all_but


def waive(monkeypatch, scope):
    """The gates still stand, but every other check takes a key to have this scope."""
    has = Requester.has
    monkeypatch.setattr(Requester, "has", lambda it, *scopes: has(it, *set(scopes) - {Scope[scope]}))


def test_a_preview_that_needs_no_map_is_found(server, twin, monkeypatch):
    waive(monkeypatch, "MAP_READ")
    with (
        pytest.raises(Learned),
        history(server, twin, 1, ["EXPEDITIONS_READ"], [steps.hero_moves_away]) as played,
    ):
        for _ in range(8):
            played.ask("Query.previewExpedition")


def test_a_copy_that_leads_back_into_an_archive_is_found(server, twin, monkeypatch):
    waive(monkeypatch, "GUILD_READ")
    life = [dealings.hero_copies_from_the_keepers_archive]
    with pytest.raises(Learned), history(server, twin, 1, all_but("GUILD_READ"), life) as played:
        played.key.me("charts { nodes { sources { chart { annotations { text } } } } }")


def test_a_push_that_turns_on_content_is_found(server, twin, monkeypatch):
    monkeypatch.setattr(Requester, "depth", STALE)
    with (
        pytest.raises(Learned, match="A stream"),
        history(server, twin, 1, all_but("CONTENT_READ"), []) as played,
    ):
        played.first.subscribe("mapChanged { chunks { version } }")
        steps.explore(played.first)
        played.wait(1)


def test_content_that_is_given_to_the_accomplice_is_found(server, twin, monkeypatch):
    waive(monkeypatch, "CONTENT_READ")
    with (
        pytest.raises(Sent),
        history(server, twin, 1, all_but("CONTENT_READ"), [steps.hero_walks_about]) as played,
    ):
        for chart in played.first.rows("charts"):
            played.mutate("Mutation.giveChart", chartId=chart["id"], characterId=played.first.accomplice.id)


def test_a_chart_that_is_sold_without_leave_is_found(server, twin, monkeypatch):
    waive(monkeypatch, "CHARTS_WRITE")
    with pytest.raises(Taken), history(server, twin, 1, all_but("CHARTS_WRITE"), []) as played:
        played.mutate("Mutation.listChart", **played.aims.input_for("listChart") | {"price": 1})
