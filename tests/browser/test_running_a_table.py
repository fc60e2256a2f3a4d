import re

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import button, confirm, counter, fits, live, newest, reading, view
from tests.running import Server


def test_from_a_first_start_to_a_roll_in_russian(screens, tmp_path):
    with Server(tmp_path, host_name=HOST) as server:
        gm = screens.phone(re.search(r"http\S+/welcome/\S+", server.output)[0], language="ru")
        gm.locator("[name=username]").fill("Вера")
        for name in ("password1", "password2"):
            gm.locator(f"[name={name}]").fill("долгая-дорога-домой")
        button(gm, "Создать").click()
        gm.get_by_label("Название стола").fill("Трасса")
        gm.get_by_role("radio", name="Дорожные Стрелки").check()
        fits(gm)
        button(gm, "Создать стол").click()
        button(live(gm), "Участники").click()
        gm.locator("#joining").select_option("admit")
        expect(newest(gm)).to_contain_text("Каждого впускает Ведущий")
        fits(gm)
        gm.keyboard.press("Escape")
        button(gm, "Пригласить").click()
        player = screens.phone(gm.locator("#link-text").input_value(), language="ru")
        gm.keyboard.press("Escape")
        player.get_by_role("textbox").fill("Юна")
        player.keyboard.press("Enter")
        button(gm, "Впустить").click()

        expect(button(player, "Оценить ситуацию")).to_contain_text("Шанс лучшего исхода — 17 из 100")
        button(live(player), "Оценить ситуацию").click()
        button(player, "Модификатор +1").click()
        expect(player.locator("#roll-move")).to_contain_text("28 из 100")
        player.locator("#roll-move").click()
        expect(newest(gm)).to_contain_text("Модификатор +1")
        fits(player)
        fits(gm)


def test_the_dashboard(screens, site):
    table = site.new_table()
    ann_seat, bob_seat = table.add_player("Ann", grit=2), table.add_player("Bob")
    gm, ann = screens.desk(table.link), screens.phone(ann_seat.link)
    row = gm.locator("#squad").get_by_role("group", name="Ann")
    button(row, "Shock +1").click(click_count=3)
    expect(counter(ann, "shock")).to_have_text("3")
    button(row, "Award a style die").click()
    expect(ann.locator("#status")).to_contain_text("◆")

    button(gm, "Bob", exact=True).click()
    button(gm.locator(".rolls"), "Luck").click()
    gm.locator("#luck-audience").select_option("blind")
    button(gm, "Luck: consequences").click()
    expect(newest(gm)).to_contain_text(reading("Bob.*Blind"))
    gm.locator("#manage").get_by_label("Played by").select_option(str(ann_seat.number))
    button(ann, "Bob", exact=True).click()
    expect(counter(ann, "shock")).to_have_text("0")
    button(ann, "Stress +1").click()
    expect(counter(gm.locator("#status"), "stress")).to_have_text("1")
    assert table.sheet_named("Bob")["stress"] == 1

    button(gm, "Next day").click()
    expect(gm.locator("#confirm")).to_contain_text("Ann: Shock 3 → 0; 1 style die expires")
    confirm(gm)
    expect(ann.locator(".when")).to_contain_text("Day 2")

    button(gm, "People").click()
    button(gm.locator(f"#seat-{ann_seat.number}"), "Revoke").click()
    confirm(gm)
    expect(ann.get_by_role("alert")).to_contain_text("revoked")
    assert bob_seat.state()["seat"]["sheets"] == []


def test_free_rolls_real_dice_search_and_settings(screens, site):
    table = site.new_table()
    ann = screens.phone(table.add_player("Ann", grit=2).link)
    button(ann, "More actions").click()
    fits(ann)
    button(ann.locator("[data-do='tarawa.burn']"), "Grit").click()
    expect(ann.locator("#confirm")).to_contain_text("from tomorrow: 1")
    confirm(ann)
    expect(newest(ann)).to_contain_text("burned for good")

    view(ann, "log")
    ann.locator("#compose-text").fill("2d6*")
    button(ann, "Roll", exact=True).click()
    ann.locator(".notice", has_text="Cannot read “*”").click()
    expect(ann.locator("#compose-text")).to_have_value("2d6*")
    button(ann, "Menu").click()
    ann.locator("#menu [data-real-dice]").check()
    ann.keyboard.press("Escape")
    ann.locator("#compose-text").fill("2к6 + 1 Орёл")
    ann.keyboard.press("Enter")
    ann.locator("#faces-typed").fill("3,4")
    ann.keyboard.press("Enter")
    expect(newest(ann)).to_contain_text(reading(r"2d6\+1.*= 8.*typed in"))
    expect(ann.locator("#compose-text")).to_have_value("")
    ann.locator("#compose-text").fill("Hello")
    button(ann, "Say").click()
    expect(newest(ann)).to_contain_text("Hello")
    ann.locator("#search").fill("ОРЕЛ")
    expect(ann.locator("#view-log .card:visible")).to_have_count(1)

    gm = screens.phone(table.link)
    button(gm, "Menu").click()
    gm.get_by_role("link", name="Settings").click()
    gm.get_by_label("Real dice").first.uncheck()
    fits(gm)
    button(gm, "Save changes").click()
    expect(gm.locator(".notice")).to_have_text("Saved")
    assert table.state()["settings"]["real_dice"] is False
