"""Resolvers that answer a refusal with a payload, not an error."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar, cast

from fogline.auth.gates import REACHED
from fogline.auth.scopes import Scope
from fogline.rules.refusals import Refusal
from fogline.schema.declaring import extends
from fogline.schema.shared import Mutation, Payload, UserError

F = TypeVar("F", bound=Callable[..., Awaitable[Payload]])


def refusable(resolver: F) -> F:
    payload = resolver.__annotations__["return"]

    @wraps(resolver)
    async def answer(*args: Any, **kwargs: Any) -> Any:
        try:
            return await resolver(*args, **kwargs)
        except Refusal as refusal:
            field = refusal.field and ["input", *refusal.field]
            return payload(errors=[UserError(code=refusal.code, message=refusal.message, field=field)])

    return cast(F, answer)


def mutation(scope: Scope, description: str) -> Callable[[F], F]:
    return lambda resolver: extends(Mutation, REACHED, description, scope=scope)(refusable(resolver))
