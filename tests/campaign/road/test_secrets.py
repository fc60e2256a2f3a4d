import pytest

from tests.campaign.road.conftest import armed


def test_nothing_done_for_a_hidden_sheet_tells_its_name(gm, ann):
    foe = gm.do("road.enemy.add", name="Zebra", weapon="axe", shown="hidden")["sheets"][0]
    van = gm.do("road.vehicle.add", name="Zebra van", boxes=4, shown="hidden")["sheet"]
    gm.do("gear.give", sheet=foe, item=1, to=ann.sheet)
    gm.do("gear.give", sheet=ann.sheet, item=1, to=van)
    gm.do("road.damage", sheet=foe, amount=1, audience="all")
    gm.do("road.patch_up", sheet=foe)
    gm.do("dice.roll", sheet=foe, formula="d6", audience="all")
    gm.do("log.say", sheet=foe, text="Hush")
    gm.do("road.board", sheet=ann.sheet, vehicle=van, place="driver")
    assert "Zebra" not in ann.everything_seen() + ann.page("move?move=extreme-driving")


@pytest.mark.parametrize("verdict", ["road.harm.apply", "road.harm.dismiss"])
def test_a_private_shot_stays_private_when_the_gm_rules_on_it(gm, ann, bob, foe, verdict):
    gm.do("table.set", harm_waits=True)
    shot = {"move": "rock-n-roll", "weapon": armed(ann, "pistol"), "target": foe, "dice": [6, 6]}
    ann.do("road.confirm", entry=ann.do("road.move", audience="private", **shot)["seq"])
    seq = gm.do(verdict, harm=foe + 1)["seq"]
    assert (ann.log()[-1]["seq"], bob.log()[-1]["action"]) == (seq, "table.set")
