"""Prepared scenes, asking, the shared screen, looking through a player's eyes, the rules and printing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, counter, fits, live, newest, stake, tab, view

ALERTS = """
    window.alerts = [];
    navigator.vibrate = () => alerts.push('vibration');
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => alerts.push('sound');
"""


def test_a_scene_prepared_ahead(screens, site):
    table = site.new_table()
    gm, ann = screens.phone(table.link), screens.phone(table.add_player("Ann").link)
    gm.goto(gm.url.partition("?")[0] + "notebook?part=scenes")
    gm.locator("#prepare-title").fill("The pier")
    gm.locator("#prepare-danger").select_option("dangerous")
    button(gm, "Keep it for later").click()
    gm.locator("#part summary").press("Enter")
    gm.locator("#part details textarea[name=text]").fill("A sniper waits.")
    button(gm, "Save changes").click()
    expect(button(gm.locator("#part"), "Start the scene")).to_be_visible()
    fits(gm)
    gm.goto(table.link)
    tab(live(gm), "play")
    gm.get_by_text("New scene", exact=True).first.click()
    button(gm, "The pier").click()
    expect(ann.locator(".top")).to_contain_text(re.compile("The pier.*Dangerous", re.S))
    expect(newest(gm)).to_contain_text("A sniper waits.")


def test_asking_for_a_roll_calls_the_player(screens, site):
    table = site.new_table()
    ann = screens.phone(table.add_player("Ann").link, listen=lambda page: page.add_init_script(ALERTS))
    bob, gm = screens.phone(table.add_player("Bob").link), screens.desk(table.link)
    button(ann, "Menu").click()
    for name in ("Chime", "Vibrate"):
        ann.get_by_label(name).check()
    ann.keyboard.press("Escape")
    view(ann, "log")
    ann.evaluate("alerts.length = 0")

    button(gm, "Ann").click()
    button(gm.locator("#manage"), "Ask for a roll").click()
    gm.get_by_label("Which roll").select_option("grit")
    button(gm, "Ask for the roll").click()
    expect(ann).to_have_title(re.compile("^● "))
    assert set(ann.evaluate("alerts")) == {"sound", "vibration"}
    tab(ann, "play")
    fits(ann)
    button(ann, "Grit · High stake").click()
    expect(newest(bob)).to_contain_text("Grit · High stake")
    for page in (ann, bob):
        expect(page).to_have_title("Red Beach · Shirma")


def test_asking_for_a_fallout_test(screens, site):
    table = site.new_table("fallout")
    nora, gm = screens.phone(table.add_player("Nora").link), screens.desk(table.link)
    button(gm, "Ask for a roll").click()
    gm.get_by_label("Which roll").select_option(label="Agility")
    button(gm, "Ask for the roll").click()
    button(nora, "Agility · 20+").click()
    expect(newest(gm)).to_contain_text("Agility against 20")


def test_the_shared_screen(screens, site):
    table = site.new_table()
    seats = [table.add_player(f"Marine {number}") for number in range(12)]
    gm = screens.desk(table.link)
    for name in ("Menu", "Shared screen", "Make a link"):
        button(gm, name).click()
    gm.get_by_label("The party on the shared screen").check()
    button(gm, "Show its link").click()
    screen = screens.desk(gm.locator("#link-text").input_value())
    seats[0].do("sheet.adjust", field="stress", by=3)
    seats[0].do("tarawa.roll", attribute="grit", stake="low")
    expect(newest(screen)).to_contain_text("Grit")
    expect(screen.locator("#tracks > .player-tile").first).to_contain_text("Stress 3")
    expect(screen.locator("#tracks > .player-tile").last).to_be_in_viewport(ratio=1)
    gm.keyboard.press("Escape")
    button(gm, "Switch off").click()
    gm.locator("#confirm-yes").click()
    expect(screen.get_by_role("alert")).to_contain_text("no seat here")


def test_seeing_as_a_player(screens, site):
    table = site.new_table()
    seat = table.add_player("Ann")
    gm, watching = screens.desk(table.link), screens.desk(table.link)
    button(gm, "Ann").click()
    gm.get_by_role("link", name="See as this player").click()
    table.do("dice.roll", formula="d6 zebra", audience="blind")
    seat.do("sheet.adjust", field="stress", by=2)
    expect(counter(live(gm), "stress")).to_have_text("2")
    assert "zebra" not in gm.content()
    expect(watching.locator("#squad .dot.online")).to_have_count(0)
    stake(gm, "High stake").click()
    expect(gm.locator(".notice")).to_contain_text("only looking")
    gm.keyboard.press("Escape")
    gm.get_by_role("link", name="To the dashboard").click()
    expect(gm.locator("#squad")).to_be_visible()


def test_from_a_card_to_its_rule_and_a_search(screens, site):
    seat = site.new_table("road").add_player("June")
    seat.do("road.move", move="assess")
    phone = screens.phone(seat.link, language="ru")
    phone.locator("#feed").get_by_role("link", name="Правило об этом").click()
    expect(phone.locator("#moves-assess")).to_be_in_viewport()
    expect(phone.locator("#contents a").first).to_have_text("Броски")
    phone.get_by_role("searchbox").fill("ТЯЖЕЛЫЙ взрыв")
    expect(phone.locator("article:visible h3")).to_have_text(["Огонь и взрывы"])
    fits(phone)
    phone.get_by_role("searchbox").fill("зебра")
    expect(phone.locator("#nothing")).to_be_visible()


@pytest.mark.parametrize("game", ["tarawa", "road", "fallout", "own"])
def test_a_sheet_prints_on_one_page_however_crowded(screens, site, game):
    stuff = {"notes": "Слово за слово. " * 620, "gear": [{"name": f"Вещь {n}", "load": 0} for n in range(100)]}
    seat = site.new_table(game).add_player("Ann")
    phone = screens.phone(seat.link)
    tab(phone, "sheet")
    phone.get_by_role("link", name="Print").click()
    check_it_prints_on_one_page(phone)
    seat.do("sheet.set", **stuff)
    phone.reload()
    check_it_prints_on_one_page(phone)


def check_it_prints_on_one_page(phone):
    expect(phone.locator("#paper")).to_have_attribute("style", re.compile("--fit"))
    fits(phone)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", phone.pdf(format=paper))) == 1
