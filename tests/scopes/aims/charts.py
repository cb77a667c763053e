"""Aims for making charts and passing them on."""

from fogline.rules.hexes import neighbours, within
from tests.promise.lands import HOME, SIZE
from tests.scopes import steps
from tests.scopes.aims.aiming import Aiming
from tests.support.client import at
from tests.support.places import create, found


class ChartAims(Aiming):
    def new_chart(self, detail=None):
        design = steps.design(
            HOME, self.rng.choice(steps.BESIDE_HOME), detail=detail or steps.any_detail(self.rng)
        )
        return steps.issue(self.telling, self.hero, design)

    def chart(self, make=None, **equal):
        find = lambda: self.rows("charts", holder_id=self.hero.id, **equal)  # noqa: E731
        return self.one(find, make or self.new_chart)

    def chart_to_send(self):
        """A key without CONTENT_READ may send a chart of terrain, and must try the others too."""
        if "CONTENT_READ" in self.telling.scopes or self.often(0.5):
            return self.chart()["id"]
        terrain = [it for it in self.rows("charts", holder_id=self.hero.id) if it["detail"].name != "FULL"]
        return self.rng.choice(terrain)["id"] if terrain else self.new_chart("TERRAIN_ONLY")

    def writing(self, hexes):
        rng, hex = self.rng, at(*self.rng.choice(hexes))
        names = [{"text": rng.choice(["Elm", "Oak"]), **rng.choice([{"site": hex}, {"hexes": [hex]}])}]
        notes = [{"hex": hex, "layer": rng.choice(["HAZARD", "SITE", "NOTE"]), "text": "Mind"}]
        drawings = [{"shape": "STAMP", "symbol": "forest", "hexes": [hex]}]
        written = {"annotations": notes, "names": names, "drawings": drawings}
        return {field: each if self.often(0.3) else [] for field, each in written.items()}

    def drawing(self, first):
        hexes = [first, *self.rng.sample(SIZE.clip(neighbours(first)), self.rng.randrange(3))]
        kind = self.rng.choice(["MAP_SHEET", "MAP_SHEET", "TILE_SNAPSHOT", "ROUTE_CHART", "SITE_CHART"])
        return {"kind": kind, "title": "Drawn", "hexes": [at(*hex) for hex in hexes], **self.writing(hexes)}

    def create_chart(self):
        if self.often(0.2):
            self.look_around()
        drawing = self.drawing(self.rng.choice(SIZE.clip(sorted(within(self.me["position"], 1)))))
        claims = [{"treasureFlags": ["cache"]}, {"terrain": "FOREST"}, {"resources": []}, {"site": None}]
        claims += [{"site": {"kind": "ruin", "name": "Ruin a", "concealed": self.often(0.5)}}]
        forged = [{"hex": drawing["hexes"][0], **self.rng.choice(claims)}] if self.often(0.3) else []
        return drawing | {"detail": steps.any_detail(self.rng), "alterations": forged}

    def open_a_place(self):
        self.go_home()
        found(self.gm, "ruin", HOME, key="cellar")
        create(self.gm, "WILDERNESS", HOME)
        self.look_around()
        self.hero.do("openSite")

    def chart_place(self):
        opened = self.one(
            lambda: [it for it in self.rows("openings", character_id=self.hero.id) if it["place_id"]],
            self.open_a_place,
        )
        return {"placeId": opened["place_id"], "title": "Inside", "drawings": [], "alterations": None}

    def draw_home(self):
        self.look_around()
        return self.hero.attempt("createChart", "chart { id }", **steps.design(HOME))["chart"]

    def own_work(self):
        return self.chart(self.draw_home, maker_id=self.hero.id, generation=0)

    def edit_chart(self):
        chart = self.own_work()
        return {
            "chartId": chart["id"],
            "title": "Edited",
            **(self.writing(chart["hexes"]) if self.often(0.5) else {}),
        }

    def reverify_chart(self):
        chart = (self.allowed and self.often(0.4) and self.draw_home()) or self.own_work()
        if self.often():
            self.look_around()
        return {"chartId": chart["id"]}

    def copy_chart(self):
        return {"chartId": self.chart()["id"]}

    consume_chart = destroy_chart = copy_chart

    def merge_charts(self):
        return {"chartIds": [self.chart()["id"], self.new_chart() if self.often(0.4) else self.chart()["id"]]}

    def give_chart(self):
        return {"chartId": self.chart_to_send(), "characterId": self.someone()}

    def share_chart(self):
        audiences = [("CHARACTER", self.someone())] * 2 + [("PARTY", self.me["party_id"] or "")]
        audiences += [
            ("GUILD", it["guild_id"]) for it in self.rows("memberships", character_id=self.hero.id)[:3]
        ]
        audiences += [("CONTRACT", it["id"]) for it in self.contracts_of(self.hero)[:2]]
        scope, id = self.rng.choice(audiences)
        return {"chartId": self.chart_to_send(), "scope": scope, "audienceId": id}

    def revoke_grant(self):
        def find():
            held = {it["id"] for it in self.rows("charts", holder_id=self.hero.id)}
            return [it for it in self.rows("grants") if it["chart_id"] in held]

        def share():
            self.hero.do("shareChart", chartId=self.new_chart(), scope="CHARACTER", audienceId=self.keeper.id)

        return {"grantId": self.one(find, share)["id"]}
