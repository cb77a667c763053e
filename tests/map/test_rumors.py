"""One player's word to another: who may give it, and how the hearer is rid of it."""

from fogline.rules.ruleset import rules_with
from tests.support.calling import sqlite_only
from tests.support.charting import HOME, design, explorer, fault, places
from tests.support.client import at, east
from tests.support.trading import found_guild, own

FAR = (30, 5)


def liar(gm, **lie):
    """Someone whose map holds a lie about their own hex, from a chart."""
    player = gm.character(name="Liar")
    chart = gm.do(
        "issueChart", "chart { id }", characterId=player.id, **design(alterations=[{"hex": at(*HOME), **lie}])
    )
    player.do("consumeChart", chartId=chart["id"])
    return player


def tell(teller, hearer):
    teller.do("passRumor", characterId=hearer.id, hex=at(*HOME))


def heard(player):
    chunk = player.map("chunk(x: 0, y: 0) { leads { q r } }")
    return player.tile(*HOME, "biomeHint"), chunk["leads"]


@sqlite_only
def test_a_rumor_passes_only_between_those_who_share_a_hex_a_party_or_a_guild(server, gm):
    teller, neighbour, leaving = gm.character(), gm.character(), gm.character()
    stranger, fellow, member = (gm.character(FAR) for _ in range(3))
    teller.take_along(fellow)
    found_guild(teller, member)
    leaving.set_out(path=east(HOME, 3))
    for hearer in neighbour, fellow, member:
        tell(teller, hearer)
    narrow = server.key_for(teller, "MAP_READ", "MAP_WRITE")
    for who, hearer in (teller, stranger), (teller, leaving), (narrow, fellow), (narrow, member):
        assert fault(who, "passRumor", characterId=hearer.id, hex=at(*HOME)) == ("NOT_ALLOWED", "characterId")
    assert (heard(member), heard(stranger)) == (("OPEN", []), (None, []))


@sqlite_only
def test_a_players_rumor_overwrites_nothing_and_the_games_outlasts_its_dismissal(gm):
    gm.paint(HOME, site={"key": "ruin", "kind": "ruin", "name": "Ruin"})
    teller = liar(gm, terrain="FOREST")
    before, after = gm.character(FAR), gm.character(FAR)
    found_guild(teller, before, after)
    gm.do("tellRumor", characterId=before.id, hexes=places(HOME))
    for hearer in before, after:
        tell(teller, hearer)
    assert (heard(before)[0], heard(after)[0]) == ("OPEN", "WOODED")
    gm.do("tellRumor", characterId=after.id, hexes=places(HOME))
    for hearer in before, after:
        assert hearer.do("dismissRumor", "dismissed", tellerId=teller.id) == 1
        assert heard(hearer) == ("OPEN", places(HOME))


def test_the_hearer_sees_who_told_it_and_dismisses_what_rests_on_it_alone(gm):
    first, second, hearer = liar(gm, terrain="FOREST", site={"kind": "mine"}), explorer(gm), gm.character(FAR)
    found_guild(hearer, first, second)
    blank = hearer.map("chunk(x: 0, y: 0) { version }")
    for teller in first, second, first:
        tell(teller, hearer)
    honest, false = own(hearer, "rumors", "id teller { name } hex { q r } leads { q r }")
    assert (false["teller"], false["hex"], false["leads"]) == ({"name": "Liar"}, at(*HOME), places(HOME))
    assert heard(hearer) == ("WOODED", places(HOME))
    assert fault(first, "dismissRumor", rumorId=false["id"]) == ("NOT_FOUND", "rumorId")
    hearer.do("dismissRumor", rumorId=false["id"])
    tell(first, hearer)
    assert heard(hearer) == ("OPEN", [])
    assert fault(hearer, "dismissRumor", rumorId=false["id"]) == ("NOT_FOUND", "rumorId")
    assert fault(hearer, "dismissRumor") == ("INVALID_INPUT", "rumorId")
    gm.do("deleteCharacter", characterId=second.id)
    hearer.do("dismissRumor", rumorId=honest["id"])
    assert hearer.map("chunk(x: 0, y: 0) { version }") == blank


@sqlite_only
def test_one_teller_can_leave_only_so_many_and_is_not_told_so(gm):
    gm.server.game.rules = rules_with({"limits": {"rumors": 2}})
    teller, hearer = explorer(gm), gm.character()
    for hex in HOME, (11, 5), (9, 5):
        teller.do("passRumor", characterId=hearer.id, hex=at(*hex))
    assert (len(own(hearer, "rumors")), hearer.tile(9, 5)) == (2, "UNKNOWN")
