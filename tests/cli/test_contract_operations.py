"""`fogline schema --check` with `--operations`, `--json` and `--server`."""

import json
import sys
from importlib import metadata

import pytest
from graphql import build_schema

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.cli.contract.documents import read_operations
from fogline.cli.contract.verdict import judge
from fogline.cli.main import main
from fogline.cli.terminal import CommandError
from fogline.client import AsyncClient
from fogline.gates.sdl import further_scopes
from fogline.resolvers.build import sdl
from fogline.schema.compatibility import breaches
from tests.support.calling import sqlite_only
from tests.support.client import at
from tests.support.processes import Fogline

OLD = """
  directive @gate(rule: String!, scope: Scope) on FIELD_DEFINITION | INPUT_FIELD_DEFINITION
  directive @alsoNeeds(scope: Scope!, argument: String, matching: String) repeatable on FIELD_DEFINITION
  enum Scope { A B }
  enum Kind { HILL LAKE }
  input Filter { kind: Kind, near: Int }
  interface Named { name: String }
  type Tile implements Named { name: String @gate(rule: "self") q: Int! OPEN kind: Kind OPEN }
  type Query { named: Named OPEN find(filter: Filter, first: Int = 5): Tile OPEN view(id: ID): Tile OPEN }
""".replace("OPEN", '@gate(rule: "reached")')
OPERATIONS = """
  query Bare { find { q } }
  query Literal { find(filter: {kind: HILL}, first: 1) { __typename } view(id: "map_a") { __typename } }
  query Variable($f: Filter, $id: ID) { find(filter: $f) { __typename } view(id: $id) { __typename } }
  query Through { named { name } }
  query Spreading { view { ...Kinds } }
  fragment Kinds on Tile { kind }
"""
VIEW = "view(id: ID): Tile"


@pytest.fixture
def fogline(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fogline", "schema", *map(str, arguments)])
        monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # which Typer replaces
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def write(folder, **files):
    for name, text in files.items():
        (file := folder / f"{name.replace('__', '/')}.graphql").parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return [folder]


@pytest.mark.parametrize(
    ("was", "now", "coordinate", "affected"),
    [
        ("q: Int!", "q: Int", "Tile.q", "Bare"),
        ("q: Int!", "r: Int!", "Tile.q", "Bare"),
        (", near: Int", "", "Filter.near", "Variable"),
        ("near: Int", "near: Int, far: Int!", "Filter.far", "Literal Variable"),
        ("kind: Kind,", 'kind: Kind @gate(rule: "reached", scope: A),', "Filter.kind", "Literal Variable"),
        ("HILL LAKE", "HILL", "Kind.LAKE", "Variable Spreading"),
        (", first: Int = 5", "", "Query.find(first:)", "Literal"),
        ("view(id: ID)", "view(id: ID, at: Int!)", "Query.view(at:)", "Literal Variable Spreading"),
        ('"self"', '"gameMaster"', "Tile.name", "Through"),
        (" implements Named", "", "Tile", "Through"),
        (VIEW, f"{VIEW} @alsoNeeds(scope: A)", "Query.view", "Literal Variable Spreading"),
        (VIEW, f'{VIEW} @alsoNeeds(scope: A, argument: "id")', "Query.view", "Literal Variable"),
        (VIEW, f'{VIEW} @alsoNeeds(scope: A, argument: "id", matching: "map_b*")', "Query.view", "Variable"),
        ("5): Tile", '5): Tile @alsoNeeds(scope: A, argument: "filter.near")', "Query.find", "Variable"),
    ],
)
def test_a_change_fails_only_the_operations_that_it_affects(tmp_path, was, now, coordinate, affected):
    operations = read_operations(write(tmp_path, all=OPERATIONS), [])
    old, new = build_schema(OLD), build_schema(OLD.replace(was, now))
    (found,) = judge(old, new, operations).breaches
    assert (found.change.coordinate, [it.name for it in found.used_by]) == (coordinate, affected.split())
    others = [it for it in operations if it.root.name not in affected.split()]
    assert judge(old, new, others).breaches == []


def test_a_further_scope_is_compared_only_where_the_old_schema_could_tell():
    needy = OLD.replace(VIEW, f'{VIEW} @alsoNeeds(scope: A, argument: "id", matching: "x*")')
    released = "\n".join(line for line in OLD.splitlines() if "alsoNeeds" not in line)
    added = OLD.replace(VIEW, 'view(id: ID, at: ID): Tile @alsoNeeds(scope: A, argument: "at")')
    old, needy, released, added = map(build_schema, (OLD, needy, released, added))
    assert breaches(needy, old) == ["missing scope: Query.view no longer needs A when `id` is x*."]
    assert breaches(released, needy) == breaches(old, added) == []


def test_operations_are_read_as_projects_keep_them(tmp_path):
    paths = write(
        tmp_path,
        a='#import "./b/c.graphql"\n{ find @connection(key: "k") { ...Shared ...Own picked @client { x } } } fragment Own on Tile { q }',
        b__c="{ find { ...Own } } fragment Own on Tile { kind } fragment Shared on Tile { name }",
        relay='fragment Alone on Query @argumentDefinitions(n: {type: "Int"}) { find(first: $n) { q } }',
        schema=OLD,
        empty="# Nothing yet\n",
        node_modules__other="not ours",
    )
    operations = read_operations([*paths, tmp_path / "a.graphql"], ["skip"])
    old, new = build_schema(OLD), build_schema(OLD.replace("q: Int!", "q: Int"))
    assert len(operations) == 3 and judge(old, old, operations) == ([], [])
    assert [it.file.stem for it in judge(old, new, operations).breaches[0].used_by] == ["a", "relay"]
    for text, why in {
        "{ find { ...Own } }": "could be Own",
        "{ find { ...Lost } }": "none of the files defines",
        "\n{ find {": "z.graphql, line 2, is not GraphQL",
    }.items():
        with pytest.raises(CommandError, match=why):
            read_operations(write(tmp_path, z=text), [])
    (typo,) = judge(old, old, read_operations(write(tmp_path / "typo", z="{ fnd }"), [])).breaches
    assert typo.change.kind == "invalid operation" and "fnd" in typo.text()


def test_the_command_checks_a_running_server(fogline, tmp_path, monkeypatch):
    (tmp_path / "rules.toml").write_text('tile_fields.magic = {type = "int", known_from = "surveyed"}')
    write(
        tmp_path,
        ok__a="{ world { name } }",
        magic__a="\nquery Magic { map { tile(q: 1, r: 1) { custom { magic } } } }",
    )
    command = Fogline(tmp_path, rules_file=tmp_path / "rules.toml")
    token, version = command("admin-token").stdout.strip(), metadata.version("fogline")
    with command.running("serve") as live:
        url = f"http://127.0.0.1:{live.port}"
        for given, address, why in (
            ("", url, "Set FOGLINE_TOKEN"),
            ("x", url, "does not accept"),
            (token, f"{url}/no", "not a Fogline"),
        ):
            monkeypatch.setenv("FOGLINE_TOKEN", given)
            code, out, err = fogline("--check", address, "--json")
            assert (code, json.loads(out)) == (1, {"ok": False, "error": err.strip()}) and why in err
        (tmp_path / "old.graphql").write_text(fogline("--server", f"{url}/graphql")[1])
        assert fogline("--check", "old.graphql", "--server", url, "--operations", "magic") == (
            0,
            "The schema keeps its contract. Operations checked: 1.\n",
            f"{url}/schema.graphql is from Fogline {version}.\n",
        )
    # The installed Fogline has no rules file, and so lacks the field.
    assert fogline("--check", "old.graphql", "--operations", "ok")[0] == 0
    code, out, _ = fogline("--check", "old.graphql", "--operations", "ok", "--operations", "magic", "--json")
    result = json.loads(out)
    assert (code, result["ok"], result["operations"], result["new"]["version"]) == (1, False, 2, version)
    assert {
        "kind": "breaking change",
        "coordinate": "Tile.custom",
        "message": "Field Tile.custom was removed.",
        "usedBy": [{"name": "Magic", "file": "magic/a.graphql", "line": 2}],
    } in result["breaches"]
    assert "holds no operation" in fogline("--check", "old.graphql", "--operations", "old.graphql")[2]


@sqlite_only
def test_the_server_tells_its_schema_and_enforces_the_further_scopes_in_it(server, gm):
    player = gm.character()
    client = AsyncClient(
        "http://fogline.test/graphql", server.key_for(player).token, transport=server.http._transport
    )
    assert server.run(client.server_version()) == metadata.version("fogline")
    assert server.run(client.sdl()) == sdl()
    needs = further_scopes(build_schema(sdl()))
    assert set(needs["Query.mapView"]) == {
        ("CHARTS_READ", "id", "map_cht_*"),
        ("GUILD_READ", "id", "map_gld_*"),
    }
    assert needs["MapView.goingStale"] == needs["Mutation.createChart"] == [("MAP_READ", None, None)]

    chart = {"chartId": "cht_none"}
    for mutation, argument, input in (
        ("editChart", "annotations", chart | {"annotations": []}),
        ("editChart", "names", chart | {"names": []}),
        ("shareChart", "scope", chart | {"audienceId": "x"}),
        ("curateEntry", "merge", {"entryId": "ent_none", "merge": True}),
        ("createApiKey", "guildId", {"name": "Key", "scopes": ["KEYS"], "guildId": "gld_none"}),
        ("placeMarker", "mapId", {"hex": at(1, 1), "text": "Pin", "mapId": "map_gld_none"}),
    ):
        told = [it for it in needs[f"Mutation.{mutation}"] if it.argument == f"input.{argument}"]
        assert told
        for need in told[:1] if mutation == "placeMarker" else told:  # its second needs a real guild to show
            key = server.key_for(player, *(it.name for it in PLAYER_SCOPES if it.name != need.scope))
            given = input | ({"scope": need.matching} if argument == "scope" else {})
            assert f"needs the scope {need.scope}" in key.refusal(mutation, **given)["message"]
