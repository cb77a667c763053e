"""Other people's clients and generators, against one real server. `make interop` installs them."""

import json
import os
import shutil
import subprocess
import warnings
from pathlib import Path

import pytest
from graphql import build_schema, get_nullable_type, is_object_type

from fogline.rules.hexes import Hex
from tests.support.processes import PATIENCE, Fogline
from tests.support.trading import found_guild, publish_area

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
ISLAND = ROOT / "examples/maps/island.tmx"
SCHEMA, OPERATIONS = str(ROOT / "schema.graphql"), str(HERE / "operations.graphql")
NODE_BIN, PYTHON_BIN = HERE / "node_modules/.bin", HERE / ".venv/bin"
GENERATED_ANSWER = [12, "TRAVERSED", "Here"]


def need(found, what):
    if not found:
        why = (
            f"{what} was not found, so ITS CLIENTS WERE NOT TESTED. Install Node 20, and run `make interop`."
        )
        if os.environ.get("CI"):
            pytest.fail(why)
        warnings.warn(why, stacklevel=1)
        pytest.skip(why)


@pytest.fixture(scope="module")
def node():
    need(shutil.which("node") and NODE_BIN.exists(), "Node, or what npm installs,")


@pytest.fixture(scope="module")
def ariadne():
    need((PYTHON_BIN / "ariadne-codegen").exists(), "ariadne-codegen")


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("interop")
    fogline = Fogline(folder, database_url=f"sqlite:///{folder / 'fogline.db'}", clock_speed=3600)
    fogline("world", "import", ISLAND, "--legend", ISLAND.with_name("legend.toml"))
    token = fogline("admin-token").stdout
    with fogline.running("serve") as live:
        live.log_in(token)
        yield live
        assert "Traceback" not in live.output, live.output


@pytest.fixture
def address(live):
    return f"{live.url}/graphql", live.gm.character((2, 3), coins=12).token


def run(*command, folder=HERE):
    environment = os.environ | {"no_proxy": "*", "PATH": f"{PYTHON_BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=2 * PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_all_61_audits_of_graphql_http_pass(node, address):
    results = json.loads(run("node", "audits.js", *address))
    assert [each for each in results if each["status"] != "ok"] == []
    assert len(results) == 61


@pytest.mark.parametrize("library", ["graphql-ws", "graphql-sse"])
def test_a_library_follows_a_map_until_its_key_ends(node, address, library):
    heard = json.loads(run("node", "streams.js", *address, library))
    assert heard["opening"] == {"resync": True, "chunks": []}
    assert [(chunk["x"], chunk["y"]) for chunk in heard["change"]["chunks"]] == [(0, 0)]
    assert (heard["ending"], heard["refusal"]) == ("UNAUTHENTICATED", "NOT_FOUND")


def test_graphql_code_generator_makes_a_client_that_compiles_and_runs(node, address, tmp_path):
    scalars = {"Amount": "number", "DateTime": "string", "JSON": "unknown"}
    options = {"documentMode": "string", "strictScalars": True, "scalars": scalars}
    generates = {"gql/": {"preset": "client", "config": options}}
    (tmp_path / "codegen.json").write_text(
        json.dumps({"schema": SCHEMA, "documents": OPERATIONS, "generates": generates})
    )
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    shutil.copy(HERE / "generated.ts", tmp_path)
    run(NODE_BIN / "graphql-codegen", "--config", "codegen.json", folder=tmp_path)
    compiler = {"strict": True, "skipLibCheck": True, "target": "es2022", "module": "commonjs", "types": []}
    (tmp_path / "tsconfig.json").write_text(
        json.dumps({"compilerOptions": compiler, "files": ["generated.ts"]})
    )
    run(NODE_BIN / "tsc", folder=tmp_path)
    assert json.loads(run("node", "generated.js", *address, folder=tmp_path)) == GENERATED_ANSWER


def test_ariadne_codegen_makes_a_client_that_runs(ariadne, address, tmp_path):
    (tmp_path / "pyproject.toml").write_text(f"""
        [tool.ariadne-codegen]
        schema_path = {json.dumps(SCHEMA)}
        queries_path = {json.dumps(OPERATIONS)}
        target_package_name = "ariadne_client"
        scalars.Amount.type = "int"
        scalars.DateTime.type = "datetime.datetime"
    """)
    shutil.copy(HERE / "generated.py", tmp_path)
    run(PYTHON_BIN / "ariadne-codegen", folder=tmp_path)
    assert (
        json.loads(run(PYTHON_BIN / "python", "generated.py", *address, folder=tmp_path)) == GENERATED_ANSWER
    )


def test_gql_on_an_older_graphql_core_loads_the_schema(address):
    need((python := HERE / "gql/.venv/bin/python").exists(), "gql")
    assert run(python, "gql/introspect.py", *address) == "12\n"
    run(python, "-c", f"import graphql; graphql.build_schema(open({SCHEMA!r}, encoding='utf-8').read())")


def test_relay_refetches_and_pages_and_our_settings_keep_its_store_whole(node, live, tmp_path):
    gm = live.gm
    guild = found_guild(gm.character((2, 3)), gm.character((2, 3)))
    publish_area(gm, center=Hex(2, 3))
    overlay = gm.do(
        "createOverlay", "overlay { id }", name="Road", shape="LINE", hexes=[{"q": q, "r": 1} for q in (1, 2)]
    )
    gm.do("publishOverlay", overlayId=overlay["id"])
    shutil.copy(HERE / "relay.js", tmp_path)
    shutil.copy(SCHEMA, tmp_path)
    shutil.copy(ROOT / "examples/caches/relay.js", tmp_path / "settings.js")
    options = {"src": ".", "schema": "schema.graphql", "language": "javascript", "eagerEsModules": True}
    (tmp_path / "package.json").write_text(json.dumps({"type": "module", "relay": options}))
    run(NODE_BIN / "relay-compiler", "--noWatchman", folder=tmp_path)
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    ours, stock = (
        json.loads(run("node", "relay.js", f"{live.url}/graphql", gm.token, guild, settings, folder=tmp_path))
        for settings in ("ours", "stock")
    )
    assert ours == {"state": "EXPLORED", "members": 2, "tiles": 4, "complaints": []}
    for shared in "Viewer", "TrueArea", "OverlayDraft":
        assert shared in " ".join(stock["complaints"])


def test_apollo_batches_and_our_settings_lose_no_data(node, live):
    ours, stock = (
        json.loads(
            run("node", "--conditions=development", "apollo.js", f"{live.url}/graphql", live.gm.token, it)
        )
        for it in ("ours", "stock")
    )
    assert (ours["requests"], ours["complaints"], ours["kept"]) == (1, 0, [True, True])
    assert stock["complaints"] and stock["kept"] == [False, True]

    types = build_schema(Path(SCHEMA).read_text(encoding="utf-8")).type_map
    assert set(ours["Node"]) == {
        name for name, it in types.items() if types["Node"] in getattr(it, "interfaces", ())
    }
    parts, holders = {"TileCustom"}, [it for it in types.values() if is_object_type(it) and "id" in it.fields]
    for holder in (holders := [*holders, types["Query"]]):
        for kind in (get_nullable_type(field.type) for field in holder.fields.values()):
            is_part = is_object_type(kind) and "id" not in kind.fields and kind.name not in parts
            if is_part and not kind.name.endswith(("Connection", "Payload")):
                parts.add(kind.name)
                holders.append(kind)
    assert set(ours["Part"]) == parts
