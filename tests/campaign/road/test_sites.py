"""Places may have names, and who is where decides who can board or strike."""

from tests import dom
from tests.campaign.road.conftest import boxes


def test_a_site_has_named_places_until_its_scene_ends(gm, ann):
    gm.do("road.layout", site=True, places=["The gate", "The yard"], first_place=3)
    assert "The yard" in gm.do("road.place", sheet=ann.sheet, at=4)["text"]
    assert dom.select(ann.page(), ".site") and "The gate" in dom.text(dom.select(ann.page(), ".site")[0])
    again = gm.do("scene.keep", title="Again")["scene"]
    gm.do("scene.start", title="Later")
    assert not dom.select(ann.page(), ".site")
    gm.do("scene.play", scene=again)
    assert "The gate" in dom.text(dom.select(ann.page(), ".site")[0])


def test_a_late_joiner_and_a_replacement_start_with_the_party(gm, ann):
    gm.do("road.place", sheet=ann.sheet, at=7)
    gm.do("sheet.retire", sheet=ann.sheet)
    replacement = gm.do("sheet.add", name="Eve", seat=ann.seat.number)["sheet"]
    assert (gm.view(replacement)["at"], gm.add_player("Cy").view()["at"]) == (7, 7)


def test_a_vehicle_with_no_place_takes_its_riders_and_leaves_him_there(gm, ann):
    gm.do("road.place", sheet=ann.sheet, at=7)
    car = gm.do("road.vehicle.add", template="pickup")["sheet"]
    ann.do("road.board", vehicle=car)
    gm.do("road.place", sheet=car, by=2)
    gm.do("sheet.remove", sheet=car)
    assert ann.view()["at"] == 9


def test_a_player_boards_from_the_vehicles_place_and_the_gm_is_only_warned(gm, ann):
    car = gm.do("road.vehicle.add", template="pickup", at=3)["sheet"]
    gm.do("road.place", sheet=ann.sheet, at=7)
    warning = gm.asked_about("road.board", sheet=ann.sheet, vehicle=car)
    assert ann.refused("road.board", vehicle=car) == warning == "Ann is not at the vehicle's place."
    gm.do("road.place", sheet=ann.sheet, at=3)
    gm.do("road.damage", sheet=ann.sheet, amount=5)
    assert "helpless" in ann.refused("road.board", vehicle=car)
    gm.do("road.board", sheet=ann.sheet, vehicle=car)
    assert ann.view()["at"] is None


def test_an_enemy_with_a_knife_closes_in_at_the_same_place_and_warns_from_further(gm, ann):
    gm.do("road.place", sheet=ann.sheet, at=3)
    near, far = (gm.do("road.enemy.add", name=f"At {at}", weapon="knife", at=at)["sheet"] for at in (3, 6))
    assert gm.asked_about("road.enemy.attack", sheet=near, target=ann.sheet) == ""
    assert gm.asked_about("road.enemy.attack", sheet=far, target=ann.sheet) == "Ann is out of reach."
    gm.do("road.enemy.attack", sheet=near, target=ann.sheet)
    assert boxes(gm, ann)[0] < 5


def test_an_enemys_perk_reminds_the_gm(gm):
    gm.do("road.enemy.add", template="gang-boss")
    assert "Quick draw" in dom.text(dom.only(gm.page(), "#board"))
