"""Aims for keys and apps."""

from tests.scopes.aims.aiming import Aiming
from tests.support import signing


class KeyAims(Aiming):
    def create_api_key(self):
        guild = self.guild() if self.often(0.3) else None
        scopes = [each for each in self.telling.scopes if self.often(0.2) and not guild]
        return {"name": "Helper", "scopes": scopes or ["KEYS"], "guildId": guild}

    def revoke_api_key(self):
        make = lambda: self.telling.key.attempt("createApiKey", name="Helper", scopes=["KEYS"])  # noqa: E731
        return {"keyId": self.one(lambda: self.rows("keys", parent_id=self.telling.key.id), make)["id"]}

    def register_app(self):
        return {"name": "Helper", "redirectUris": [signing.BACK]}

    def edit_app(self):
        key = self.telling.key
        own = lambda: [it for it in self.rows("apps") if key.id in it["makers"]]  # noqa: E731
        app = self.one(own, lambda: key.attempt("registerApp", **self.register_app()))
        return {"appId": app["id"], "redirectUris": [signing.BACK]}

    def delete_app(self):
        return {"appId": self.edit_app()["appId"]}

    def connect_app(self):
        """To the keeper's. What an app then reads is what a key made by this one reads."""
        app = self.one(
            lambda: self.rows("apps", owner_id=self.keeper.id), lambda: signing.register(self.keeper)
        )
        return {"request": signing.request(app["id"], "KEYS"), "scopes": None, "guildId": None}

    def disconnect_app(self):
        def own():
            made = self.rows("keys", parent_id=self.telling.key.id)
            return [it for key in made for it in self.rows("sign_ins", id=key["id"])]

        return {
            "appId": self.one(own, lambda: self.telling.key.attempt("connectApp", **self.connect_app()))[
                "app_id"
            ]
        }
