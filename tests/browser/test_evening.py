"""A GM and two phones."""

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import (
    Wire,
    Wiretap,
    button,
    caught_up,
    confirm,
    counter,
    fits,
    join,
    newest,
    pause,
    raise_by,
    reading,
    seqs,
    stake,
    tab,
    view,
)
from tests.running import Server


def test_an_evening(screens, site):
    table, wiretap = site.new_table(), Wiretap()
    gm = screens.desk(table.link)
    button(gm, "Invite players").click()
    link = gm.locator("#link-text").input_value()
    button(gm, "Copy").click()
    expect(gm.locator(".notice")).to_have_text("Copied")
    gm.keyboard.press("Escape")
    ann, bob = join(screens.phone(link), "Ann"), join(screens.phone(link, listen=wiretap), "Bob")
    expect(gm.locator("#squad .dot.online")).to_have_count(2)

    tab(ann, "sheet")
    raise_by(ann, "Grit", 2)
    fits(ann)
    button(ann, "Save changes").click()
    tab(ann, "play")
    stake(ann, "High stake 41%", "Grit").click()
    button(ann, "Reroll 41% · 2 left").click()
    expect(button(ann, "Reroll 41% · 1 left")).to_be_visible()
    for page in (gm, ann, bob):
        expect(newest(page)).to_contain_text(reading("Ann Grit · High stake.*Rerolled"))
    expect(bob.locator("#feed .card").last).to_be_in_viewport()
    expect(bob.locator("#feed .card").last).to_contain_text("Grit")
    expect(button(bob, "Reroll")).to_have_count(0)
    fits(ann)

    stake(ann, "Low stake", "Grit")
    ann.locator("#roll-audience").select_option("private")
    ann.locator("#roll-details summary").click()
    ann.locator("#roll-comment").fill("zebra-marker")
    stake(ann, "Low stake").click()
    expect(newest(gm)).to_contain_text("zebra-marker")
    button(ann.locator("#feed .card", has_text="zebra-marker"), "Reroll").click()
    expect(newest(gm)).to_contain_text(reading("Private.*Rerolled"))
    caught_up(bob, table)

    bob.context.set_offline(True)
    expect(bob.locator("#live")).to_have_attribute("data-state", "offline")
    for number in range(3):
        table.do("dice.roll", formula=f"d6 # missed-{number}")
    button(gm, "Very dangerous").click()
    button(bob, "Stress +1").click()
    expect(bob.locator(".notice")).to_contain_text("Not sent")
    bob.context.set_offline(False)
    expect(bob.locator("p.danger")).to_contain_text("Very dangerous")
    button(bob, "Retry").click()
    expect(counter(gm.get_by_role("group", name="Bob"), "stress")).to_have_text("1")
    caught_up(bob, table)
    secret = {entry["seq"] for entry in table.log() if entry["audience"] != "all" and entry["result"]["who"] == "Ann"}
    assert seqs(bob) == [entry["seq"] for entry in reversed(table.log()) if entry["seq"] not in secret]
    assert "missed-2" in wiretap.text
    assert "zebra" not in wiretap.text

    button(gm, "Reveal").click()
    confirm(gm)
    expect(newest(bob)).to_contain_text("zebra-marker")
    expect(button(gm, "Reveal")).to_have_count(0)


def test_typing_survives_other_peoples_updates(screens, site):
    table = site.new_table()
    player = table.add_player("Ann")
    gm, ann = screens.desk(table.link), screens.phone(player.link)
    gm.locator("#new-scene summary").click()
    expect(gm.locator("#scene-title")).to_be_focused()
    gm.keyboard.type("The pi")
    tab(ann, "sheet")
    ann.get_by_label("Rank").fill("Cpl")
    ann.get_by_label("Notes").click()
    ann.keyboard.type("Half a sen")

    table.do("sheet.set", sheet=player.sheet, role="Scout", notes="the GM's note", combat=3)
    table.add_player("Bob")
    caught_up(ann, table)
    caught_up(gm, table)
    ann.keyboard.type("tence")
    gm.keyboard.type("er\n")
    expect(ann.locator("h1")).to_contain_text("The pier")
    expect(ann.get_by_label("Role")).to_have_value("Scout")
    expect(ann.locator(".notice")).to_contain_text("the GM's note")
    button(ann, "Done").click()
    button(ann, "Dismiss").click()
    for part in ("#sheet", "#person"):
        button(ann.locator(part), "Save changes").click()
        expect(ann.locator(f"{part} [data-edited]")).to_have_count(0)
    sheet = table.sheet_named("Ann")
    assert [sheet[name] for name in ("rank", "role", "notes", "combat")] == ["Cpl", "Scout", "Half a sentence", 3]


def test_a_double_tap_and_a_lost_answer_each_roll_once(screens, site):
    table = site.new_table()
    ann = screens.phone(table.add_player("Ann").link, listen=(wire := Wire()))
    stake(ann, "High stake").evaluate("button => { button.click(); button.click(); }")
    expect(newest(ann)).to_contain_text("High stake")

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=route.request.all_headers())
        route.abort()

    wire.loses_taps = True
    ann.route("**/do/*", lose_the_answer, times=1)
    stake(ann, "Low stake").click()
    expect(newest(ann)).to_contain_text("Low stake")
    expect(ann.locator("[aria-busy], .notice")).to_have_count(0)
    assert [entry["action"] for entry in table.log()].count("tarawa.roll") == 2


def test_a_page_outlives_a_restart_of_the_server(screens, tmp_path):
    with Server(tmp_path, host_name=HOST) as server:
        table = server.new_table()
        ann = screens.phone(table.add_player("Ann").link)
        server.stop(kill=True)
        expect(ann.locator("#live")).to_have_attribute("data-state", "offline")
        server.start()
        table.do("log.say", text="Still here?")
        expect(newest(ann)).to_contain_text("Still here?")
        expect(ann.locator("#live")).to_have_attribute("data-state", "live")
        assert seqs(ann) == [2, 1]


def test_a_newcomer_is_led_to_the_sheet_and_enter_rolls_or_says(screens, site):
    ann = join(screens.phone(site.new_table().join_url, own_clock=True), "Ann")
    button(ann, "Your sheet is still blank").click()
    builder = ann.locator("#builder")
    expect(builder.locator("form")).to_be_visible()
    while not builder.locator("[name=grit]").is_visible():
        button(builder, "Next").click()
    button(builder, "Grit +1").click()
    while not builder.locator("[data-finish]").is_visible():
        pause(ann)
        button(builder, "Next").click()
    pause(ann)
    button(builder, "Save the character").click()
    expect(ann.locator("#feed .advice")).to_have_count(0)
    view(ann, "log")
    for line, dice in (("2 to the left, Sarge", 0), ("2к6 + 1", 2)):
        ann.locator("#compose-text").fill(line)
        ann.keyboard.press("Enter")
        expect(ann.locator("#compose-text")).to_have_value("")
        expect(newest(ann).locator(".die")).to_have_count(dice)
