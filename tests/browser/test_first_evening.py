"""From an empty server to four phones with characters, through a chase and a gunfight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import Taps, button, confirm, fits, live, newest, real_dice, sign_up, tab, type_faces
from tests.running import Server

CREW = {"Ann": "June", "Bob": "Hollis", "Cy": "Brick", "Dee": "Magpie"}


def at(page, place):
    return page.locator(f"#place-{place} .token > b")


def start(gm, title):
    with Taps(gm, 2):
        gm.locator("#new-scene summary").click()
        button(gm.locator("#new-scene"), title).click()
        question = gm.locator("#confirm[open]")
        expect(gm.locator(".scene-title", has_text=title).or_(question)).to_be_visible()
    if question.is_visible():  # The dice have left somebody a result to apply.
        gm.locator("#confirm-yes").press("Enter")
    expect(gm.locator(".scene-title")).to_have_text(title)


def roll(phone, move, faces):
    button(phone, move).click()
    phone.locator("#roll-move").click()
    type_faces(phone, faces)


@pytest.mark.soak
def test_a_one_shot(screens, tmp_path):
    with Server(tmp_path, host_name=HOST) as server:
        gm = sign_up(screens.desk(re.search(r"http\S+", server.output)[0]), "vera")
        gm.get_by_label("Table name").fill("The cold box")
        gm.get_by_role("radio", name="Fallout").check()
        expect(gm.locator("[name=base_game]")).to_be_visible()
        gm.get_by_role("radio", name="Road Shooters").check()
        expect(gm.locator("[name=base_game]")).to_be_hidden()
        gm.get_by_label("Start with the ready adventure").check()
        button(gm, "Open the table").click()
        button(live(gm), "Show the players the code").click()
        link = gm.locator("#link-text").input_value()
        gm.keyboard.press("Escape")
        button(gm.locator("#pointers"), "Dismiss").click()

        phones = []
        for name, character in CREW.items():
            phones.append(phone := screens.phone(link))
            fits(phone)
            phone.get_by_role("textbox").fill(name)
            with Taps(phone, 1):
                button(phone, character).click()
            with Taps(live(phone), 2):
                button(phone, "Assess the situation").click()
                phone.locator("#roll-move").click()
                expect(newest(gm)).to_contain_text(f"{character} ({name})")
        june, hollis, brick, _magpie = phones
        button(gm, "Menu").click()
        gm.get_by_role("link", name="Settings").click()
        gm.locator("#setting-real_dice").check()
        button(gm, "Save changes").click()
        expect(gm.locator(".notice")).to_be_visible()
        gm.go_back()
        live(gm).keyboard.press("Escape")
        expect(gm.locator("#pointers")).to_have_count(0)

        start(gm, "The last gas station")
        for phone, seat in ((hollis, "Take the wheel"), (june, "Ride along")):
            tab(phone, "game")
            button(phone, seat).click()
            fits(phone)
            tab(phone, "play")
            real_dice(phone)
        expect(gm.locator(".riders")).to_contain_text("June")  # or the others would shift under the pointer
        for name in ("Brick", "Magpie"):
            gm.locator(".road").get_by_role("group", name=name).drag_to(gm.locator(".token[data-kind=vehicle] > b"))
            expect(gm.locator(".riders")).to_contain_text(name)

        start(gm, "Headlights in the canyon")
        roll(hollis, "Extreme driving", "5 5")
        with Taps(hollis, 1):
            button(hollis, "Apply").click()
            expect(at(gm, 7)).to_have_text("Old Blue")
        gm.locator(".road").get_by_role("group", name="Motorbike").focus()
        for place in (6, 7):
            gm.keyboard.press("ArrowRight")
            expect(at(gm, place)).to_contain_text(["Motorbike"])
        at(gm, 4).drag_to(gm.locator("#place-6"))
        tab(brick, "game")
        expect(at(brick, 6)).to_have_text("Black sedan")
        with Taps(gm, 1):
            button(gm, "Sunrise").click()
            expect(june.locator("#clocks")).to_contain_text("1/6")

        roll(june, "Rock 'n' roll", "1 1")
        expect(newest(gm)).to_contain_text("Close range, by the road")
        with Taps(gm, 1):
            button(newest(gm), "Biker shoots June").click()
            expect(june.locator("[data-track=health] .crossed")).to_have_count(1)
        roll(june, "Rock 'n' roll", "6 6")
        button(june, "Apply").click()
        button(gm.locator("#needs-you"), "Apply").click()
        biker = gm.locator(".foes").get_by_role("group", name="Biker")
        expect(biker.locator("[data-track=health] .crossed")).to_have_count(2)
        with Taps(gm, 2):
            button(biker, "Attack").click()
            button(gm.locator("#roll-dialog"), "Biker shoots Hollis").click()
            expect(hollis.locator("[data-track=health] .crossed")).to_have_count(2)

        start(gm, "The bridge at Dry Fork")
        with Taps(gm, 2):
            button(newest(gm), "Undo").click()
            confirm(gm)
            expect(at(brick, 6)).to_have_text(["Black sedan"])
