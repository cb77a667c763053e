"""Caches of documents that keep more than a server's own."""

from functools import lru_cache
from unittest.mock import patch

from fogline.resolvers.build import default_schema
from fogline.server.operations import documents


def roomy_documents():
    with patch.object(documents, "TOKENS_KEPT", 4 * documents.TOKENS_KEPT):
        return documents.Documents(default_schema().graphql_schema)


class KeptDocuments:
    """Stands in for the server's cache, and keeps a document however long it is."""

    def __init__(self, documents, most):
        self._documents, self._read = documents, lru_cache(most)(documents)

    def __contains__(self, query):
        return query in self._documents

    def __call__(self, query):
        return self._read(query)
