"""The running game: its database, rules and clock, and the transaction that every command runs in."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from copy import copy
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from fogline.auth.scopes import GAME_MASTER_SCOPES
from fogline.auth.tokens import Requester
from fogline.rules.characters.activity import News
from fogline.rules.characters.characters import Character
from fogline.rules.refusals import not_allowed, not_found
from fogline.rules.ruleset import Rules
from fogline.storage.characters import activity
from fogline.storage.characters.characters import characters, world_state_for
from fogline.storage.db.database import Database, LostRace, Sql, Transaction, Values
from fogline.storage.db.notifications import EVERYONE
from fogline.storage.world import world
from fogline.storage.world.feed import FeedKind
from fogline.views.context import ReadContext
from fogline.views.map.scheduler import Scheduler
from fogline.views.world.cache import WorldCache

P = ParamSpec("P")
T = TypeVar("T")
Command = Callable[Concatenate["CommandContext", P], Awaitable[T]]
C = TypeVar("C", bound=Callable[..., Any])

THE_GAME = Requester(key_id="", character_id=None, scopes=GAME_MASTER_SCOPES)

_EXCLUSIVE: set[Callable[..., Any]] = set()
_QUEUED: set[Callable[..., Any]] = set()


class NoWorld(Exception):
    def __init__(self) -> None:
        super().__init__(
            "There is no world yet. Make one with `fogline world generate` or `fogline world import`, "
            "or sign in to the web client with a token from `fogline admin-token`."
        )


class Superseded(Exception):
    def __init__(self) -> None:
        super().__init__(
            "This worker's [terrains] or [tile_fields] are no longer the game's. Restart it with those."
        )


@dataclass(frozen=True, eq=False, slots=True)
class CommandContext(ReadContext):
    """A `ReadContext` with a requester and a write transaction, which rolls back if the command raises."""

    tx: Transaction
    requester: Requester

    def record(self, kind: FeedKind, /, **data: object) -> None:
        """Adds an entry to the feed, as part of this transaction."""
        self.tx.record(kind, self.now, self.requester.key_id or None, data)

    async def tell(self, *told: tuple[str, News]) -> None:
        """Adds news to the activity of characters or guilds. Each call is a round trip, so make few."""
        await activity.append(self.tx, self.now, told)

    async def actor(self) -> Character:
        """The requester's own character. Refuses a token that has none."""
        character = await characters.get(self.tx, self.requester.character_id)
        if character is None:
            raise not_allowed("Only a character can do this, and this token is not a character's.")
        return character

    async def character(self, id: str, *field: str) -> Character:
        """Loads any character. If there is none, the refusal blames the input `field`."""
        character = await characters.get(self.tx, id)
        if character is None:
            raise not_found("character", *field)
        return character


def exclusive(command: C) -> C:
    """Marks a command that must run with no other writer, because it changes what all commands rely on.

    Examples are the truth, the atlas, events and the clock.
    """
    _EXCLUSIVE.add(command)
    return command


def queued(command: C) -> C:
    """Marks a command whose first argument is the id of something that many players write to at once.

    A worker runs one at a time for each id, since they would only conflict. Correctness does not rest on it.
    """
    _QUEUED.add(command)
    return command


class Game:
    """One worker's handle on the game. It makes read contexts, and runs commands in transactions."""

    def __init__(self, database: Database, rules: Rules) -> None:
        self.database, self.rules = database, rules
        self.sql: Sql = database
        self._world_cache = WorldCache()
        self._latest_now = 0
        self._queues: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self.declarations: str | None = None  # their fingerprint, once this worker has put them in force
        self.scheduler = Scheduler(database)

    def within(self, tx: Transaction) -> "Game":
        """A copy of this `Game` whose reads and writes all go through `tx`."""
        inside = copy(self)
        inside.sql = tx
        return inside

    def read_context_of(self, world_state: world.WorldState) -> ReadContext:
        return ReadContext(*self._context_fields(self.sql, world_state))

    async def read_context(self) -> ReadContext:
        return self.read_context_of(await world.world_state(self.sql))

    async def run_command(
        self, requester: Requester, command: Command[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return (await self.run_audited(requester, None, command, *args, **kwargs))[0]

    async def run_audited(
        self,
        requester: Requester,
        audit: Values | None,
        command: Command[P, T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> tuple[T, world.WorldState | None]:
        """Runs a command. Also returns the world's state, unless the command may have changed that.

        `audit`, if given, is added to the feed in the same transaction, so a refusal drops it.
        """
        is_exclusive = command in _EXCLUSIVE

        async def work(tx: Transaction) -> tuple[T, world.WorldState | None]:
            actor_id = requester.character_id
            state = await (world_state_for(tx, actor_id) if actor_id else world.world_state(tx))
            ctx = self._context_in(tx, requester, state)
            if audit is not None:
                ctx.record(FeedKind.GAME_MASTER_ACTED, **audit)
            if is_exclusive:
                tx.notify(EVERYONE)
            return await command(ctx, *args, **kwargs), None if is_exclusive else state

        if is_exclusive and self.sql is not self.database:
            # The enclosing transaction may still roll back, so what is read from here on must stay out of the
            # worker's shared cache.
            self._world_cache = WorldCache()
        async with self._queue_for(command, args):
            return await self.sql.write(work, exclusive=is_exclusive)

    def _queue_for(
        self, command: Callable[..., Any], args: Sequence[object]
    ) -> AbstractAsyncContextManager[None]:
        # Inside a transaction it is too late to wait.
        if command in _QUEUED and self.sql is self.database:
            return self._queues.setdefault(args[0], asyncio.Lock())
        return nullcontext()

    async def run_in_background(self, command: Command[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a command for the server itself.

        On a conflict it raises `LostRace`, rather than block players' writes.
        """

        async def work(tx: Transaction) -> T:
            return await command(self._context_in(tx, THE_GAME, await world.world_state(tx)), *args, **kwargs)

        return await self.database.write_shared(work)

    async def mark_clock(self, speed: float | None = None) -> None:
        """Saves the game time, so that neither a restart nor a change of system time can turn it back.

        Saving does not change what time anyone reads, so it locks out other writers only to set a new
        `speed`.
        """

        async def work(tx: Transaction) -> None:
            await world.set_clock(
                tx, (await world.world_state(tx)).clock.marked(world.real_ms(), speed=speed)
            )

        if speed not in (None, running := (await world.world_state(self.database)).clock.speed):
            await self.database.write(work, exclusive=True)
        elif running:
            with suppress(LostRace):  # another worker has just saved the time
                await self.database.write_shared(work)

    def check_declarations(self, world_state: world.WorldState) -> None:
        if self.declarations not in (None, world_state.declarations):
            raise Superseded

    def _context_in(self, tx: Transaction, requester: Requester, state: world.WorldState) -> CommandContext:
        return CommandContext(*self._context_fields(tx, state), tx, requester)

    def _context_fields(
        self, sql: Sql, world_state: world.WorldState
    ) -> tuple[Sql, Rules, WorldCache, Any, int, float, int]:
        self.check_declarations(world_state)
        if world_state.world is None:
            raise NoWorld
        now = self._latest_now = max(self._latest_now, world_state.clock.now(world.real_ms()))
        return (
            sql,
            self.rules,
            self._world_cache,
            world_state.world,
            now,
            world_state.clock.speed,
            world_state.last_event,
        )
