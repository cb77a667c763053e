"""`fogline schema --check` and `--gates`. An edit here makes the old schema, so each reads backwards."""

import json
import sys
from pathlib import Path

import pytest
from graphql import build_schema, print_schema

from fogline.cli.main import main
from fogline.resolvers.build import sdl
from fogline.schema.compatibility import breaches
from tools.gates_page import page

ROOT = Path(__file__).parents[2]
COINS = 'coins: Amount @gate(rule: "self", scope: TRADE)'
SMALL = """
  directive @gate(rule: String!, scope: Scope) on FIELD_DEFINITION | INPUT_FIELD_DEFINITION
  enum Scope { A B TRADE MARKET_READ FEED_READ }
  input Filter { kind: String %s }
  type Query { find(filter: Filter): Int @gate(rule: "reached") %s }
"""


@pytest.fixture
def fogline(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fogline", "schema", *map(str, arguments)])
        monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # which Typer replaces
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def gated(rule, scope="null"):
    return f'it: Int @gate(rule: "{rule}", scope: {scope})'


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        (gated("self"), gated("self"), []),
        ("", gated("self", "A"), []),
        (gated("self"), "", ["breaking change"]),
        (gated("self"), gated("self").replace("it:", "it(n: Int!):"), ["breaking change"]),
        (gated("self"), gated("reached"), ["loosened gate"]),
        (gated("gameMaster"), gated("self"), ["loosened gate"]),
        (gated("knows(EXPLORED)"), gated("knows(SURVEYED)"), ["loosened gate"]),
        (gated("knows(RUMORED)"), gated("knows(CHARTED)"), ["tightened gate"]),
        (gated("reached"), gated("self"), ["tightened gate"]),
        (gated("poster"), gated("self"), ["changed gate"]),
        (gated("self"), "it: Int", ["missing gate"]),
        ("", "it: Int", ["missing gate"]),
        (gated("self", "A"), gated("self"), ["missing scope"]),
        (gated("self"), gated("self", "A"), ["new scope"]),
        (gated("self", "A"), gated("reached", "B"), ["loosened gate", "changed scope"]),
        (gated("self", "TRADE"), gated("self", "MARKET_READ"), []),
        (gated("self", "MARKET_READ"), gated("self", "TRADE"), ["changed scope"]),
        (gated("self", "TRADE"), gated("self", "FEED_READ"), ["changed scope"]),
    ],
)
def test_each_change_to_a_field_is_named_for_what_it_is(old, new, kinds):
    found = breaches(build_schema(SMALL % ("", old)), build_schema(SMALL % ("", new)))
    assert [line.partition(":")[0] for line in found] == kinds
    assert all("it" in line for line in found)


def test_the_scope_of_a_filter_is_part_of_the_contract():
    scoped, free = (build_schema(SMALL % (gate, "")) for gate in ('@gate(rule: "reached", scope: A)', ""))
    assert breaches(scoped, free) == ["missing scope: Filter.kind no longer needs A."]
    assert breaches(free, scoped) == ["new scope: Filter.kind now needs A."]


def test_the_check_fails_and_names_every_breach(fogline, tmp_path):
    old = sdl().replace(COINS, 'coins: Amount @gate(rule: "gameMaster", scope: TRADE) gone: Int')
    (tmp_path / "old.graphql").write_text(old.replace("first: Int = 20", "first: Int = 5", 1))
    code, out, err = fogline("--check", tmp_path / "old.graphql")
    broken, loosened = out.splitlines()
    assert code == 1
    assert broken.startswith("breaking change:") and "Character.gone" in broken
    assert loosened == "loosened gate: Character.coins was `gameMaster` and is `self`."
    assert err.startswith("warning: ") and "Breaches: 2." in err


def test_a_schema_saved_by_powershell_passes(fogline, tmp_path):
    (tmp_path / "old.graphql").write_text(sdl(), "utf-16", newline="\r\n")
    assert fogline("--check", tmp_path / "old.graphql") == (0, "The schema keeps its contract.\n", "")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "No such file"),
        (b"", "line 1, is not a GraphQL schema"),
        (b"type \x81\x8d", "not text"),
        (b'\n{"data": {}}', "line 2, is not a GraphQL schema"),
        (b"type Query { it: Lost }", "Unknown type 'Lost'"),
        (print_schema(build_schema(SMALL % ("", ""))).encode(), "has no @gate"),
    ],
)
def test_a_file_that_is_no_schema_of_ours_is_refused_with_the_reason(fogline, tmp_path, content, why):
    if content is not None:
        (tmp_path / "old.graphql").write_bytes(content)
    code, out, err = fogline("--check", tmp_path / "old.graphql")
    assert (code, out) == (1, "")
    assert why in err and "old.graphql" in err


def test_the_page_of_gates_is_the_printed_table(fogline):
    table = json.loads(fogline("--gates")[1])
    assert {"field": "Character.coins", "rule": "self", "scope": "TRADE", "input": False} in table
    assert any(row["input"] for row in table)
    assert page(table) == (ROOT / "docs/tools/gates.md").read_text(), "Run `make schema`."
