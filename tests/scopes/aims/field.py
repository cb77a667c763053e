"""Aims for expeditions, parties, rumors and markers."""

from fogline.rules.hexes import within
from tests.promise.lands import HOME, SIZE
from tests.scopes import steps
from tests.scopes.aims.aiming import Aiming
from tests.scopes.lands import AFAR, ISLE
from tests.support.client import DAY, at


class FieldAims(Aiming):
    def preview_expedition(self):
        near = SIZE.clip(sorted(within(self.me["position"], 3)))
        kind = {"kind": "SITE_VERIFICATION"} if self.often(0.3) else {}
        return kind | {"target": at(*self.rng.choice(near if self.often(0.8) else AFAR)), "path": None}

    def start_expedition(self):
        if self.me["expedition_id"] and self.often():
            self.gm.wait(DAY)
        shared = "CHARTS_WRITE" in self.telling.scopes and self.often(0.5)
        return self.preview_expedition() | ({"autoShare": True} if shared else {})

    def recall_expedition(self):
        def set_out():
            self.go_home()
            steps.hero_sets_out(self.telling, self.rng)
            self.gm.wait(self.rng.randrange(15))

        return {"expeditionId": self.one(lambda: list(filter(None, [self.me["expedition_id"]])), set_out)}

    def open_site(self):
        if self.often(0.4):
            self.look_around()
        return {"hex": None}

    def get_lost(self):
        self.go_home()
        steps.hero_gets_lost(self.telling, self.rng)

    def put_chart_away(self):
        return {"chartId": self.one(lambda: self.rows("fixes", id=self.hero.id), self.get_lost)["chart_id"]}

    def take_fix(self):
        return self.put_chart_away() if self.often() else self.copy_chart()

    def invite_to_party(self):
        party = self.me["party_id"]
        if party and self.rows("parties", id=party, leader_id=self.keeper.id):
            self.hero.do("removeFromParty", partyId=party, characterId=self.hero.id)
        return {"characterId": self.someone()}

    def invitation_to_a_party(self):
        invite = lambda: self.keeper.attempt("inviteToParty", characterId=self.hero.id)  # noqa: E731
        return self.one(lambda: self.rows("party_invitations", character_id=self.hero.id), invite)["party_id"]

    def join_party(self):
        if (party := self.me["party_id"]) and self.often(0.5):
            self.hero.do("removeFromParty", partyId=party, characterId=self.hero.id)
        return {"partyId": self.invitation_to_a_party()}

    def remove_from_party(self):
        party = self.me["party_id"] or self.invitation_to_a_party()
        return {"partyId": party, "characterId": self.hero.id if self.often(0.5) else self.someone()}

    def pass_rumor(self):
        here = self.me["position"]
        if "GUILD_READ" not in self.telling.scopes and self.allowed and self.often(0.6):
            self.go_home()
            return {"characterId": self.gm.character(HOME, "Passer-by").id, "hex": at(*HOME)}
        hearer = self.someone() if self.often(0.8) else self.telling.friend.id
        return {"characterId": hearer, "hex": at(*self.rng.choice(SIZE.clip(sorted(within(here, 2)))))}

    def dismiss_rumor(self):
        def tell():
            self.go_home()
            made = self.gm.character(HOME, "Gossip")
            self.gm.do("tellRumor", characterId=made.id, hexes=[at(*ISLE)])
            self.telling.enter(made.id, made.token, made.id).do(
                "passRumor", characterId=self.hero.id, hex=at(*ISLE)
            )

        rumor = self.one(lambda: self.rows("rumors", hearer_id=self.hero.id), tell)
        named = self.rng.choice([{"rumorId": rumor["id"]}, {"tellerId": self.accomplice.id}])
        return {"rumorId": None, "tellerId": None} | named

    def place_marker(self):
        return {"text": "Here", "mapId": f"map_{self.guild()}" if self.often(0.3) else None}

    def edit_marker(self):
        holder = self.guild() if self.often(0.3) else self.hero.id
        mark = lambda: self.hero.do("placeMarker", hex=at(*HOME), text="Mine")  # noqa: E731
        return {"markerId": self.one(lambda: self.rows("markers", holder_id=holder), mark)["id"]}

    delete_marker = edit_marker
