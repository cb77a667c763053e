"""`Idempotency-Key`: whatever an operation does commits together with a receipt that says so.

A short operation is one transaction. A long one commits in several transactions, called parts. Route
searches, settling and long reads run between the parts, outside the write lock. Each part starts by reading
the receipt, so a retry or a duplicate request continues where the last part ended.
"""

import asyncio
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Any

import orjson
from graphql import ExecutionResult, GraphQLError, SelectionSetNode

from fogline.commands.game import Game
from fogline.resolvers.context import Context
from fogline.resolvers.idempotent import AfterCommit, UnderLock
from fogline.server.errors import Rejected, is_a_fault
from fogline.server.operations.operations import Operation
from fogline.server.operations.progress import FieldAnswer, Progress, ReceiptCipher
from fogline.server.operations.receipt_limits import ReceiptQuotas, owner_of
from fogline.storage.db.database import Transaction
from fogline.storage.db.engines import sqlstate
from fogline.storage.receipts import Receipt, receipts
from fogline.storage.world import world
from fogline.views.context import ReadContext

KEPT_MS = 24 * 3600 * 1000
LONGEST_KEY = 255
# After this long, a part starts no further field. Reading a field's payload may take half as long again.
PART_SECONDS = 0.05
# An operation with at most this many fields gets ten times as long, so that a busy machine does not split it.
FEW_FIELDS = 3


async def run_once(
    allowances: ReceiptQuotas, operation: Operation, context: Context, key: bytes
) -> tuple[bytes, bool]:
    """Runs a mutation at most once per key. Returns the JSON answer, and whether it is a replay."""
    if not 0 < len(key) <= LONGEST_KEY:
        raise Rejected("BAD_REQUEST", f"An `Idempotency-Key` has 1 to {LONGEST_KEY} characters.")
    run = _Run(allowances, operation, context, key)
    if not operation.schema.extensions:
        return await run.answer()
    answers = []

    async def execute() -> ExecutionResult:
        answers.append(await run.answer())
        return ExecutionResult(orjson.loads(answers[0][0])["data"])

    # Extensions see the answer but cannot change it, since a retry must get the same one.
    result = await operation.with_extensions(execute)
    return answers[0] if answers else (orjson.dumps(operation.answer(result)), False)


async def forget_old_receipts(game: Game) -> None:
    old = receipts.c.made_real_ms < world.real_ms() - KEPT_MS
    # Look first: even a delete that matches nothing would conflict with requests that are adding receipts.
    if await receipts.first(game.database, old):
        await game.database.write_shared(lambda tx: receipts.remove(tx, old))


class _Run:
    """One request's attempt to run, or to finish, an operation that has an `Idempotency-Key`."""

    def __init__(self, allowances: ReceiptQuotas, operation: Operation, context: Context, key: bytes) -> None:
        self._allowances, self._operation, self._context = allowances, operation, context
        named = context.requester.identity.encode() + b"\n" + key
        self._id, self._cipher = sha256(named).hexdigest(), ReceiptCipher(named, operation, context)
        self._owner, self._fields = owner_of(context.requester), _top_level(operation)
        self._progress = Progress()  # as last committed
        self._quota_error: Rejected | None = None
        # Results of work done outside the write lock, by the index of their top-level field.
        self._prepared: dict[int, list[Any]] = {}
        self._read: dict[int, FieldAnswer] = {}
        # Set by the latest part: the work that it left to do outside the lock, and the (receipts, bytes) that
        # it added.
        self._to_prepare: Callable[[ReadContext], Awaitable[Any]] | None = None
        self._stored: tuple[int, int] | None = None

    async def answer(self) -> tuple[bytes, bool]:
        game = self._context.game
        self._quota_error = await self._allowances.refusal(game.database, self._owner)
        while True:
            progress = await game.database.write(self._part)
            if isinstance(progress, bytes):
                return progress, True
            if self._stored:
                self._allowances.add(self._owner, *self._stored)
            if progress.is_complete:
                return await progress.answer([name for name, _ in self._fields]), not self._stored
            self._progress, number = progress, len(progress.fields)
            if progress.outcome is not None:
                after = AfterCommit(self._context, await game.read_context(), progress.outcome)
                self._read = {number: await self._answer_of(number, await self._execute(number, after))}
            elif self._to_prepare:
                with Operation.metered(self._operation.run):
                    prepared = await self._to_prepare(await game.read_context())
                self._prepared = {number: [*self._prepared.get(number, ()), prepared]}

    async def _part(self, tx: Transaction) -> Progress | bytes:
        self._to_prepare = self._stored = None
        receipt = await receipts.get(tx, self._id)
        # Fall back on our own copy: a receipt left unfinished a day ago may expire while this request
        # finishes it.
        before = self._cipher.open(receipt.sealed_answer) if receipt else self._progress
        if isinstance(before, bytes) or before.is_complete:
            return before
        if self._quota_error and before == Progress():
            raise self._quota_error
        progress = await self._advance(tx, before)
        if progress != before:
            sealed = self._cipher.close(progress)
            new = Receipt(
                id=self._id, sealed_answer=sealed, made_real_ms=world.real_ms(), owner_id=self._owner
            )
            await (receipts.save if receipt else receipts.add)(tx, new)
            self._stored = (0, len(sealed) - len(receipt.sealed_answer)) if receipt else (1, len(sealed))
        return progress

    async def _advance(self, tx: Transaction, progress: Progress) -> Progress:
        clock = asyncio.get_running_loop().time
        seconds = PART_SECONDS * (10 if 1 < len(self._fields) <= FEW_FIELDS else 1)
        game, until = self._context.game.within(tx), clock() + seconds
        if progress.outcome is not None:
            if (read := self._read.get(len(progress.fields))) is None:
                return progress
            progress = progress.plus(read)
        begun = False
        while len(progress.fields) < len(self._fields) and not any(
            it.is_fatal for it in progress.fields[-1:]
        ):
            if begun and clock() >= until:
                return progress
            begun, number = True, len(progress.fields)
            inside, result = await self._under_lock(game, number, until)
            if result is None:
                self._to_prepare = inside.to_prepare
                return Progress(progress.fields, inside.outcome)
            progress = progress.plus(await self._answer_of(number, result))
        return progress.completed(self._operation.answer(ExecutionResult({}))["extensions"])

    async def _under_lock(
        self, game: Game, number: int, until: float
    ) -> tuple[UnderLock, ExecutionResult | None]:
        """Runs one field under the write lock. The result is None if the field must be
        finished outside it.
        """
        clock, timer, result = asyncio.get_running_loop().time, asyncio.timeout(None), None

        def on_acted() -> None:
            timer.reschedule(max(until, clock() + PART_SECONDS / 2))

        inside = UnderLock(
            self._context, game, await game.read_context(), self._prepared.get(number, ()), on_acted
        )
        try:
            async with timer:
                result = await self._execute(number, inside)
        except TimeoutError:
            if not timer.expired():
                raise
        await inside.loan.end()
        return inside, None if inside.is_deferred else result

    async def _execute(self, number: int, context: Context) -> ExecutionResult:
        return await self._operation.execute(self._operation.run.only(self._fields[number][1], context))

    async def _answer_of(self, number: int, result: ExecutionResult) -> FieldAnswer:
        if faults := [error.original_error or error for error in result.errors or () if is_a_fault(error)]:
            # Roll this whole part back, so that a retry, by the database layer or the client, starts clean.
            raise min(faults, key=_is_secondary_error)
        return await FieldAnswer.of(self._fields[number][0], self._operation.answer(result))


def _top_level(operation: Operation) -> list[tuple[str, SelectionSetNode]]:
    """Each top-level response key, with a selection set that selects only that field."""
    try:
        return list(operation.run.root_fields().items())
    except GraphQLError as error:  # a null for @skip or @include
        raise Rejected("INVALID_INPUT", [error]) from error


def _is_secondary_error(fault: Exception) -> bool:
    """Whether the error only follows from an earlier one.

    Once a statement has lost a race, PostgreSQL fails the statements of sibling resolvers too.
    """
    return sqlstate(fault) == "25P02"
