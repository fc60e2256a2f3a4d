from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import button, confirm, counter, fits, newest, real_dice, tab, type_faces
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
        expect(ann.locator("#game-tab")).to_contain_text("Rounds to load: 2")
        fits(ann)
        button(ann, "Demand a reroll").click()
        confirm(ann)
        type_faces(ann, "9")
        expect(bob.locator("#status")).to_contain_text("Rounds to load: 9")
        gm.locator("#advance-rounds").fill("8")
        button(gm, "rounds or minutes pass").click()
        button(bob, "Hit points −1").click(click_count=3)
        expect(counter(bob, "hp")).to_have_text("27")
        expect(bob.locator("#status")).to_contain_text("Rounds to load: 1")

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
