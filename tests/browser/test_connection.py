"""Double clicks, lost answers, changed promises and pages that were left behind."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import (
    Wire,
    account_menu,
    button,
    caught_up,
    confirm,
    counter,
    live,
    newest,
    pause,
    sign_up,
    stake,
)
from tests.running import Server


def click_twice(page, control, between):
    """Two clicks at one spot. The second is dated 250 ms after the first, however long `between` takes."""
    control.scroll_into_view_if_needed()
    box, session = control.bounding_box(), page.context.new_cdp_session(page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    now = page.evaluate("Date.now() / 1000")
    for time in (now, now + 0.25):
        for kind in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": time, **spot})
        between()


def count(table, action):
    return [entry["action"] for entry in table.log()].count(action)


def test_a_slow_double_click_counts_once_whatever_comes_under_the_pointer(screens, site):
    table = site.new_table("road")
    table.do("table.set", harm_waits=True)
    foe = table.do("road.enemy.add", name="Raider", health_boxes=9)["result"]["sheets"][0]
    for name in ("June", "Jane"):
        seat = table.add_player(name)
        seat.do("gear.pick", row="revolver")
        shot = seat.do("road.move", move="rock-n-roll", weapon=1, target=foe, dice=[6, 6])
        seat.do("road.confirm", entry=shot["seq"])
    gm = screens.desk(table.link, listen=(wire := Wire()))
    harms = gm.locator("[data-do='road.harm.apply']")
    click_twice(gm, button(harms.first, "Apply"), lambda: expect(harms).to_have_count(1))
    click_twice(gm, button(newest(gm), "Undo"), lambda: expect(gm.locator("#confirm")).to_be_visible())
    gm.keyboard.press("Escape")
    click_twice(gm, button(gm.get_by_role("group", name="June"), "Cross a box"), lambda: None)
    expect(gm.get_by_role("group", name="June").locator(".crossed")).to_have_count(2)
    sent = [tap["do"] for tap in wire.taps]
    assert (len(sent), sent.count("road.harm.apply")) == (3, 1)


def test_a_lost_answer_is_settled_from_the_log(screens, site):
    table = site.new_table()
    ann, held = screens.phone(table.add_player("Ann").link, listen=(wire := Wire()), own_clock=True), []
    wire.loses_taps = True

    def lose(route):
        held.append(
            (route.request.url.replace(HOST, "127.0.0.1"), route.request.all_headers(), route.request.post_data)
        )
        route.abort()

    ann.route("**/update?*", lambda route: route.abort())
    ann.route("**/do/*", lose, times=1)
    stake(ann, "Low stake").click()
    expect(ann.locator(".notice")).to_contain_text("it is not known whether")
    ann.unroute("**/update?*")
    table.do("log.say", text="Well?")
    expect(ann.locator(".notice")).to_contain_text("has not reached the table")

    address, headers, form = held[0]
    assert ann.request.post(address, headers=headers, data=form).ok
    expect(newest(ann)).to_contain_text("Low stake")
    expect(ann.locator(".notice")).to_have_count(0)
    pause(ann)
    wire.loses_taps = False
    stake(ann, "Low stake").click()
    expect(ann.locator("#log > .card", has_text="Low stake")).to_have_count(2)
    assert [tap["key"] == headers["idempotency-key"] for tap in wire.taps] == [True, False]


def test_a_tap_goes_by_the_socket_and_if_its_answer_is_lost_by_http_too_and_counts_once(screens, site):
    table, posts = site.new_table(), []
    ann = screens.phone(table.add_player("Ann").link, listen=(wire := Wire()))
    ann.on("response", lambda answer: answer.request.method == "POST" and posts.append(answer.status))
    stake(ann, "High stake").click()
    expect(newest(ann)).to_contain_text("High stake")
    assert (len(wire.taps), posts) == (1, [])

    wire.loses_answers = True
    stake(ann, "Low stake").click()
    expect(newest(ann)).to_contain_text("Low stake")
    expect(ann.locator("[aria-busy], .notice")).to_have_count(0)
    assert (len(wire.taps), posts, count(table, "tarawa.roll")) == (2, [200], 2)


def test_a_rehearsal_that_has_changed_is_shown_again(screens, site):
    table = site.new_table()
    ann = table.add_player("Ann", stress=8)
    gm = screens.desk(table.link, own_clock=True)
    button(gm, "Time and rest").click()
    button(gm, "A night's sleep").click()
    expect(gm.locator("#confirm")).to_contain_text("Stress 8 → 1")
    table.do("sheet.set", sheet=ann.sheet, stress=10)
    confirm(gm)
    expect(gm.locator("#confirm")).to_contain_text("Stress 10 → 2")
    expect(gm.locator("#confirm-again")).to_contain_text("Something has changed")
    assert count(table, "tarawa.rest") == 0
    pause(gm)
    confirm(gm)
    expect(counter(gm.get_by_role("group", name="Ann"), "stress")).to_have_text("2")


def test_a_fetched_form_is_shown_again_and_does_not_open_offline(screens, site):
    table = site.new_table("fallout")
    seat = table.add_player("Nora", skills={"Sneak": 40})
    nora = screens.phone(seat.link, listen=(wire := Wire()), own_clock=True)
    nora.context.set_offline(True)
    button(nora, "Sneak").click()
    expect(nora.locator(".notice")).to_contain_text("No answer from the server")
    expect(nora.locator("#roll-dialog")).to_be_hidden()
    nora.context.set_offline(False)

    pause(nora)
    button(live(nora), "Sneak").click()
    comment = nora.locator("#roll-dialog [name=comment]")
    nora.locator("#roll-dialog summary").click()
    comment.fill("Past the dog")
    table.do("sheet.set", sheet=seat.sheet, skills={"Sneak": 75})
    refusal = {"error": {"code": "changed", "message": "Look again"}}
    wire.loses_taps = True
    nora.route("**/do/*", lambda route: route.fulfill(status=409, json=refusal), times=1)
    nora.locator("#roll-test").click()
    expect(nora.locator("#roll-test")).to_contain_text("75%")
    expect(nora.locator(".notice").last).to_have_text("Look again")
    expect(comment).to_have_value("Past the dog")


def test_a_form_sent_twice_and_a_tab_left_open_at_sign_out(screens, site):
    gm, sent = sign_up(screens.desk(site.invite_gm()), "Oleg"), []
    gm.route("**/tables/new", lambda route: (sent.append(route.request), route.fulfill(status=204)))
    gm.get_by_label("Table name").fill("Route 50")
    click_twice(gm, button(gm, "Open the table"), lambda: None)
    gm.get_by_label("Table name").press("Enter")
    gm.unroute("**/tables/new")
    gm.get_by_label("Table name").fill("Route 66")
    button(gm, "Open the table").click()
    dashboard = live(gm).url
    assert len(sent) == 1

    home = gm.context.new_page()
    home.goto(site.public_url)
    account_menu(home)
    button(home, "Sign out").click()
    gm.get_by_role("link", name="Sign in").click()
    gm.locator("[name=username]").fill("Oleg")
    gm.locator("[name=password]").fill("a-long-way-to-betio")
    button(gm, "Sign in").click()
    assert live(gm).url == dashboard


def test_a_failure_of_the_server_is_called_one(screens, site):
    seat = site.new_table("fallout").add_player("Nora", hp=9, skills={"Sneak": 40})
    nora = screens.phone(seat.link, listen=(wire := Wire()))
    broke = "Something broke on the server. Try again in a moment."
    nora.route("**/test?*", lambda route: route.fulfill(status=500, body=f"<p data-refused>{broke}</p>"), times=1)
    button(nora, "Sneak").click()
    expect(nora.locator(".notice")).to_have_text(broke)
    nora.locator(".notice").click()

    wire.loses_taps = True
    failure = {"error": {"code": "server_error", "message": broke}}
    nora.route("**/do/*", lambda route: route.fulfill(status=500, json=failure), times=1)
    button(nora, "Hit points −1").click()
    expect(nora.locator(".notice")).to_contain_text(broke)
    expect(nora.locator(".notice")).not_to_contain_text("No answer")
    wire.loses_taps = False
    button(nora, "Retry").click()
    expect(counter(nora, "hp")).to_have_text("8")


@pytest.mark.soak
def test_a_phone_that_slept_through_a_restore(screens, tmp_path):
    with Server(tmp_path, host_name=HOST) as server:
        table = server.new_table()
        seat = table.add_player("Ann")
        ann = screens.phone(seat.link)
        assert server.command("backup", tmp_path / "backup.zip").returncode == 0
        seat.do("sheet.adjust", field="stress", by=5)
        caught_up(ann, table)
        ann.context.set_offline(True)
        server.stop()
        assert server.command("restore", tmp_path / "backup.zip").returncode == 0
        server.start()
        table.do("log.say", text="Once more")
        ann.context.set_offline(False)
        expect(newest(ann)).to_contain_text("Once more")
        expect(counter(ann, "stress")).to_have_text("0")
