"""Loads the schema as a client of graphql-core 3.2.6 does."""

import sys

from gql import Client, gql
from gql.transport.httpx import HTTPXTransport

url, token = sys.argv[1:]
transport = HTTPXTransport(url, headers={"Authorization": f"Bearer {token}"})
client = Client(transport=transport, fetch_schema_from_transport=True)
print(client.execute(gql("{ viewer { character { coins } } }"))["viewer"]["character"]["coins"])
