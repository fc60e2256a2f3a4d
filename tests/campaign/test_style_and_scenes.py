from tests.cast import new_gm


def test_a_third_player_in_a_scene_brings_a_warning_for_the_gm(gm, ann, bob):
    cy = gm.add_player("Cy")
    assert ["warning" in gm.do("style.award", sheet=one.sheet) for one in (ann, bob, cy)] == [False, False, True]
    assert "warning" not in cy.log()[-1]["result"]


def test_a_new_day_expires_dice_and_forgets_awards(gm, ann, bob):
    gm.do("style.award", sheet=ann.sheet)
    assert "Ann: 1 style die expires" in gm.page("preview/day.next")
    assert gm.state()["table"]["day"] == 1
    gm.do("day.next")
    assert ann.view()["style_dice"] == 0
    assert ("expires" in ann.log()[-1]["text"], "expires" in bob.log()[-1]["text"]) == (True, False)
    gm.do("style.award", sheet=ann.sheet)


def test_a_die_can_be_given_to_a_comrade(gm, ann, bob):
    assert "no style die" in ann.refused("style.give", to=bob.sheet)
    gm.do("style.award", sheet=ann.sheet)
    ann.refused("style.give", to=ann.sheet)
    ann.do("style.give", to=bob.sheet)
    assert (ann.view()["style_dice"], bob.view()["style_dice"]) == (0, 1)


def test_a_style_die_rerolls_a_free_roll(gm, ann):
    gm.do("style.award", sheet=ann.sheet)
    first = ann.do("dice.roll", formula="2d10-5", dice=[1, 2])
    assert ann.do("style.reroll", entry=first["seq"], dice=[9, 9])["total"] == 13
    ann.refused("style.reroll", entry=first["seq"])


def test_outside_tarawa_style_dice_are_a_setting(db):
    gm = new_gm("road")
    ann = gm.add_player("Ann", aim=1)
    assert "Settings" in gm.refused("style.award", sheet=ann.sheet)
    gm.do("table.set", style_dice=True)
    gm.do("style.award", sheet=ann.sheet)
    shot = ann.do("road.move", move="rock-n-roll", dice=[1, 1])
    assert ann.do("style.reroll", entry=shot["seq"], dice=[4, 5])["outcome"] == "full"


def test_danger_changes_in_mid_scene_and_leaves_rolls_open(gm):
    ann = gm.add_player("Ann", grit=1)
    gm.do("scene.start", title="Pier")
    nerve = ann.do("tarawa.roll", attribute="grit", stake="low")
    gm.do("scene.danger", danger="very-dangerous")
    assert ann.state()["scene"] == {"title": "Pier", "danger": "very-dangerous"}
    assert "Roll luck" in ann.page()
    ann.do("tarawa.reroll", entry=nerve["seq"])
    assert "behind Unknown" in gm.refused("scene.danger", danger="calm", secret_danger="dangerous")
