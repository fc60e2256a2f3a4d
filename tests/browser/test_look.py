"""Screens are calm, nothing is cut or covered, and a roll is an event."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, caught_up, counter, tab, view

FIRST_SCREENFUL = Path(__file__).with_name("first_screenful.js").read_text()
MOST_CONTROLS = 12
CLIPPED = Path(__file__).with_name("clipped_text.js").read_text()
NAME = "Константин Рождественский-Водопьянов"
THING = "Самозарядная винтовка с оптическим прицелом"
GAMES = ["tarawa", "road", "fallout", "own"]


def with_long_names(table, seat):
    sheet = seat.state()["seat"]["sheets"][0]
    table.do("table.set", name="Невероятные приключения второго батальона", screen_tracks=True)
    table.do("sheet.set", sheet=sheet, name=NAME)
    seat.do("story.post", text=f"**{THING}** > {THING}")
    if table.game == "tarawa":
        table.do("tarawa.state.add", sheets=[sheet], name="Сквозное ранение левого предплечья", points=1, wound=True)
        seat.do("tarawa.turn.answer", option="B")
        seat.do("tarawa.roll", attribute="physics", stake="high", dice=[3])
        return
    table.do("scene.start", title="Заброшенная водонапорная станция на окраине города", danger="very-dangerous")
    if table.game == "road":
        seat.do("gear.add", name=THING, load=0, kind="gun", damage=3, ammo=5)
        table.do("road.enemy.add", name="Предводитель дорожных разбойников", count=2, morale_boxes=9, shown="revealed")
        seat.do("road.move", move="extreme-driving", dice=[4, 3])
    elif table.game == "own":
        table.do("own.value.write", name="Неприкосновенный запас сухарей", kind="resource", most=120, at_hand=True)
        table.do("own.npc.add", name="Предводитель утонувших матросов", count=2, shown="revealed")
        seat.do("own.move", move="search-a-wreck", dice=[4, 4])
    else:
        seat.do("sheet.set", counters={"Патроны калибра 5,56 мм": 120}, skills={"Энергетическое оружие": 45})
        table.do("fallout.enemy.add", name="Исполинский радиоактивный скорпион", hp=120, count=2)
        seat.do("fallout.test", skill="Энергетическое оружие", dice=[90])


@pytest.mark.parametrize("game", GAMES)
def test_each_tab_opens_calm(screens, russian_demo, game):
    """What waits is in view on every tab, and the sheet has no field boxes, so its values are not counted."""
    table, seat = russian_demo.demo_tables()[game]
    table.do("roll.ask", sheets=seat.state()["seat"]["sheets"], formula="2d6")
    phone, gm = screens.phone(seat.link, language="ru"), screens.phone(table.link, language="ru")
    tab(phone, "sheet")
    expect(phone.locator(".calling").first).to_be_in_viewport(ratio=1)
    assert phone.evaluate(FIRST_SCREENFUL)["boxes"] == 0
    table.do("roll.drop", sheet=seat.state()["seat"]["sheets"][0])
    caught_up(phone, table)
    for name in ("play", "game", "story"):
        tab(phone, name)
        assert phone.evaluate(FIRST_SCREENFUL)["controls"] <= MOST_CONTROLS, name
    if game == "tarawa":
        tab(phone, "game")
        expect(phone.locator("#choice-B")).to_be_in_viewport()
        expect(gm.locator(".need")).to_be_in_viewport(ratio=1)
        tab(gm, "story")
        expect(gm.locator("#needs-count")).to_have_text("1")
        gm.locator(".calling").click()
        expect(gm.locator(".need")).to_be_in_viewport(ratio=1)

    later = [
        table.do("session.end", text="Итог", next="2999-01-01T18:00"),
        seat.do("seat.away", until="2999-01-01T10:00"),
    ]
    tab(phone, "play")
    expect(button(phone, "Я снова здесь")).to_be_visible()
    assert phone.evaluate(FIRST_SCREENFUL)["controls"] <= MOST_CONTROLS, "between sessions"
    for entry in reversed(later):
        table.do("log.undo", entry=entry["seq"])


@pytest.mark.parametrize("game", GAMES)
def test_no_text_is_cut_or_covered_in_russian(screens, russian_demo, game):
    demo = russian_demo
    table, seat = demo.demo_tables()[game]
    with_long_names(table, seat)
    found = {}

    def look(page, where):
        page.evaluate("document.fonts.ready.then(() => document.getAnimations().forEach(one => one.finish()))")
        found.update(dict.fromkeys(page.evaluate(CLIPPED), f"{where} at {page.viewport_size['width']}"))
        if page.locator(".tab.current").count():
            found.update(dict.fromkeys(page.evaluate(FIRST_SCREENFUL)["tiny"], where))

    def every_tab(page, who):
        for name in page.locator(".tabs [data-tab]").evaluate_all("tabs => tabs.map(one => one.dataset.tab)"):
            tab(page, name)
            look(page, f"{who}'s {name}")

    phone, gm = screens.phone(seat.link, language="ru"), screens.desk(table.link, language="ru")
    every_tab(phone, "player")
    for name in ("talk", "log", "story"):
        view(phone, name)
        look(phone, name)
    if game != "tarawa":
        tab(phone, "play")
        phone.locator("#play [data-open=roll-dialog]").first.click()
        expect(phone.locator("#roll-body form")).to_be_visible()
        look(phone, "roll form")
    phone.reload()
    phone.locator("[data-open=menu]").first.click()
    look(phone, "menu")
    every_tab(screens.phone(table.link, language="ru"), "GM")
    look(screens.desk(seat.link, language="ru"), "player")
    look(gm, "dashboard")
    gm.locator("#squad .name").first.click()
    expect(gm.locator("#shown")).to_be_visible()
    look(gm, "open sheet")
    look(screens.desk(f"{demo.public_url}/s/{table.do('seat.add_screen')['result']['token']}", language="ru"), "screen")
    for number in range(9):
        table.add_player(f"Новобранец {number}")
    caught_up(gm, table)
    look(gm, "crowded dashboard")
    if game == "tarawa":
        for part in (gm.locator(".need"), gm.locator("#squad .marine").last):
            expect(part).to_be_in_viewport(ratio=1)
    for path in ("dice", "rules", "notices", "/"):
        phone.goto(demo.public_url + (path if path == "/" else f"/t/{seat.table}/{seat.number}/{path}"))
        look(phone, path)
    assert found == {}


def test_the_check_for_clipped_text_finds_some(screens, site):
    page = screens.phone(site.new_table().add_player("Ann").link)
    page.locator("h1").evaluate("one => Object.assign(one.style, {width: '30px', height: '9px', overflow: 'hidden'})")
    page.locator(".marks").evaluate("one => one.style.marginTop = '-40px'")
    assert {problem.partition(":")[0] for problem in page.evaluate(CLIPPED)} == {"cut", "overlap"}


def test_a_roll_lands_large_on_the_rollers_phone_and_on_the_stage(screens, site):
    table = site.new_table()
    seat = table.add_player("Ann", combat=1)
    phone = screens.phone(seat.link)
    stage = screens.desk(f"{site.public_url}/s/{table.do('seat.add_screen')['result']['token']}")
    for page in (phone, stage):
        page.emulate_media(reduced_motion="no-preference")
        page.evaluate(
            """() => document.addEventListener('updated', () => {
                const ends = document.getAnimations().map(one => one.effect.getComputedTiming().endTime);
                window.ends ??= ends;
            })"""
        )
    seat.do("tarawa.roll", attribute="combat", stake="low", dice=[77])
    table.add_player("Bob")
    for page, die, least in ((phone, "#feed .hero .die", 50), (stage, "#log .roll .die", 100)):
        caught_up(page, table)
        assert 0 < max(page.evaluate("ends")) <= 600
        assert page.locator(die).evaluate("one => one.offsetHeight") >= least
        expect(page.locator("#feed .housekeeping, .screen .housekeeping").filter(visible=True)).to_have_count(0)
    expect(button(phone.locator("#feed"), "Reroll")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_notice_covers_nothing_and_a_dot_leads_to_another_sheets_button(screens, site):
    table = site.new_table("fallout")
    seat = table.add_player("Nora", hp=9)
    second = table.do("sheet.add", name="Dog", seat=seat.number)["result"]["sheet"]
    phone = screens.phone(seat.link)
    view(phone, "log")
    phone.locator("#compose-text").fill("/nonsense")
    phone.keyboard.press("Enter")
    expect(phone.locator(".notice")).to_be_visible()
    tab(phone, "play")
    expect(counter(phone, "hp")).to_be_in_viewport()
    assert phone.evaluate(CLIPPED) == []

    tab(phone, "sheet")
    table.do("fallout.save", dice=[5])
    table.do("fallout.load")
    seat.do("fallout.load_check", sheet=seat.sheet)
    caught_up(phone, table)
    phone.locator(".tabs .waiting").click()
    expect(phone.locator(f"[data-do='fallout.load_check'][data-args='sheet={second}']")).to_be_in_viewport()


def test_a_button_that_has_just_moved_under_the_mouse_takes_no_click(screens, site):
    table = site.new_table()
    ann = table.add_player("Ann")
    first, _second = (ann.do("tarawa.question.ask", text=text)["result"]["question"] for text in ("Why?", "How?"))
    gm = screens.desk(table.link)
    button(gm, "Decline").hover()
    box = button(gm, "Decline").bounding_box()
    gm.evaluate("performance.now = () => Infinity")  # so that the click counts as at once, however slow this machine is
    ann.do("tarawa.question.drop", question=first)
    expect(gm.locator(".need")).to_have_count(1)
    gm.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    table.do("dice.roll", formula="d6")
    caught_up(gm, table)
    expect(gm.locator(".need")).to_have_count(1)


def test_the_gms_words_go_to_a_closed_groups_tab_whatever_he_chose_before(screens, site):
    table = site.new_table()
    ann, bob = table.add_player("Ann"), table.add_player("Bob")
    table.do("table.set", open_groups=False)
    table.do("group.split", name="Scouts", sheets=[bob.sheet])
    gm = screens.desk(table.link)
    gm.locator("#compose-audience").select_option("all")
    button(gm, "Scouts").click()
    expect(gm.locator("#compose-audience")).to_have_value("group")
    gm.locator("#compose-text").fill("An ambush")
    button(gm, "Say").click()
    expect(gm.locator("#log .card").first).to_contain_text("An ambush")
    assert "ambush" not in str(ann.log())


def test_the_shared_screen_shows_a_crowded_road_whole_and_a_new_scene_clears_its_roll(screens, site):
    table = site.new_table("road")
    stage = screens.desk(f"{site.public_url}/s/{table.do('seat.add_screen')['result']['token']}")
    table.do("road.enemy.add", template="raider", count=6, at=3)
    table.do("dice.roll", formula="2d6")
    expect(stage.locator("#log .roll")).to_be_visible()
    expect(stage.locator("#stage .token")).to_have_count(6)
    for token in stage.locator("#stage .token").all():
        expect(token).to_be_in_viewport(ratio=0.99)
    table.do("scene.start", title="The morning after")
    expect(stage.locator("#log .roll")).to_be_hidden()
    expect(stage.locator("#log .opening")).to_be_visible()
