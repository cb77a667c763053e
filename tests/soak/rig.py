"""The servers that one process plays on, with chance and real time taken out of them."""

import tempfile
from contextlib import ExitStack, closing
from unittest.mock import patch

from fogline.server.operations import documents
from tests.promise.scripting import scripted
from tests.support.documents import KeptDocuments
from tests.support.postgres import scratch_database
from tests.support.server import Server

DOCUMENTS_KEPT = 3000


class Rig(ExitStack):
    def __init__(self, postgres_url=None):
        super().__init__()
        self._postgres_url, self._pairs = postgres_url, {}

    def pair(self, compiled):
        if not self._pairs:
            self.callback(self._pairs.clear)
            self.enter_context(scripted())
        if compiled not in self._pairs:
            self._pairs[compiled] = self._server(compiled), self._server(compiled)
        return self._pairs[compiled]

    def _server(self, compiled):
        if self._postgres_url:
            url = self.enter_context(scratch_database(self._postgres_url))
        else:
            url = f"sqlite:///{self.enter_context(tempfile.TemporaryDirectory(prefix='fogline-soak-'))}/fogline.db"
        server = self.enter_context(closing(Server(url, compiled_executor=compiled)))
        # Or each history's drawn questions would push out the long ones that its steps ask again and again.
        server.operations._kept = KeptDocuments(server.operations._kept, DOCUMENTS_KEPT)
        return server


def unvalidated():
    """For operations that are valid by construction. Validation is slow, and reads only text and schema."""
    return patch.object(documents, "validation_errors", lambda *args: [])
