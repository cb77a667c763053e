"""Players and the game master, who use the public API and nothing else."""

from datetime import datetime

from fogline.rules.hexes import Hex

DAY = 24 * 60


def at(q, r):
    return {"q": q, "r": r}


def hexes(listed):
    return [Hex(each["q"], each["r"]) for each in listed]


def east(start, count):
    """A straight path, from the hex after `start`."""
    return [at(start[0] + step, start[1]) for step in range(1, count + 1)]


class Client:
    def __init__(self, server, token, id=None):
        self.server, self.token, self.id = server, token, id
        self.heard = []

    async def post(self, query, variables=None):
        body = {"query": query, "variables": variables}
        response = await self.server.http.post(
            "/graphql", json=body, headers={"Authorization": f"Bearer {self.token}"}
        )
        self.heard.append((body, response.status_code, response.text))
        return response

    def send(self, query, **variables):
        return self.server.run(self.post(query, variables)).json()

    def ask(self, query, **variables):
        """The value of the operation's one root field."""
        answer = self.send(query, **variables)
        assert "errors" not in answer, answer["errors"]
        (value,) = answer["data"].values()
        return value

    async def attempting(self, mutation, selection="", **input):
        name = mutation[0].upper() + mutation[1:]
        query = f"mutation($in: {name}Input!) {{ {mutation}(input: $in) {{ __typename {selection} errors {{ code message field }} }} }}"
        answer = (await self.post(query, {"in": input})).json()
        assert "errors" not in answer, answer["errors"]
        return {name: value for name, value in answer["data"][mutation].items() if name != "__typename"}

    def attempt(self, mutation, selection="", **input):
        return self.server.run(self.attempting(mutation, selection, **input))

    def do(self, mutation, selection="", **input):
        """Runs a mutation that must succeed. With one field selected, returns that field."""
        payload = self.attempt(mutation, selection, **input)
        assert payload.pop("errors") == []
        return next(iter(payload.values())) if len(payload) == 1 else payload

    def refusal(self, mutation, **input):
        (error,) = self.attempt(mutation, **input)["errors"]
        return error

    def on_map(self, map_id, selection):
        found = self.ask(f"query($id: ID!) {{ mapView(id: $id) {{ it: {selection} }} }}", id=map_id)
        return found and found["it"]


class Player(Client):
    def me(self, selection):
        return self.ask(f"{{ viewer {{ character {{ it: {selection} }} }} }}")["character"]["it"]

    def map(self, selection):
        return self.ask(f"{{ map {{ it: {selection} }} }}")["it"]

    def tile(self, q, r, selection="state"):
        found = self.map(f"tile(q: {q}, r: {r}) {{ {selection} }}")
        return next(iter(found.values())) if len(found) == 1 else found

    def states(self):
        chunks = self.map("knownChunks { tiles(knownOnly: true) { q r state } }")
        return {Hex(tile["q"], tile["r"]): tile["state"] for chunk in chunks for tile in chunk["tiles"]}

    @property
    def position(self):
        return Hex(**self.me("position { q r }"))

    def set_out(self, kind="MARCH", **input):
        if "path" not in input:
            input["target"] = at(*input.get("target") or self.position)
        return self.do("startExpedition", "expedition { id startedAt estimatedEnd }", kind=kind, **input)

    def go(self, kind="MARCH", **input):
        """Sets out and waits, to the minute where the estimate holds, until it has ended."""
        expedition = self.set_out(kind, **input)
        self.server.gm.wait(minutes_between(expedition["startedAt"], expedition["estimatedEnd"]))
        while self.me("underway { id }"):
            self.server.gm.wait(60)
        return expedition["id"]

    def expedition(self, id, selection):
        return self.ask(f"query($id: ID!) {{ expedition(id: $id) {{ {selection} }} }}", id=id)

    def take_along(self, *others):
        for other in others:
            party = self.do("inviteToParty", "party { id }", characterId=other.id)["id"]
            other.do("joinParty", partyId=party)
        return party


class GameMaster(Client):
    def character(self, position=(10, 5), name="Scout", **more):
        made = self.do("createCharacter", "character { id } token", name=name, position=at(*position), **more)
        return Player(self.server, made["token"], made["character"]["id"])

    def paint(self, *where, **fields):
        self.do("editTiles", tiles=[{"hex": at(*hex), **fields} for hex in where])

    def wait(self, minutes=0, days=0):
        return self.do("advanceClock", "now", minutes=minutes + days * DAY)

    def event(self, center, loss, radius=0, **more):
        return self.do(
            "raiseEvent",
            "event { id }",
            kind="raid",
            center=at(*center),
            radius=radius,
            freshnessLoss=loss,
            **more,
        )


def minutes_between(earlier, later):
    return int((datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()) // 60
