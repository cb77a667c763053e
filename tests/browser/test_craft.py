"""Forging, naming, stacking, stealing and handing down, through the screens."""

from playwright.sync_api import expect

from tests.support.trading import copy, held_by, own, read, surveyor


def test_a_forged_and_named_chart_is_stolen_and_handed_down(gm, home, visit):
    gm.paint(home, site={"key": "mill", "kind": "ruin", "name": "Old mill"}, hazardTags=["bog"])
    forger, thief = surveyor(gm, home, "Forger", languages=["common", "cant"]), gm.character(home, "Cutpurse")
    seen = visit(forger)
    seen.press("Chart")
    seen.steer("Enter")
    seen.press("Leave out or make up")
    seen.fill("Resources", "gold")
    seen.page.get_by_label("Leave out hazards").check()
    seen.press("Alter it", "Add the explored hexes around")
    seen.sees("7 hexes selected")
    seen.fill("Title", "Lure")
    seen.press("Make the chart")
    seen.follow("Lure")
    expect(seen.region("Forged")).to_contain_text("hazard tags, resources")

    seen.steer("Enter")
    seen.press("Name this site")
    seen.fill("Name", "The Drop")
    seen.page.get_by_label("Language").select_option("cant")
    seen.press("Write it", "Name some ground")
    seen.steer("Enter")
    seen.press("Name them")
    seen.fill("Name", "<b>Goldfield</b>")
    seen.press("Write it")
    expect(seen.map()).to_contain_text("<b>Goldfield</b>")
    (chart,) = held_by(forger)
    for _ in range(3):
        copy(forger, chart)
    seen.go("Charts")
    seen.sees("3 identical copies")

    master = visit(gm, "/master")
    master.press("Charts")
    for role, who in (("Thief", thief), ("Victim", forger), ("Parent", forger)):
        master.choose_character(role, who)
    master.page.get_by_label("forged").first.check()
    master.press("Steal that chart")
    master.sees("Cutpurse has stolen Lure.")
    master.fill("Child's name", "Heir")
    heirlooms = master.page.get_by_role("group", name="Forger's charts").last.get_by_role("checkbox")
    heirlooms.nth(0).check()
    heirlooms.nth(1).check()
    master.press("Make the child, with 2 charts")
    master.sees("Sign-in link")
    assert len(own(forger, "charts")) == 1

    reading = visit(thief, f"/charts?id={chart}", (390, 800))
    expect(reading.region("Names")).to_contain_text("Written in Cant, which you cannot read")
    reading.map()
    assert "The Drop" not in reading.heard() and not reading.region("Forged").count()
    claimed = f"map {{ tile(q: {home.q}, r: {home.r}) {{ hazardTags resources {{ kind }} }} }}"
    assert read(thief, chart, claimed)["map"]["tile"] == {"hazardTags": [], "resources": [{"kind": "gold"}]}
