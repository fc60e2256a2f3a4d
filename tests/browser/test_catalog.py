"""A GM with no account makes house rules on a phone, and a pack carries them on."""

from playwright.sync_api import expect

from tests.browser.steps import button, fits, newest, tab


def make(gm, kind, name, /, **values):
    gm.get_by_role("link", name=kind, exact=True).click()
    gm.get_by_role("link", name="Create").click()
    gm.get_by_label("Name", exact=True).fill(name)
    for column, value in values.items():
        if column == "effects.0.kind":
            gm.locator("#add-line").click()
        field = gm.locator(f"[name='values.{column}']:visible")
        field.fill(str(value)) if isinstance(value, int) else field.select_option(value)
    if kind == "Perks":
        expect(gm.locator(".card-preview h3")).to_contain_text(name)
        gm.reload()
        expect(gm.locator("[name='values.effects.0.amount']")).to_have_value("2")
    fits(gm)
    button(gm, "Save for this table").click()
    expect(gm.locator(".rows li").first).to_contain_text(name)


def test_house_rules_from_a_phone_to_another_table(screens, site, tmp_path):
    table, other = site.new_table("road"), site.new_table("road")
    seat = table.add_player("Ann")
    gm, ann = screens.phone(table.link), screens.phone(seat.link)
    button(gm, "Menu").click()
    gm.get_by_role("link", name="Catalog").click()
    make(gm, "Moves", "Stare down", stat="personality")
    make(gm, "Perks", "Hardy", **{"effects.0.kind": "box", "effects.0.amount": 2, "effects.0.track": "health"})
    make(gm, "Gear", "Harpoon", kind="gun", damage=4)
    make(gm, "Enemies", "Ogre", weapon="harpoon")

    ann.locator("#move-stare-down").click()
    ann.locator("#roll-dialog .primary").click()
    expect(newest(ann)).to_contain_text("Stare down")
    tab(ann, "sheet")
    ann.locator("#pick-gear").select_option("harpoon")
    expect(ann.locator("button.item:not(.purse)")).to_contain_text("Harpoon")
    seat.do("sheet.set", perks=["hardy"])
    assert table.sheet_named("Ann")["health"]["clean"] == 7

    gm.get_by_role("link", name="Packs").click()
    with gm.expect_download() as download:
        button(gm, "Download the pack").click()
    download.value.save_as(file := tmp_path / "pack.json")
    gm.goto(other.link)
    gm.goto(gm.url.partition("?")[0] + "packs")
    gm.get_by_label("Import from a file").set_input_files(file)
    expect(gm.locator("#upload-plan")).to_contain_text("New: 4")
    button(gm, "Make these changes").click()
    expect(gm.locator(".note.good")).to_contain_text("Imported")
    assert other.do("road.enemy.add", template="ogre")["result"]["names"] == ["Ogre"]
