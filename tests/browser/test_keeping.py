import json

from playwright.sync_api import expect

from tests.browser.steps import button, confirm, counter, fits, newest, sign_up, tab


def test_undo_and_taking_back(screens, site):
    table = site.new_table()
    ann = screens.phone(table.add_player("Ann").link)
    gm = screens.desk(table.link)
    button(ann, "Shock +1").click(click_count=2)
    expect(counter(ann, "shock")).to_have_text("2")
    expect(gm.locator("#log > .card")).to_have_count(3)
    button(gm.locator("#e2"), "Undo").click()
    expect(gm.locator("#confirm")).to_contain_text("Entries in all: 2")
    confirm(gm)
    expect(counter(ann, "shock")).to_have_text("0")
    expect(ann.locator("#log .undone")).to_have_count(2)

    button(ann, "Stress +1").click()
    expect(counter(ann, "stress")).to_have_text("1")
    tab(ann, "sheet")
    button(ann, "Take back my last edit").click()
    confirm(ann)
    expect(newest(gm)).to_contain_text("Undo: Ann: Stress +1")
    button(ann, "History").click()
    expect(ann.locator("#history .card")).to_have_count(6)
    fits(ann)


def test_the_gm_exports_the_table_deletes_it_and_imports_it(screens, site):
    table = site.new_table()
    table.add_player("Ann")
    gm = screens.desk(table.link)
    gm.goto(f"{gm.url}settings")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export the table").click()
    assert json.loads(download.value.path().read_text())["sheets"][0]["name"] == "Ann"
    gm.get_by_label("To delete it for good").fill("red beach")
    button(gm, "Delete the table").click()
    expect(gm.locator("h1")).to_have_text("My tables")
    assert table.api("state")[0] == 401

    with download.value.path().open("ab") as file:
        file.write(b" " * 9 * 2**20)  # past the limit for any other request
    heir = sign_up(screens.desk(site.invite_gm()), "heir")
    heir.get_by_label("A table exported from Shirma").set_input_files(download.value.path())
    button(heir, "Import").click()
    expect(heir.locator("#squad")).to_contain_text("Ann")
