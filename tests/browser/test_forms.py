"""Nothing that is typed is dropped, cut, or saved somewhere else."""

from playwright.sync_api import expect

from tests.browser.steps import Wire, button, caught_up, fits, live, tab

PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def cell(page, row, column="value"):
    return page.locator(f"[data-row='{row}'][name$='.{column}']")


def save(page):
    """Waits for the answer, which may be a refusal."""
    button(page, "Save changes").click()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_two_people_in_one_sheet(screens, site):
    table = site.new_table("fallout")
    seat = table.add_player("Ann", hp=30, counters={"Caps": 10, "Fuel": 1}, gear=[{"name": "Pipe", "damage": "1d4"}])
    wire = Wire()
    ann = screens.phone(seat.link, listen=wire)
    tab(ann, "sheet")
    hp, notes = ann.locator("input[name=hp]"), ann.locator("textarea[name=notes]")
    cell(ann, "Caps").fill("900")
    cell(ann, "Fuel").fill("77")
    hp.fill("+5")
    ann.locator("[name='counters.0.name']").evaluate(PASTE, "Rads\t3\n" * 11)
    expect(ann.locator("#notices")).to_contain_text("Nothing was pasted")
    ann.locator("[name='counters.0.name']").evaluate(PASTE, "Rads\t3\n")
    table.do("sheet.set", sheet=seat.sheet, hp=20, counters={"Bullets": 5, "Caps": 10})
    expect(ann.locator("#notices")).to_contain_text("“Fuel”. You had typed there: 77")
    expect(cell(ann, "Bullets")).to_have_value("5")
    ann.locator("#notices").evaluate("shelf => shelf.replaceChildren()")
    save(ann)
    expect(hp).to_have_value("25")
    expect(ann.locator("[name='counters.0.name']")).to_have_value("")
    assert table.sheet_named("Ann")["counters"] == {"Bullets": 5, "Caps": 900, "Rads": 3}

    hp.fill("1")
    notes.focus()
    ann.keyboard.insert_text("x" * 10_001)
    table.do("sheet.set", sheet=seat.sheet, hp=12)
    ann.reload()
    expect(notes).to_have_value("x" * 10_001)
    expect(hp).to_have_value("12")
    save(live(ann))
    expect(ann.locator("#notices")).to_contain_text("10000")
    with ann.expect_navigation():
        button(ann, "Discard").click()
    expect(notes).to_have_value("")

    button(live(ann), "Pipe").click()
    damage = ann.locator("#held-item-damage")
    damage.fill("2d6")
    table.do("sheet.set", sheet=seat.sheet, hp=11)
    caught_up(ann, table)
    fits(ann)
    typing = ann.context.new_cdp_session(ann)
    typing.send("Input.imeSetComposition", {"text": "+", "selectionStart": 1, "selectionEnd": 1})
    wire.taps.clear()
    ann.keyboard.press("Enter")
    typing.send("Input.insertText", {"text": "+1"})
    ann.keyboard.press("Enter")
    expect(ann.locator(".gear .item:not(.purse)")).to_contain_text("2d6+1")
    assert len(wire.taps) == 1


def test_a_settings_page_left_open_changes_only_its_own_rows(screens, site):
    table = site.new_table()
    gm = screens.desk(table.link)
    gm.goto(gm.url.partition("#")[0] + "settings")
    table.do("table.set", changes={"states": [{"row": "Thirst", "name": "", "points": ""}]})
    cell(gm, "Hunger", "points").fill("+3")
    button(gm, "Save changes").click()
    expect(gm.locator("#notices")).to_contain_text("without a sign")
    gm.locator(".notice").click()
    cell(gm, "Hunger", "points").fill("4")
    cell(gm, "Hunger", "name").fill("Famine")
    gm.locator(".choices select[data-row]").first.select_option("shock")
    save(gm)
    expect(cell(gm, "Famine", "points")).to_have_value("4")
    expect(cell(gm, "Thirst", "name")).to_have_count(0)
    assert "→ Shock" in table.log()[-1]["text"]


def test_a_tick_is_sent_alone(screens, site):
    table = site.new_table("road")
    seat = table.add_player("Ann", aim=2, skills=["repair"])
    ann = screens.phone(seat.link)
    tab(ann, "sheet")
    ann.locator("details:has([name='skills[]']) > summary").click()
    ann.locator("[name='skills[]'][value=acrobatics]").check()
    ann.locator("[name='skills[]'][value=repair]").uncheck()
    ann.locator("input[name=aim]").fill("-1")
    save(ann)
    assert [table.sheet_named("Ann")[name] for name in ("aim", "skills")] == [-1, ["acrobatics"]]


def test_the_first_tap_saves_and_a_closed_dialog_keeps_what_was_typed(screens, site):
    table = site.new_table("fallout")
    seat = table.add_player("Ann", gear=[{"name": "Pipe", "damage": "1d4"}])
    ann = screens.phone(seat.link)
    tab(ann, "sheet")
    ann.locator("textarea[name=notes]").fill("Owes Bob")
    save(ann)
    assert table.sheet_named("Ann")["notes"] == "Owes Bob"

    ann.locator("button.item:not(.purse)").click()
    ann.locator("#held-item-name").fill("Lead pipe")
    ann.locator("#item-dialog [data-close]").click()
    ann.locator("button.item:not(.purse)").click()
    expect(ann.locator("#held-item-name")).to_have_value("Lead pipe")
