from playwright.sync_api import expect

from tests.browser.steps import fits, newest, real_dice, type_faces, view


def test_the_line_says_what_enter_will_do_and_then_does_it(site, screens):
    gm = site.new_table()
    ann, _bob = gm.add_player("Ann"), gm.add_player("Bob")
    phone = screens.phone(ann.link)
    view(phone, "log")
    line, hint = phone.locator("#compose-text"), phone.locator("#compose-hint")

    line.fill("/w Bob the key is mine")
    expect(hint).to_have_text("Enter says this. Seen by: Bob, the GM.")
    fits(phone)
    line.press("Enter")
    expect(newest(phone)).to_contain_text("→ Bob")
    expect(hint).to_be_empty()

    line.fill("/secret plan")
    line.press("Enter")
    expect(phone.locator("#notices")).to_contain_text("nothing was sent")
    expect(line).to_have_value("/secret plan")

    real_dice(phone)
    line.fill("5+1d6")
    line.press("Enter")
    expect(phone.locator("#faces-wanted")).to_have_text("5+1d6")
    type_faces(phone, "4")
    expect(newest(phone)).to_contain_text("= 9")
    expect(line).to_have_value("")
    line.fill("K9 unit is here")
    line.press("Enter")
    expect(newest(phone).locator(".comment")).to_have_text("K9 unit is here")
