"""What awaits a seat is one list: the API, the dots, the dashboard and the home page agree on it."""

from tests import dom
from tests.campaign.road.conftest import armed
from tests.cast import new_gm


def kinds(who):
    """From the API. The page must have the same, with a dot on a tab and a button for each."""
    listed, page = who.api("awaited").json()["awaited"], who.page()
    shown = dom.select(page, "[data-awaited-on]")
    assert [dom.texts(one, "p")[0] if who.seat.is_gm else dom.text(one) for one in shown] == [
        one["text"] for one in listed
    ]
    assert set(dom.values(page, ".tabs .waiting", "data-tab")) == {one.get("data-awaited-on") for one in shown}
    assert all(dom.select(one, "button") for one in shown if who.seat.is_gm)
    return [one["kind"] for one in listed]


def test_a_newcomer_and_an_asked_roll(gm, ann, bob, stranger):
    gm.do("table.set", joining="admit")
    stranger.post(f"/j/{gm.seat.table.join_token}", {"name": "Cy"})
    asked = gm.do("roll.ask", sheets=[ann.sheet], roll="grit", private=True)["seq"]
    assert (kinds(gm), kinds(ann), kinds(bob)) == (["newcomer"], ["roll"], [])
    assert "Ann for a roll: Grit" in dom.texts(ann.client.get("/").text, ".tile .due")[0]
    gm.do("log.undo", entry=asked)
    assert kinds(ann) == []


def test_a_tarawa_turn_from_its_opening_to_its_end(gm, ann, bob):
    gm.do("sheet.set", sheet=ann.sheet, combat=1)
    gm.do("tarawa.turn.open", options=[{"text": "Hide", "kind": "luck"}])
    assert (kinds(gm), kinds(ann), dom.values(ann.page(), ".tab.current", "id")) == ([], ["turn"], ["tab-game"])
    gm.do("tarawa.roll", sheet=ann.sheet, attribute="combat", stake="low", audience="blind")
    assert kinds(ann) == ["turn"]
    ann.do("tarawa.turn.answer", option="A")
    bob.do("tarawa.turn.answer", proposal="Swim")
    question = ann.do("tarawa.question.ask", text="How deep?", audience="private")["question"]
    assert (kinds(gm), kinds(ann), kinds(bob)) == (["question", "idea"], [], [])
    gm.do("tarawa.question.price", question=question)
    gm.do("tarawa.turn.reply", sheet=bob.sheet, kind="none")
    assert (kinds(gm), kinds(ann)) == (["answers"], ["price"])
    gm.do("tarawa.turn.resolve", casualties=[])
    assert kinds(gm) == ["proposal"]
    gm.do("tarawa.turn.apply")
    assert kinds(gm) == []


def test_a_missed_deadline_a_dead_marine_and_an_archived_table(gm, ann, bob):
    gm.do("tarawa.turn.open", deadline="2020-01-01T00:00")
    gm.do("sheet.retire", sheet=bob.sheet)
    assert (kinds(gm), kinds(ann), kinds(bob)) == (["deadline"], ["turn"], [])
    gm.do("table.archive")
    assert (kinds(gm), kinds(ann)) == ([], [])


def test_a_drivers_price_and_waiting_harm_stay_in_view(db):
    gm = new_gm("road")
    ann, bob = gm.add_player("Ann"), gm.add_player("Bob")
    foe = gm.do("road.enemy.add", template="raider")["sheets"][0]
    drive = ann.do("road.move", move="extreme-driving", dice=[4, 4])["seq"]
    shot = bob.do("road.move", move="rock-n-roll", weapon=armed(bob, "smg"), target=foe, dice=[6, 6])["seq"]
    assert (kinds(gm), kinds(ann), kinds(bob)) == (["price"], [], ["result"])
    bob.do("road.confirm", entry=shot)
    for _roll in range(45):
        gm.do("dice.roll", formula="d6")
    assert kinds(gm) == ["harm", "price"]
    assert len(dom.select(gm.page(f"?sheet={ann.sheet}"), "#needs-you form")) == 2
    gm.do("road.confirm", entry=drive, choices=[1])
    assert kinds(gm) == ["harm"]


def test_a_vote_has_its_button_on_the_fight_tab_too_and_the_gm_answers_for_his_own(db):
    gm = new_gm("fallout")
    ann, bob = gm.add_player("Ann"), gm.add_player("Bob")
    gm.do("sheet.add", name="Dog")
    ann.do("fallout.propose")
    assert (kinds(gm), kinds(ann), kinds(bob)) == (["vote"], [], ["vote"])
    assert all(dom.select(bob.page(), f"#tab-{tab} [data-do='fallout.agree']") for tab in ("play", "game"))
    bob.do("fallout.agree"), gm.do("fallout.agree"), gm.do("fallout.load")
    assert (kinds(gm), kinds(ann)) == (["check"], ["check"])


def test_an_enemys_turn_waits_for_the_gm(db):
    gm = new_gm("fallout", base_game=True)
    ann = gm.add_player("Ann")
    gm.do("fallout.enemy.add", name="Rat", hp=5, sequence=30)
    gm.do("fallout.initiative.next")
    assert (kinds(gm), kinds(ann)) == (["move"], [])
    gm.do("fallout.initiative.next")
    assert (kinds(gm), kinds(ann)) == ([], ["move"])
