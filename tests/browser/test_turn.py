import re

from playwright.sync_api import expect

from tests.browser.steps import button, fits, live, tab


def test_a_whole_turn_through_to_the_copied_post(screens, site):
    table = site.new_table()
    seats = [table.add_player(name, luck=1, combat=1) for name in ("Ann", "Bob", "Cy")]
    table.do("scene.start", title="The seawall", danger="very-dangerous")
    gm = screens.desk(table.link, timezone_id="Europe/Moscow")
    ann, bob, cy = (screens.phone(seat.link, timezone_id="Asia/Tokyo") for seat in seats)

    button(gm, "Groups and NPCs").click()
    gm.locator("#npc-names").fill("Hicks, Novak")
    button(gm, "Add NPCs").click()
    button(gm, "New turn").click()
    gm.get_by_role("textbox", name="Situation").fill("A pillbox sweeps the sand.")
    gm.get_by_label("Option A").fill("Fire at the slit")
    gm.locator("#option-1-attribute").select_option("combat")
    gm.locator("#option-1-mark").select_option("right")
    gm.get_by_label("Option B").fill("Crawl to the wall")
    gm.locator("#option-2-attribute").select_option("physics")
    gm.locator("#option-2-tag").select_option("careful")
    gm.locator("#opening-deadline").fill("2030-11-20T12:00")
    gm.reload()
    button(live(gm), "New turn").click()
    expect(gm.get_by_label("Option B")).to_have_value("Crawl to the wall")
    button(gm, "Open the turn").click()

    for phone, option in ((ann, "Fire at the slit"), (bob, "Crawl to the wall")):
        expect(phone.locator(".tabs .waiting")).to_have_text("Turn")
        tab(phone, "game")
        if phone is bob:
            phone.locator("#answer-audience").select_option("private")
        button(phone, option).click()
        button(phone, "High stake").click()
        button(phone, "Luck for effect").click()
        button(phone, "Luck for consequences").click()
        expect(phone.locator(".thrown")).to_have_count(3)
        fits(phone)
    expect(ann.locator("#game-story .muted time")).to_contain_text("06:00 PM")
    button(ann.locator(".thrown").last, "Reroll").click()
    expect(ann.locator(".thrown").last).to_contain_text("no Luck points")
    ann.get_by_label("Your post").fill("I fired until the barrel smoked. [/spoiler]")
    button(ann, "Send").click()

    expect(gm.locator("#board")).to_contain_text("2 of 3 are in")
    cy.reload()
    expect(button(cy, "Fire at the slit")).to_be_visible()
    gm.get_by_text("Type in an answer").click()
    gm.locator("#enter-option").select_option("A")
    gm.locator("#enter-stake").select_option("low")
    for name, die in (("action", "72"), ("effect", "15"), ("consequences", "88")):
        gm.locator(f"#enter-{name}").fill(die)
    gm.keyboard.press("Enter")
    expect(gm.locator(".rung", has_text="Cy")).to_contain_text("Lucky +1, Right choice +1")

    button(gm, "Resolve", exact=True).click()
    expect(ann.locator("#game-tab")).to_contain_text("Answers are closed")
    button(gm, "Apply").click()
    button(gm.get_by_role("group", name="Copy the result"), "BBCode").click()
    gm.locator("#compose-text").click()
    gm.keyboard.press("Control+V")
    post = gm.locator("#compose-text").input_value()
    assert "[b]Cy[/b]: A. Fire at the slit · Combat, low stake: 72, passed" in post
    assert "the barrel smoked. ［/spoiler］" in post
    assert "[b]Bob[/b]" not in post
    assert len(re.findall(r"\[li\]\w+: (?:Killed|\w+ wound|Shock)", post)) >= 2
    expect(cy.locator("#game-story")).to_contain_text("Turn 1 is over")


def test_what_is_being_typed_or_ticked_stays_true(screens, site):
    table = site.new_table()
    ann, bob = table.add_player("Ann"), table.add_player("Bob")
    table.do("tarawa.duty", sheet=bob.sheet, tank="Colorado", commands_tank=True)
    table.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat"}])
    gm, phone = screens.desk(table.link), screens.phone(bob.link)

    gm.get_by_text("Type in an answer").click()
    gm.locator("#enter-consequences").fill("88")
    ann.do("tarawa.roll", attribute="combat", stake="low")
    expect(gm.locator("#board")).to_contain_text("1 of 2 are in")
    expect(gm.locator("#enter-sheet")).to_have_value(str(ann.sheet))
    gm.keyboard.press("Enter")
    expect(gm.locator(".rung", has_text="Ann")).to_contain_text("Lucky +1")
    expect(gm.locator("#enter-sheet")).to_have_value(str(bob.sheet))

    tab(phone, "game")
    for task in ("Observe", "Correct fire", "Keep contact"):
        phone.get_by_role("checkbox", name=task).click()
    expect(phone.locator("#tank-contact")).not_to_be_checked()
    button(phone, "Hatch open").click()
    button(phone.locator("#game-tab"), "High stake").click()
    expect(phone.locator("#confirm")).to_contain_text("has picked no option")


def test_a_post_that_is_being_typed_outlives_an_edit_by_the_gm_and_the_turns_end(screens, site):
    table = site.new_table()
    ann = table.add_player("Ann", combat=1)
    table.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat"}])
    post = ann.do("tarawa.turn.post", post="I run")["seq"]
    phone = screens.phone(ann.link)
    text = phone.locator("#game-tab textarea[name=post]")
    text.fill("I run, and fall")
    table.do("story.edit", entry=post, text="I crawl")
    expect(phone.locator(".rewrite")).to_contain_text("I crawl")
    table.do("tarawa.turn.cancel")
    expect(phone.locator("#game-tab")).to_contain_text("No turn is open")
    expect(text).to_have_value("I run, and fall")
    expect(text).to_be_visible()


def test_a_newcomer_with_a_blank_sheet_starts_on_play_though_a_turn_is_open(screens, site):
    table = site.new_table()
    table.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat"}])
    expect(screens.phone(table.add_player("Ann").link).locator("#tab-play")).to_be_visible()
    expect(screens.phone(table.add_player("Bob", combat=1).link).locator("#tab-game")).to_be_visible()


def test_needs_you_stops_naming_the_casualties_once_the_gm_has_changed_them(screens, site):
    table = site.new_table()
    table.add_player("Ann", combat=1)
    table.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat"}])
    table.do("tarawa.turn.resolve", casualties=[])
    gm = screens.desk(table.link)
    needs = gm.locator("#needs-you")
    expect(needs.get_by_text("Nobody is hit.")).to_be_visible()
    gm.locator("#board").get_by_label("Who is hit").first.select_option(label="Ann")
    expect(needs.get_by_text("Nobody is hit.")).to_be_hidden()
    expect(needs.get_by_text("As you have changed it")).to_be_visible()
