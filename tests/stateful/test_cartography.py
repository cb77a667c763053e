"""Random games, played through the API, with the whole database checked after every command."""

import os
from collections import Counter
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from fogline.rules.hexes import Hex, Size
from tests.stateful.laws import FIELD_WORK, LAWS, PURSE, Step
from tests.stateful.moves import MOVES
from tests.stateful.snapshot import take_snapshot
from tests.support.server import plains
from tests.support.trading import HOME, found_towns, publish_area

GAMES = int(os.environ.get("FOGLINE_TEST_GAMES", 2))
CAST = {"MASTER": "MASTER", "EXPERT": "PRACTICED", "PRACTICED": "UNTRAINED", "UNTRAINED": "FAMILIAR"}
LONGEST_SWEEP = 8 * 60
BY_ANYONE = 0.08


class Cartography(RuleBasedStateMachine):
    def __init__(self, server, outcomes):
        super().__init__()
        self.server, self.outcomes = server, outcomes
        gm = server.reset(plains(Size(16, 14))).gm
        found_towns(gm)
        publish_area(gm, center=Hex(12, 5))
        cast = [
            gm.character(HOME, cartography=draws, surveying=looks, coins=PURSE)
            for draws, looks in CAST.items()
        ]
        self.clients = {None: gm} | {player.id: player for player in cast}
        self.played, self.copied_from, self.step = Counter(), {}, None
        self.state = server.run(take_snapshot(server.game))

    # One rule, because Hypothesis switches rules off at random, and most commands need several others first.
    @rule(seed=st.integers(0, 2**32))
    def play(self, seed):
        # Hypothesis likes to repeat a seed, which should not repeat the throw.
        command, actor_id, input = self.choose(Random(f"{seed}/{self.played.total()}"))
        errors = self.clients[actor_id].attempt(command, **input)["errors"]
        if command == FIELD_WORK and not errors:
            self.server.gm.wait(LONGEST_SWEEP)
        before, self.state = self.state, self.server.run(take_snapshot(self.server.game))
        assert not errors or self.state == before, "A refused command changed something."
        self.played[command] += 0.5 if errors else 1
        self.outcomes[command, not errors] += 1
        self.note_copies(command, input, before)
        self.step = Step(command, actor_id, before, self.state, self.copied_from)

    def choose(self, dice):
        """Favours the commands that are behind their share, and now and then hands one to the wrong person."""
        behind = sorted(MOVES, key=lambda name: (self.played[name] + dice.uniform(0, 2)) / MOVES[name][1])
        command, ways = next((name, ways) for name in behind if (ways := MOVES[name][0](self.state, dice)))
        actor_id, input = dice.choice(ways)
        if actor_id and dice.random() < BY_ANYONE:
            actor_id = dice.choice(list(self.clients))
        return command, actor_id, input

    def note_copies(self, command, input, before):
        for chart in self.state.rows("charts"):
            if chart.id not in before["charts"] and chart.origin.name == "COPIED":
                source_id = input["guildId"] if command == "copyFromArchive" else chart.sources[0]
                self.copied_from[chart.id] = before.maps[source_id]

    @invariant()
    def every_law_holds(self):
        for law in LAWS if self.step else ():
            law(self.step)


def test_no_sequence_of_commands_breaks_a_law(server):
    outcomes = Counter()
    run_state_machine_as_test(
        lambda: Cartography(server, outcomes),
        settings=settings(max_examples=GAMES, stateful_step_count=110, phases=[Phase.generate]),
    )
    assert [command for command in MOVES if not outcomes[command, True]] == []
    assert 0.7 < sum(outcomes[command, True] for command in MOVES) / outcomes.total() < 1
