"""The context that resolvers share during one operation."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

import strawberry

from fogline import pacing
from fogline.auth.credentials import Credentials
from fogline.auth.logins import Unauthenticated
from fogline.auth.scopes import Scope
from fogline.auth.tokens import Requester
from fogline.commands.game import Command, Game
from fogline.resolvers.loaders import Loaders
from fogline.rules.charts.charts import Chart
from fogline.rules.refusals import not_allowed
from fogline.storage.db.notifications import Listener
from fogline.storage.ids import Kind
from fogline.views.charts.charts import KnownChart
from fogline.views.charts.writing import ChartMap
from fogline.views.context import Outdated, ReadContext
from fogline.views.costs import MERGE_POINTS
from fogline.views.map.maps import KnownMap
from fogline.views.truth import TrueMap

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")

MAX_PREPARATIONS = 5


class Context:
    def __init__(
        self, game: Game, credentials: Credentials, requester: Requester, ctx: ReadContext, prefix: str = ""
    ) -> None:
        self.game, self.credentials, self.requester = game, credentials, requester
        self.prefix = prefix  # the path that the server is under, for the URLs in an answer
        self.mutation: dict[str, Any] | None = None  # the running mutation's entry in the audit log, if any
        self.extra_points = 0  # for work that could not be priced before it was done
        self._enter(ctx)

    @classmethod
    async def of(cls, game: Game, credentials: Credentials, prefix: str = "") -> "Context":
        requester, world_state = await credentials.check(game.sql)
        return cls(game, credentials, requester, game.read_context_of(world_state), prefix)

    async def renew(self) -> None:
        """For a stream: checks the token again, and drops everything that was loaded before."""
        requester, world_state = await self.credentials.check(self.game.sql)
        if requester.identity != self.requester.identity:
            raise Unauthenticated("This login now stands for another character.")
        self._enter(self.game.read_context_of(world_state))

    def _enter(self, ctx: ReadContext) -> None:
        self.read_context, self.load = ctx, Loaders(ctx, self.requester)

    async def run_command(self, command: Command[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a command as the requester, then drops everything that was loaded before it."""
        result, state = await self.game.run_audited(self.requester, self.mutation, command, *args, **kwargs)
        self._enter(self.game.read_context_of(state) if state else await self.game.read_context())
        return result

    async def prepared(
        self, work: Callable[[ReadContext, int], Awaitable[U]], run: Callable[[U | None], Awaitable[T]]
    ) -> T:
        """Runs the slow read `work` outside the write lock, then passes its result to `run`, which runs a
        command.

        If the command raises `Outdated`, both are tried again. `work` is given the number of earlier tries.
        """
        for outdated in range(MAX_PREPARATIONS):
            with suppress(Outdated):
                return await run(await self._prepare(partial(_call_with_tries, work, outdated)))
            self._enter(await self.game.read_context())
        raise not_allowed("What this rests on keeps changing. Nothing was done; try again.")

    async def _prepare(self, work: Callable[[ReadContext], Awaitable[T]]) -> T | None:
        """Runs `work`. A subclass returns None instead if the command has already run."""
        return await work(self.read_context)

    async def follow_up(self, work: Callable[[Game], Awaitable[None]]) -> None:
        """Runs long work after a command, in separate transactions. The work must be safe to repeat."""
        await work(self.game)
        self._enter(await self.game.read_context())

    async def run_for_chart(
        self, command: Command[P, Chart], *args: P.args, **kwargs: P.kwargs
    ) -> KnownChart:
        """Runs a command that gives the character a chart. A key without CHARTS_READ sees only its cover."""
        chart = await self.run_command(command, *args, **kwargs)
        await pacing.paid_step(MERGE_POINTS * len(chart.hexes))
        return KnownChart(chart, self.requester.has(Scope.CHARTS_READ), None)

    def listener(self, *topics: str) -> Listener:
        """A listener for these topics. It also wakes when the key or a key that it was made from is revoked,
        and when the owner's rights change.
        """
        own = [*self.requester.key_ancestry.split(), self.requester.owner_id]
        return self.game.database.notices.listener(*topics, *filter(None, own))

    @property
    def view(self) -> tuple[ReadContext, Requester]:
        return self.read_context, self.requester

    def map_of(self, holder_id: str) -> KnownMap:
        """The holder's map. The caller must already have checked that the requester may read it."""
        reading = self.read_context, holder_id, self.requester.depth, self.load.fetched[holder_id]
        if Kind.CHART.names(holder_id):
            return ChartMap(*reading, reader=self.requester)
        is_truth = holder_id == self.read_context.world.id and self.requester.is_game_master
        return (TrueMap if is_truth else KnownMap)(*reading)


def _call_with_tries(work: Callable[[ReadContext, int], T], outdated: int, ctx: ReadContext) -> T:
    return work(ctx, outdated)


Info = strawberry.Info[Context, None]
