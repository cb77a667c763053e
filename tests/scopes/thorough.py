"""Going through every field and every mutation in turn, which a short random history does not."""

from collections import defaultdict, deque
from functools import cache

from graphql import is_required_argument

from tests.promise.questions import owner
from tests.scopes.questions import EVERY_FIELD, parts_of, short, type_of
from tests.scopes.walls import has_all_it_needs

PLAINLY = {None: 0, "knownOnly": 1}
WHILE_LOST = {"takeFix", "putChartAway"}


def takes_input(name):
    return any(map(is_required_argument, EVERY_FIELD[name].args.values()))


@cache
def plain_ways(scopes):
    """For each type, the shortest lists of fields that lead to it with no input, and so to all that is there."""
    ways, queue = defaultdict(list), deque([("Query", ())])
    while queue:
        kind, way = queue.popleft()
        if len(ways[kind]) < 8:
            ways[kind].append(way)
            passed = {kind, *map(owner, way)}
            for name in parts_of(scopes, kind)[1]:
                if not (takes_input(name) or short(name) == "edges" or type_of(name).name in passed):
                    queue.append((type_of(name).name, (*way, name)))
    return ways


def tour(played, fields):
    """Asks each type for all that it has yet to show, by one way after another."""
    questions = played.questions
    for kind, ways in list(plain_ways(questions.scopes).items()):
        for way in ways:
            # A drawn argument may be refused, which would spoil the rest.
            wanted = [n for n in sorted(fields - played.reached) if owner(n) == kind and not takes_input(n)]
            if wanted:
                path = [questions.step(name, PLAINLY) for name in way]
                # The hero has more charts than a usual page holds.
                path = [(name, {"first": 40} if name == "Character.charts" else it) for name, it in path]
                tips = [questions.step(name, PLAINLY) for name in wanted if name in questions.branches]
                questions.learn(played.send(*questions.operation(path, tips)), path)


def reach(played, fields, tries):
    """Draws questions until each field has been answered with something."""
    questions = played.questions
    for field in sorted(fields, key=lambda field: (questions.readable[field], field)):
        for _ in range(tries):
            if field not in played.reached:
                played.ask(field if field in questions.branches else questions.way_to(field))


def do_everything(played, tries):
    """Sends each mutation, and again until it succeeds if it may. Returns those that may and never did."""
    allowed = {field for field in played.mutations if has_all_it_needs(played.scopes, short(field))}
    shuffled = played.rng.sample(played.mutations, len(played.mutations))
    # A hero who has wandered knows the wilds, and can no longer get lost in them.
    for field in sorted(shuffled, key=lambda field: short(field) not in WHILE_LOST):
        for _ in range(tries if field in allowed else 2):
            if field not in played.succeeded:
                played.mutate(field)
    return allowed - played.succeeded
