"""How a guild ends a dispute in its archive."""

import pytest

from tests.support.calling import sqlite_only
from tests.support.charting import HOME, IRON, draw, explorer
from tests.support.client import at
from tests.support.trading import found_guild, on_archive_map, permit, submit

pytestmark = sqlite_only
LIE = [{"hex": at(*HOME), "resources": IRON, "treasureFlags": ["hoard"]}]
VERIFY = {"kind": "SITE_VERIFICATION", "target": at(*HOME)}


def in_archive(member, guild, selection="disputed resources { kind }"):
    return on_archive_map(member, guild, f"tile(q: {HOME[0]}, r: {HOME[1]}) {{ {selection} }}")


@pytest.fixture
def quarrel(gm):
    """A master's forgery, which holds the hex against an honest chart of the same day."""
    honest, forger = explorer(gm, "MASTER"), explorer(gm, "MASTER")
    verifier = gm.character((12, 5), cartography="PRACTICED")
    guild, forgery = found_guild(honest, forger, verifier), draw(forger, alterations=LIE)
    submit(honest, guild, draw(honest))
    submit(forger, guild, forgery)
    return guild, honest, forger, forgery, verifier


def test_a_reader_sees_on_which_fields_the_sources_disagree_and_since_when(quarrel):
    guild, honest, *_ = quarrel
    assert in_archive(honest, guild, "disputedFields disputedSince") == {
        "disputedFields": ["resources", "treasureFlags"],
        "disputedSince": "2030-01-01T01:00:00Z",
    }
    assert honest.tile(*HOME, "disputedFields disputedSince") == {"disputedFields": [], "disputedSince": None}


def test_later_field_work_settles_it_however_poorly_drawn_and_no_older_chart_opens_it_again(gm, quarrel):
    guild, _, forger, forgery, verifier = quarrel
    verifier.go(**VERIFY | {"target": HOME})
    submit(forger, guild, forgery)  # while the verifier's chart is still to come
    submit(verifier, guild, draw(verifier))
    assert in_archive(verifier, guild) == {"disputed": False, "resources": []}
    sheet = forger.do("mergeCharts", "chart { id }", chartIds=[forgery, draw(forger)], title="Again")["id"]
    for chart in sheet, draw(forger, alterations=LIE):
        submit(forger, guild, chart)
        assert in_archive(verifier, guild) == {"disputed": False, "resources": []}


def test_only_a_reader_of_the_archive_may_verify_what_is_in_doubt_there(server, gm, quarrel):
    guild, leader, _, _, verifier = quarrel
    writing = ["MAP_READ", "EXPEDITIONS_WRITE"]
    narrow = [server.key_for(verifier, *writing, scope) for scope in ("GUILD_READ", "CONTENT_READ")]
    for key in gm.character(), *narrow:
        assert key.refusal("startExpedition", **VERIFY)["code"] == "NOT_ALLOWED"
    gm.event(HOME, loss=90)
    permit(leader, guild, verifier, "SUBMIT")
    assert verifier.refusal("startExpedition", **VERIFY)["code"] == "NOT_ALLOWED"
    permit(leader, guild, verifier, "READ")
    assert narrow[0].do("startExpedition", **VERIFY) == {}, "a stale hex shows without CONTENT_READ"


def test_a_forger_who_denies_a_hazard_to_gain_confidence_is_still_disputed(gm):
    gm.paint(HOME, hazardTags=["bog", "fever"])
    honest, forger = explorer(gm), explorer(gm)
    submit(honest, guild := found_guild(honest, forger), draw(honest))
    submit(forger, guild, draw(forger, alterations=[LIE[0] | {"hazardTags": []}]))
    assert in_archive(honest, guild, "disputed") == {"disputed": True}
