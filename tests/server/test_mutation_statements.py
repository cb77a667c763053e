"""A ceiling on each mutation's SQL statements, counted from the token's to the commit."""

import pytest

from fogline.rules.hexes import Hex, within
from fogline.server.jobs.settler import settle_due
from fogline.storage import ids
from tests.promise.story import Scripted
from tests.support import places, signing, trading
from tests.support.client import DAY, Client, at, east
from tests.support.trading import HOME

# They are counted on PostgreSQL, where each is a round trip. Some include settling an expedition.
CEILINGS = {
    "advanceClock": 31,
    "archiveChart": 19,
    "barArea": 7,
    "buyChart": 15,
    "cancelContract": 12,
    "cancelWorkOrder": 8,
    "chartPlace": 12,
    "claimWorkOrder": 8,
    "connectApp": 12,
    "consumeChart": 9,
    "copyChart": 8,
    "copyEntry": 10,
    "copyFromArchive": 10,
    "createApiKey": 9,
    "createArea": 20,
    "createCharacter": 12,
    "createChart": 13,
    "createGuild": 9,
    "createOverlay": 6,
    "createPlace": 11,
    "createPlaceToken": 7,
    "curateEntry": 13,
    "deleteArea": 22,
    "deleteApp": 6,
    "deleteCharacter": 20,
    "deleteMarker": 6,
    "deleteOverlay": 8,
    "deletePlace": 6,
    "deletePlaceImages": 8,
    "deletePlaceToken": 5,
    "delistChart": 7,
    "destroyChart": 8,
    "disbandGuild": 19,
    "disconnectApp": 5,
    "dismissRumor": 9,
    "dropContract": 8,
    "editArea": 15,
    "editApp": 7,
    "editAtlas": 8,
    "editCharacter": 9,
    "editChart": 7,
    "editGuild": 9,
    "editGuildMember": 11,
    "editMarker": 6,
    "editOverlay": 6,
    "editPlace": 8,
    "editPlaceToken": 6,
    "editSite": 18,
    "editTiles": 14,
    "fulfillContract": 19,
    "generatePlace": 13,
    "giveChart": 12,
    "inviteToGuild": 14,
    "inviteToParty": 10,
    "issueChart": 9,
    "joinGuild": 12,
    "joinParty": 10,
    "listChart": 10,
    "mergeCharts": 22,
    "moveChart": 7,
    "observe": 9,
    "openSite": 16,
    "passRumor": 11,
    "placeMarker": 6,
    "postContract": 7,
    "postWorkOrder": 10,
    "promoteMarker": 26,
    "publishAtlas": 19,
    "publishOverlay": 8,
    "putChartAway": 5,
    "raiseEvent": 9,
    "readPaperMap": 10,
    "recallExpedition": 19,
    "registerApp": 6,
    "reissueToken": 9,
    "releaseWorkOrder": 8,
    "removeFromGuild": 12,
    "removeFromParty": 10,
    "removeText": 17,
    "reverifyChart": 9,
    "revokeApiKey": 5,
    "revokeGrant": 7,
    "revokeIssuedTokens": 6,
    "revokeTokens": 7,
    "setNavigation": 8,
    "setTileArt": 9,
    "shareChart": 12,
    "startExpedition": 12,
    "stealChart": 9,
    "strikeName": 12,
    "takeContract": 9,
    "takeFix": 9,
    "tellRumor": 10,
    "withdrawEntry": 17,
    "withdrawOverlay": 9,
}
TRUE_POSITION = "query($id: ID!) { admin { character(id: $id) { truePosition { q r } } } }"


@pytest.mark.parametrize("backend", ["postgres"])
def test_every_mutation_keeps_to_its_ceiling(server, monkeypatch):
    # Whether a party gets lost depends on ids and on the world's secret.
    monkeypatch.setattr(ids, "source", Scripted())
    ids.source.begin(1)
    gm = server.reset().gm
    most, do = {}, Client.do

    def counted(client, mutation, selection="", **input):
        with server.statements() as sent:
            answer = do(client, mutation, selection, **input)
        most[mutation] = max(most.get(mutation, 0), len(sent))
        return answer

    monkeypatch.setattr(Client, "do", counted)
    area = trading.publish_area(gm)
    trading.found_towns(gm)
    places.found(gm, "dungeon")
    ann, bob = (trading.surveyor(gm, coins=500) for _ in range(2))
    for tour in (field_work, charts, trade, guilds, sites, getting_lost, keys):
        tour(gm, ann, bob)
    world(gm, area)
    gm.do("deleteCharacter", characterId=bob.id)

    assert set(most) == set(CEILINGS) == set(server.operations.schema.graphql_schema.mutation_type.fields)
    assert {name: count for name, count in most.items() if count > CEILINGS[name]} == {}


@pytest.mark.parametrize("backend", ["postgres"])
def test_the_settler_keeps_to_its_ceiling(server, gm):
    (player := gm.character()).set_out("AREA_SWEEP")
    server.set_clock(DAY)
    with server.statements() as sent:
        server.run(settle_due(server.game))
    assert player.me("underway { id }") is None
    assert len(sent) <= 17


def made(client, mutation, thing, **input):
    return client.do(mutation, f"{thing} {{ id }}", **input)["id"]


def sheet(**more):
    return {"kind": "MAP_SHEET", "title": "Sheet", "hexes": [at(*HOME)], **more}


def field_work(gm, ann, bob):
    party = ann.take_along(bob)
    ann.do("recallExpedition", expeditionId=ann.set_out(target=(14, 5))["id"])
    gm.do("tellRumor", characterId=ann.id, hexes=[at(30, 5)])
    gm.do("readPaperMap", characterId=ann.id, hex=at(30, 9))
    ann.do("passRumor", characterId=bob.id, hex=at(30, 5))
    bob.do("dismissRumor", tellerId=ann.id)
    ann.do("removeFromParty", partyId=party, characterId=bob.id)
    gm.do(
        "observe",
        looks=[{"characterId": it.id, "hexes": [at(1, 1)], "state": "EXPLORED"} for it in (ann, bob)],
    )
    marker = made(ann, "placeMarker", "marker", hex=at(*HOME), text="Camp")
    ann.do("editMarker", markerId=marker, text="Old camp")
    gm.do("removeText", id=marker)
    ann.do("deleteMarker", markerId=made(ann, "placeMarker", "marker", hex=at(*HOME), text="Well"))


def charts(gm, ann, bob):
    chart = trading.draw(ann)
    ann.do("editChart", chartId=chart, title="Home")
    grant = made(ann, "shareChart", "grant", chartId=chart, scope="CHARACTER", audienceId=bob.id)
    ann.do("revokeGrant", grantId=grant)
    merged = made(
        ann, "mergeCharts", "chart", chartIds=[trading.copy(ann, chart) for _ in "ab"], title="Both"
    )
    ann.do("giveChart", chartId=merged, characterId=bob.id)
    bob.do("consumeChart", chartId=merged)
    ann.go("AREA_SWEEP")
    ann.do("reverifyChart", chartId=chart)
    gm.do(
        "moveChart",
        chartId=made(gm, "issueChart", "chart", characterId=ann.id, **sheet()),
        characterId=bob.id,
    )
    gm.do("stealChart", thiefId=ann.id, victimId=bob.id)
    ann.do("destroyChart", chartId=chart)
    trading.draw(ann, names=[{"site": at(*HOME), "text": "Mudflat"}])
    gm.do("strikeName", text="Mudflat")


def trade(gm, ann, bob):
    chart = trading.draw(ann)
    ann.do("delistChart", listingId=trading.sell(ann, chart))
    bob.do("buyChart", listingId=trading.sell(ann, chart))
    ann.do("cancelContract", contractId=trading.post(ann))
    dropped, fulfilled = trading.post(ann), trading.post(ann)
    for contract in dropped, fulfilled:
        bob.do("takeContract", contractId=contract)
    bob.do("dropContract", contractId=dropped)
    bob.do("fulfillContract", contractId=fulfilled, chartId=chart)


def guilds(gm, ann, bob):
    guild = trading.found_guild(ann, bob)
    trading.permit(ann, guild, bob, "READ")
    entry = trading.submit(ann, guild, trading.draw(ann))
    ann.do("copyEntry", entryId=entry)
    ann.do("copyFromArchive", guildId=guild, **sheet())
    ann.do("editGuild", guildId=guild, merging="CURATED")
    ann.do("curateEntry", entryId=trading.submit(ann, guild, trading.draw(ann)), merge=True)
    order = made(
        ann, "postWorkOrder", "workOrder", guildId=guild, kind="SURVEY", title="Iron", hexes=[at(1, 1)]
    )
    for mutation in "claimWorkOrder", "releaseWorkOrder", "cancelWorkOrder":
        ann.do(mutation, workOrderId=order)
    gm.do("withdrawEntry", entryId=entry)
    ann.do("removeFromGuild", guildId=guild, characterId=bob.id)
    gm.do("disbandGuild", guildId=guild)


def sites(gm, ann, bob):
    place = made(gm, "generatePlace", "place", hex=at(*HOME))
    ann.do("openSite")
    ann.do("chartPlace", placeId=place, title="Plan")
    gm.do("setTileArt", sample=True)
    gm.do("promoteMarker", markerId=made(gm, "placeMarker", "marker", hex=at(30, 5), kind="town", text="Far"))
    gm.do("editSite", hex=at(*HOME), name="Ashby", inAtlas=True)
    gm.do("editPlace", placeId=place, name="Ashford")
    token = places.pin(gm, place)
    gm.do("editPlaceToken", tokenId=token, name="Gate")
    gm.do("deletePlaceToken", tokenId=token)
    gm.do("deletePlaceImages", placeId=place)
    gm.do("deletePlace", placeId=place)
    places.found(gm, "village", (20, 5))
    places.create(gm, "SETTLEMENT", (20, 5))


def getting_lost(gm, ann, bob):
    gm.do("setNavigation", enabled=True)
    wanderer = gm.character(Hex(10, 8))
    wanderer.go(path=east((10, 8), 30))
    around = trading.places(
        within(Hex(**gm.ask(TRUE_POSITION, id=wanderer.id)["character"]["truePosition"]), 1)
    )
    chart = made(gm, "issueChart", "chart", characterId=wanderer.id, **sheet(hexes=around))
    wanderer.do("takeFix", chartId=chart)
    wanderer.do("putChartAway", chartId=chart)


def keys(gm, ann, bob):
    ann.do("revokeApiKey", keyId=made(ann, "createApiKey", "key", name="Bot", scopes=["MAP_READ"]))
    app = signing.register(ann)
    ann.do("editApp", appId=app, name="Finder", redirectUris=[signing.BACK])
    signing.consent(bob, app)
    bob.do("disconnectApp", appId=app)
    ann.do("deleteApp", appId=app)
    gm.do("editCharacter", characterId=bob.id, addCoins=1)
    gm.do("reissueToken", characterId=bob.id)
    gm.do("revokeTokens", characterId=bob.id)
    gm.do("revokeIssuedTokens", keyId=made(gm, "createApiKey", "key", name="Backend", scopes=["ADMIN"]))


def world(gm, area):
    gm.event(HOME, loss=5)
    gm.do("barArea", areaId=area)
    gm.do("editArea", areaId=area, name="Dale")
    gm.do("deleteArea", areaId=area)
    overlay = made(gm, "createOverlay", "overlay", name="Road", shape="LINE", hexes=[at(1, 1), at(2, 1)])
    gm.do("editOverlay", overlayId=overlay, name="Old road")
    for mutation in "publishOverlay", "withdrawOverlay", "deleteOverlay":
        gm.do(mutation, overlayId=overlay)
