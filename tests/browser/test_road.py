import re

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.steps import button, confirm, fits, newest, pause, raise_by, real_dice, tab, type_faces
from tests.running import Server


def roll(page, faces):
    page.locator("#roll-move").click()
    type_faces(page, faces)
    expect(page.locator("#roll-dialog")).to_be_hidden()


def test_a_gunfight_and_then_a_chase_that_ends_in_a_ram(screens, site):
    table = site.new_table("road")
    gm = screens.desk(table.link)
    june, hollis = (screens.phone(table.add_player(name).link) for name in ("June", "Hollis"))
    tab(june, "sheet")
    raise_by(june, "Aim")
    june.get_by_label("Choose: Perks").click()
    june.get_by_role("checkbox", name="Tough").check()
    button(june, "Save changes").click()
    june.locator("#pick-gear").select_option("revolver")
    expect(june.locator(".gear li")).to_have_count(1)
    fits(june)
    tab(june, "play")
    expect(june.locator("[data-track=health] button")).to_have_count(6)
    gm.get_by_text("Add enemies", exact=True).click()
    gm.locator("#enemy-template").select_option("raider")
    gm.locator("#enemy-count").fill("2")
    button(gm.locator("#enemy-form"), "Add").click()

    real_dice(june)
    button(june, "Rock 'n' roll").click()
    june.locator("#asked-target").select_option(label="Raider 2")
    june.locator("#asked-range").select_option("long")
    expect(june.locator("#roll-move")).to_contain_text("2d6+0")
    june.locator("#asked-range").select_option("medium")
    fits(june)
    roll(june, "2 3")
    button(hollis, "Help +1").click()
    expect(hollis.locator("[data-track=energy] .crossed")).to_have_count(1)
    june.locator("#feed").get_by_role("radio", name="Cross 1 ammo").check()
    expect(button(june, "Apply")).to_contain_text("Raider 2: damage 3 · ammo −1")
    fits(june)
    button(june, "Apply").click()
    button(gm.locator("#needs-you"), "Apply").click()
    expect(gm.get_by_role("group", name="Raider 2").locator("[data-track=health] .crossed")).to_have_count(3)
    expect(newest(hollis)).to_contain_text("Helpless")
    button(june, "Reload").click()
    expect(newest(gm)).to_contain_text("Reloads")

    gm.get_by_text("Add a vehicle").click()
    for template, shown in (("pickup", "revealed"), ("sedan", "seen")):
        gm.locator("#vehicle-template").select_option(template)
        gm.locator("#vehicle-shown").select_option(shown)
        button(gm.locator("#vehicle-form"), "Add").click()
        expect(gm.get_by_role("group", name=template)).to_be_visible()
    gm.locator("#one-range summary").click()
    button(gm.get_by_role("group", name="Range"), "Close range").click()
    tab(hollis, "game")
    button(hollis, "Take the wheel").click()
    expect(hollis.locator("#game-tab")).to_contain_text("At the wheel: Hollis")
    fits(hollis)
    tab(hollis, "play")
    real_dice(hollis)
    button(hollis, "Ram").click()
    hollis.locator("#asked-target").select_option(label="Sedan")
    hollis.locator("#asked-speed").select_option("4")
    roll(hollis, "6 5")
    hollis.locator("#feed").get_by_role("radio", name="Take 2 less").check()
    button(hollis, "Apply").click()
    button(gm.locator("#needs-you"), "Apply").click()
    expect(gm.get_by_role("group", name="Sedan").locator(".crossed")).to_have_count(4)
    expect(gm.get_by_role("group", name="Pickup").locator(".crossed")).to_have_count(1)


def test_an_admin_makes_a_move_and_a_perk_and_a_phone_uses_both(screens, tmp_path):
    with Server(tmp_path, host_name=HOST) as server:
        phone = screens.phone(server.new_table("road").add_player("June").link)
        admin = screens.desk(re.search(r"http\S+/welcome/\S+", server.output)[0])
        for name, value in (("username", "vera"), ("password1", "a-long-way-home"), ("password2", "a-long-way-home")):
            admin.locator(f"[name={name}]").fill(value)
        button(admin, "Create").click()

        admin.goto(f"{server.public_url}/admin/catalog/move/add/")
        for name, value in (("id", "jump"), ("name_en", "Jump the gap"), ("energy", "1"), ("picks_full", "1")):
            admin.locator(f"#id_{name}").fill(value)
        admin.locator("#id_stat").select_option("might")
        admin.locator("#id_picks_partial").fill("1")
        admin.locator("a.addlink", has_text="Add another").click()
        admin.locator("#id_consequences-0-text_en").fill("Land badly")
        admin.locator("#id_consequences-0-effect").select_option("harm")
        admin.locator("#id_consequences-0-amount").fill("2")
        admin.locator("[name=_save]").first.click()
        admin.goto(f"{server.public_url}/admin/catalog/perk/add/")
        for name, value in (("id", "springy"), ("name_en", "Springy"), ("effects-0-amount", "5")):
            admin.locator(f"#id_{name}").fill(value)
        admin.locator("#id_effects-0-kind").select_option("modifier")
        admin.locator("#id_effects-0-move").select_option("jump")
        admin.locator("[name=_continue]").first.click()
        expect(admin.locator(".card-preview")).to_contain_text("Jump the gap")

        tab(phone, "sheet")
        phone.get_by_label("Choose: Perks").click()
        phone.get_by_role("checkbox", name="Springy").check()
        button(phone, "Save changes").click()
        tab(phone, "play")
        expect(button(phone, "Jump the gap")).to_contain_text("The best outcome has 83 in 100")
        button(phone, "Jump the gap").click()
        phone.locator("#roll-move").click()
        phone.locator("#feed").get_by_role("radio", name="Land badly").check()
        button(phone, "Apply").click()
        expect(phone.locator("[data-track=health] .crossed")).to_have_count(2)
        expect(phone.locator("[data-track=energy] .crossed")).to_have_count(1)


def test_an_open_form_follows_the_gm_and_warns_before_it_drops_a_hit(screens, site):
    table = site.new_table("road")
    gm, june = screens.desk(table.link), screens.phone(table.add_player("June").link, own_clock=True)
    tab(june, "sheet")
    june.locator("#pick-gear").select_option("revolver")
    expect(june.locator(".gear li")).to_have_count(1)
    tab(june, "play")
    real_dice(june)
    button(june, "Rock 'n' roll").click()
    june.locator("#asked-range").select_option("medium")
    gm.locator("#one-range summary").click()
    button(gm.get_by_role("group", name="Range"), "Sniper").click()
    expect(june.locator("#asked-range")).to_have_value("sniper")
    expect(june.locator("#roll-move")).to_contain_text("2d6−2")
    roll(june, "6 6")

    pause(june)
    button(june, "Rock 'n' roll").click()
    expect(june.locator("#left-behind")).to_contain_text("damage 1")
    fits(june)
    june.locator("#roll-move").click()
    type_faces(june, "1 1")
    expect(june.locator("#confirm")).to_contain_text("was not applied")
    pause(june)
    confirm(june)
    expect(gm.locator("#log .card").nth(1)).to_contain_text("Not applied")
