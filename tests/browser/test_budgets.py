"""Faster than paper: how many taps each everyday job takes, and what the first page weighs."""

from collections import Counter
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.steps import Taps, button, confirm, counter, join, newest, reading, stake, tab


def test_from_the_qr_code_to_a_seat_in_one_tap_and_under_150_kb(screens, site):
    for game in ("tarawa", "road", "fallout", "own"):
        table = site.new_table(game)
        for number in range(11):
            table.add_player(f"Player {number}")
        if game == "tarawa":
            table.do("tarawa.turn.open", text="Prose, in a book face. Проза книжным шрифтом.")
        for number in range(40):
            table.do("dice.roll", formula=f"3d10 # to fill the first page of the log, {number}")
        requests = []
        phone = screens.phone(table.join_url, language="ru", listen=lambda page: page.on("request", requests.append))  # noqa: B023
        with Taps(phone, budget=1):
            phone.keyboard.type("Аня")
            button(phone, "Сесть за стол").click()
        expect(phone.locator("#live")).to_have_attribute("data-state", "live")
        phone.wait_for_load_state("networkidle")
        tab(phone, "game")
        phone.wait_for_load_state("networkidle")
        weights = Counter()
        for request in requests:
            size = request.sizes()
            weights[request.resource_type == "font"] += size["responseBodySize"] + size["responseHeadersSize"]
        assert 20_000 < weights[False] < 150_000
        assert 10_000 < weights[True] < 80_000
        assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(site.public_url).netloc}


def test_tarawa(screens, site):
    table = site.new_table()
    seat = table.add_player("Ann", grit=1)
    gm, ann = screens.desk(table.link), screens.phone(seat.link)
    row = gm.locator("#squad").get_by_role("group", name="Ann")
    for name, scope in (("Very dangerous", gm), ("Award a style die", row), ("Shock +1", row)):
        with Taps(gm, budget=1):
            button(scope, name).click()
    expect(ann.locator("p.danger")).to_contain_text("Very dangerous")
    expect(counter(ann, "shock")).to_have_text("1")
    with Taps(ann, budget=1):
        button(ann, "Stress +1").click()
    expect(counter(row, "stress")).to_have_text("1")
    with Taps(gm, budget=2):
        button(newest(gm), "Undo").click()
        confirm(gm)
    expect(counter(ann, "stress")).to_have_text("0")

    with Taps(ann, budget=2):
        stake(ann, "High stake", "Grit").click()
    with Taps(ann, budget=1):
        button(ann, "1 left").click()
    expect(newest(gm)).to_contain_text("Rerolled")
    seat.do("tarawa.luck", purpose="effect", dice=[10])
    with Taps(ann, budget=1):
        button(ann, "Lift").click()
    expect(newest(gm)).to_contain_text("Lifted")


def test_a_turn_for_twelve_marines(screens, site):
    table = site.new_table()
    seats = [table.add_player(f"Marine {number}") for number in range(12)]
    table.do("scene.start", title="The seawall", danger="very-dangerous")
    table.do("tarawa.turn.open", text="A pillbox.", options=[{"text": "Fire at the slit", "attribute": "combat"}])
    for seat in seats[1:]:
        seat.do("tarawa.turn.answer", option="A")
        seat.do("tarawa.roll", attribute="combat", stake="low")
    gm, phone = screens.desk(table.link), screens.phone(seats[0].link)
    tab(phone, "play")
    with Taps(phone, budget=5):
        tab(phone, "game")
        for name in ("Fire at the slit", "High stake", "Luck for effect", "Luck for consequences"):
            button(phone, name).click()
    expect(phone.locator(".thrown")).to_have_count(3)
    expect(gm.locator("#squad .marine").last).to_be_in_viewport(ratio=1)
    with Taps(gm, budget=4):
        button(gm, "Resolve", exact=True).click()
        button(gm, "Apply").click()
        button(gm.get_by_role("group", name="Copy the result"), "BBCode").click()
    expect(gm.locator(".notice")).to_have_text("Copied")

    table.do("tarawa.turn.open", text="The smoke clears.")
    table.do("tarawa.turn.resolve", casualties=[])
    ending = gm.locator("form[data-do='tarawa.turn.apply']")
    button(ending, "Stress +1").click()
    button(ending, "Minutes +15").click()
    ending.locator("[name='style[]']").first.check()
    expect(ending.locator(".foreseen")).to_contain_text("A style die for")
    button(ending, "Apply").click()
    expect(newest(gm)).to_contain_text(reading(r"15 min.*Stress \+1.*A style die for"))


def test_road_shooters(screens, site):
    table = site.new_table("road")
    seat = table.add_player("June")
    for row in ("pistol", "smg"):
        seat.do("gear.pick", row=row)
    raider = table.do("road.enemy.add", template="raider", count=2)["result"]["sheets"][1]
    seat.do("road.move", move="rock-n-roll", weapon=2, target=raider, range="long", dice=[1, 1])
    june, hollis = screens.phone(seat.link), join(screens.phone(table.join_url), "Hollis")
    with Taps(june, budget=2):
        button(june, "Rock 'n' roll").click()
        june.locator("#roll-move").click()
    expect(june.locator("#roll-dialog")).to_be_hidden()
    last, again = (entry["result"] for entry in table.log() if entry["action"] == "road.move")
    assert (again["target_name"], again["parts"]) == ("Raider 2", last["parts"])
    with Taps(hollis, budget=1):
        button(hollis, "Help +1").click()
    expect(hollis.locator("[data-track=energy] .crossed")).to_have_count(1)
    with Taps(june, budget=1):
        button(june.locator("[data-track=health]"), "Cross a box").click()
    expect(june.locator("[data-track=health] .crossed")).to_have_count(1)

    gm = screens.desk(table.link)
    button(gm, "Statuses").click()
    button(gm, "All / none").click()
    gm.locator("#several-status").fill("Lucky day")
    gm.locator("#several-status-by").fill("20")
    button(gm, "Put it on").click()
    expect(hollis.locator("#status")).to_contain_text("Lucky day +20")
    seat.do("gear.pick", row="grenade")
    seat.do("road.move", move="assess", dice=[1, 1], modifier=-20)
    with Taps(june, budget=3):
        button(june, "Throw: Grenade").click()
        june.locator("#roll-move").click()
        button(june.locator("#feed"), "Apply").click()
    expect(gm.locator(".needs [data-do='road.harm.apply']")).to_be_visible()


def test_fallout(screens, site):
    table = site.new_table("fallout")
    nora = screens.phone(table.add_player("Nora", luck=6, skills={"Sneak": 40}).link)
    with Taps(nora, budget=2):
        button(nora, "Sneak").click()
        nora.locator("#roll-test").click()
    with Taps(nora, budget=1):
        button(nora.locator("#feed"), "Reroll").click()
    expect(counter(nora, "fate")).to_have_text("2")
