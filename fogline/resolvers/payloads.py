"""Resolvers that answer a refusal with a payload, not an error."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, AlsoNeeds, Weight, extends
from fogline.gates.strawberry_internals import SelectedField, Selection
from fogline.resolvers.auditing import as_sent
from fogline.resolvers.context import Info
from fogline.rules.refusals import Refusal
from fogline.schema.shared import Mutation, Payload, UserError

F = TypeVar("F", bound=Callable[..., Awaitable[Payload]])


def refusable(resolver: F) -> F:
    """Makes a resolver return a `Refusal` in its payload's `errors`, and not raise it."""
    payload = resolver.__annotations__["return"]

    @wraps(resolver)
    async def answer(*args: Any, **kwargs: Any) -> Any:
        try:
            return await resolver(*args, **kwargs)
        except Refusal as refusal:
            field = refusal.field and ["input", *refusal.field]
            return payload(errors=[UserError(code=refusal.code, message=refusal.message, field=field)])

    return cast(F, answer)


def mutation(
    scope: Scope,
    description: str,
    *,
    also: Sequence[Scope] = (),
    checks: Sequence[AlsoNeeds] = (),
    shows: Scope | None = None,
    points: int = 200,
    summary: Callable[[Any], object] | None = None,
) -> Callable[[F], F]:
    """Declares a mutation.

    A key that lacks any of `also` is refused in the payload. For a key that lacks `shows`, the mutation
    runs, but its payload is empty unless nothing but an id is selected from it.
    `checks` tells the SDL of the scopes that its command asks for by itself, given its input.
    It costs `points`, and one more for each item of a list in its input.
    With a `summary`, it is audited whoever sends it, and the entry holds that in place of its input.
    """
    if also:
        description += f" Also needs {', '.join(each.name for each in also)}."
    if shows:
        description += f" Without {shows.name}, its payload gives at most an `id`."
    further = [*map(AlsoNeeds, also), *checks]
    return lambda resolver: extends(
        Mutation, INHERITED, description, scope=scope, also=further, cost=Weight(points=points)
    )(refusable(_audited(_within_scopes(resolver, also, shows), summary)))


def _within_scopes(resolver: F, also: Sequence[Scope], shows: Scope | None) -> F:
    @wraps(resolver)
    async def checked(info: Info, input: object) -> Payload:
        requester = info.context.requester
        requester.require(*also)
        payload = await resolver(info, input)
        return payload if shows is None or requester.has(shows) or _asks_only_ids(info) else type(payload)()

    return cast(F, checked)


def _asks_only_ids(info: Info) -> bool:
    return all(
        part.selections and {each.name for each in _fields(part.selections)} <= {"id", "__typename"}
        for payload in info.selected_fields
        for part in _fields(payload.selections)
        if part.name not in ("errors", "__typename")
    )


def _fields(selections: list[Selection]) -> Iterator[SelectedField]:
    for each in selections:
        yield from [each] if isinstance(each, SelectedField) else _fields(each.selections)


def _audited(resolver: F, summary: Callable[[Any], object] | None) -> F:
    @wraps(resolver)
    async def named(info: Info, input: object) -> Payload:
        requester = info.context.requester
        info.context.mutation = None
        if summary or requester.is_game_master or requester.acting:
            sent = summary(input) if summary else await as_sent(input)
            acting = {"actingFor": requester.character_id} if requester.acting else {}
            info.context.mutation = {"mutation": info.field_name, "input": sent, **acting}
        return await resolver(info, input)

    return cast(F, named)
