"""Strawberry's schema extensions, whose operation-level hooks the server runs."""

import pytest
from graphql import GraphQLError
from strawberry.extensions import DisableIntrospection, SchemaExtension

from fogline.server.settings import Settings, SettingsError
from tests.support.calling import call, error_of, server_with

calls = []


class Tracer(SchemaExtension):
    def on_operation(self):
        state = self.execution_context
        if state.operation_name == "Unwanted":
            raise GraphQLError("Not today.")
        calls.append(("begin", state.operation_name, state.variables, state.context.requester.is_game_master))
        yield
        calls.append(("end", list(state.result.data)))

    def on_parse(self):
        calls.append("parse")
        yield

    def on_validate(self):
        calls.append("validate")
        yield

    async def on_execute(self):
        calls.append("execute")
        yield

    def get_results(self):
        return {"traced": True}


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    names = f"{__name__}:Tracer, strawberry.extensions:{DisableIntrospection.__name__}"
    with server_with(tmp_path_factory.mktemp("extended"), extensions=names) as server:
        yield server.gm


def hooks(name, variables, field):
    return [("begin", name, variables, True), "parse", "validate", "execute", ("end", [field])]


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_the_hooks_run_around_each_operation(gm, accept):
    calls.clear()
    query = "query Named($on: Boolean!) { world @include(if: $on) { name } }"
    assert '"extensions":{"traced":true,"cost":1}' in call(gm, query, {"on": True}, {"Accept": accept}).text
    assert calls == hooks("Named", {"on": True}, "world")


def test_they_run_once_around_an_operation_that_commits_in_parts(gm):
    calls.clear()
    query = "mutation { advanceClock(input: {minutes: 1}) { now } }"
    first, again = (call(gm, query, headers={"Idempotency-Key": "once"}).json() for _ in range(2))
    assert first == again
    assert calls == 2 * hooks(None, None, "advanceClock")


def test_an_extension_can_refuse_an_operation(gm):
    assert error_of(call(gm, "query Unwanted { world { name } }")) == {"code": "NOT_ALLOWED"}
    assert error_of(call(gm, "{ __schema { description } }")) == {"code": "GRAPHQL_VALIDATION_FAILED"}


def test_a_name_that_leads_nowhere_is_explained():
    with pytest.raises(SettingsError, match=r"FOGLINE_EXTENSIONS cannot be used: No module named 'nowhere'"):
        Settings(extensions="nowhere:Tracer").schema_extensions()
