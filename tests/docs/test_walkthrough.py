"""docs/frontend/walkthrough.md, followed as a reader would: each operation gives the result shown."""

import json
import re
from pathlib import Path

from tests.support.client import Client

PAGE = (Path(__file__).parents[2] / "docs/frontend/walkthrough.md").read_text()
STEPS = re.findall(r"```graphql\n# As (.*?)\n(.*?)```\s*```json\n(.*?)```", PAGE, re.S)
BLANK = re.compile(r"<[\w' ]+>")


def follow_the_walkthrough(game_master):
    known = {"<the game master's token>": game_master.token}
    for who, operation, shown in STEPS:
        client = Client(game_master.server, known[f"<{who}'s token>"])
        answer = client.send(BLANK.sub(lambda blank: known[blank[0]], operation))
        assert "errors" not in answer, answer["errors"]
        assert answer["data"] == filled(json.loads(shown), answer["data"], known), operation


def filled(shown, answered, known):
    """A blank takes the value that first stands in its place, and keeps it."""
    if isinstance(shown, dict) and isinstance(answered, dict):
        return {key: filled(value, answered.get(key), known) for key, value in shown.items()}
    if isinstance(shown, list) and isinstance(answered, list) and len(shown) == len(answered):
        return [filled(*pair, known) for pair in zip(shown, answered, strict=True)]
    if isinstance(shown, str) and isinstance(answered, str) and BLANK.fullmatch(shown):
        return known.setdefault(shown, answered)
    return shown


def test_every_operation_in_the_walkthrough_shows_its_result():
    assert len(STEPS) == PAGE.count("```graphql") == PAGE.count("```json") > 0


def test_the_walkthrough_gives_the_results_that_it_shows(gm):
    follow_the_walkthrough(gm)
