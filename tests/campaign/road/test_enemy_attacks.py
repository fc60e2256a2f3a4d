import pytest

from tests import dom
from tests.campaign.road.conftest import armed, boxes
from tests.campaign.road.forms import arguments_of, send


@pytest.fixture
def raiders(gm, ann):
    gm.do("road.place", sheet=ann.sheet, at=5)
    sheets = gm.do("road.enemy.add", template="raider", count=2, at=7)["sheets"]
    gm.do("road.place", sheet=sheets[1], at=6)
    return sheets


def offers(gm, where="#gm-controls"):
    return dom.select(gm.page(), f"{where} [data-do='road.enemy.attack']")


@pytest.mark.parametrize(
    ("weapon", "at", "armour", "damage"),
    [("revolver", 6, None, 3), ("revolver", 7, None, 1), ("revolver", 7, "vest", 0), ("assault-rifle", 9, "vest", 2)],
)
def test_damage_is_halved_by_range_and_then_meets_armour(gm, ann, weapon, at, armour, damage):
    gm.do("road.place", sheet=ann.sheet, at=5)
    if armour:
        armed(ann, armour)
    enemy = gm.do("road.enemy.add", name="Gunman", weapon=weapon, at=at)["sheet"]
    assert gm.do("road.enemy.attack", sheet=enemy, target=ann.sheet)["damage"] == damage
    assert boxes(ann, ann) == (5 - damage, damage, 0)


def test_a_vehicle_has_its_hull_and_fists_harm_energy(gm, ann, raiders, foe):
    pickup = gm.do("road.vehicle.add", template="pickup")["sheet"]
    assert gm.do("road.enemy.attack", sheet=raiders[0], target=pickup)["damage"] == 1
    assert "Raider strikes Ann" in gm.do("road.enemy.attack", sheet=foe, target=ann.sheet)["text"]
    assert boxes(ann, ann, "energy") == (4, 1, 0)


def test_a_miss_offers_the_nearest_first_and_only_once(gm, ann, raiders):
    gm.do("road.enemy.add", template="thug", at=9)
    roll = ann.do("road.move", move="assess", dice=[1, 2])["seq"]
    first, second = offers(gm)
    assert dom.text(first) == "Raider 2 shoots Ann damage 2 · ☐☐☐☐☐ → ☐☐☐☒☒"
    assert dom.text(second).startswith("Raider 1 shoots Ann damage 1")
    assert "road.enemy.attack" not in ann.page()
    assert send(gm, "road.enemy.attack", arguments_of(first)).status_code == 200
    assert (offers(gm), boxes(ann, ann)) == ([], (3, 2, 0))
    assert "no longer waits" in gm.refused("road.enemy.attack", sheet=raiders[0], target=ann.sheet, entry=roll)
    gm.do("log.undo", entry=roll + 1)
    assert (len(offers(gm)), boxes(ann, ann)) == (2, (5, 0, 0))


def test_an_offer_goes_when_help_turns_the_miss_and_is_refused_when_it_is_stale(gm, ann, bob, raiders):
    roll = ann.do("road.move", move="assess", dice=[3, 3])["seq"]
    shown = arguments_of(offers(gm)[0])
    armed(ann, "vest")
    assert send(gm, "road.enemy.attack", shown).status_code == 409
    bob.do("road.help", entry=roll)
    assert offers(gm) == []


def test_being_put_in_danger_needs_the_gm(gm, ann, raiders):
    armed(ann, "pistol")

    def take_the_risk():
        roll = ann.do("road.move", move="rock-n-roll", weapon=1, dice=[4, 4])["seq"]
        ann.do("road.confirm", entry=roll, choices=[3])
        return gm.api("awaited").json()

    assert "Ann is in danger" in str(take_the_risk())
    assert len(offers(gm)) == len(offers(gm, "#needs-you")) == 2
    assert send(gm, "road.enemy.attack", arguments_of(offers(gm)[0])).status_code == 200
    assert offers(gm, "#needs-you") == []
    take_the_risk()
    send(gm, "road.danger.dismiss", arguments_of(dom.only(gm.page(), "[data-do='road.danger.dismiss']")))
    assert offers(gm) == []
    take_the_risk()
    gm.do("scene.start", title="Later")
    assert offers(gm) == []


def test_an_enemys_dialog_and_who_cannot_attack(gm, ann, bob, raiders):
    gm.do("road.damage", sheet=ann.sheet, amount=5)
    buttons = dom.texts(gm.page(f"attack?enemy={raiders[1]}"), "[data-do='road.enemy.attack']")
    assert ["It kills" in one for one in buttons] == [True, False]
    assert "not an enemy" in gm.refused("road.enemy.attack", sheet=bob.sheet, target=ann.sheet)
    gm.do("road.damage", sheet=raiders[0], amount=3)
    assert "is down" in gm.refused("road.enemy.attack", sheet=raiders[0], target=ann.sheet)
    assert gm.do("road.enemy.attack", sheet=raiders[1], target=ann.sheet)["fallen"][0]["name"] == "Ann"


def test_what_players_learn_of_an_attack(gm, ann, bob):
    sniper = gm.do("road.enemy.add", name="Zebra", weapon="hunting-rifle", shown="hidden")["sheet"]
    gm.do("road.enemy.attack", sheet=sniper, target=ann.sheet)
    assert "Someone shoots Ann" in bob.log()[-1]["text"]
    assert ("damage" in ann.log()[-1]["result"], "damage" in bob.log()[-1]["result"]) == (True, False)
    for seen in (ann.everything_seen(), bob.everything_seen()):
        assert "Zebra" not in seen
    assert "Scoped" not in str(ann.log())


def test_the_answer_to_a_private_miss_stays_private(gm, ann, bob, raiders):
    ann.do("road.move", move="assess", dice=[1, 2], audience="private")
    send(gm, "road.enemy.attack", arguments_of(offers(gm)[0]))
    assert ("shoots Ann" in str(ann.log()), "shoots Ann" in str(bob.log())) == (True, False)
