"""What every transport shares."""

from dataclasses import dataclass, field

from fogline.auth.credentials import Credentials
from fogline.auth.logins import Logins
from fogline.commands.game import Game
from fogline.resolvers.context import Context
from fogline.server.operations.operations import Operations
from fogline.server.operations.receipt_limits import ReceiptQuotas
from fogline.server.transport.reading import RequestReader
from fogline.server.transport.requests import Requests


@dataclass(frozen=True)
class AppServices:
    """The game, and the caches and limits that last as long as the application."""

    game: Game
    operations: Operations
    logins: Logins | None
    requests: Requests = field(default_factory=Requests)
    reader: RequestReader = field(default_factory=RequestReader)
    allowances: ReceiptQuotas = field(default_factory=ReceiptQuotas)

    async def context(self, authorization: str, acting_for: str | None, prefix: str) -> Context:
        return await Context.of(self.game, Credentials.of(authorization, acting_for, self.logins), prefix)
