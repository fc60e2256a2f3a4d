import pytest

from tests import dom
from tests.campaign.road.conftest import armed
from tests.campaign.road.forms import fields_in, preview, send


def enemy(gm, name="Biker", **given):
    return gm.do("road.enemy.add", name=name, **{"health_boxes": 3, "weapon": "pistol"} | given)["sheet"]


def vehicle(gm, driver=None, **given):
    sheet = gm.do("road.vehicle.add", **{"template": "sedan"} | given)["sheet"]
    if driver:
        gm.do("road.board", sheet=driver, vehicle=sheet, place="driver")
    return sheet


def shoot(who, target, **more):
    return who.do("road.move", move="rock-n-roll", weapon=1, target=target, dice=[4, 4], **more)


def form(who, move, **query):
    return who.page("move?" + "&".join(f"{name}={value}" for name, value in {"move": move, **query}.items()))


@pytest.mark.parametrize(
    ("theirs", "distance", "total"),
    [(5, "close", 8), (4, "medium", 8), (6, "medium", 8), (7, "long", 7), (2, "sniper", 6), (900, "sniper", 6)],
)
def test_range_comes_from_the_road(gm, ann, theirs, distance, total):
    armed(ann, "pistol")
    gm.do("road.chase", range="personal")
    gm.do("road.place", sheet=ann.sheet, at=5)
    shot = shoot(ann, enemy(gm, at=theirs))
    assert (shot["range"], shot["total"]) == (distance, total)
    assert "by the road" in shot["text"]


def test_a_named_range_comes_first_and_the_chases_last(gm, ann):
    armed(ann, "pistol")
    biker = enemy(gm, at=3)
    assert "range" not in shoot(ann, biker)
    gm.do("road.chase", range="long")
    assert "Long, as in the chase" in shoot(ann, biker)["text"]
    gm.do("road.place", sheet=ann.sheet, at=3)
    assert "Sniper, as declared" in shoot(ann, biker, range="sniper")["text"]


def test_riders_are_where_their_vehicle_is(gm, ann):
    armed(ann, "pistol")
    ours, biker = vehicle(gm, ann.sheet, at=5), enemy(gm, at=5)
    gm.do("road.place", sheet=ours, by=2)
    assert shoot(ann, biker)["range"] == "long"
    gm.do("road.board", sheet=biker, vehicle=ours)
    assert shoot(ann, biker)["range"] == "personal"
    ann.do("road.board")
    assert ann.view()["at"] == 7
    assert "Gets out" in gm.do("road.place", sheet=biker, at=6)["text"]
    assert shoot(ann, biker)["range"] == "medium"


def test_placing(gm, ann):
    assert "no place" in gm.refused("road.place", sheet=ann.sheet, by=1)
    assert "Give a place" in gm.refused("road.place", sheet=ann.sheet)
    gm.do("road.place", sheet=ann.sheet, at=0)
    gm.do("road.place", sheet=ann.sheet, by=-1)
    gm.do("road.place", sheet=ann.sheet, side="nobody")
    assert (ann.view()["at"], ann.view()["side"]) == (0, "nobody")
    gm.do("road.place", sheet=ann.sheet, at="")
    assert ann.view()["at"] is None


def test_a_blow_does_not_reach_along_the_road(gm, ann):
    gm.do("road.place", sheet=ann.sheet, at=5)
    biker = enemy(gm, at=6)
    assert "reaches no further" in ann.refused("road.move", move="lets-dance", target=biker)
    assert fields_in(form(ann, "lets-dance"))["target"] == ""
    gm.do("road.place", sheet=biker, at=5)
    assert send(ann, "road.move", fields_in(form(ann, "lets-dance"))).status_code == 200


def test_a_form_follows_the_road_and_a_stale_one_is_refused(gm, ann):
    armed(ann, "pistol")
    biker = enemy(gm)
    opened = fields_in(form(ann, "rock-n-roll"))
    gm.do("road.place", sheet=ann.sheet, at=5)
    gm.do("road.place", sheet=biker, at=7)
    again = preview(ann, "road.move", opened)
    assert dom.texts(again, "[name=range] [selected]") == ["By the road"]
    assert "Range · Long" in dom.text(again)
    gm.do("road.place", sheet=biker, at=5)
    assert send(ann, "road.move", opened | fields_in(again)).status_code == 409


def test_the_form_opens_on_a_standing_enemy_or_nobody(gm, ann, bob):
    armed(ann, "pistol")
    ours = vehicle(gm, bob.sheet)
    ann.do("road.board", vehicle=ours)
    shoot(ann, bob.sheet)
    assert fields_in(form(ann, "rock-n-roll"))["target"] == ""
    first, second = enemy(gm, "First"), enemy(gm, "Second")
    shoot(ann, first)
    gm.do("road.damage", sheet=first, amount=3)
    opened = form(ann, "rock-n-roll")
    assert fields_in(opened)["target"] == str(second)
    assert "First (down)" in dom.texts(opened, "[name=target] option")


def test_another_skill_opens_on_its_own_target(gm, ann, bob):
    raider = enemy(gm)
    gm.do("road.damage", sheet=bob.sheet, amount=5)
    opened = fields_in(form(ann, "use-skill", skill="stealth"))
    assert opened["target"] == str(raider)
    healing = fields_in(preview(ann, "road.move", opened | {"skill": "first-aid"}))
    assert healing["target"] == str(bob.sheet)
    assert fields_in(preview(ann, "road.move", opened | healing | {"target": raider}))["target"] == str(raider)


def test_a_good_driving_roll_gains_ground(gm, ann, bob):
    ours, theirs = vehicle(gm, ann.sheet, at=5), vehicle(gm, enemy(gm), at=6)
    gm.do("road.defect", sheet=theirs, defect="tyre")
    assert fields_in(form(ann, "extreme-driving"))["target"] == str(theirs)
    roll = ann.do("road.move", move="extreme-driving", target=theirs, dice=[5, 4])
    assert roll["total"] == 10
    assert "moves to place 6" in dom.text(dom.select(ann.page(), ".choosing")[0])
    assert "Moves to place 6" in ann.do("road.confirm", entry=roll["seq"], ground="forward")["text"]

    roll = ann.do("road.move", move="extreme-driving", dice=[4, 4])["seq"]
    bob.refused("road.steer", 403, entry=roll, ground="forward")
    ann.do("road.steer", entry=roll, ground="back")
    gm.do("road.confirm", entry=roll, choices=[2])
    assert (ann.view(ours)["at"], ann.view(ours)["fuel"]) == (5, 5)

    roll = ann.do("road.move", move="extreme-driving", dice=[4, 4])["seq"]
    ann.do("road.steer", entry=roll, ground="forward")
    bob.do("road.hinder", entry=roll)
    assert "7+" in ann.refused("road.confirm", entry=roll, ground="forward")
    ann.do("road.confirm", entry=roll)
    assert ann.view(ours)["at"] == 5


def test_warnings_at_the_wheel(gm, ann):
    ours, theirs = vehicle(gm, ann.sheet, at=5, fuel=0), vehicle(gm, enemy(gm), at=6)
    for told in (dom.text(form(ann, "ram")), ann.do("road.move", move="ram", target=theirs)["text"]):
        assert "further than Close" in told and "out of fuel" in told
    gm.do("road.place", sheet=theirs, at=5)
    assert ann.do("road.move", move="ram", target=theirs)["warnings"] == ["fuel"]
    gm.do("road.damage", sheet=ours, amount=99)
    assert "does not drive" in ann.do("road.move", move="extreme-driving")["text"]


def test_the_other_sides_wheel_is_the_gms_to_give(gm, ann):
    theirs = vehicle(gm, enemy(gm))
    assert "other side" in ann.refused("road.board", 403, vehicle=theirs, place="driver")
    assert "Take the wheel" not in dom.text(ann.page())
    gm.do("road.board", sheet=ann.sheet, vehicle=theirs, place="driver")
    assert ann.view(theirs)["side"] == "ours"


def test_two_cars_from_one_template_get_numbers(gm):
    cars = [vehicle(gm) for _each in range(3)]
    assert [gm.view(car)["name"] for car in cars] == ["Sedan", "Sedan 2", "Sedan 3"]
    assert "Седан 2" in gm.page(language="ru")


def test_the_road_shows_only_what_a_seat_knows(gm, ann):
    van = vehicle(gm, enemy(gm, "Driver"), name="Zebra", shown="hidden", at=40)
    enemy(gm, "Sniper", shown="hidden", at=9)
    vehicle(gm, ann.sheet, at=5)
    assert dom.texts(ann.page(), ".road .token > b") == ["Sedan", "Driver"]
    assert dom.texts(ann.page(), ".road .milestone") == ["4", "5", "6", "39", "40", "41"]
    assert dom.texts(gm.page(), ".road .token > b") == ["Sedan", "Sniper", "Zebra"]
    gm.do("road.place", sheet=van, by=1)
    assert "Zebra" not in ann.everything_seen()


def test_a_grenade_is_used_up_and_a_petrol_bomb_starts_a_fire(gm, ann, foe):
    gm.do("sheet.set", sheet=ann.sheet, skills=["throwing"])
    knife, bomb = armed(ann, "knife"), armed(ann, "molotov")
    throw = {"move": "use-skill", "skill": "throwing", "target": foe}
    ann.do("road.move", weapon=knife, **throw)
    roll = ann.do("road.move", weapon=bomb, dice=[5, 5], **throw)
    assert "Used up: Petrol bomb" in roll["text"]
    assert "Catches fire" in ann.do("road.confirm", entry=roll["seq"])["text"]
    ann.do("road.move", weapon=armed(ann, "grenade"), dice=[1, 1], **throw)
    assert ([item["name"] for item in ann.view()["gear"]], gm.view(foe)["fire"]) == (["Knife"], 1)


def test_a_blow_that_armour_stops_does_not_kill(gm):
    tank = enemy(gm, armour=2)
    gm.do("road.damage", sheet=tank, amount=5)
    gm.do("road.damage", sheet=tank, amount=2, attack=True)
    assert not gm.view(tank)["retired"]
    gm.do("road.damage", sheet=tank, amount=3, attack=True)
    assert gm.view(tank)["retired"]


def test_the_player_chooses_the_defect_to_fix(gm, ann, car):
    gm.do("sheet.set", sheet=ann.sheet, skills=["repair"])
    for defect in ("leak", "headlight"):
        gm.do("road.defect", sheet=car, defect=defect)
    roll = ann.do("road.move", move="use-skill", skill="repair", target=car, dice=[5, 5])["seq"]
    assert dom.texts(ann.page(), "#controls [name=defect] option") == ["Tank or battery holed", "Headlight smashed"]
    assert "is gone" in ann.refused("road.confirm", entry=roll, choices=[2], defect=9)
    assert "Fixed: headlight smashed" in ann.do("road.confirm", entry=roll, choices=[2], defect=2)["text"]
    assert [one["kind"] for one in ann.view(car)["defects"]] == ["leak"]


def test_the_sheet_tab_shows_ammo(ann):
    ann.do("road.ammo", weapon=armed(ann, "pistol"), by=-1)
    assert "ammo ☐☐☒" in dom.text(dom.only(ann.page(), "#sheet .gear"))
