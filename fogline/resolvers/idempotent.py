"""The contexts for a mutation with an `Idempotency-Key`: inside its transaction, and after the commit.

A resolver may be run again, so it must run exactly one command and have no other lasting effect.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast, get_type_hints

from fogline.commands.game import Command, Game
from fogline.resolvers.context import Context
from fogline.storage.db.columns import Packing
from fogline.storage.db.database import BorrowedTransaction, Transaction
from fogline.views.context import ReadContext

P = ParamSpec("P")
T = TypeVar("T")


class Deferred(Exception):
    """The resolver has reached work that must be done outside the write lock."""


@cache
def outcomes_of(command: Callable[..., Any]) -> Packing[Any]:
    """The codec that stores a command's result in a receipt, chosen by the command's return type."""
    return Packing(get_type_hints(command)["return"])


class UnderLock(Context):
    """The context for one field inside the write transaction.

    `on_acted` is called once the field's command is done, and only its payload is left to read.
    """

    def __init__(
        self,
        outer: Context,
        game: Game,
        ctx: ReadContext,
        prepared: Sequence[Any],
        on_acted: Callable[[], None],
    ) -> None:
        super().__init__(game, outer.credentials, outer.requester, ctx, outer.prefix)
        self._prepared, self._on_acted = list(prepared), on_acted
        self._acted: tuple[Callable[..., Any], Any] | None = None
        self.loan = BorrowedTransaction(cast(Transaction, game.sql))
        self.is_deferred = False
        self.to_prepare: Callable[[ReadContext], Awaitable[Any]] | None = None

    @property
    def outcome(self) -> bytes | None:
        return outcomes_of(self._acted[0]).pack(self._acted[1]) if self._acted else None

    async def run_command(self, command: Command[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        assert self._acted is None, "A mutation runs one command."
        result = await super().run_command(command, *args, **kwargs)
        self._acted = command, result
        self._enter(replace(self.read_context, sql=self.loan))
        self._on_acted()
        return result

    async def _prepare(self, work: Callable[[ReadContext], Awaitable[T]]) -> T | None:
        if self._prepared:
            return cast(T, self._prepared.pop(0))
        self.is_deferred, self.to_prepare = True, work
        raise Deferred

    async def follow_up(self, work: Callable[[Game], Awaitable[None]]) -> None:
        self.is_deferred = True
        raise Deferred


class AfterCommit(Context):
    """The context for a field whose command has committed. It replays the command's stored result."""

    def __init__(self, outer: Context, ctx: ReadContext, outcome: bytes) -> None:
        super().__init__(outer.game, outer.credentials, outer.requester, ctx, outer.prefix)
        self._outcome = outcome

    async def run_command(self, command: Command[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return cast(T, outcomes_of(command).unpack(self._outcome))

    async def _prepare(self, work: Callable[[ReadContext], Awaitable[T]]) -> T | None:
        return None
