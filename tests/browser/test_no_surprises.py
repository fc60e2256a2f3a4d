"""A page says who will read a post, what a tap would drop, and whether a tap can still be stopped."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import Wire, button, caught_up, confirm, fits, newest, pause, stake, tab, view


@pytest.mark.parametrize(("language", "send"), [("en", "Send"), ("ru", "Отправить")])
def test_the_audience_of_a_post_is_beside_send_in_the_full_screen_editor(screens, site, language, send):
    table = site.new_table()
    ann = table.add_player("Ann")
    table.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat"}])
    phone = screens.phone(ann.link, language=language, own_clock=True)
    tab(phone, "game")
    text, audience = phone.locator("#game-tab textarea[name=post]"), phone.locator("#post-audience")
    for chosen in ("private", "all"):
        text.click()
        phone.keyboard.insert_text(chosen)
        expect(audience).to_be_in_viewport()
        audience.select_option(chosen)
        button(phone.locator(".sending"), send).click()
        expect(newest(phone)).to_contain_text(chosen)
        assert table.log()[-1]["audience"] == chosen
        pause(phone)
    text.click()
    fits(phone)
    assert audience.bounding_box()["width"] > 80


def test_a_new_scene_asks_before_it_drops_what_waits(screens, site):
    table = site.new_table("road")
    ann = table.add_player("Ann")
    table.do("roll.ask", sheets=[ann.sheet], formula="2d6")
    ann.do("road.move", move="extreme-driving", dice=[4, 4])
    gm = screens.desk(table.link, own_clock=True)
    gm.get_by_text("New scene", exact=True).first.click()
    gm.locator("[data-do='scene.start'] [name=title]").fill("The bridge")
    gm.keyboard.press("Enter")
    expect(gm.locator("#confirm")).to_contain_text("was not applied")
    expect(gm.locator("#confirm")).to_contain_text("The GM asks Ann for a roll")
    assert table.state()["scene"]["title"] != "The bridge"
    pause(gm)
    confirm(gm)
    expect(newest(gm)).to_contain_text("The bridge")


def test_a_tap_that_may_have_gone_is_not_said_to_be_stopped(screens, site):
    table = site.new_table()
    ann, held = screens.phone(table.add_player("Ann").link, listen=(wire := Wire())), []
    wire.loses_taps = True

    def lose(route):
        held.append(route.request)
        route.abort()

    ann.route("**/do/*", lose, times=1)
    stake(ann, "Low stake").click()
    button(ann, "Stop trying").click()
    expect(ann.locator(".notice")).to_contain_text("may have gone already")
    (late,) = held
    assert ann.request.post(late.url.replace(HOST, "127.0.0.1"), headers=late.all_headers(), data=late.post_data).ok
    expect(ann.locator(".notice", has_text="went through after all")).to_be_visible()


def test_opening_the_story_marks_as_read_only_what_is_in_view(screens, site):
    table = site.new_table()
    ann = table.add_player("Ann")
    for number in range(8):
        table.do("story.post", text=f"Post {number}. " + "The tide goes out. " * 30)
    phone = screens.phone(ann.link)
    count = phone.locator("[data-view-button=story]")
    with phone.expect_response("**/chronicle/read"):
        view(phone, "story")
    phone.reload()
    assert int(count.get_attribute("data-unread")) >= 5
    tab(phone, "story")
    phone.get_by_text("Post 7.").filter(visible=True).wait_for()
    with phone.expect_response("**/chronicle/read"):
        phone.locator("#book").evaluate("book => book.scrollTo(0, book.scrollHeight)")
    expect(phone.locator("[data-view-button=story][data-unread]")).to_have_count(0)


def test_a_turns_posts_come_one_by_one_with_their_tables_and_spoilers(screens, site):
    table = site.new_table()
    ann, bob, cy = (table.add_player(name, combat=1) for name in ("Ann", "Bob", "Cy"))
    table.do("tarawa.turn.open", text="The pier")
    phone = screens.phone(ann.link)
    tab(phone, "game")
    posts = phone.locator("#turn-posts .written")
    bob.do("tarawa.turn.post", post="First")
    slip = cy.do("story.post", text="A slip")["seq"]
    expect(posts).to_have_text(["First", "A slip"])
    table.do("log.undo", entry=slip)
    expect(posts).to_have_text(["First"])
    wide = "| Marine | Ammunition | Water | Grenades | Bandages |\n|-|-|-|-|-|\n| Bob | 2d6*10 | ||none|| | 2 | 1 |"
    bob.do("tarawa.turn.post", post=f"{wide}\n\n1943. The map is at ||https://example.org/map||")
    expect(posts.locator(".spoiler")).to_have_text(["none", "https://example.org/map"])
    expect(posts).to_have_count(1)
    posts.scroll_into_view_if_needed()
    fits(phone)


def test_what_comes_while_the_scripts_load_is_unread_once(screens, site):
    table = site.new_table()
    ann, bob = table.add_player("Ann"), table.add_player("Bob")
    gm, held = screens.desk(table.link), []
    gm.route("**/steps.js", lambda route: held.append(route))
    with gm.expect_websocket() as opened:
        gm.reload(wait_until="commit")
    with opened.value.expect_event("framereceived", lambda frame: "Psst" in frame):
        bob.do("story.post", text="I walk."), bob.do("log.say", text="Psst")
    gm.locator(f"#squad button[data-focus='{ann.sheet}']").first.click()
    gm.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    held[0].continue_()
    expect(gm.locator("#shown")).to_contain_text("Ann")
    caught_up(gm, table)
    for name in ("story", "talk"):
        expect(gm.locator(f"[data-view-button={name}]")).to_have_attribute("data-unread", "1")
