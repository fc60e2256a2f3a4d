"""axe-core on every page in both themes; the keyboard; screen readers; reduced motion."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe_audit import Audit
from tests.browser.conftest import HOST
from tests.browser.steps import button, live, newest, reading, sign_up, tab, view
from tests.running import Server


@pytest.fixture
def audit():
    audit = Audit()
    yield audit
    assert not audit.found, "\n".join(f"{where}\n  {problem}" for problem, where in audit.found.items())


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "--demo", host_name=HOST) as server:
        yield server


@pytest.mark.parametrize("everywhere", [False, pytest.param(True, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", ["tarawa", "road", "fallout", "own"])
def test_axe_at_a_table(screens, demo, audit, game, everywhere):
    """The pages and dialogs that all games share are audited in Road Shooters' colours, and by the soak in all."""
    with_shared = everywhere or game == "road"
    table, seat = demo.demo_tables()[game]
    sheet = seat.state()["seat"]["sheets"][0]
    table.do("log.undo", entry=seat.do("dice.roll", formula="d20+d6", audience="private")["seq"])
    table.do("roll.ask", sheets=[sheet], formula="2d6", private=True)
    table.do("note.write", text="A note")
    table.do("scene.prepare", title="The pier")
    table.do("table.set", screen_tracks=True)

    phone = screens.phone(seat.link)
    for name in ("story", "talk", "log") if with_shared else ("log",):
        view(phone, name)
        audit(phone)
    for name in ("game", "sheet", "play"):
        tab(phone, name)
        audit(phone)
    if game != "tarawa":
        audit.opened_by(phone, phone.locator("#play [data-open=roll-dialog]").first, "#roll-body form")
    audit.dialogs(phone, with_shared)
    shared = ("dice", "notices") if with_shared else ()
    audit.pages(phone, f"{demo.public_url}/t/{seat.table}/{seat.number}/", "rules", "print", *shared)

    gm = screens.desk(table.link)
    audit(gm)
    audit.dialogs(gm, with_shared)
    if with_shared:
        audit.opened_by(gm, button(gm, "Invite"), ".qr")
        audit.opened_by(gm, button(gm, "Next day"), "#confirm .card")
    if game == "tarawa":
        button(gm, "Resolve", exact=True).click()
        expect(button(gm, "Apply")).to_be_visible()
        audit(gm)
        table.do("tarawa.turn.apply")  # A page would ask first if the dice had killed the marine who owes a roll.
        audit.opened_by(gm, button(gm, "New turn"), "#opening-deadline")
    own = {"tarawa": ["roster"], "road": ["catalog"], "own": ["setup"], "fallout": ["session"]}[game]
    own += ["notebook", "notebook?part=scenes", "recruiting", "attendance"] if everywhere or game == "own" else []
    sheets = {one["kind"]: f"?sheet={one['id']}" for one in table.state()["sheets"]}
    shared = ("settings", f"as/{seat.number}/") if with_shared else ()
    audit.pages(gm, f"{demo.public_url}/t/{table.table}/1/", *sheets.values(), *shared, *own)
    audit(screens.desk(f"{demo.public_url}/s/{table.do('seat.add_screen')['result']['token']}"))


def test_axe_on_the_way_in_and_in_the_admin(screens, demo, audit):
    table = demo.new_table()
    table.do("table.set", joining="admit")
    phone = screens.phone(table.join_url)
    audit(phone)
    phone.get_by_role("textbox").fill("Ann")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("status")).to_contain_text("the GM knows")
    audit(phone)
    audit.pages(phone, demo.public_url, "/", "/login", "/nowhere", "/admin/")

    admin = screens.desk(demo.invite_gm())
    audit(admin)
    sign_up(admin, "gm")
    expect(button(admin, "Open the table")).to_be_visible()
    rows = ["move/assess", "skill/repair", "perk/tough", "gear/smg", "enemytemplate/raider", "vehicletemplate/pickup"]
    audit.pages(admin, demo.public_url, "/", "/password", "/admin/", "/admin/auth/user/", "/admin/auth/user/1/change/")
    audit.pages(admin, f"{demo.public_url}/admin/", "auth/user/add/", "auth/group/1/change/", "axes/accessattempt/")
    audit.pages(admin, f"{demo.public_url}/admin/accounts/invitation/", "", "add/")
    audit.pages(
        admin,
        f"{demo.public_url}/admin/catalog/",
        "move/",
        "move/file/import",
        "move/assess/history/",
        *(f"{row}/change/" for row in rows),
    )


def test_the_audit_finds_a_fault_beside_parts_that_it_has_seen(screens, site):
    page, audit = screens.phone(site.new_table().add_player("Ann").link), Audit()
    audit(page)
    page.locator("#play .panel, #play").first.evaluate("one => one.append(document.createElement('button'))")
    page.locator("h1").evaluate("one => one.style.cssText = 'color: light-dark(#000, #222); background: Canvas'")
    audit(page)
    found = [(problem.partition(":")[0], where.split()[-1]) for problem, where in audit.found.items()]
    assert found == [("button-name", "light"), ("color-contrast", "dark")]


def reach(page, name):
    """Tab until the named control has the focus, and press it."""
    wanted = button(page, name)
    expect(wanted).to_be_visible()
    for _press in range(120):
        if wanted.evaluate("one => one === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def test_a_player_with_a_keyboard_and_a_screen_reader(screens, site):
    table = site.new_table("road")
    page = screens.desk(table.join_url)
    page.keyboard.type("June\n")
    reach(live(page), "Assess")
    reach(page, "Roll 2d6")
    expect(page.locator("#announcer")).to_contain_text(reading("June Assess.*(success|Miss)"))
    expect(page.locator("#move-assess")).to_be_focused()
    reach(page, "Cross a box")
    expect(page.locator("[data-track=health] .crossed")).to_have_count(1)
    assert page.evaluate("document.activeElement.closest('[data-track=health]') !== null")
    table.do("dice.roll", formula="d6+4 # the mortar", dice=[3])
    expect(page.get_by_role("log").locator("p").last).to_have_text(reading(r"GM 1?d6\+4 3 = 7 .*the mortar"))


def test_the_dashboards_keys_and_command_line(screens, site):
    table = site.new_table()
    for name in ("Ann", "Bob"):
        table.add_player(name)
    gm = screens.desk(table.link)
    press, type_in = gm.keyboard.press, gm.keyboard.type
    press("Shift+Digit4")
    expect(newest(gm)).to_contain_text("Very dangerous")
    press("u")
    expect(gm.locator("#confirm .card")).to_be_visible()
    reach(gm, "Yes, do it")
    expect(newest(gm)).to_contain_text("Undo: GM")
    press("n")
    expect(gm.locator("#scene-title")).to_be_focused()
    type_in("The pier\n")
    expect(gm.locator(".scene-title")).to_have_text("The pier")
    expect(gm.locator("#new-scene summary")).to_be_focused()

    press("r")
    type_in("@an gr hi +5 # up and over\n")
    expect(newest(gm)).to_contain_text(reading(r"Ann \(GM\) Grit · High.*modifier \+5.*up and over"))
    expect(gm.locator("#compose-text")).to_have_value("")
    press("Escape")
    press("BracketLeft")
    expect(gm.locator("#shown")).to_contain_text("Bob")
    press("r")
    type_in("/b luck eff\n")
    expect(newest(gm)).to_contain_text(reading("Bob.*Luck for effect.*Blind"))
    expect(gm.locator("#compose-text")).to_have_value("")
    press("ArrowUp")
    press("ArrowUp")
    expect(gm.locator("#compose-text")).to_have_value("@an gr hi +5 # up and over")
    press("Escape")
    press("Escape")
    expect(gm.locator("#shown")).to_have_count(0)

    press("?")
    gm.get_by_label("Use these keys").uncheck()
    press("Escape")
    press("p")
    expect(gm.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_dice_tumble_unless_motion_is_reduced(screens, site, motion, moves):
    table = site.new_table()
    page = screens.desk(table.link, reduced_motion=motion)
    page.evaluate(
        """() => document.addEventListener('updated', () => {
            const die = document.querySelector('#log .die');
            window.first = [die.textContent, getComputedStyle(die).opacity, die.getAnimations().length > 0];
        })"""
    )
    table.do("dice.roll", formula="d20", dice=[17])
    expect(newest(page)).to_contain_text("17")
    assert page.evaluate("first") == ["17", "1", moves]
