from campaign.models import Seat, Table
from tests import dom
from tests.cast import Person, browser, new_gm
from tests.factories import UserFactory

KEY = "k" * 24


def join(client, gm, name, **more):
    token = Table.objects.get(pk=gm.seat.table_id).join_token
    return client.post(f"/j/{token}", {"name": name, **more}, follow=True)


def names(gm):
    return [sheet["name"] for sheet in gm.state()["sheets"]]


def test_a_name_is_enough_and_the_seat_lasts(gm, stranger):
    page = join(stranger, gm, " Аня ")
    cookie = next(cookie for name, cookie in page.cookies.items() if name.startswith("seat-"))
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (365 * 24 * 3600, True, "Lax")
    assert join(stranger, gm, "Again").request["PATH_INFO"] == page.request["PATH_INFO"]
    assert names(gm) == ["Аня"]


def test_a_double_tap_on_join_makes_one_seat(gm):
    pages = [join(browser(), gm, "Ann", key=KEY).request["PATH_INFO"] for _ in range(2)]
    assert (pages[0], names(gm)) == (pages[1], ["Ann"])


def test_a_replayed_join_does_not_undo_a_revoke(gm):
    join(browser(), gm, "Ann", key=KEY)
    gm.do("seat.revoke", seat=Seat.objects.get(name="Ann").number)
    assert join(browser(), gm, "Ann", key=KEY).status_code == 401


def test_a_taken_name_is_not_a_way_into_its_seat(gm, ann, stranger):
    assert b"ANN already sits here" in join(stranger, gm, "ANN").content
    assert names(gm) == ["Ann"]


def test_one_browser_sits_at_several_tables(gm, stranger):
    join(stranger, gm, "Ann")
    join(stranger, new_gm("road"), "June")
    home = dom.text(stranger.get("/").text)
    assert "Tarawa · Ann" in home
    assert "Road Shooters · June" in home


def test_closed_joining_and_a_replaced_link(gm, stranger):
    gm.do("table.set", joining="closed")
    assert join(stranger, gm, "Ann").status_code == 403
    gm.do("table.new_join_link")
    assert stranger.get(f"/j/{gm.seat.table.join_token}").status_code == 404


def test_admitting_each_newcomer(gm, stranger):
    gm.do("table.set", joining="admit")
    waiting = join(stranger, gm, "Ann")
    assert names(gm) == []
    assert "Ann asks to join" in gm.page()
    gm.do("seat.admit", seat=Seat.objects.get(name="Ann").number)
    assert b"High stake" in stranger.get(waiting.request["PATH_INFO"]).content


def test_a_seats_link_seats_a_new_phone_and_leaves_the_address(gm, ann, stranger):
    assert f"/s/{ann.seat.token}" in gm.page(f"link/{ann.seat.number}")
    assert stranger.get(f"/s/{ann.seat.token}", follow=True).redirect_chain == [(ann.base, 302)]


def test_revoking_ends_the_old_link_and_keeps_the_sheet(gm, ann):
    token = gm.do("seat.revoke", seat=ann.seat.number)["token"]
    assert (ann.api("state").status_code, ann.client.get(ann.base).status_code) == (401, 403)
    assert Person(Seat.objects.get(token=token)).state()["seat"]["sheets"] == [ann.sheet]


def test_a_gm_who_revokes_their_own_link_stays_seated(gm):
    gm.client.post(f"{gm.base}do/seat.revoke", {"seat": gm.seat.number})
    assert (gm.client.get(gm.base).status_code, gm.api("state").status_code) == (200, 401)


def test_a_removed_players_sheet_stays_with_the_gm(gm, ann):
    gm.do("seat.remove", seat=ann.seat.number)
    assert (ann.api("state").status_code, gm.view(ann)["seat"]) == (401, None)


def test_a_co_gm_runs_the_table_but_cannot_take_it(gm, ann, stranger):
    user = UserFactory(username="Олег")
    made = gm.do("seat.add_gm", name="Oleg", account="олег")
    co = Person(Seat.objects.get(token=made["token"]))
    stranger.force_login(user, "campaign.accounts.backend.AnyCaseBackend")
    assert stranger.get(co.base).status_code == 200
    assert co.do("day.next")["day"] == 2
    for action in ("seat.revoke", "seat.remove"):
        co.refused(action, 403, seat=gm.seat.number)
    co.refused("seat.add_gm", 403, name="Friend")
    assert co.client.get(f"{co.base}link/{gm.seat.number}").status_code == 404
    assert "no account" in gm.refused("seat.add_gm", name="X", account="nobody")


def test_a_seat_holds_several_sheets(gm, ann, bob):
    bob.do("dice.roll", formula="d6", audience="private", comment="zebra")
    gm.do("sheet.assign", sheet=bob.sheet, seat=ann.seat.number)
    assert "several" in ann.refused("sheet.adjust", field="stress", by=1)
    ann.do("sheet.adjust", sheet=bob.sheet, field="stress", by=1)
    bob.refused("sheet.adjust", 403, sheet=bob.sheet, field="stress", by=1)
    assert "zebra" in str(ann.log())
    assert "no character now" in bob.page()
    assert bob.do("log.say", text="still here", audience="private")["seq"] == bob.log()[-1]["seq"]


def test_a_dead_character_is_replaced(gm, ann):
    gm.do("sheet.retire", sheet=ann.sheet)
    assert "out of the game" in ann.refused("tarawa.luck", purpose="effect")
    gm.do("sheet.add", name="Kowalski", seat=ann.seat.number)
    assert ann.do("tarawa.luck", purpose="effect")["who"] == "Kowalski"


def test_leaving_forgets_the_seat_in_this_browser_only(ann):
    ann.client.post(f"{ann.base}leave")
    assert (ann.client.get(ann.base).status_code, ann.api("state").status_code) == (403, 200)


def test_a_player_takes_a_new_character_only_for_one_that_is_out(gm, ann):
    ann.refused("sheet.take_new", 403, name="Kowalski")
    gm.do("sheet.retire", sheet=ann.sheet)
    ann.do("sheet.take_new", name="Kowalski")
    assert ann.do("dice.roll", formula="d6")["who"] == "Kowalski"


def test_a_returning_player_who_gives_the_characters_name_is_offered_the_way_back(gm, ann, stranger):
    ann.do("sheet.set", name="Miller")
    page = stranger.post(f"/j/{gm.seat.table.join_token}", {"name": "miller"}).text
    assert "already has a player" in page
    assert Seat.objects.filter(table=gm.seat.table_id).count() == 2
