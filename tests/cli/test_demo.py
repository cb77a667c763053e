"""The demo and the README, as someone who installed the wheel meets them."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from fogline.rules.map.records import KnowledgeState
from tests.docs.test_walkthrough import follow_the_walkthrough
from tests.support.client import Player, minutes_between
from tests.support.processes import Fogline

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """`fogline` from a built wheel, in a venv of its own that borrows only the dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    venv.create(folder / "venv")
    (wheel,) = folder.glob("*.whl")
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder / "venv/bin/python",
        "install",
        "--no-deps",
        "--no-index",
        wheel,
    ]
    subprocess.run(install, check=True, capture_output=True)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return [folder / "venv/bin/fogline"]


def cast_of(live):
    return {
        name: Player(live, token)
        for name, token in re.findall(r"^  (\w[\w ]*): .*\n +(fog_\w+)", live.output, re.M)
    }


@pytest.fixture(scope="module")
def cast(tmp_path_factory):
    with Fogline(tmp_path_factory.mktemp("demo"), clock_speed=0).running("demo") as live:
        yield cast_of(live)


def test_the_surveyor_has_a_hex_in_each_of_the_seven_states(cast):
    for state in KnowledgeState:
        assert cast["Surveyor"].map(f"search(filter: {{states: [{state.name}]}}) {{ totalCount }}")[
            "totalCount"
        ], state


def test_there_are_two_guilds_and_each_has_entries_in_its_archive(cast):
    guilds = "{ admin { guilds { nodes { name archive { entries { nodes { status } } } } } } }"
    found = cast["Game master"].ask(guilds)["guilds"]["nodes"]
    assert {
        each["name"]: {entry["status"] for entry in each["archive"]["entries"]["nodes"]} for each in found
    } == {
        "Surveyors' Guild": {"MERGED"},
        "Merchants' Guild": {"MERGED", "PENDING"},
    }


def test_the_surveyors_archive_holds_one_dispute(cast):
    (guild,) = cast["Surveyor"].me("guilds { archive { map { verificationQueue { nodes { disputed } } } } }")
    assert [tile["disputed"] for tile in guild["archive"]["map"]["verificationQueue"]["nodes"]].count(
        True
    ) == 1


def test_the_newcomer_can_afford_anything_on_a_market_with_every_kind_of_chart(cast):
    stock = cast["Newcomer"].ask("{ market { nodes { price chart { kind map { id } } } } }")["nodes"]
    assert {each["chart"]["kind"] for each in stock} == {
        "TILE_SNAPSHOT",
        "ROUTE_CHART",
        "MAP_SHEET",
        "SITE_CHART",
    }
    assert all(
        each["price"] <= cast["Newcomer"].me("coins") and each["chart"]["map"] is None for each in stock
    )


def test_a_chart_on_the_market_is_four_generations_from_its_original(cast):
    query = (
        "{ market(order: CHEAPEST, first: 1) { nodes { chart { poorTradeStock lineage { generation } } } } }"
    )
    (listing,) = cast["Newcomer"].ask(query)["nodes"]
    assert [step["generation"] for step in listing["chart"]["lineage"]] == [0, 1, 2, 3, 4]
    assert listing["chart"]["poorTradeStock"]


def test_the_trader_has_a_contract_open_with_a_chart_attached(cast):
    board = "{ townBoard { nodes { status poster { name } attachments { totalCount } } } }"
    assert cast["Trader"].ask(board)["nodes"] == [
        {"status": "OPEN", "poster": {"name": "Trader"}, "attachments": {"totalCount": 1}}
    ]


def test_the_heir_has_a_care_package_with_a_lost_name_and_writing_that_they_cannot_read(cast):
    shire, old = cast["Heir"].me("charts { nodes { scale names { name { text } commonName { text } } } }")[
        "nodes"
    ]
    names = {each["name"]["text"]: each["commonName"]["text"] for each in old["names"]}
    assert (shire["scale"], names) == (
        "COUNTY",
        {"Hearthside": "Hearthside", "Larks' Rest": "The Goldfields", None: None},
    )


def test_the_prospector_has_a_forgery_and_a_stack_of_its_copies(cast):
    stacks = cast["Prospector"].me("chartStacks { nodes { count chart { title alterations { fields } } } }")[
        "nodes"
    ]
    gold = [
        (each["count"], len(each["chart"]["alterations"]))
        for each in stacks
        if each["chart"]["title"] == "Gold country"
    ]
    assert gold == [(3, 0), (1, 0), (1, 1)]


def test_the_wanderer_has_leads_and_senses_creatures(cast):
    assert any(chunk["leads"] for chunk in cast["Wanderer"].map("knownChunks { leads { q r } }"))
    assert cast["Wanderer"].me("senses { traces { strength } }")["traces"]


def test_the_docs_can_be_followed_in_the_demo_which_then_offers_only_tokens_that_work(tmp_path):
    fogline = Fogline(tmp_path, clock_speed=0)
    with fogline.running("demo", "--navigation") as live:
        cast = cast_of(live)
        assert cast["Wanderer"].me("position { q r }") is None
        cast["Game master"].do("setNavigation", enabled=False)
        for page, name in (
            ("game-team/integrating", "Game master"),
            ("game/craft", "Prospector"),
            ("game-masters/overlays", "Game master"),
        ):
            for query in re.findall(r"```graphql\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.S):
                assert not cast[name].ask(query).get("errors"), query
        follow_the_walkthrough(cast["Game master"])
        cast["Game master"].do("deleteCharacter", characterId=cast["Surveyor"].me("id"))
    with fogline.running("demo") as live:
        assert "no longer have a valid token: Surveyor." in live.output
        assert cast_of(live).keys() == cast.keys() - {"Surveyor"}


def test_the_demo_runs_from_a_wheel_and_picks_up_where_it_was(installed, tmp_path):
    fogline = Fogline(tmp_path, installed)
    assert re.fullmatch(r"fogline \d+\.\d+\.\d+\n", fogline("--version").stdout)
    with fogline.running("demo") as live:
        cast = cast_of(live)
        if os.environ.get("FOGLINE_SKIP_WEB", "") in ("", "0"):
            script = re.search(r"/_app/[\w./-]+\.js", live.run(live.http.get("/")).text)[0]
            assert "javascript" in live.run(live.http.get(script)).headers["content-type"]
            notices = live.run(live.http.get("/third-party-licenses.txt")).text.split("\n## ")
            licensed = {each.split()[0] for each in notices if "Copyright" in each}
            assert licensed >= {"svelte", "graphiql", "@graphiql/plugin-history", "vite", "Roboto", "Fira"}
        known = [len(cast[name].states()) for name in ("Newcomer", "Trader", "Surveyor")]
        assert 1 == known[0] < known[1] < known[2]
        curl = re.search(r"^curl .*\n.*", live.output, re.M)[0].replace("curl", "curl --noproxy '*'")
        answer = json.loads(subprocess.run(curl, shell=True, check=True, capture_output=True).stdout)
        assert len(answer["data"]["map"]["search"]["nodes"]) == 3

        examples = re.findall(r"```graphql\n# As the (.*?)\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        assert len(examples) == (ROOT / "README.md").read_text().count("```graphql") > 0
        for name, query in examples:
            shown = json.dumps(cast[name].ask(query))
            assert not re.search(r'"errors": \[\{|"nodes": \[\]|^null', shown), shown

        cast["Newcomer"].do("placeMarker", hex={"q": 1, "r": 1}, text="Back soon")
        left_at = cast["Newcomer"].ask("{ world { now } }")["now"]
    fogline.environment["FOGLINE_CLOCK_SPEED"] = "0"
    with fogline.running("demo") as live:
        again = cast_of(live)
        assert again["Newcomer"].token == cast["Newcomer"].token
        assert again["Newcomer"].map("markers { nodes { text } }")["nodes"] == [{"text": "Back soon"}]
        assert minutes_between(left_at, again["Newcomer"].ask("{ world { now } }")["now"]) >= 0


def test_the_delver_has_been_into_town_and_can_walk_into_a_dungeon(cast):
    delver = cast["Delver"]
    assert delver.me("openings { nodes { place { kind } } }")["nodes"] == [{"place": {"kind": "SETTLEMENT"}}]
    assert delver.do("openSite", "opening { siteKind place { kind } }") == {
        "siteKind": "dungeon",
        "place": {"kind": "WILDERNESS"},
    }
