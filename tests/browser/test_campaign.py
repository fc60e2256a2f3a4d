"""What a campaign needs between the rolls: the notebook, loot, the end of a session, and people who come and go."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import Taps, button, confirm, fits, live, newest, pause, tab

ENEMIES = {"road": ("road.enemy.add", "raider"), "fallout": ("fallout.enemy.add", "scavenger")}


def link(page, name):
    return page.get_by_role("link", name=name).filter(visible=True).first


def from_the_menu(page, name):
    button(page, "Menu").click()
    link(page.locator("#menu"), name).click()
    page.wait_for_load_state()


def test_a_shared_page_with_a_link_a_secret_and_a_conflict(screens, site):
    table = site.new_table("road")
    gm, ann = screens.desk(table.link), screens.phone(table.add_player("Ann").link, own_clock=True)
    table.do("note.write", title="Salt Creek", text="A dry town.", shared=True)
    link(gm, "Notebook").click()
    gm.locator("#new-page").click()
    gm.locator("#page-title").fill("The sheriff")
    gm.locator("#page-text").press_sequentially("He runs [[Sal")
    button(gm, "Salt Creek").click()
    gm.keyboard.insert_text("\n::: gm\nHe is the killer.\n:::")
    gm.locator("#page-shared").check()
    gm.locator("#page-pinned").check()
    button(gm, "Save the page").click()
    expect(gm.locator("#opened")).to_contain_text("He is the killer.")

    from_the_menu(ann, "Notebook")
    fits(ann)
    link(ann, "The sheriff").click()
    expect(ann.locator("#opened")).not_to_contain_text("killer")
    link(ann.locator("#opened"), "Salt Creek").click()
    expect(link(ann, "The sheriff")).to_be_visible()
    fits(ann)

    ann.goto(ann.url.partition("?")[0] + "?new")
    ann.locator("#page-title").fill("Journal")
    ann.locator("#page-shared").check()
    button(ann, "Save the page").click()
    ann.locator("#edit-page").click()
    ann.locator("#page-text").fill("We arrived.")
    table.do("note.write", note=int(re.search(r"page=(\d+)", ann.url)[1]), text="It rained.")
    button(ann, "Save the page").click()
    expect(ann.locator("#notices")).to_contain_text("It rained.")
    expect(ann.locator("#page-text")).to_have_value("We arrived.")
    button(ann, "Dismiss").click()
    pause(ann)
    fits(ann)
    button(ann, "Save the page").click()
    expect(ann.locator("#opened")).to_contain_text("We arrived.")

    gm.goto(table.link)
    with Taps(live(gm), 1):
        link(gm.locator("#jottings"), "Salt Creek").click()
    expect(gm.locator("#opened")).to_contain_text("A dry town.")


def test_markdown_files_come_in_from_the_notebook(screens, site):
    gm = screens.desk(site.new_table("road").link)
    link(gm, "Notebook").click()
    gm.get_by_text("Markdown files").click()
    gm.locator("#upload [type=file]").set_input_files({"name": "Town.md", "mimeType": "text/plain", "buffer": b"Dry."})
    button(gm, "Make these changes").click()
    expect(link(gm, "Town")).to_be_visible()


def test_a_thing_and_money_are_handed_over_from_the_sheet(screens, site):
    table = site.new_table("road")
    seat = table.add_player("Ann", money=20)
    table.add_player("Bob")
    seat.do("gear.pick", row="knife")
    ann = screens.phone(seat.link)
    tab(ann, "sheet")
    for name in ("Knife", "Money"):
        button(ann.locator("#sheet"), name).click()
        ann.locator("#item-body select[name=to]").select_option(label="Bob")
        if name == "Money":
            ann.locator("#item-body [name=amount]").fill("5")
        button(ann, "Hand over").click()
        expect(ann.locator("#item-dialog")).to_be_hidden()
    bob = table.sheet_named("Bob")
    assert (bob["money"], bob["gear"][0]["price"]) == (5, 10)


def open_a_trader(gm, table):
    link(gm, "Notebook").click()
    link(gm, "Loot").click()
    gm.locator("#new-stash-name").fill("Old Mo")
    gm.locator("#new-stash-kind").select_option("trader")
    gm.locator("#new-stash-money").fill("500")
    button(gm.locator("#new-stash"), "Add").click()
    expect(gm.locator("#stash-rate")).to_have_value("50")
    table.do("gear.add", sheet=int(gm.url.rpartition("=")[2]), name="Water", load=0, price=3, count=9)
    gm.goto(table.link)
    live(gm)


def loot_and_buy(gm, ann, table, game, prize):
    action, template = ENEMIES[game]
    table.do(action, template=template)
    enemy = max(one["id"] for one in table.state()["sheets"] if one["kind"] == "enemy")
    table.do("gear.add", sheet=enemy, name=prize, load=0)
    table.do("sheet.retire", sheet=enemy)
    with Taps(gm, 1):
        gm.locator("#loot-the-fallen").click()
    for place, thing, verb in (("Loot", prize, "Take"), ("Old Mo", "Water", "Buy")):
        with Taps(ann, 3):
            tab(ann, "game")
            (stash := ann.locator("#stashes .stash").filter(has_text=place).last).click()
            button(ann.locator("#stash-body form").filter(has_text=thing), verb).click()
        expect(newest(gm)).to_contain_text(thing)
        fits(ann)
        table.do("gear.add", sheet=int(stash.get_attribute("id").removeprefix("stash-")), name="Tin", load=0)
        expect(ann.locator("#stash-body")).to_contain_text("Tin")
        ann.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("game", "sessions"), [("road", 1), *(pytest.param(game, 3, marks=pytest.mark.soak) for game in ENEMIES)]
)
def test_sessions_with_loot_a_trader_and_a_recap(screens, site, game, sessions):
    table = site.new_table(game)
    table.do("table.set", **({"base_game": True} if game == "fallout" else {"style_dice": True}))
    seat = table.add_player("Ann", money=20)
    gm, ann = screens.desk(table.link, timezone_id="UTC"), screens.phone(seat.link, timezone_id="Asia/Tokyo")
    open_a_trader(gm, table)
    for number in range(1, sessions + 1):
        table.do("scene.start", title=f"Mile {number}")
        loot_and_buy(gm, ann, table, game, f"Trophy {number}")
        from_the_menu(gm, "End the session")
        expect(gm.locator("#end-text")).to_have_value(re.compile(rf"^\* Scene: Mile {number}$"))
        if game == "fallout":
            gm.locator("#end-xp").fill("400")
        gm.locator("#end-next").fill("2999-01-01T10:00")
        button(gm, "End the session").click()
        tab(ann, "play")
        expect(ann.locator("#last-time")).to_contain_text(f"Mile {number}")
        expect(ann.locator("#between time")).to_contain_text("07:00 PM")
        fits(ann)
        button(live(gm), "Begin the session").click()
        expect(ann.locator("#last-time")).to_have_count(0)
    sheet = table.sheet_named("Ann")
    assert (sheet["money"], sheet["gear"][-1]["name"]) == (20 - 3 * sessions, "Water" if sessions == 1 else "Trophy 3")


def apply(screens, address, name):
    phone = screens.phone(address)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Your character's name").fill(f"Pvt {name}")
    button(phone, "Combat +1").click()
    fits(phone)
    button(phone, "Send to the GM").click()
    expect(phone.get_by_role("status").first).to_contain_text("Waits for the GM")
    return phone


def test_tarawa_from_recruiting_to_the_epilogues(screens, site):
    table = site.new_table()
    gm = screens.desk(table.link)
    button(gm, "People").click()
    link(gm, "Find players").click()
    gm.get_by_label("The pitch").fill("Betio, November 1943.")
    gm.get_by_label("Anyone with the link").check()
    button(gm, "Save", exact=True).click()
    address = gm.locator("#link-text").input_value()
    ann, bob = (apply(screens, address, name) for name in ("Ann", "Bob"))

    gm.goto(table.link)
    link(live(gm), "Read the application").click()
    button(gm, "Accept").click()
    expect(gm.get_by_role("button", name="Accept")).to_have_count(1)
    gm.wait_for_load_state()
    button(gm, "Keep in reserve").click()
    expect(gm.locator(".badge")).to_have_text("In reserve")
    gm.goto(table.link)
    assert table.sheet_named("Pvt Ann")["combat"] == 1

    table.do("tarawa.turn.open", text="The reef.")
    ann.reload()
    from_the_menu(live(ann), "I will be away")
    ann.get_by_label("Away until").fill("2999-01-01T10:00")
    ann.get_by_label("Standing order").fill("Keep low.")
    fits(ann)
    button(ann, "Save", exact=True).click()
    expect(live(gm).locator("#board")).to_contain_text("away: Keep low.")
    fits(live(ann))
    button(ann, "I am back").click()
    expect(gm.locator("#board")).not_to_contain_text("Keep low.")
    table.do("tarawa.turn.cancel")

    table.do("sheet.retire", sheet=table.sheet_named("Pvt Ann")["id"])
    button(gm, "Call them up").click()
    expect(gm.locator("#squad")).to_contain_text("Pvt Bob")
    bob.reload()
    from_the_menu(gm, "End the session")
    gm.locator("#end-last").check()
    button(gm, "End the session").click()
    for phone, words in ((ann, "They named a street."), (live(bob), "He went home.")):
        tab(phone, "play")
        phone.locator("#between textarea").fill(words)
        fits(phone)
        button(phone, "Tell everyone").click()
    expect(live(gm).locator("#between")).to_contain_text("Every player has written one.")
    button(gm, "Close the book").click()
    confirm(gm)
    tab(bob, "story")
    expect(bob.locator("#book")).to_contain_text(re.compile("named a street.*went home.*The living: Pvt Bob", re.S))
