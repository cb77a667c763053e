"""The hero's streams. Each looks only between steps, and then must, so that what it pushes owes nothing to timing."""

import asyncio
import json

from tests.promise.steps import looks
from tests.support.wires import Socket

CHANGE = "__typename resync chunks { __typename x y version }"
MARKERS = "__typename resync deletedIds markers { id text author { name } editor { name } }"

_waiting = []


async def wait_for_the_next_step(listener, seconds):
    """Stands in for `Ear.wait`."""
    _waiting.append(turn := asyncio.get_running_loop().create_future())
    Listener.current.stir()
    await turn


class Listener:
    """All that is pushed joins what the asker has heard, as it was sent."""

    current = None

    def __init__(self, asker):
        self._asker, self._socket = asker, Socket(asker.server).greet(token=asker.token)
        self._opened = self._ended = 0
        Listener.current = self

    def stir(self):
        self._socket.stirred.set()

    def watch(self, holder_id):
        self.subscribe(f'mapChanged(mapId: "map_{holder_id}") {{ {CHANGE} }}')
        if holder_id.startswith("gld_"):
            self.subscribe(f'markerChanged(mapId: "map_{holder_id}") {{ {MARKERS} }}')
            self.subscribe(f'activity(guildId: "{holder_id}") {{ {looks.ACTIVITY} }}')

    def subscribe(self, selection):
        self._opened += 1
        self._socket.subscribe(selection, str(self._opened))
        self._collect()

    def catch_up(self):
        while _waiting:
            _waiting.pop().set_result(None)
        self._collect()

    def close(self):
        self._socket.close()
        _waiting.clear()
        # A marker, so that one push too many at the very end is a difference too.
        self._asker.heard.append(("The socket", 200, '"closed"'))

    def _collect(self):
        sent = self._socket.sent

        def ended():
            return self._ended + sum(json.loads(each["text"])["type"] != "next" for each in sent)

        self._socket.until(lambda: len(_waiting) + ended() == self._opened)
        self._ended = ended()
        for text in sorted((each["text"] for each in sent), key=lambda text: json.loads(text)["id"]):
            self._asker.heard.append(("A stream", 200, text))
        sent.clear()
