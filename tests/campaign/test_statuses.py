"""A status goes on any number of sheets, shows wherever they do, changes their rolls, and ends by itself."""

import pytest

from campaign.core.games import GAMES
from campaign.models import Seat
from rules.statuses import MAX_STATUSES
from tests import dom
from tests.cast import Person, gm_with_rules

ROLLS = {
    "tarawa": ("tarawa.roll", {"attribute": "combat", "stake": "low", "dice": [50]}),
    "road": ("road.move", {"move": "assess", "dice": [4, 4]}),
    "fallout": ("fallout.test", {"stat": "luck", "difficulty": 10, "dice": [9]}),
    "own": ("own.move", {"move": "read-the-fog", "dice": [4, 4]}),
}
TEMPLATES = {"road": "raider", "fallout": "scavenger"}
ENDS_A_TURN = {
    "tarawa": [
        ("tarawa.turn.open", {"text": "The pier"}),
        ("tarawa.turn.resolve", {"casualties": []}),
        ("tarawa.turn.apply", {}),
    ],
    "road": [("road.next_turn", {})],
    "fallout": [("fallout.initiative.next", {}), ("fallout.initiative.end", {})],
}


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def gm(db, game):
    return gm_with_rules(game)


def names(viewer, whose):
    return [one["name"] for one in viewer.view(whose)["statuses"]]


def test_it_is_a_named_part_of_its_bearers_rolls_and_a_chip_on_every_page(game, gm, ann, bob):
    screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))
    gm.do("status.add", sheets=[ann.sheet], name="Dazzled", modifier=-2)
    action, arguments = ROLLS[game]
    hers, his = ann.do(action, **arguments), bob.do(action, **arguments)
    assert (his["total"] - hers["total"], "Dazzled −2" in hers["text"], "Dazzled" in his["text"]) == (2, True, False)
    for person in (gm, ann, bob, screen):
        assert any(chip.startswith("Dazzled −2") for chip in dom.texts(person.page(), ".status"))


@pytest.mark.parametrize("game", [one.id for one in GAMES.values() if one.has_turns])
def test_each_ends_in_its_own_time(game, gm, ann, bob):
    for until in ("turn", "scene", "removed"):
        gm.do("status.add", sheets=[ann.sheet, bob.sheet], name=until, until=until)
    for action, arguments in ENDS_A_TURN[game]:
        gm.do(action, **arguments)
    assert names(ann, bob) == ["scene", "removed"]
    gm.do("scene.start", title="Later")
    assert names(bob, ann) == ["removed"]
    lifted = gm.do("status.remove", sheet=ann.sheet, status=ann.view()["statuses"][0]["id"])
    assert (names(gm, ann), names(gm, bob)) == ([], ["removed"])
    gm.do("log.undo", entry=lifted["seq"])
    assert names(gm, ann) == ["removed"]


@pytest.mark.parametrize("game", ["road"])
def test_the_same_one_again_takes_its_place_and_a_sheet_has_a_limit(gm, ann, bob):
    for modifier, name in ((-2, "Dazzled"), (-1, "dazzled")):
        gm.do("status.add", sheets=[ann.sheet], name=name, modifier=modifier)
    assert [one["modifier"] for one in ann.view()["statuses"]] == [-1]
    for count in range(1, MAX_STATUSES):
        gm.do("status.add", sheets=[ann.sheet], name=f"Itch {count}")
    assert gm.refused("status.add", sheets=[bob.sheet, ann.sheet], name="One more").startswith("Ann: ")


@pytest.mark.parametrize("game", ["road", "fallout"])
def test_a_hidden_enemys_stays_hidden(game, gm, ann):
    lurker = gm.do(f"{game}.enemy.add", name="Lurker", shown="hidden", template=TEMPLATES[game])["sheet"]
    gm.do("status.add", sheets=[lurker], name="Zebra")
    assert "Lurker" in gm.do("status.add", sheets=[lurker, ann.sheet], name="Dazzled")["text"]
    seen = ann.everything_seen()
    assert [word in seen for word in ("Zebra", "Lurker", "Dazzled")] == [False, False, True]


@pytest.mark.parametrize("game", ["road"])
@pytest.mark.parametrize("meanwhile", ["scene.start", "status.add"])
def test_an_undo_brings_back_none_that_has_ended_or_is_there_again(gm, ann, meanwhile):
    for name, until in (("Dazzled", "scene"), ("Lame", "removed")):
        gm.do("status.add", sheets=[ann.sheet], name=name, until=until)
    lifted = gm.do("status.remove", sheet=ann.sheet, status=1)
    gm.do(meanwhile, **{"title": "Later"} if meanwhile == "scene.start" else {"sheets": [ann.sheet], "name": "Dazzled"})
    before = names(gm, ann)
    gm.do("log.undo", entry=lifted["seq"])
    assert names(gm, ann) == before
