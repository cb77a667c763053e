"""Learns what a server's schema has, so that queries ask for the game's own fields and nothing it lacks."""

from collections.abc import Callable
from typing import Any, cast

from fogline.client import operations
from fogline.client.errors import RequestFailed
from fogline.client.operations import FIRST_RELEASE, PUBLISHED, Dialect, Documents, MapRead, documents
from fogline.client.session import Session, query_for, required
from fogline.client.transport import Data

INVALID = "GRAPHQL_VALIDATION_FAILED"


class Dialects(Session):
    """What the typed reads build on. It follows a server that restarts with other declarations."""

    _dialect: Dialect | None = None
    _reads_content: bool | None = None

    async def _in_dialect(self, pick: Callable[[Documents], str], **variables: Any) -> Data:
        """Runs a query, and runs it again if the server's schema turns out not to be the one assumed."""
        used = self._dialect or PUBLISHED
        try:
            return await self.execute(pick(documents(used)), variables)
        except RequestFailed as error:
            if error.code != INVALID or (learned := await self._learn()) == used:
                raise
        return await self.execute(pick(documents(learned)), variables)

    async def _tiles(
        self, pick: Callable[[Documents], MapRead], map_id: str | None, **variables: Any
    ) -> Data:
        """Reads from a map, and gives every tile an entry for each declared field."""
        if self._reads_content is None:
            self._reads_content = (
                "CONTENT_READ" in (await self.execute(operations.VIEWER))["viewer"]["scopes"]
            )
        variables |= {"mapId": map_id, "content": self._reads_content}
        used = self._dialect or await self._learn()
        data = await self._in_dialect(lambda it: query_for(pick(it), map_id), **variables)
        if (current := _dialect_in(data)) != used:
            self._dialect = current
            data = await self._in_dialect(lambda it: query_for(pick(it), map_id), **variables)
        if names := [name for name, _ in _dialect_in(data).custom]:
            _fill(data["map"], dict.fromkeys(names))
        return cast(Data, required(data, "map"))

    async def _learn(self) -> Dialect:
        try:
            self._dialect = _dialect_in(await self.execute(operations.DIALECT))
        except RequestFailed as error:
            if error.code != INVALID:
                raise
            self._dialect = FIRST_RELEASE
        return self._dialect


def _dialect_in(data: Data) -> Dialect:
    if "world" not in data:
        return FIRST_RELEASE
    return Dialect(custom=tuple((each["name"], each["knownFrom"]) for each in data["world"]["customFields"]))


def _fill(value: Any, blanks: Data) -> None:
    """Adds the fields that the token was not allowed to ask for."""
    if isinstance(value, dict) and "custom" in value:
        value["custom"] = blanks | value["custom"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _fill(each, blanks)
