import io

import pytest
from django.contrib.auth.models import User

from campaign.actions.builds import remarks
from campaign.core.games import GAMES
from campaign.core.state import TableState
from campaign.engine.demo import add_demo_tables
from campaign.models import Seat, Table
from rules.catalog.models import ReadyCharacter
from sheets.models import Sheet
from tests import dom
from tests.cast import Person, browser, new_gm


@pytest.fixture
def gm(db):
    return new_gm("road")


def join(gm, name, ready, language="en"):
    return browser(language).post(f"/j/{gm.seat.table.join_token}", {"name": name, "ready": ready})


def seated(name):
    seat = Seat.objects.get(name=name)
    return Person(seat, Sheet.objects.get(table=seat.table, seat=seat.number, removed=False).number)


def on_the_join_page(gm):
    return dom.texts(browser().get(f"/j/{gm.seat.table.join_token}").content.decode(), ".ready b")


def signed_in(language="en"):
    client = browser(language)
    client.force_login(User.objects.create_user("boss"))
    return client


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"own"}))  # Its players pick playbooks.
def test_a_ready_adventure_plays_through_with_every_character(db, game, language):
    client, form = signed_in(language), {"game": game, "name": "Evening", "adventure": "on", "key": "k" * 20}
    assert client.post("/tables/new", form)["Location"] == client.post("/tables/new", form)["Location"]
    gm = Person(Seat.objects.get())
    state = gm.state()
    assert (len(state["prepared"]), len(state["ready"])) == (3, 6)
    assert all(one["title"].isascii() == (language == "en") for one in state["prepared"])
    for one in state["ready"]:
        assert join(gm, f"Player {one['id']}", one["id"], language).status_code == 302
    now = TableState(Table.objects.get())
    assert [remarks(now, sheet) for sheet in now.sheets] == [{"missing": [], "excess": []}] * 6
    assert all(sheet.name.isascii() == (language == "en") and gm.can_fetch(sheet.portrait) for sheet in now.sheets)
    for scene in state["prepared"]:
        gm.api("actions/tarawa.turn.cancel", {})
        assert gm.can_fetch(gm.do("scene.play", scene=scene["id"])["picture"])
    export = gm.client.get(f"{gm.base}export")
    copy = client.post("/tables/import", {"file": io.BytesIO(b"".join(export.streaming_content))})
    assert copy.status_code == 302, copy.content
    assert Person(Seat.objects.filter(owner=True).latest("pk")).state()["sheets"] == gm.state()["sheets"]


def test_two_people_cannot_take_the_same_one(gm):
    june, hollis = gm.do("sheet.offer", rows=["road-june", "Road Hollis"])["ready"]
    assert on_the_join_page(gm) == ["June", "Hollis"]
    join(gm, "Ann", june)
    late = join(gm, "Bob", june)
    assert (late.status_code, b"just taken" in late.content, on_the_join_page(gm)) == (422, True, ["Hollis"])
    assert not Seat.objects.filter(name="Bob").exists()
    view = seated("Ann").view()
    assert (view["name"], view["aim"], view["armour"]) == ("June", 2, 1)
    assert "June" not in dom.texts(gm.page(), "#ready .picks button")
    gm.do("sheet.withdraw", ready=hollis)
    assert on_the_join_page(gm) == []


def test_a_character_is_held_for_a_newcomer_who_waits(gm):
    gm.do("table.set", joining="admit")
    (june,) = gm.do("sheet.offer", rows=["road-june"])["ready"]
    join(gm, "Ann", june)
    assert (join(gm, "Bob", june).status_code, on_the_join_page(gm)) == (422, [])
    gm.do("seat.remove", seat=Seat.objects.get(name="Ann").number)
    join(gm, "Bob", june)
    gm.do("seat.admit", seat=Seat.objects.get(name="Bob").number)
    assert seated("Bob").view()["name"] == "June"


def test_the_gms_own_sheet_is_offered_with_its_portrait_and_without_its_notes(gm):
    sheet = gm.do("sheet.add", name="Stranger")["sheet"]
    gm.do("sheet.set", sheet=sheet, portrait=gm.upload(), notes="Zebra", aim=1)
    (ready,) = gm.do("sheet.offer", sheet=sheet, line="Owes everyone")["ready"]
    page = browser().get(f"/j/{gm.seat.table.join_token}").content.decode()
    (portrait,) = dom.values(page, ".ready img", "src")
    assert ("Owes everyone" in page, "Zebra" in page, browser().get(portrait).status_code) == (True, False, 200)
    join(gm, "Ann", ready)
    assert (seated("Ann").sheet, browser().get(portrait).status_code) == (sheet, 404)
    assert "already has a player" in gm.refused("sheet.offer", sheet=sheet)


def test_a_seated_player_takes_one_for_a_blank_sheet_or_a_dead_one(gm, ann):
    june, hollis, *_rest = gm.do("sheet.offer")["ready"]
    assert dom.texts(ann.page("builder"), ".ready b")[:2] == ["June", "Hollis"]
    taken = ann.do("sheet.take", ready=june)
    assert (taken["sheet"], ann.view()["name"]) == (ann.sheet, "June")
    assert "already" in ann.refused("sheet.take", 403, ready=hollis)
    gm.do("log.undo", entry=taken["seq"])
    assert (ann.view()["name"], on_the_join_page(gm)[0]) == ("Ann", "June")
    gm.do("sheet.retire", sheet=ann.sheet)
    assert ann.view(ann.do("sheet.take", ready=hollis)["sheet"])["name"] == "Hollis"


def test_the_builder_says_what_is_missing_and_a_strong_build_saves_with_a_note(gm, ann, bob):
    assert "skills: 2; perks: 1; a weapon" in dom.text(ann.page("builder"))
    assert dom.texts(ann.page("preview/sheet.build?aim=2&might=2&skills[]=stealth&kit[]=pistol"), ".tally") == [
        "",
        "Stats 4/3 1 too many",
        "Skills 1/2 1 to spare",
        "Perks 0/1 1 to spare",
        "Load 1/6 5 to spare Still missing: skills: 1; perks: 1. "
        "The stats add up to +4, and the table suggests +3. It saves all the same, and the GM sees this note.",
    ]
    stats = dict.fromkeys(("might", "aim", "expertise", "personality", "luck"), 2)
    ann.do("sheet.build", name="Ace", kit=["pistol"], **stats)
    note = "The stats add up to +10, and the table suggests +3."
    assert note in gm.log()[-1]["text"] and note in dom.text(ann.page()) and note not in bob.everything_seen()
    assert dom.values(gm.page(), "#squad .flagged", "title") == [note]
    assert ann.view()["gear"] == [{"name": "Pistol", "load": 1, "price": 100}]


@pytest.mark.parametrize(
    ("build", "cause"),
    [("aim = ", "not TOML"), ("aim = 7", "Aim"), ("wings = 1", "wings"), ('kit = ["ray-gun"]', "ray-gun")],
)
def test_the_admin_refuses_a_build_that_cannot_be_played(admin_client, build, cause):
    form = {"id": "mine", "name_en": "Mine", "game": "road", "order": 1, "build": build}
    answer = admin_client.post("/admin/catalog/readycharacter/add/", form, headers={"host": "localhost"})
    assert cause in " ".join(dom.texts(answer.content.decode(), ".errorlist"))
    assert not ReadyCharacter.objects.filter(id="mine").exists()


def test_the_demo_tables_are_on_the_first_accounts_home_page_with_pointers(db):
    add_demo_tables()
    client = signed_in()
    add_demo_tables()
    first, *others = dom.values(client.get("/").content.decode(), ".seats a", "href")
    assert len(others) == len(GAMES) - 1
    assert dom.select(client.get(first).content.decode(), "#pointers")
    client.cookies["pointers"] = "off"
    assert not dom.select(client.get(first).content.decode(), "#pointers")
