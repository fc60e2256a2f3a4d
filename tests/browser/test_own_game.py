"""A GM builds a small game from nothing on a phone, and a newcomer plays it."""

from playwright.sync_api import expect

from tests.browser.steps import Taps, button, confirm, fits, join, newest, tab


def add_value(gm, name, kind, *options):
    gm.locator("#setup .new-value > summary").first.click()
    form = gm.locator("#setup .new-value form").first
    form.locator("[name=name]").fill(name)
    form.locator("[name=kind]").select_option(kind)
    for place, option in enumerate(options, 1):
        for column, typed in zip(("name", "modifier", "on"), option, strict=True):
            form.locator(f"[name='options.{place}.{column}']").fill(typed)
    fits(gm)
    button(form, "Add").click()
    expect(gm.locator(".declared summary", has_text=name)).to_be_visible()


def write_row(gm, link, name, values):
    gm.get_by_role("link", name=link).click()
    gm.get_by_label("Name", exact=True).fill(name)
    for column, value in values.items():
        field = gm.locator(f"[name='values.{column}']:visible")
        field.select_option(value[0]) if isinstance(value, list) else field.fill(value)
    fits(gm)
    button(gm, "Save for this table").click()
    expect(gm.locator(".rows li", has_text=name)).to_be_visible()
    gm.get_by_role("link", name="Set up the game").click()


def test_a_game_is_built_from_nothing_and_played(screens, site):
    table = site.new_table("own")
    gm = screens.phone(table.link)
    button(gm, "Menu").click()
    gm.locator("#menu").get_by_role("link", name="Set up the game").click()
    for place, name in enumerate(("Nerve", "Charm", "Brains"), 1):
        gm.locator(f"[name='stats.{place}.name']").fill(name)
    add_value(gm, "Experience", "boxes")
    gm.locator("#experience").select_option("experience")
    gm.locator("#save-rules").click()
    expect(gm.locator("#stat-brains-name")).to_have_value("Brains")
    add_value(gm, "Conditions", "many", ("Rattled", "-2", "nerve"))
    hit = {"lines.0.text_en": "You hold fast.", "lines.0.effect": ["forward"], "lines.0.amount": "1"}
    write_row(gm, "New move", "Stand firm", {"stat": ["nerve"], **hit})
    write_row(gm, "New playbook", "The Veteran", {"starts.0.amount": "2"})

    ann = join(screens.phone(table.join_url), "Ann")
    with Taps(ann, 4):
        ann.locator("#playbook-the-veteran").click()
        ann.locator("#pick-playbook").click()
        ann.locator("#move-stand-firm").click()
        expect(ann.locator("#roll-dialog")).to_contain_text("You hold fast.")
        ann.locator("#roll-dialog .primary").click()
    expect(newest(ann)).to_contain_text("Nerve +2")
    table.do("own.overrule", entry=table.state()["table"]["seq"], outcome="full")
    button(ann.locator(".tab.current"), "Apply").click()
    expect(ann.locator("#status")).to_contain_text("+1 to the next roll")
    button(ann.locator("#status"), "Rattled").click()
    fits(ann)
    tab(ann, "sheet")
    ann.locator("#sheet").get_by_role("textbox", name="Charm", exact=True).fill("-1")
    button(ann.locator("#sheet"), "Save").click()
    expect(newest(ann)).to_contain_text("Charm")
    fits(ann)
    sheet = table.sheet_named("Ann")
    assert (sheet["stats"], sheet["values"]["conditions"]) == ({"nerve": 2, "charm": -1, "brains": 0}, ["rattled"])

    gm.locator("#stat-nerve-name").fill("Guts")
    gm.locator("#stat-charm [data-clear-row]").click()
    gm.locator("#save-rules").click()
    expect(gm.locator("dialog[open]")).to_contain_text("“Charm” is lost for: Ann (−1).")
    confirm(gm)
    expect(ann.locator("#sheet").get_by_role("textbox", name="Guts", exact=True)).to_have_value("2")
