"""A game by post, with no forum beside it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import Taps, button, confirm, fits, join, live, tab, view
from tests.drawings import drawing

NAMES = ["Ann", "Bob", "Cy", "Dan", "Eve", "Fay", "Gus", "Hal"]
PHOTO = {"name": "map.png", "mimeType": "image/png", "buffer": drawing(size=(900, 600))}


def choose(page, control):
    with page.expect_file_chooser() as chooser:
        control.click()
    chooser.value.set_files(PHOTO)


def open_turn(gm, text):
    button(gm, "New turn").click()
    gm.get_by_role("textbox", name="Situation").fill(text)
    gm.get_by_label("Option A").fill("Fire at the slit")
    gm.locator("#option-1-attribute").select_option("combat")
    gm.get_by_label("Option B").fill("Keep your head down")
    button(gm, "Open the turn").click()


def answer(phone, count, post, *, fires=False):
    tab(phone, "game")
    expect(phone.locator("#game-story h2").last).to_contain_text(f"Turn {count}")
    button(phone, "Fire at the slit" if fires else "Keep your head down").click()
    if fires:
        button(phone.locator("#game-tab"), "Low stake").click()
    phone.locator("#game-tab").get_by_label("Your post").click()
    phone.keyboard.insert_text(post)
    with Taps(phone, 1):
        button(phone.locator(".sending"), "Send").click()
    expect(phone.locator(".standing")).to_contain_text("Your answer is in")


def answer_for_the_rest(seats, post):
    """Their phones would do what the first two have shown."""
    for name in NAMES[2:]:
        seats[name].do("tarawa.turn.answer", option="B")
        seats[name].do("tarawa.turn.post", post=post.format(name))


def close_turn(gm, prose, killed=None):
    expect(gm.locator("#needs-you")).to_contain_text("everyone has answered")
    button(gm.locator("#board"), "Resolve with these").click()
    gm.get_by_label("What happened, in your words").fill(prose)
    if killed:
        gm.locator(".hit select").first.select_option(label=killed)
        gm.locator(".hit select").nth(1).select_option("killed")
    button(gm.locator("#board"), "Apply").click()
    expect(gm.locator("#board")).to_contain_text("is over")


@pytest.mark.soak
def test_three_turns_of_eight_players_with_a_death_a_replacement_and_a_newcomer(screens, site):
    table = site.new_table()
    table.do("table.set", post_required=True)
    table.do("scene.start", title="The seawall")
    seats = {name: table.add_player(name) for name in NAMES}
    phones = {name: screens.phone(seats[name].link) for name in NAMES[:2]}
    gm, ann, bob = screens.desk(table.link), phones["Ann"], phones["Bob"]

    open_turn(gm, "A pillbox sweeps the **sand**.")
    for name, phone in phones.items():
        answer(phone, 1, f"[b]{name}[/b] hugs the wall.", fires=name == "Ann")
    answer_for_the_rest(seats, "[b]{}[/b] hugs the wall.")
    expect(ann.locator("#game-posts strong")).to_have_text(NAMES[1:])
    fits(ann)
    close_turn(gm, "Bob gets up, and *does not* get down again.", killed="Bob")

    tab(bob, "play")
    bob.get_by_label("Last words").fill("Tell Mary.")
    button(bob, "Say them").click()
    expect(ann.locator("#game-story .plaque")).to_contain_text("Tell Mary.")
    bob.get_by_label("New character").fill("Hicks")
    button(bob, "Play on").click()
    bob.locator("#new-signature-name").fill("Hicks")
    button(bob, "Rename").click()
    expect(bob.locator("#new-signature")).to_have_count(0)

    for count in (2, 3):
        open_turn(gm, f"The tide turns, for the time number {count}.")
        expect(ann.locator("#game-story h2").first).to_contain_text(f"Turn {count - 1} is over")
        for phone in phones.values():
            answer(phone, count, f"Still here in turn {count}.")
        answer_for_the_rest(seats, f"Still here in turn {count}.")
        close_turn(gm, "Quiet.")

    view(gm, "story")
    button(gm, "Write").click()
    gm.locator("#new-post-text").fill("We hold the seawall. Bob is dead.")
    gm.get_by_text("Speaker, whisper, recap").click()
    gm.get_by_label("Pin it as the recap").check()
    button(gm, "Post", exact=True).click()
    expect(gm.locator("#book .leaf > .post").last).to_contain_text("We hold the seawall")

    ivy = join(screens.phone(table.join_url), "Ivy")
    expect(ivy.locator("#book .recap")).to_be_in_viewport()
    expect(ivy.locator("#book .chapter h3")).to_have_text(["Scene: The seawall", "Turn 1", "Turn 2"])
    expect(ivy.locator("#book .post", has_text="Ann hugs")).to_contain_text("Combat")
    expect(ivy.locator("#book .plaque")).to_contain_text("Tell Mary.")
    assert ivy.locator("#book .post h3", has_text="Hicks").inner_text().strip().title() == "Hicks"
    fits(ivy)
    button(ivy, "Later").click()
    expect(ivy.locator("#book .chapter h3")).to_have_text(["Turn 3"])
    ivy.locator("#book").evaluate("book => book.scrollTo(0, book.scrollHeight)")
    expect(ivy.locator(".tabs [data-unread]")).to_have_count(0)


def test_the_editor(screens, site):
    table = site.new_table()
    ann, bob = table.add_player("Ann"), table.add_player("Bob")
    phone, other = screens.phone(ann.link), screens.phone(bob.link)
    view(other, "story")
    view(phone, "story")
    button(phone, "Write").click()
    text = phone.locator("#new-post-text")
    assert text.bounding_box()["height"] > 380
    text.fill("Over the wall")
    text.select_text()
    button(phone, "Bold").click()
    choose(phone, button(phone.locator("#writing"), "Picture"))
    expect(text).to_have_value("**Over the wall**\n![](picture:1)\n")
    fits(phone)

    phone.reload()
    button(live(phone), "Write").click()
    button(phone, "Preview").click()
    expect(phone.locator("#writing .preview strong")).to_have_text("Over the wall")
    button(phone, "Preview").click()
    draft = text.input_value()
    text.fill("x" * 49_000)
    expect(phone.locator("#writing .length")).to_have_text("49,000 of 50,000 characters")

    text.fill(f'{draft}[private="Bob"]I have the key.[/private]')
    button(phone, "Post", exact=True).click()
    expect(phone.locator("#notices")).to_contain_text("hides nothing")
    button(phone, "Whisper that part").click()
    expect(phone.locator("#whispering").get_by_label("Bob")).to_be_checked()
    button(phone.locator("#whispering"), "Whisper", exact=True).click()
    expect(text).to_have_value(draft.strip())

    phone.context.set_offline(True)
    button(phone, "Post", exact=True).click()
    phone.context.set_offline(False)
    button(phone, "Retry").click()
    expect(other.locator("#book .post")).to_contain_text(["I have the key.", "Over the wall"])

    other.locator("#book .picture").click()
    button(other, "Zoom in").wait_for()
    expect(other.locator("#viewer img")).to_have_css("touch-action", "none")
    button(other, "Zoom in").click()
    expect(other.locator("#viewer img")).not_to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")

    button(phone.locator("#book .post").last, "Edit").click()
    phone.locator("#writing textarea").fill("Under the wall")
    table.do("story.edit", entry=table.log()[-1]["seq"], text="The GM's words")
    button(phone, "Save changes").click()
    expect(phone.locator("#writing .versions")).to_contain_text("The GM's words")
    phone.locator("#writing textarea").fill("Under the wall, after all")
    button(phone, "Save changes").click()
    expect(other.locator("#book .post").last).to_contain_text("Under the wall")


def test_a_portrait_a_handout_and_the_discussion(screens, site):
    table = site.new_table("road")
    ann, bob = (screens.phone(table.add_player(name).link) for name in ("Ann", "Bob"))
    gm = screens.desk(table.link)
    stage = screens.desk(f"{site.public_url}/s/{table.do('seat.add_screen')['result']['token']}")

    tab(ann, "sheet")
    choose(ann, button(ann, "Portrait"))
    expect(gm.locator("#squad .portrait img")).to_have_js_property("naturalWidth", 640)

    gm.get_by_role("link", name="Notebook").click()
    gm.get_by_role("link", name="Handouts").click()
    gm.locator("#new-handout-title").fill("The map")
    choose(gm, gm.locator("#new-handout [data-choose-picture]"))
    expect(gm.locator("#new-handout .picture-field img")).to_be_visible()
    button(gm, "Keep the handout").click()
    expect(gm.locator("#new-handout .picture-field img")).to_be_hidden()
    gm.goto(table.link)
    with Taps(live(gm), 2):
        button(gm.locator("#jottings"), "The map").click()
        confirm(gm)
    expect(stage.locator("#handout img")).to_have_js_property("naturalWidth", 900)
    button(bob, "Look", exact=True).click()
    expect(bob.locator("#book .event .picture")).to_be_in_viewport()

    view(ann, "talk")
    ann.locator("#whisper-picker").select_option(label="Bob")
    ann.keyboard.type("Saturday?\n")
    expect(bob.locator("[data-view-button=talk]")).to_have_attribute("data-unread", "1")
    view(bob, "talk")
    expect(bob.locator("#talk .card")).to_contain_text(["Saturday?"])
    expect(bob.locator("[data-view-button=talk]")).not_to_have_attribute("data-unread", "1")
    fits(bob)


def test_a_night_asks_for_the_new_day_and_a_deadline_counts_down(screens, site):
    table = site.new_table()
    phone, gm = screens.phone(table.add_player("Ann").link), screens.desk(table.link)
    table.do("tarawa.clock", time="21:30")
    button(gm, "Time and rest").click()
    button(gm, "A night's sleep").click()
    confirm(gm)
    expect(gm.locator("#confirm-question")).to_have_text("Start the next day?")
    confirm(gm)
    expect(gm.locator("#needs-you")).to_contain_text("Nothing is waiting")
    expect(phone.locator(".when")).to_have_text("Day 2 · 05:30")

    table.do("tarawa.turn.open", deadline="2099-01-01T00:00", options=[{"text": "Fire", "attribute": "combat"}])
    expect(phone.locator("#game-story h2")).to_contain_text("closes in")
    table.do("tarawa.turn.set", deadline="2020-01-01T00:00")
    expect(phone.locator("#game-story h2 .warned")).to_contain_text("the deadline passed")
    button(gm, "Edit the turn").click()
    gm.get_by_label("Option A").fill("Fire low")
    gm.get_by_label("Option B").fill("Run")
    button(gm, "Save changes").click()
    expect(phone.locator(".choice-list [aria-pressed]")).to_contain_text(["Fire low", "No roll needed"])
