"""Requests with headers of their own, named keys, and the feed."""

import json
from contextlib import closing, contextmanager

import pytest

from tests.support.client import Player
from tests.support.server import Server

sqlite_only = pytest.mark.parametrize("backend", ["sqlite"])


@contextmanager
def server_with(folder, **settings):
    with closing(Server(f"sqlite:///{folder / 'fogline.db'}", **settings)) as server:
        yield server.reset()


def calling(client, query, variables=None, headers=None, body=None, **fields):
    """Unlike httpx's own JSON, this can carry a lone surrogate."""
    body = json.dumps({"query": query, "variables": variables, **fields}) if body is None else body
    usual = {"Authorization": f"Bearer {client.token}", "Content-Type": "application/json"}
    return client.server.http.post("/graphql", content=body, headers=usual | (headers or {}))


def call(client, *args, **more):
    return client.server.run(calling(client, *args, **more))


def error_of(response):
    return response.json()["errors"][0]["extensions"]


def works(client):
    return call(client, "{ viewer { id } }").status_code == 200


def new_key(maker, *scopes, name="Bot", **more):
    """A client whose `id` is its key's."""
    made = maker.do("createApiKey", "key { id } token", name=name, scopes=scopes, **more)
    return Player(maker.server, made["token"], made["key"]["id"])


def feed(gm, *kinds):
    query = "query($kinds: [FeedKind!]) { admin { feed(kinds: $kinds) { nodes { kind happenedAt keyId data } } } }"
    return gm.ask(query, kinds=kinds or None)["feed"]["nodes"]
