from tests import dom


def test_the_helpless_and_the_dead_let_go_of_the_wheel(gm, ann, bob):
    car = gm.do("road.vehicle.add", name="Blue", boxes=6)["sheet"]
    ann.do("road.board", vehicle=car, place="driver")
    hit = gm.do("road.damage", sheet=ann.sheet, amount=5)["seq"]
    assert "At the wheel: Ann" not in dom.text(bob.update(hit - 1)["panels"]["game-tab"])
    assert "cannot hold the wheel" in ann.refused("road.board", vehicle=car, place="driver")
    gm.do("log.undo", entry=hit)
    assert "At the wheel: Ann" in dom.text(bob.page())
    gm.do("sheet.retire", sheet=ann.sheet)
    assert "Ann" not in dom.text(dom.only(bob.page(), "#game-tab"))


def test_the_dead_are_not_told_that_the_next_attack_kills(gm, ann, bob):
    gm.do("road.damage", sheet=ann.sheet, amount=5)
    assert "the next attack kills" in dom.text(dom.only(ann.page(), "#status"))
    killed = gm.do("road.damage", sheet=ann.sheet, amount=1, attack=True)
    assert [one["name"] for one in killed["fallen"]] == ["Ann"]
    assert "the next attack kills" not in dom.text(dom.only(ann.page(), "#status")) + dom.texts(gm.page(), "#squad")[0]
