"""The running game: its database, rules and clock, and the transaction that every command runs in."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from fogline.auth.scopes import GAME_MASTER_SCOPES
from fogline.auth.tokens import Requester
from fogline.rules.characters.characters import Character
from fogline.rules.refusals import not_allowed, not_found
from fogline.rules.ruleset import Rules
from fogline.storage.characters.characters import characters
from fogline.storage.db.database import Database, LostRace, Sql, Transaction, Values
from fogline.storage.db.notifications import EVERYONE
from fogline.storage.world import world
from fogline.storage.world.feed import FeedKind
from fogline.views.context import Scene
from fogline.views.map.scheduler import Scheduler
from fogline.views.world.cache import Almanac

P = ParamSpec("P")
T = TypeVar("T")
Command = Callable[Concatenate["Act", P], Awaitable[T]]
C = TypeVar("C", bound=Callable[..., Any])

THE_GAME = Requester(key_id="", character_id=None, scopes=GAME_MASTER_SCOPES)

_RUN_ALONE: set[Callable[..., Any]] = set()


class NoWorld(Exception):
    def __init__(self) -> None:
        super().__init__(
            "There is no world yet. Make one with `fogline world generate` or `fogline world import`."
        )


@dataclass(frozen=True, eq=False, slots=True)
class Act(Scene):
    """A scene inside a transaction, which rolls back if its command raises."""

    tx: Transaction
    requester: Requester

    def record(self, kind: FeedKind, /, **data: object) -> None:
        self.tx.record(kind, self.now, self.requester.key_id or None, data)

    async def actor(self) -> Character:
        character = await characters.get(self.tx, self.requester.character_id)
        if character is None:
            raise not_allowed("Only a character can do this, and this token is not a character's.")
        return character

    async def character(self, id: str, *field: str) -> Character:
        character = await characters.get(self.tx, id)
        if character is None:
            raise not_found("character", *field)
        return character


def alone(command: C) -> C:
    """Marks a command that no other may overlap, because it changes what they all take as given."""
    _RUN_ALONE.add(command)
    return command


class Game:
    def __init__(self, database: Database, rules: Rules) -> None:
        self.database, self.rules = database, rules
        self.sql: Sql = database
        self._almanac = Almanac()
        self._latest = 0
        self.scheduler = Scheduler(database)

    def within(self, tx: Transaction) -> "Game":
        """The same game, read and written inside one transaction."""
        inside = copy(self)
        inside.sql = tx
        return inside

    def scene_of(self, present: world.Present) -> Scene:
        return Scene(*self._setting(self.sql, present))

    async def scene(self) -> Scene:
        return self.scene_of(await world.present(self.sql))

    async def act(self, requester: Requester, command: Command[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.act_on_record(requester, None, command, *args, **kwargs)

    async def act_on_record(
        self,
        requester: Requester,
        audit: Values | None,
        command: Command[P, T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """With an `audit`, the feed gets it in the same transaction, if the command is not refused."""
        runs_alone = command in _RUN_ALONE

        async def work(tx: Transaction) -> T:
            act = await self._act_in(tx, requester)
            if audit is not None:
                act.record(FeedKind.GAME_MASTER_ACTED, **audit)
            if runs_alone:
                tx.notify(EVERYONE)
            return await command(act, *args, **kwargs)

        if runs_alone and self.sql is not self.database:
            # What is read after this may yet be rolled back, so the worker must not keep it.
            self._almanac = Almanac()
        return await self.sql.write(work, alone=runs_alone)

    async def act_in_company(self, command: Command[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The server's own work, which raises `LostRace` rather than hold up the players' writes."""

        async def work(tx: Transaction) -> T:
            return await command(await self._act_in(tx, THE_GAME), *args, **kwargs)

        return await self.database.write_in_company(work)

    async def mark_clock(self, speed: float | None = None) -> None:
        """Notes the time in the database, so that no restart and no change of real time can undo it.

        That changes no one's reading of the clock, so only a new `speed` holds up the other writers.
        """

        async def work(tx: Transaction) -> None:
            await world.set_clock(tx, (await world.present(tx)).clock.marked(world.real_ms(), speed=speed))

        if speed not in (None, running := (await world.present(self.database)).clock.speed):
            await self.database.write(work, alone=True)
        elif running:
            with suppress(LostRace):  # to another worker, who has marked it
                await self.database.write_in_company(work)

    async def _act_in(self, tx: Transaction, requester: Requester) -> Act:
        return Act(*self._setting(tx, await world.present(tx)), tx, requester)

    def _setting(self, sql: Sql, present: world.Present) -> tuple[Sql, Rules, Almanac, Any, int, float, int]:
        if present.world is None:
            raise NoWorld
        now = self._latest = max(self._latest, present.clock.now(world.real_ms()))
        return sql, self.rules, self._almanac, present.world, now, present.clock.speed, present.last_event
