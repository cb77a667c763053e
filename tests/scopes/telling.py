"""One of the two tellings of a history: a server, its cast, and a script of all that is sent to it."""

from datetime import datetime, timedelta
from functools import lru_cache
from itertools import count

from sqlalchemy import select

from fogline.storage import ids
from fogline.storage.db.columns import metadata
from tests.promise.listening import Listener
from tests.scopes.walls import with_included
from tests.support.client import GameMaster, Player
from tests.support.places import as_heard, fetch

MOST_STREAMS = 3


@lru_cache(500)
def _select(name, /, **equal):
    """Building a statement takes longer than running it."""
    table = metadata.tables[name]
    return select(table).filter_by(**equal).order_by(*table.primary_key)


class Actor(Player, GameMaster):
    """Each request is a step of its own, so that a secret one moves no later id or stamp."""

    def __init__(self, telling, name, token, id=None):
        super().__init__(telling.server, token, id)
        self.telling, self.name = telling, name

    async def post(self, query, variables=None):
        self.telling.begin_step()
        response = await super().post(query, variables)
        self.telling.note("send", self.name, query, variables)
        return response


class Telling:
    def __init__(self, server, draft, scopes, seed, second=False):
        self.server, self.scopes, self.second = server, scopes, second
        self.script, self.cast = [], {}
        self._step, self._secret_steps = seed % 1000 * 10**7, None
        self._listener, self._streams = None, 0
        self.begin_step()
        self.gm = server.gm = self.enter("gm", server.reset(draft).gm.token)

    def enter(self, name, token, id=None):
        self.cast[name] = actor = Actor(self, name, token, id)
        setattr(self, name, actor)
        self.note("enter", name, token, id)
        return actor

    def begin_step(self):
        if self._secret_steps:
            ids.source.begin(next(self._secret_steps))
        else:
            self._step += 100
            ids.source.begin(self._step)

    def differs(self, *scopes):
        """Whether this is the second telling, and the key lacks all of these."""
        return self.second and not set(scopes) & with_included(self.scopes)

    def either(self, scope, first, second):
        return second if self.differs(scope) else first

    def secretly(self, *scopes):
        """Yields once if the tellings may differ in what these scopes open, and this is the second."""
        if self.differs(*scopes):
            self._secret_steps = count(self._step + 1)
            yield
            self._secret_steps = None
        self._step += 100

    def rows(self, table, **equal):
        found = self.server.run(self.server.database.rows(_select(table, **equal)))
        names = metadata.tables[table].c.keys()
        return [dict(zip(names, row, strict=True)) for row in found]

    def in_days(self, days):
        now = datetime.fromisoformat(self.gm.ask("{ world { now } }")["now"])
        return (now + timedelta(days=days)).isoformat()

    # What follows is all that a script can hold.

    def note(self, *line):
        self.script.append(line)

    def send(self, name, query, variables):
        return self.server.run(self.cast[name].post(query, variables))

    def fetch(self, url):
        status, *rest = as_heard(fetch(self.key, url))
        self.key.heard.append((url, status, repr(rest)))
        self.note("fetch", url)
        return status

    def subscribe(self, selection):
        if self._streams == MOST_STREAMS:
            self.hang_up()
        self._listener = self._listener or Listener(self.key)
        self._listener.subscribe(selection)
        self._streams += 1
        self.note("subscribe", selection)

    def catch_up(self):
        if self._listener:
            self._listener.catch_up()
            self.note("catch_up")

    def hang_up(self):
        if self._listener:
            self._listener.close()
        self._listener, self._streams = None, 0
