"""An app's side of signing in with OAuth 2."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.client import Player

BACK = "https://finder.example/back"
VERIFIER = "v" * 43
CHALLENGE = urlsafe_b64encode(sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def register(author, name="Finder", address=BACK):
    return author.do("registerApp", "app { id }", name=name, redirectUris=[address])["id"]


def request(app, scope="MAP_READ", **more):
    asked = {"client_id": app, "response_type": "code", "redirect_uri": BACK, "scope": scope, "state": "s"}
    asked |= {"code_challenge": CHALLENGE, "code_challenge_method": "S256"} | more
    return urlencode({name: value for name, value in asked.items() if value is not None})


def consent(player, app, scope="MAP_READ", **input):
    """Returns the code."""
    url = player.do("connectApp", "redirectUrl", request=request(app, scope), **input)
    answer = dict(parse_qsl(urlsplit(url).query))
    assert url.startswith(f"{BACK}?") and answer["state"] == "s"
    return answer["code"]


def posting(server, path, app, auth=None, **form):
    return server.http.post(f"/oauth/{path}", data={"client_id": app} | form, auth=auth)


def exchange(server, app, code, **more):
    form = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER, "redirect_uri": BACK}
    return server.run(posting(server, "token", app, **form | more)).json()


def refresh(server, app, tokens, **more):
    form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
    return server.run(posting(server, "token", app, **form | more)).json()


def sign_in(player, app, *args, **input):
    return exchange(player.server, app, consent(player, app, *args, **input))


def holder(server, tokens):
    return Player(server, tokens["access_token"])
