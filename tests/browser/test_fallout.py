import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import Taps, button, confirm, counter, fits, newest, real_dice, tab, type_faces
from tests.running import Server


def test_save_reroll_eight_rounds_a_restart_and_load(screens, tmp_path):
    with Server(tmp_path, host_name=HOST) as server:
        table = server.new_table("fallout")
        ann, bob = (
            screens.phone(table.add_player(name, luck=luck, hp=30).link) for name, luck in (("Ann", 5), ("Bob", 4))
        )
        gm = screens.desk(table.link)
        tab(ann, "sheet")
        ann.locator("[name='skills.0.name']").fill("Sneak")
        ann.locator("[name='skills.0.value']").fill("40")
        fits(ann)
        button(ann, "Save changes").click()
        for page in (gm, ann, bob):
            real_dice(page)

        button(gm, "Save for all").click()
        confirm(gm)
        type_faces(gm, "2")
        tab(ann, "game")
        expect(ann.locator("#game-tab")).to_contain_text("Save lasts, rounds: 2")
        fits(ann)
        button(ann, "Demand a reroll").click()
        confirm(ann)
        type_faces(ann, "9")
        expect(bob.locator("#status")).to_contain_text("Save lasts, rounds: 9")
        gm.locator("#advance-rounds").fill("8")
        button(gm, "rounds or minutes pass").click()
        button(bob, "Hit points −1").click(click_count=3)
        expect(counter(bob, "hp")).to_have_text("27")
        expect(bob.locator("#status")).to_contain_text("Save lasts, rounds: 1")

        server.stop()
        server.start()
        button(gm, "Load the save").click()
        expect(gm.locator("#confirm")).to_contain_text("Bob — Hit points: 27 → 30")
        confirm(gm)
        expect(counter(bob, "hp")).to_have_text("30")
        tab(ann, "play")
        for phone, die, told in ((ann, "10", "10 + 13 = 23 Passed"), (bob, "2", "2 + 12 = 14 Failed")):
            expect(button(phone, "Strength")).to_be_disabled()
            fits(phone)
            button(phone, "Roll: Luck").click()
            type_faces(phone, die)
            expect(newest(gm)).to_contain_text(told)
        expect(gm.locator("#log .abandoned")).to_have_count(3)

        button(ann, "Sneak").click()
        expect(ann.locator("#roll-test")).to_contain_text("50%")
        ann.locator("#roll-test").click()
        type_faces(ann, "51")
        button(ann.locator("#feed .card", has_text="Sneak"), "Reroll").click()
        type_faces(ann, "50")
        expect(counter(ann, "fate")).to_have_text("0")


def build(phone):
    """Agility 10, three tags and a pistol, in the guided steps."""
    button(phone, "Выберите или создайте").click()
    for step in range(3):
        expect(phone.locator(".step").nth(step)).to_be_visible()
        if step == 1:
            phone.locator("#build-agility").fill("10")
        for skill in ("small-guns", "sneak", "doctor") if step == 2 else ():
            phone.locator(f"#build-tags-{skill}").check()
        fits(phone)
        button(phone, "Дальше").click()
    expect(phone.locator(".footing")).to_contain_text("не хватает: оружие")
    phone.locator("#build-kit-scrap-pistol").check()
    button(phone, "Сохранить персонажа").click()
    expect(phone.locator("#attack")).to_contain_text("Самодельный пистолет")
    return phone


@pytest.mark.soak
def test_three_characters_save_fight_three_rounds_load_and_level_up_in_russian(screens, site):
    table = site.new_table("fallout")
    table.do("table.set", base_game=True)
    gm = screens.desk(table.link, language="ru")
    phones = [build(screens.phone(table.add_player(name).link, language="ru")) for name in ("Аня", "Борис", "Вера")]
    anya = phones[0]
    gm.get_by_text("Добавить врагов", exact=True).click()
    gm.locator("#enemy-template").select_option("yard-robot")
    gm.locator("#enemy-hp").fill("500")
    button(gm.locator("#enemy-form"), "Добавить").click()
    for page in (gm, anya):
        real_dice(page, "Меню")
    button(gm, "Сохранить за всех").click()
    confirm(gm)
    type_faces(gm, "9")
    button(gm, "Начать бой").click()

    for left in (8, 7, 6):
        for phone in phones:
            expect(phone.locator(".whose-turn")).to_contain_text("Ваш ход")
            with Taps(phone, 2):
                phone.locator("#attack").click()
                expect(phone.locator("#roll-attack")).to_contain_text("65%")
                phone.locator("#roll-attack").click()
            if phone is anya:
                type_faces(anya, str(left + 10))
                fits(anya)
                button(anya.locator("#feed"), "Урон").click()
                type_faces(anya, str(left))
                button(gm.locator("#needs-you"), "Складской робот").click()
                expect(newest(gm)).to_contain_text("ПУ 4")
            expect(phone.locator(".whose-turn")).to_contain_text("6 ОД")
            button(phone, "Закончить ход").click()
        expect(anya.locator(".whose-turn")).to_contain_text("Складской робот")
        with Taps(gm, 3):
            button(gm.locator(".initiative"), "Атаковать").click()
            button(gm.locator("#enemy-attack"), "Аня").click()
            type_faces(gm, str(left))
            button(gm.locator("#needs-you"), "Нанести урон").click()
            type_faces(gm, "1 1")
        button(gm, "Следующий", exact=True).click()
        expect(anya.locator("#status")).to_contain_text(f"Откат, раундов: {left}")
    expect(counter(anya, "hp")).to_have_text("15/30")
    expect(anya.locator("#attack")).to_contain_text("3/6")

    button(gm, "Загрузить").click()
    confirm(gm)
    expect(counter(anya, "hp")).to_have_text("30/30")
    expect(anya.locator("#attack")).to_contain_text("6/6")
    button(anya, "Удача").click()
    type_faces(anya, "20")

    gm.locator("#between-fights summary").click()
    gm.locator("#party-xp-points").fill("1000")
    button(gm, "Выдать").click()
    button(anya, "Взять уровень 2").click()
    anya.locator("#train-small-guns").fill("15")
    expect(anya.locator(".footing")).to_contain_text("Лёгкое оружие 65 → 95")
    fits(anya)
    button(anya.locator("#level-form"), "Взять уровень 2").click()
    expect(counter(anya, "hp")).to_have_text("35/35")
    expect(counter(anya, "fate")).to_have_text("2")
