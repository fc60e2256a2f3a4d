import pytest

from tests import dom

GEAR = [{"name": "BAR", "load": 4}, {"name": "Pack", "load": 1, "pack": True}]


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann", physics=5, grit=1, luck=2, gear=GEAR)


def roll(who, **more):
    return who.do("tarawa.roll", **{"attribute": "physics", "stake": "low", "dice": [50], **more})


def test_gear_reads_back_and_shows_as_marks(ann):
    assert (ann.view()["gear"], ann.view()["load"]) == (GEAR, 2)
    assert "▽▽▽▼▼" in ann.page()
    assert "row 2. Load" in ann.refused("sheet.set", gear=[{}, {"name": "Crate", "load": -1}])


def test_dropping_the_pack_and_handing_gear_over(gm, ann, bob):
    cy = gm.add_player("Cy")
    assert "Load 2 → 1" in ann.do("tarawa.pack")["text"]
    ann.do("gear.edit", item=(heavy := ann.view()["gear_ids"][0]), name="Banjo", load=4)  # The catalog has none.
    ann.do("gear.give", item=heavy, to=bob.sheet)
    ann.do("tarawa.pack", dropped=False)
    assert (ann.view()["load"], bob.view()["load"]) == (1, 4)
    assert ("Banjo" in str(bob.log()), "Banjo" in cy.everything_seen()) == (True, False)
    assert "no longer" in ann.refused("gear.remove", item=1)


def test_gear_from_the_catalog_reads_in_both_languages(bob):
    bob.do("gear.pick", row="flamethrower")
    assert (bob.view()["gear"], "Огнемёт" in bob.log("ru")[-1]["text"]) == ([{"name": "Flamethrower", "load": 7}], True)
    assert "catalog" in bob.refused("gear.pick", row="tank")


def test_the_form_shows_the_parts_and_odds_that_the_roll_then_has(gm, ann, bob):
    gm.do("sheet.set", sheet=ann.sheet, condition=6, shock=2)
    gm.do("tarawa.modifier", sheets=[ann.sheet], by=5)
    form = ann.page(f"preview/tarawa.roll?attribute=physics&watch={bob.sheet}&buy_off_shock=1&switch_off[]=winded")
    rolled = roll(ann, watch=bob.sheet, buy_off_shock=1, switch_off=["winded"])
    assert (rolled["modifier"], dom.texts(form, "[name=stake] .odds-bar")) == (-20, ["41%", "21%"])
    for part in ("Load (heavy movement) −10", "Shock −10", "Shock bought off +5", "Watching over (Bob) −10"):
        assert part in form
        assert part in rolled["text"]
    assert roll(ann)["modifier"] == -30


def test_what_a_player_typed_or_switched_off_stands_out(gm, ann):
    gm.do("sheet.set", sheet=ann.sheet, stress=12)
    roll(ann, modifier=10, switch_off="shaken")
    assert dom.texts(gm.page(), "#log .flagged")[:2] == [
        "Switched off: Shaken −10",
        "Player's own modifier +10",
    ]


def test_a_reroll_keeps_its_modifiers_and_pays_nothing_twice(gm, ann):
    gm.do("sheet.set", sheet=ann.sheet, stress=6, shock=1, condition=9)
    ann.do("tarawa.adrenaline", points=6)
    first = roll(ann, buy_off_shock=1, movement="none")
    assert ann.do("tarawa.reroll", entry=first["seq"])["modifier"] == first["modifier"] == 10
    assert ann.view()["condition"] == 2


def test_a_blind_roll_leaves_the_sheet_alone(gm, ann):
    gm.do("sheet.set", sheet=ann.sheet, stress=6)
    seq = ann.do("tarawa.adrenaline", points=6)["seq"]
    assert roll(gm, sheet=ann.sheet, audience="blind")["modifier"] == 0
    assert "panels" not in ann.update(seq)


def test_points_and_style_dice_buy_condition_and_morale(gm, ann):
    assert "maximum" in ann.refused("tarawa.push_on")
    ann.do("tarawa.exert")
    ann.do("tarawa.push_on")
    ann.do("tarawa.steel")
    assert "No Grit" in ann.refused("tarawa.steel")
    gm.do("style.award", sheet=ann.sheet)
    ann.do("tarawa.steel", pay="style")
    view = ann.view()
    assert (view["condition"], view["morale"], view["rerolls"]["physics"], view["style_dice"]) == (12, 16, 4, 0)


def test_suppression_explains_itself_and_a_correction_fires_nothing(gm, ann, bob):
    gm.do("sheet.set", sheet=ann.sheet, stress=29)
    assert ann.view()["stress"] == 29
    text = ann.do("sheet.adjust", field="stress", by=1)["text"]
    assert (text.count("Stress has reached Morale + 4"), "15 → 7" in text) == (2, True)
    ann.do("tarawa.suppress")
    assert (ann.view()["stress"], ann.view()["morale"]) == (3, 4)
    assert "→" not in str(bob.log())


def test_an_unfit_marine_needs_the_gms_leave(gm, ann):
    gm.do("sheet.set", sheet=ann.sheet, morale=0)
    assert "Combat Fatigue" in ann.refused("tarawa.roll", attribute="grit", stake="low")
    ann.refused("tarawa.burn", attribute="grit")
    ann.do("tarawa.luck", purpose="consequences")
    roll(gm, sheet=ann.sheet)
    gm.do("tarawa.allow", sheet=ann.sheet)
    roll(ann)
    ann.refused("tarawa.roll", attribute="grit", stake="low")


def test_a_gift_of_luck_expires_with_the_day(gm, ann, bob):
    ann.do("tarawa.give_luck", to=bob.sheet, comment="Take my rosary")
    assert (ann.view()["rerolls"]["luck"], bob.view()["rerolls"]["luck"]) == (1, 1)
    morning = gm.page("preview/day.next")
    assert "Ann: points refill to Luck 2" in morning
    assert "Bob: gifted Luck expires: 1" in morning


def test_nobody_watches_over_himself(ann):
    assert "another marine" in ann.refused("tarawa.roll", attribute="grit", stake="low", watch=ann.sheet)


def test_the_gm_withholds_a_bonus_before_or_after_the_roll(gm, bob):
    gm.do("sheet.set", sheet=bob.sheet, stress=8)
    bob.do("tarawa.adrenaline", points=4)
    gm.do("tarawa.withhold", sheet=bob.sheet)
    assert roll(bob)["modifier"] == 0
    bob.do("tarawa.adrenaline", points=4)
    seq = roll(bob, dice=[36])["seq"]
    ruled = gm.do("tarawa.overrule", entry=seq, without="adrenaline")
    assert (ruled["success"], "Overruled by the GM" in ruled["text"]) == (False, True)
    assert gm.do("tarawa.overrule", entry=seq, success=True)["success"] is True
