"""A blast, a grenade or a ram harms several sheets in one entry."""

from tests import dom
from tests.campaign.road.conftest import armed, boxes, waiting_harm


def test_one_blast_has_one_undo_and_names_no_hidden_victim(gm, ann, bob):
    lurker = gm.do("road.enemy.add", name="Lurker", health_boxes=5, armour=1, shown="hidden")["sheet"]
    victims = [ann.sheet, bob.sheet, lurker]
    blast = gm.do("road.damage", sheets=victims, amount=2)
    assert ([boxes(gm, one)[0] for one in victims], "Lurker" in ann.everything_seen()) == ([3, 3, 4], False)
    treated = gm.do("road.treat", sheets=victims, boxes=1)
    assert [boxes(gm, one)[0] for one in victims] == [4, 4, 5]
    for entry in (treated, blast):
        gm.do("log.undo", entry=entry["seq"])
    assert [boxes(gm, one)[0] for one in victims] == [5, 5, 5]
    assert "either" in gm.refused("road.damage", sheet=ann.sheet, sheets=victims, amount=1)


def test_a_grenade_has_its_own_button_and_may_hit_those_beside_its_target(gm, ann, foe):
    gm.do("table.set", harm_waits=True)
    beside, grenade = gm.do("road.enemy.add", name="Beside", health_boxes=9)["sheet"], armed(ann, "grenade")
    assert any("Throw: Grenade" in text for text in dom.texts(ann.page(), "#play button"))
    thrown = ann.do("road.move", move="use-skill", skill="throwing", weapon=grenade, target=foe, dice=[6, 6])
    ann.do("road.confirm", entry=thrown["seq"])
    gm.do("road.harm.apply", harm=waiting_harm(gm), sheets=[beside])
    assert boxes(gm, foe) == boxes(gm, beside) != (9, 0, 0)


def test_an_enemys_ram_hits_the_vehicle_that_its_target_rides_in_and_itself(gm, ann, car):
    sedan = gm.do("road.vehicle.add", name="Sedan", boxes=12, side="theirs")["sheet"]
    rammed = gm.do("road.enemy.ram", sheet=sedan, target=ann.sheet, speed=2)
    assert "Sedan rams Pickup" in rammed["text"] and rammed["damage"] > 0
    assert [boxes(gm, one, "damage")[0] for one in (sedan, car)] == [12 - rammed["damage"]] * 2
    assert boxes(gm, ann)[0] == 5
