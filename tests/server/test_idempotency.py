"""`Idempotency-Key`: a retried mutation happens once, and gets the same answer."""

from dataclasses import replace

import pytest

from fogline.server import limits
from fogline.server.operations import idempotency, receipt_limits
from fogline.storage.receipts import receipts
from tests.support.calling import call, calling, error_of, feed, new_key, sqlite_only

PAY = "mutation($id: ID!, $add: Amount, $take: Amount) { editCharacter(input: {characterId: $id, addCoins: $add, takeCoins: $take}) { character { coins ledger { totalCount } charts { totalCount } } errors { code } } }"
CREATE = 'createCharacter(input: {name: "A", position: {q: 1, r: 1}}) { token }'
ONCE = {"Idempotency-Key": "order 1"}


def population(gm):
    return gm.ask("{ admin { characters { totalCount } } }")["characters"]["totalCount"]


def test_a_retry_gets_the_first_answer_whose_token_is_not_stored(server, gm):
    first, again = (call(gm, f"mutation {{ {CREATE} }}", headers=ONCE) for _ in range(2))
    assert (again.text, population(gm)) == (first.text, 1)
    assert [each.headers.get("idempotent-replayed") for each in (first, again)] == [None, "true"]
    assert first.json()["data"]["createCharacter"]["token"] not in repr(
        server.run(receipts.all(server.database))
    )


def test_duplicates_sent_at_once_happen_once_each(server, gm):
    player = gm.character()
    keys = [{"Idempotency-Key": str(number % 3)} for number in range(12)]
    answers = server.together(*(calling(gm, PAY, {"id": player.id, "add": 10}, key) for key in keys))
    assert {each.status_code for each in answers} == {200}
    assert [each.text for each in answers] == [each.text for each in answers[:3]] * 4
    assert sum("idempotent-replayed" not in each.headers for each in answers) == 3
    assert player.me("coins") == 30
    assert [entry["data"].get("mutation") for entry in feed(gm)].count("editCharacter") == 3


def test_a_mutation_that_runs_alone_happens_once_with_the_one_before_it(server, gm):
    query = f"mutation {{ {CREATE} advanceClock(input: {{minutes: 60}}) {{ now }} }}"
    answers = server.together(*(calling(gm, query, headers=ONCE) for _ in range(3)))
    assert len({each.text for each in answers}) == 1
    assert (gm.ask("{ world { now } }")["now"], population(gm)) == ("2030-01-01T01:00:00Z", 1)


def test_a_refusal_undoes_only_its_own_mutation_and_is_repeated(gm):
    player = gm.character()
    query = f'mutation {{ editCharacter(input: {{characterId: "{player.id}", name: "New", takeCoins: 5}}) {{ errors {{ code }} }} {CREATE} }}'
    first = call(gm, query, headers=ONCE)
    assert "NOT_ENOUGH_COINS" in first.text
    assert "editCharacter" not in str(feed(gm))
    gm.do("editCharacter", characterId=player.id, coins=5)
    assert call(gm, query, headers=ONCE).text == first.text
    assert (player.me("name"), population(gm)) == ("Scout", 2)


def test_a_fault_undoes_all_of_a_short_operation_and_leaves_the_key_free(gm, monkeypatch):
    async def fail(*args):
        raise RuntimeError

    monkeypatch.setattr(idempotency, "PART_SECONDS", 60)  # however slow the machine
    query = f'mutation {{ {CREATE} reissueToken(input: {{characterId: "{gm.character().id}"}}) {{ token }} }}'
    with monkeypatch.context() as patch:
        patch.setattr("fogline.commands.characters.accounts.issue_token", fail)
        assert (call(gm, query, headers=ONCE).status_code, population(gm)) == (500, 1)
    assert (call(gm, query, headers=ONCE).status_code, population(gm)) == (200, 2)


@sqlite_only
def test_a_key_belongs_to_one_request_of_one_sender(gm):
    player = gm.character()
    call(gm, PAY, {"id": player.id, "add": 1}, ONCE)
    assert "idempotent-replayed" in call(gm, PAY, {"add": 1, "id": player.id}, ONCE).headers
    reused = call(gm, PAY, {"id": player.id, "add": 2}, ONCE)
    assert (reused.status_code, error_of(reused)["code"]) == (422, "IDEMPOTENCY_KEY_REUSED")
    call(new_key(gm, "ADMIN", "TRADE", "CHARTS_READ"), PAY, {"id": player.id, "add": 1}, ONCE)
    assert player.me("coins") == 2
    found = 'mutation { createGuild(input: {name: "A"}) { guild { id } } }'
    acting = [ONCE | {"Fogline-Character": each.id} for each in (player, gm.character(), player)]
    first, second, again = (call(gm, found, headers=each).text for each in acting)
    assert first == again != second


@sqlite_only
def test_a_key_has_a_length_is_kept_for_a_time_and_means_nothing_to_a_query(server, gm, monkeypatch):
    query = f"mutation {{ {CREATE} }}"
    assert {call(gm, query, headers={"Idempotency-Key": key}).status_code for key in ("", "x" * 256)} == {400}
    for kept_ms, made in ((idempotency.KEPT_MS, 1), (-1000, 1), (0, 2)):
        call(gm, query, headers=ONCE)
        assert population(gm) == made
        monkeypatch.setattr(idempotency, "KEPT_MS", kept_ms)
        server.run(idempotency.forget_old_receipts(server.game))
    assert "data" in call(gm, "{ world { id } }", headers=ONCE).json()


def marks(client, *keys):
    query = 'mutation { placeMarker(input: {hex: {q: 10, r: 5}, text: "A"}) { marker { id } } }'
    return [call(client, query, headers={"Idempotency-Key": key}).status_code for key in keys]


@pytest.mark.parametrize(("name", "most"), [("RECEIPTS", 2), ("RECEIPT_BYTES", 150)])
def test_a_full_allowance_refuses_new_keys_and_forgets_none(server, gm, monkeypatch, name, most):
    monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=most))
    player = gm.character()
    assert marks(player, "1", "2", "3", "1") == [200, 200, 429, 200]
    assert player.map("markers { totalCount }") == {"totalCount": 2}
    assert marks(gm.character(), "1") == [200]
    monkeypatch.setattr(idempotency, "KEPT_MS", -1000)
    monkeypatch.setattr(receipt_limits, "RECOUNT_WHEN_FULL_SECONDS", 0)
    server.run(idempotency.forget_old_receipts(server.game))
    assert marks(player, "3") == [200]


def test_named_keys_have_shares_of_one_allowance_and_cannot_block_their_owner(gm, monkeypatch):
    monkeypatch.setattr(limits, "RECEIPTS", replace(limits.RECEIPTS, most=1))
    player = gm.character()
    first, *others = (new_key(player, "MAP_READ", "MAP_WRITE", "KEYS") for _ in range(5))
    assert marks(first, "1", "2") == [200, 429]
    assert marks(new_key(first, "MAP_READ", "MAP_WRITE"), "1") == [429]
    assert [marks(each, "1") for each in others] == [[200], [200], [200], [429]]
    assert marks(player, "1") == [200]
