"""What a case has to hand."""

import re
import socket
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPResponse
from typing import Any

from benchmarks.load import LOOPBACK, request
from benchmarks.neighbours.audience import Audience
from benchmarks.seeding.worlds import Seeded
from benchmarks.servers import Server

LONGEST_CASE = 900  # seconds
_CODE = re.compile(rb'"code":"(\w+)"')


@dataclass(frozen=True)
class Stage:
    server: Server
    world: Seeded
    audience: Audience | None

    @property
    def token(self) -> str:
        """Of the character who knows the whole world."""
        return self.world.know_all.token

    @property
    def home(self) -> dict[str, int]:
        return self.world.draft.atlas.towns[0].hex._asdict()

    def do(self, mutation: str, selection: str = "", **input: object) -> Any:
        return self.server.do(self.token, mutation, selection, **input).data

    def rule(self, mutation: str, **input: object) -> None:
        """As the game master."""
        self.server.do(self.world.game_master, mutation, **input)

    def request(self, query: str, headers: dict[str, str] | None = None, /, **variables: object) -> bytes:
        return request(self.token, query, headers, **variables)

    def send(self, request: bytes) -> str:
        """Says how it was answered, refused or not. The answer may be huge, so it is not kept."""
        with closing(socket.create_connection((LOOPBACK, self.server.port), LONGEST_CASE)) as connection:
            try:
                connection.sendall(request)
                with HTTPResponse(connection) as response:
                    response.begin()
                    size, code = 0, None
                    while piece := response.read(2**20):
                        size, code = size + len(piece), code or _CODE.search(piece)
            except ConnectionError:
                return "closed"
        return f"{response.status} {code[1].decode()}" if code else f"{response.status}, {size / 1e6:.2f} MB"
