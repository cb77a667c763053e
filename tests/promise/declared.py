"""Histories in a game that has terrains and tile fields of its own."""

from random import Random

from fogline.rules.hexes import within
from tests.promise import histories, story
from tests.promise.lands import SIZE, random_value
from tests.promise.steps import craft, looks
from tests.promise.steps.dealings import design, does, lend, sweep
from tests.promise.story import KEEP
from tests.promise.twins import Twins
from tests.support.client import at
from tests.support.declaring import as_input, random_rules, selection, serving

# These paint with words that a game may have declared as terrains.
_WITH_FIXED_WORDS = {craft.a_chart_is_forged: {"downs", "fen"}}


def _values(story, rng):
    custom = story.server.game.rules.fields.custom
    return {"custom": as_input({each: random_value(each, rng) for each in custom})} if custom else {}


def _read(story, holder_id):
    rules = story.server.game.rules
    tiles = f"__typename q r terrainKind passable travelMinutes {selection(rules) * bool(rules.tile_fields)}"
    searches = " ".join(
        f"s{index}: search(filter: {{custom: {{{each.graphql_name}: {{}}}}}}) {{ totalCount }}"
        for index, each in enumerate(rules.fields.custom)
    )
    chunks = f"knownChunks {{ version tiles {{ {tiles} }} }}"
    story.hero.ask(f"query($id: ID!) {{ mapView(id: $id) {{ {chunks} {searches} }} }}", id=f"map_{holder_id}")


def hero_reads_the_games_fields(story, rng):
    _read(story, story.hero.id)
    story.hero.ask(f"{{ world {{ {looks.whole('World')} }} }}")


def the_games_fields_change_unseen(story, rng):
    """After the hero's look, and otherwise in each telling."""
    sweep(story, story.hero)
    here = SIZE.clip(within(story.hero.position, 1))
    story.gm.paint(*here, **_values(story, Random(story.secretive)))
    _read(story, story.hero.id)
    story.gm.paint(*here, **_values(story, rng))


def the_games_fields_are_forged(story, rng):
    """Honest in the first telling. In the second the land is otherwise, and the keeper claims the same."""
    keeper, claims, beneath = story.keeper, _values(story, rng), _values(story, rng)
    claims["treasureFlags"], beneath["treasureFlags"] = ["hoard"], []
    story.gm.paint(KEEP, **beneath if story.secretive else claims)
    sweep(story, keeper)
    story.gm.paint(KEEP, **beneath)
    alterations = [claims | {"hex": at(*KEEP)}] * story.secretive
    chart = does(keeper, "createChart", **design(KEEP), alterations=alterations)
    lend(story, chart)
    _read(story, chart)
    keeper.do("giveChart", chartId=chart, characterId=story.hero.id)
    does(story.hero, "consumeChart", chartId=chart)
    _read(story, story.hero.id)


STEPS = [story.the_game_reports_looks, the_games_fields_change_unseen, the_games_fields_are_forged]


def twins_of(server, twin, seed):
    rng, terrains = Random(f"history {seed}"), server.game.rules.terrains
    others = [
        it for it in histories.draw_history(rng) if not _WITH_FIXED_WORDS.get(it[0], set()) & set(terrains)
    ]
    own = [(step, rng.randrange(1000)) for step in STEPS]
    return Twins(server, twin, seed, [*own, *others, (hero_reads_the_games_fields, 0)])


def play(rules, seed, operations, urls=(None, None)):
    """Needs `scripting.scripted`. Without `rules`, it draws them. Returns how many operations it compared."""
    rules, compiled = rules or random_rules(Random(f"rules {seed}")), seed % 2 == 0
    with (
        serving(rules, urls[0], compiled_executor=compiled) as server,
        serving(rules, urls[1], compiled_executor=compiled) as twin,
    ):
        twins = twins_of(server, twin, seed)
        catalog = twins.questions.catalog
        of_tiles = [each for each in catalog.branches if each.startswith(("Tile.", "MapView.search"))]
        for field in twins.rng.choices(catalog.branches + of_tiles * 20, k=operations):
            twins.ask_about(field)
        assert twins.faults == [], twins.faults
        assert twins.read_the_truth == [], twins.read_the_truth
        assert {f"TileCustom.{each.graphql_name}" for each in rules.fields.custom} <= twins.reached
    return operations
