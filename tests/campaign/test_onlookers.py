"""The shared screen, and a GM who looks through a player's eyes."""

import json
import re

import pytest

from campaign.core.games import GAMES
from campaign.models import Seat
from tests import dom
from tests.cast import Person, browser, new_gm, snapshot


def add_screen(gm):
    return Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))


def seen_on(screen):
    return screen.page() + json.dumps([screen.update(0), screen.log()], ensure_ascii=False)


def test_the_screen_shows_what_is_open_and_nothing_else(gm, ann):
    screen = add_screen(gm)
    gm.do("scene.start", title="The pier", secret_danger="very-dangerous")
    ann.do("dice.roll", formula="d6 for all to see")
    start = gm.state()["table"]["seq"]
    ann.do("dice.roll", formula="d6 zebra", audience="private")
    ann.do("sheet.set", notes="zebra", stress=7)
    gm.do("note.write", text="zebra")
    seen = seen_on(screen)
    assert ("The pier" in seen, "for all to see" in seen) == (True, True)
    assert not re.search("zebra|very.dangerous|Stress", seen, re.I)
    assert screen.update(start).keys() == {"after", "seq", "focus"}
    gm.do("table.set", open_sheets=True)
    assert screen.api("state").status_code == 403


@pytest.mark.parametrize(
    ("game", "shown"),
    [("tarawa", "Morale 12"), ("road", "Health ☐☐☐☐☐"), ("fallout", "Fate 2")],
)
def test_the_party_is_on_it_if_the_gm_chooses(db, game, shown):
    gm = new_gm(game)
    gm.add_player("Ann")
    screen = add_screen(gm)
    for markup in (screen.page(), *screen.update(999)["panels"].values(), *screen.update(0).get("panels", {}).values()):
        assert shown not in dom.text(markup)
    assert shown not in str(screen.log())
    gm.do("table.set", screen_tracks=True)
    assert shown in dom.texts(screen.page(), "#tracks span")


def test_groups_that_may_not_read_each_other_are_not_on_it(gm, ann, bob):
    screen = add_screen(gm)
    gm.do("table.set", open_groups=False)
    gm.do("group.split", name="Left", sheets=[bob.sheet])
    gm.do("scene.start", title="zebra")
    ann.do("dice.roll", formula="d6 zebra")
    assert "zebra" not in seen_on(screen)


@pytest.mark.parametrize("game", GAMES)
def test_the_screen_has_no_page_but_its_own(db, game):
    screen = add_screen(new_gm(game))
    for path in ("log?q=a", "rules", "settings", "log.csv", "print", "invite", "preview/day.next"):
        assert screen.client.get(screen.base + path).status_code == 403


def test_the_screen_is_no_player(gm, ann):
    screen = add_screen(gm)
    assert "already has" in gm.refused("seat.add_screen")
    gm.refused("sheet.assign", sheet=ann.sheet, seat=screen.seat.number)
    assert (
        screen.client.post(f"/j/{gm.seat.table.join_token}", {"name": "Cy"}, follow=True).redirect_chain[-1][0]
        == f"/t/{gm.seat.table_id}/{Seat.objects.get(name='Cy').number}/"
    )
    gm.do("seat.remove", seat=screen.seat.number)
    assert screen.client.get(screen.base).status_code == 403
    assert "Shared screen leaves" not in str(ann.log())


def test_looking_changes_nothing_and_gives_the_gms_browser_no_seat(gm, ann, bob):
    through, before = f"{gm.base}as/{ann.seat.number}/", snapshot(gm.seat.table_id)
    page = gm.client.get(through)
    assert "You see what Ann sees" in page.text
    assert ann.seat.token not in str(page.cookies) + page.text
    assert "only looking" in gm.client.post(f"{through}do/dice.roll", {"formula": "d6"}).json()["error"]["message"]
    assert snapshot(gm.seat.table_id) == before
    for client, path in [
        (bob.client, f"{bob.base}as/{ann.seat.number}/"),
        (browser(), through),
        (gm.client, f"{gm.base}as/{gm.seat.number}/"),
        (gm.client, f"{gm.base}as/{10**30}/"),
        (gm.client, f"{through}roster"),
    ]:
        assert client.get(path).status_code == 403
