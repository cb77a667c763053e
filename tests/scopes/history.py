"""One history, wholly determined by its seed: two tellings that a narrow key must not be able to tell apart.

Both are set up. Then operations are drawn and played on the first, and its script is played again on the second.
"""

import json
import random
import re
from contextlib import closing, contextmanager
from unittest.mock import patch

from fogline.auth.access import map_id_of
from fogline.gates.enforcing import policy_of
from fogline.rules.hexes import within
from tests.promise.lands import HOME, SIZE
from tests.promise.questions import answered
from tests.promise.twins import every_id
from tests.scopes.accomplice import Accomplice
from tests.scopes.aims import Aims
from tests.scopes.belongings import out_of_reach
from tests.scopes.dealings import DEALINGS
from tests.scopes.lands import AFAR, KEEP, first_world, second_world
from tests.scopes.questions import EVERY_FIELD, NarrowQuestions, fields_within, short
from tests.scopes.steps import ENDINGS, OPENING, STEPS
from tests.scopes.telling import Telling
from tests.scopes.walls import EVERY_SCOPE, READING, has_all_it_needs, random_scopes
from tests.support.documents import KeptDocuments

EVERY_STEP = STEPS + DEALINGS
WORTH_ASKING_ABOUT = [*SIZE.clip(sorted(within(HOME, 2))), *AFAR, KEEP]
EXPECTED_ERRORS = {"INVALID_INPUT", "FORBIDDEN", "LIMIT_EXCEEDED"}


class Breach(AssertionError):
    pass


class Learned(Breach):
    """The key heard something that lies outside its scopes."""


class Sent(Breach):
    """The accomplice did."""


class Taken(Breach):
    """The hero lost something that the key has no scope to take."""


@contextmanager
def history(server, twin, seed, scopes=None, steps=None):
    """The comparison is made on leaving. `scopes` and `steps` are drawn from the seed unless they are given."""
    # Reading a query is a good part of answering it, and turns on its text alone, so it is done once for both.
    read_once = KeptDocuments(server.operations._kept, 1000)
    with (
        patch.object(server.operations, "_kept", read_once),
        patch.object(twin.operations, "_kept", read_once),
        closing(History(server, twin, seed, scopes, steps)) as played,
    ):
        yield played
        played.compare()


class History:
    def __init__(self, server, twin, seed, scopes, steps):
        self.seed, self.rng = seed, random.Random(seed)
        rng = self.rng
        self.scopes = scopes = scopes or random_scopes(rng)
        if steps is None:
            steps = [*rng.sample(EVERY_STEP, rng.randint(5, 11)), rng.choice(ENDINGS)]
        plan = [(step, rng.random()) for step in OPENING + steps]
        world = first_world(rng)
        other = second_world(world, set(READING) - set(scopes), rng)
        self.first = self._set_up(Telling(server, world, scopes, seed), plan)
        self.second = self._set_up(Telling(twin, other, scopes, seed, second=True), plan)
        self.key = self.first.key

        self._shared = every_id(server)
        # Anyone who has a character's id may learn their name. The friend is in groups in secret.
        self._secret = {id for id in every_id(twin) - self._shared if not id.startswith("chr_")}
        self._secret.add(self.first.friend.id)
        self._shared -= {*self._secret, self.key.id}

        self.questions = NarrowQuestions(rng, scopes, WORTH_ASKING_ABOUT)
        self.aims, self.accomplice = Aims(self.first, rng), Accomplice(self.first)
        roots = [fields_within(frozenset(scopes), root) for root in ("Mutation", "Subscription")]
        self.mutations, self.streams = ([name for name in fields if not fields[name]] for fields in roots)
        self.operations, self.reached, self.succeeded = 0, set(), set()

    def _set_up(self, telling, plan):
        for step, seed in plan:
            step(telling, random.Random(seed))
        made = telling.hero.do(
            "createApiKey",
            "token key { id }",
            name="Tool",
            scopes=self.scopes,
            expiresAt="2040-01-01T00:00:00Z",
        )
        telling.enter("key", made["token"], made["key"]["id"])
        telling.script.clear()
        return telling

    def play(self, operations):
        rng, fields = self.rng, self.questions.readable
        moves = [
            (700, lambda: self.ask(rng.choice(self.questions.branches))),
            (30 * ("Query.previewExpedition" in fields), lambda: self.ask("Query.previewExpedition")),
            (10, self.ask_beyond_its_scopes),
            (220 * bool(self.mutations), lambda: self.mutate(rng.choice(self.mutations))),
            (20 * bool(self.streams), lambda: self.subscribe(rng.choice(self.streams))),
            (10, self.fetch_an_image),
            (15, lambda: self.wait(rng.choice([20, 300, 2000, 2000, 15_000]))),
        ]
        weights, moves = zip(*moves, strict=True)
        while self.operations < operations:
            rng.choices(moves, weights)[0]()

    def ask(self, field):
        self._name_things()
        path = self.questions.further(self.questions.path_to(field), self.rng.choice([0, 0, 1, 2]))
        if field == "Query.previewExpedition" and self.rng.random() < 0.8:
            path[0][1]["input"] |= self.aims.input_for("previewExpedition")
        self.questions.learn(self.send(*self.questions.operation(path)), path)

    def ask_beyond_its_scopes(self):
        wide = NarrowQuestions(self.rng, EVERY_SCOPE, WORTH_ASKING_ABOUT)
        wide.ids = sorted(self._shared | self._secret)
        self.send(*wide.operation(wide.path_to(self.rng.choice(wide.branches))))

    def mutate(self, field, **input):
        rng, name = self.rng, short(field)
        aimed = self.aims.input_for(name) if not input and rng.random() < 0.85 else {}
        self._name_things(field)
        step = self.questions.step(field)
        drawn = step[1]["input"]
        # Now and then one part is left as it was drawn, which is how a secret thing comes to be named.
        astray = rng.choice(list(drawn)) if drawn and rng.random() < 0.2 else None
        step[1]["input"] = input or drawn | {key: value for key, value in aimed.items() if key != astray}
        query, variables = self.questions.operation(self.questions.further([step], rng.choice([1, 1, 2, 3])))

        before = out_of_reach(self.first)
        payload = (self.send(query, variables).get("data") or {}).get(name)
        if payload and not payload["errors"]:
            self.succeeded.add(field)
            self._shared |= named_in(payload) - {self.key.id} - self._secret
            self.accomplice.take_offers()
            # Looking is slow, so unless they were named it waits a while. What was sent is mostly still there.
            if self.first.accomplice.id in query + str(variables) or rng.random() < 0.2:
                self.accomplice.look()
            self.first.catch_up()
        if lost := before - out_of_reach(self.first):
            raise Taken(f"{self._title()}{query}\n{variables}\ntook {sorted(map(str, lost))}")

    def subscribe(self, field):
        self._name_things()
        path = self.questions.further([self.questions.step(field)], self.rng.choice([0, 1, 2]))
        self.first.subscribe(self.questions.selection(path))
        self.operations += 1

    def fetch_an_image(self):
        images = sorted(id for id in self._shared | self._secret if id.startswith("img_"))
        if images:
            self.first.fetch(f"/images/{self.rng.choice(images)}")
            self.operations += 1

    def wait(self, minutes):
        self.first.gm.wait(minutes)
        self.first.catch_up()

    def _name_things(self, mutation=None):
        """A write scope opens whether its mutations worked on the thing named, so those name no secret thing."""
        opened = False
        if mutation and has_all_it_needs(self.scopes, short(mutation)):
            opened = policy_of(EVERY_FIELD[mutation]).scope.name.replace("WRITE", "READ") not in self.scopes
        self.questions.ids = sorted(self._shared if opened else self._shared | self._secret)

    def send(self, query, variables=None):
        text = self.first.send("key", query, variables).text
        self.operations += 1
        answer = json.loads(text)
        self.reached.update(answered(answer.get("data")))
        codes = {error["extensions"]["code"] for error in answer.get("errors", ())}
        assert codes <= EXPECTED_ERRORS, f"{self._title()}{query}\n{variables}\nfailed with {text[:500]}"
        return answer

    def compare(self):
        first, second = self.first, self.second
        self.accomplice.take_stock()
        first.hang_up()
        compared = dict.fromkeys(["key", "accomplice"], 0)
        for action, *arguments in [*first.script, ("hang_up",)]:
            getattr(second, action)(*arguments)
            for name, start in compared.items():
                ours, theirs = first.cast[name].heard, second.cast[name].heard
                # What only one has heard by the end is a difference too.
                end = max(len(ours), len(theirs)) if action == "hang_up" else len(theirs)
                for index in range(start, end):
                    if ours[index : index + 1] != theirs[index : index + 1]:
                        breach = Learned if name == "key" else Sent
                        raise breach(
                            self._title() + difference(ours[index : index + 1], theirs[index : index + 1])
                        )
                compared[name] = end

    def close(self):
        self.first.hang_up()
        self.second.hang_up()

    def _title(self):
        lacking = [scope for scope in EVERY_SCOPE if scope not in self.scopes]
        return f"Seed {self.seed}, a key without {', '.join(lacking)}:\n"


def named_in(payload):
    ids = set(re.findall(r'"((?:[a-z]{3})_[a-z2-7]{16})"', json.dumps(payload)))
    return ids | {map_id_of(id) for id in ids if id.startswith(("cht_", "gld_"))}


def difference(ours, theirs):
    (asked, _, first), (_, _, second) = (
        heard[0] if heard else ("A stream", 0, "nothing") for heard in (ours, theirs)
    )
    parts = next((i for i, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), 0)
    around = slice(max(0, parts - 200), parts + 200)
    return f"{asked}\nwas answered\n{first[around]}\nand\n{second[around]}"
