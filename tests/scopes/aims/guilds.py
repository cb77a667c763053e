"""Aims for guilds and their archives."""

from tests.scopes import dealings, steps
from tests.scopes.aims.aiming import Aiming
from tests.scopes.lands import KEEP
from tests.support.client import at


class GuildAims(Aiming):
    def guild(self, led=False):
        def find():
            own = self.rows("memberships", character_id=self.hero.id)
            return [it for it in own if it["rank"].name == "LEADER" or not led]

        return self.one(find, lambda: dealings.found(self.telling, self.hero))["guild_id"]

    def create_guild(self):
        return {"name": "New guild"}

    def edit_guild(self):
        return {"guildId": self.guild(led=True)}

    def invite_to_guild(self):
        return {"guildId": self.guild(led=self.often()), "characterId": self.someone()}

    def join_guild(self):
        def invite():
            self.keeper.do(
                "inviteToGuild", guildId=dealings.found(self.telling, self.keeper), characterId=self.hero.id
            )

        return {
            "guildId": self.one(lambda: self.rows("guild_invitations", character_id=self.hero.id), invite)[
                "guild_id"
            ]
        }

    def member_of(self, guild):
        return {
            "guildId": guild,
            "characterId": self.rng.choice(self.rows("memberships", guild_id=guild))["character_id"],
        }

    def remove_from_guild(self):
        return self.member_of(self.guild())

    def edit_guild_member(self):
        permissions = [each for each in steps.EVERY_PERMISSION if self.often()]
        return self.member_of(self.guild(led=True)) | {"permissions": permissions}

    def archive_chart(self):
        return {"guildId": self.guild(), "chartId": self.chart_to_send()}

    def entry(self, pending=False):
        def find():
            guilds = {
                it["guild_id"]
                for it in self.rows(
                    "memberships",
                    character_id=self.hero.id,
                    may_read=True,
                    may_copy_out=True,
                    may_curate=True,
                )
            }
            settled = {it["id"] for it in self.rows("archive_verdicts")} if pending else ()
            return [
                it
                for it in self.rows("archive_entries")
                if it["guild_id"] in guilds and it["id"] not in settled
            ]

        def submit():
            merging = "CURATED" if pending else "AT_ONCE"
            dealings.submit(
                self.telling,
                self.hero,
                dealings.found(self.telling, self.hero, merging=merging),
                steps.design(KEEP),
            )

        return self.one(find, submit)

    def curate_entry(self):
        return {"entryId": self.entry(pending=True)["id"], "merge": self.often()}

    def copy_entry(self):
        return {"entryId": self.entry()["id"]}

    def copy_from_archive(self):
        entry = self.entry()
        hex = self.one(lambda: self.rows("charts", id=entry["chart_id"])[0]["hexes"])
        return {"guildId": entry["guild_id"], **self.drawing(hex), "hexes": [at(*hex)], **self.writing([hex])}

    def post_work_order(self):
        return {"guildId": self.guild(led=True), "title": "Wanted", "hexes": [at(*KEEP)], "detail": "FULL"}

    def claim_work_order(self):
        order = self.one(
            lambda: self.rows("work_orders", poster_id=self.hero.id, closed_at=None),
            lambda: dealings.order(self.hero, dealings.found(self.telling, self.hero), KEEP),
        )
        return {"workOrderId": order["id"]}

    release_work_order = cancel_work_order = claim_work_order
