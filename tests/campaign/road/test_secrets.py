import pytest

from tests.campaign.road.conftest import armed, waiting_harm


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


@pytest.mark.parametrize("waits", [False, True])
def test_the_victim_of_a_private_shot_gets_a_card_and_not_the_roll(gm, ann, bob, waits):
    cy = gm.add_player("Cy")
    since = gm.do("table.set", harm_waits=waits)["seq"]
    shot = {"move": "aimed-shot", "weapon": armed(ann, "revolver"), "target": bob.sheet, "dice": [4, 4]}
    done = ann.do("road.confirm", entry=ann.do("road.move", audience="private", **shot)["seq"], choices=[2])
    assert done["dealt"]["amount"] == 3
    if waits:
        gm.do("road.harm.apply", harm=waiting_harm(gm))
    (told,) = (entry for entry in bob.log() if entry["seq"] > since + 1)
    assert ("☐☐☐☐☐ → ☐☐☒☒☒" in told["text"], "Aimed" in str(told)) == (True, False)
    assert not [entry for entry in cy.log() if entry["seq"] > since + 1]


@pytest.mark.parametrize("audience", ["all", "private"])
def test_an_ally_is_told_of_a_bonus(ann, bob, foe, audience):
    lie = ann.do("road.move", move="deceive", target=foe, dice=[4, 4], audience=audience)["seq"]
    ann.do("road.confirm", entry=lie, choices=[2], ally=bob.sheet)
    assert "+1 for later: They are distracted" in bob.log()[-1]["text"]


def test_one_who_is_made_to_help_a_private_roll_gets_the_card(gm, ann, bob):
    gm.do("road.help", sheet=bob.sheet, entry=ann.do("road.move", move="assess", audience="private")["seq"])
    assert "Energy ☐☐☐☐☐ → ☐☐☐☐☒" in bob.log()[-1]["text"]
