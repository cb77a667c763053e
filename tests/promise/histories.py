"""Random histories, each drawn from one seed, and the questions that follow them."""

from random import Random

from tests.promise import keyring, story
from tests.promise.questions import BRANCHES
from tests.promise.steps import craft, dashboards, dealings, groups, overlays, pictures, places, underway
from tests.promise.twins import Twins

LATER_STEPS = (
    dealings.DEALINGS + dashboards.STEPS + craft.STEPS + places.STEPS + overlays.STEPS + pictures.STEPS
)
ANY_STEP = [
    *story.STEPS,
    *LATER_STEPS,
    *groups.STEPS,
    *underway.STEPS,
    story.the_game_reports_looks,
    keyring.hero_keeps_keys,
    keyring.hero_writes_an_app_and_signs_in_to_another,
    keyring.hero_burns_a_chart,
]


def draw_history(rng):
    steps = rng.choices(ANY_STEP, k=rng.randint(3, 6))
    if rng.random() < 0.3:
        steps.insert(rng.randrange(len(steps) // 2), story.hero_listens)
    return [(step, rng.randrange(1000)) for step in (*steps, story.hero_takes_stock)]


def play(server, twin, seed, operations):
    """Needs `scripting.scripted`. Returns how many drawn operations it compared."""
    history = draw_history(Random(f"history {seed}"))
    try:
        twins = Twins(server, twin, seed, history)
        for field in twins.rng.choices(BRANCHES, k=operations):
            twins.ask_about(field)
        assert twins.faults == [], twins.faults
        assert twins.read_the_truth == [], twins.read_the_truth
    except Exception as error:
        error.add_note(f"The history: {', '.join(f'({step.__name__}, {each})' for step, each in history)}")
        raise
    return operations
