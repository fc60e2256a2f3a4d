from playwright.sync_api import expect

from tests.browser.steps import button, confirm, counter, fits, newest, pause, raise_by, stake, tab


def test_one_marines_hard_day(screens, site):
    table = site.new_table()
    gm, ann = screens.desk(table.link), screens.phone(table.add_player("Ann").link, own_clock=True)

    def counters_are(**values):
        for name, value in values.items():
            expect(counter(ann, name)).to_have_text(str(value))

    def gm_moves(name, by):
        button(gm, "Change marines").click()
        gm.locator("#squad-form").get_by_role("checkbox", name="Ann").check()
        gm.locator("#squad-by").fill(str(by))
        gm.locator("#squad-reason").fill("A shell nearby")
        button(gm.locator("#squad-form"), name, exact=True).click()
        expect(newest(ann)).to_contain_text(f"{name} +{by}")

    tab(ann, "sheet")
    raise_by(ann, "Physics", 4)
    button(ann, "Save changes").click()
    for count, row in enumerate(("flamethrower", "light-pack"), 1):
        ann.locator("#pick-gear").select_option(row)
        expect(ann.locator(".gear li")).to_have_count(count)
    fits(ann)
    tab(ann, "play")
    expect(ann.locator("#status")).to_contain_text("▽▽▼×6")

    button(ann, "More actions").click()
    button(ann, "Exert −4 Condition").click()
    counters_are(condition=8)
    pause(ann)
    button(ann, "More actions").click()
    button(ann, "Exert").click()
    counters_are(condition=4)
    expect(ann.locator("#play .parts")).to_contain_text("Load (light movement) −15 · Winded −10")
    button(ann, "More actions").click()
    button(ann, "Drop pack").click()
    expect(ann.locator("#status")).to_contain_text("Winded")
    button(ann, "Push on").click()
    counters_are(condition=6)

    gm_moves("Shock", 2)
    expect(stake(ann, "Low stake")).to_contain_text("31%")
    ann.locator("#roll-details summary").click()
    button(ann, "Buy off Shock +1").click()
    ann.get_by_label("Without: Winded").check()
    fits(ann)
    expect(stake(ann, "Low stake")).to_contain_text("46%")
    stake(ann, "Low stake").click()
    expect(newest(gm).locator(".flagged")).to_contain_text("Switched off: Winded")
    counters_are(condition=5, shock=2)

    gm_moves("Stress", 7)
    button(ann, "More actions").click()
    ann.locator("#adrenaline-points").select_option("4")
    button(ann, "Go", exact=True).click()
    counters_are(condition=1, stress=3)
    expect(ann.locator("#play .parts")).to_contain_text("Adrenaline +5")
    gm_moves("Stress", 13)
    expect(newest(ann)).to_contain_text("Suppression: Stress has reached Morale + 4")
    counters_are(stress=8, morale=9)
    expect(stake(ann, "High stake")).to_be_in_viewport(ratio=1)
    fits(ann)

    button(gm, "Time and rest").click()
    button(gm, "A night's sleep").click()
    expect(gm.locator("#confirm")).to_contain_text("Condition 1 → 12, Morale 9 → 11, Stress 8 → 1, Shock 2 → 0")
    confirm(gm)
    counters_are(condition=12, morale=11, stress=1, shock=0)
    expect(ann.locator(".player-heading")).to_contain_text("17:00")


def test_twelve_marines_move_in_and_fit_one_screen(screens, site):
    table = site.new_table()
    gm = screens.desk(table.link)
    gm.get_by_role("link", name="Enter the whole squad").click()
    cells = "\n".join(f"Marine {number}\tPvt\tRifleman\t3\t2\t1\t1\t0\t2\t5\t6\t7" for number in range(12))
    gm.locator(".grid-row input").first.evaluate(
        """(field, cells) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", cells);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        cells,
    )
    gm.reload()
    button(gm, "Seat these marines").click()
    expect(gm.locator("#links input")).to_have_count(12)
    gm.goto(table.link)
    expect(gm.locator(".marine:not(.head)").nth(11)).to_be_in_viewport(ratio=1)
    expect(gm.locator(".marine").last.locator(".pools .warned")).to_have_text(["Winded", "Low Morale", "Shaken"])

    button(gm, "Marine 3").click()
    gm.get_by_text("Set points and style dice").click()
    gm.get_by_label("Combat, burned").fill("1")
    button(gm, "Save changes").click()
    expect(gm.get_by_role("group", name="Marine 3")).to_contain_text("Com 2")
    button(gm, "Counters, states").click()
    button(gm, "Thirst").click()
    expect(gm.locator(".marine", has_text="Thirst")).to_have_count(1)
