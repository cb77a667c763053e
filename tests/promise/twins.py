"""Two servers that differ only in what the hero has not learned, and must answer the hero alike."""

import json
import random
import re
from dataclasses import replace
from itertools import groupby, islice

from sqlalchemy import select

from fogline.auth.access import map_id_of
from fogline.commands.game import THE_GAME
from fogline.commands.world.tiles import Edit, edit_tiles
from fogline.rules.hexes import distance
from fogline.storage.characters.characters import characters
from fogline.storage.db.columns import Id, metadata
from fogline.storage.ids import area_id
from tests.promise.lands import AREAS, SIZE, random_land, random_world, with_other_secrets
from tests.promise.questions import Questions, answered, catalog_of, owner
from tests.promise.story import HERMITAGE, KEEP, Story
from tests.support.places import as_heard, fetch

NODES = (
    "query($ids: [ID!]!) { nodes(ids: $ids) { id ... on Tile { state terrain } ... on Chunk { version } } }"
)


class BrokenPromise(AssertionError):
    pass


class Twins:
    def __init__(self, server, twin, seed, history):
        self.rng = rng = random.Random(seed)
        # Reading a document is much of an operation's cost, and turns on its text alone.
        twin.operations._kept = server.operations._kept
        world = random_world(rng, rules := server.game.rules)
        self.plain = Story(server, world).play(history)
        heard = list(self.plain.asker.heard)
        depths = self.plain.learned()
        # The hermit's covers are public, and turn on the land. The story itself varies what is beneath them.
        other = with_other_secrets(world, self.plain.learned("hermit"), self.plain.hazards_known, rng, rules)
        self.secretive = Story(twin, other, set(SIZE.hexes()) - set(depths)).play(history)
        for first, second in zip(heard, self.secretive.asker.heard, strict=False):
            compare(first, second)
        self._change_the_whole_truth()
        self._keep_the_same_company()
        first, second = every_id(server), every_id(twin)
        self._fetch_images(id for id in sorted(first | second) if id.startswith("img_"))
        self._fetch_maps(id for id in sorted(first | second) if id.startswith("map_"))
        # A character's id and name are public: anyone who has the id may invite them.
        unheard_of = {id for id in first ^ second if id.startswith("chr_")}
        self._fetch_nodes(sorted(first | second))
        # A drawn question must not revoke the key that asks it.
        own_key = self.plain.asker.ask("{ viewer { key { id } } }")["key"]["id"]
        self.questions = Questions(
            rng,
            (first | second) - unheard_of - {own_key},
            depths,
            SIZE,
            catalog_of(server.operations.schema.graphql_schema),
        )
        self.reached = {field for _, _, text in heard for field in answered(json.loads(text))}
        self.faults, self.read_the_truth = [], []

    def _change_the_whole_truth(self):
        """A map is a memory, so now even what the hero has seen may differ."""
        rules = self.plain.server.game.rules
        # But for what a drawn question can look at again with the clock stopped: `openSite` tries the door
        # underfoot, and a party that is recalled at once senses the creatures next door.
        underfoot, edits = _everyone(self.plain.server)[self.plain.hero.id].position, []
        for hex in SIZE.hexes():
            new, sensed = random_land(self.rng, rules), distance(hex, underfoot) == 1
            values = {it: it.get(new) for it in rules.fields if not (sensed and it.shown_as == "creatures")}
            edits.append(Edit(hex, values, sets_site=hex != underfoot, site=new.site))
        twin = self.secretive.server
        twin.run(twin.game.run_command(THE_GAME, edit_tiles, edits))

    def _keep_the_same_company(self):
        """Who stands idle on the hero's hex is public. Whoever does so in one telling only is sent away."""
        casts = {story: _everyone(story.server) for story in (self.plain, self.secretive)}
        here = casts[self.plain][self.plain.hero.id].position
        company = {
            story: {id for id, each in cast.items() if each.position == here and not each.expedition_id}
            for story, cast in casts.items()
        }
        for story in casts:
            for id in sorted(company[story] - set.intersection(*company.values())):
                away = replace(casts[story][id], position=HERMITAGE if here != HERMITAGE else KEEP)
                story.server.write(lambda tx, away=away: characters.save(tx, away))

    def _fetch_images(self, ids):
        """Those that only one telling has, too: a forbidden image must answer as a missing one."""
        self._fetch(f"/images/{id}" for id in ids)

    def _fetch_maps(self, ids):
        """Drawing is slow, so a picture is asked of the hero's own map, and of one in four of the rest."""
        own = map_id_of(self.plain.hero.id)
        for index, id in enumerate(ids):
            self._fetch(
                [f"/maps/{id}.geojson"] + [f"/maps/{id}.png?pixels=200"] * (id == own or not index % 4)
            )

    def _fetch_nodes(self, ids):
        """Again, a forbidden id must answer as a missing one. A refusal for a scope spoils only its own kind."""
        ids += [f"{id}{part}" for id in ids if id.startswith("map_") for part in (":7,0", "/0,0")]
        ids += [f"archive_{id}" for id in ids if id.startswith("gld_")]
        for _, kind in groupby(sorted(id for id in ids if "_" in id[:8]), lambda id: id[:3]):
            while some := list(islice(kind, 100)):
                for story in (self.plain, self.secretive):
                    story.asker.send(NODES, ids=some)
                compare(self.plain.asker.heard[-1], self.secretive.asker.heard[-1])

    def _fetch(self, urls):
        for url in urls:
            heard = [as_heard(fetch(story.asker, url)) for story in (self.plain, self.secretive)]
            compare(*((url, status, repr(rest)) for status, *rest in heard))

    def ask_about(self, field):
        query, variables = self.questions.about(field)
        for story in (self.plain, self.secretive):
            story.begin_step()
            with story.server.statements() as sent:
                answer = story.asker.send(query, **variables)
            if query.startswith("query") and any("truth_" in statement for statement in sent):
                self.read_the_truth.append(query)
        compare(self.plain.asker.heard[-1], self.secretive.asker.heard[-1])
        self.reached.update(answered(answer.get("data")))
        self.faults += [(query, variables, error) for error in answer.get("errors", ()) if is_a_fault(error)]

    def reach(self, fields, tries=25):
        """Asks until each field has been answered with something. Returns those that never were."""
        for field in sorted(fields):
            for _ in range(tries):
                if field not in self.reached:
                    catalog = self.questions.catalog
                    self.ask_about(
                        field
                        if field in catalog.branches
                        else self.rng.choice(catalog.leading_to[owner(field)])
                    )
        return fields - self.reached


def _everyone(server):
    return {each.id: each for each in server.run(characters.all(server.database))}


def is_a_fault(error):
    """A drawn operation may have a bad argument, or cost too much."""
    return error["extensions"]["code"] not in ("INVALID_INPUT", "LIMIT_EXCEEDED")


def compare(first, second):
    if first != second:
        differs = next(
            (i for i, pair in enumerate(zip(first[2], second[2], strict=False)) if pair[0] != pair[1]), 0
        )
        around = slice(max(0, differs - 150), differs + 150)
        raise BrokenPromise(f"{first[0]}\nwas answered\n{first[2][around]}\nand\n{second[2][around]}")


def every_id(server):
    found = set()
    for table in metadata.sorted_tables:
        if "id" in table.c and isinstance(table.c.id.type, Id):
            found |= {id for (id,) in server.run(server.database.rows(select(table.c.id)))}
    found |= {area_id(area.id) for area in AREAS}
    return found | {map_id_of(id) for id in found if re.match("chr|wld|cht|gld", id)}
