import re

from tests import dom


def drawn_for(who):
    update = who.update(0)
    pages = [who.page(), who.page(language="ru"), who.page("log?before=999999")]
    return [*pages, *update["cards"], *update["panels"].values()]


def jump(who, die):
    return who.do("fallout.test", stat="agility", difficulty=20, dice=[die])["seq"]


def test_a_roll_takes_one_reroll_and_one_bonus_and_then_no_burn(ann):
    seq = jump(ann, 3)
    assert "only on a roll that passed" in ann.refused("fallout.spend", entry=seq, on="bonus")
    assert dom.texts(ann.page(), "#feed button[disabled] > small") == ["only on a roll that passed"]
    assert ann.do("fallout.spend", entry=seq, on="reroll", dice=[15])["success"] is True
    assert ann.do("fallout.spend", entry=seq, on="bonus")["margin"] == 1
    for on in ("reroll", "bonus"):
        assert "at most" in ann.refused("fallout.spend", entry=seq, on=on)
    assert "not after a reroll" in ann.refused("fallout.burn", entry=seq)
    assert ann.view()["fate"] == {"available": 9, "uses_left": 4}


def test_the_bonus_may_save_a_failure_by_a_setting(gm, ann):
    gm.do("table.set", bonus_on_failure=True)
    sneak = ann.do("fallout.test", skill="SNEAK", dice=[50])
    saved = ann.do("fallout.spend", entry=sneak["seq"], on="bonus")
    assert (sneak["success"], saved["total"], saved["success"]) == (False, 50, True)


def test_burning_passes_a_roll_until_the_next_test(ann):
    first, second = jump(ann, 1), jump(ann, 1)
    assert "closed" in ann.refused("fallout.burn", entry=first)
    assert "available: 10" in ann.page(f"preview/fallout.burn?entry={second}")
    assert ann.do("fallout.burn", entry=second)["success"] is True
    ann.refused("fallout.spend", entry=second, on="reroll")


def test_skills_against_a_difficulty(gm, ann):
    gm.do("table.set", skill_tests="over")
    assert "difficulty" in ann.refused("fallout.test", skill="Sneak")
    assert ann.do("fallout.test", skill="Sneak", difficulty=100, modifier=10, dice=[50])["success"] is True
    assert "no skill" in ann.refused("fallout.test", skill="Barter", difficulty=100)


def test_a_hidden_difficulty_shows_in_no_card_odds_or_margin(gm, ann, bob):
    gm.do("roll.ask", sheets=[ann.sheet], roll="stat perception", difficulty=917, hidden=True)
    paths = ("", "test?stat=perception", "preview/fallout.test?stat=perception", "preview/fallout.burn?stat=perception")
    before = [ann.page(path) for path in paths]
    rolled = ann.do("fallout.test", stat="perception", difficulty=1, dice=[10])
    assert (rolled["success"], "margin" in rolled, "against 917" in gm.log()[-1]["text"]) == (False, False, True)
    assert not re.search(r"\b917\b|\b902\b", "".join(before) + ann.everything_seen() + bob.everything_seen())
    after = [markup for who in (ann, bob) for markup in drawn_for(who)]
    assert not [markup for markup in (*before, *after) if re.search(r"\b0%", " ".join(dom.parse(markup).itertext()))]
    assert ann.do("fallout.test", stat="perception", difficulty=1)["success"] is True


def test_a_burn_answers_a_request_and_a_load_drops_one(gm, ann):
    gm.do("roll.ask", sheets=[ann.sheet], roll="stat luck")
    assert ann.do("fallout.burn", stat="luck")["difficulty"] == 20
    assert "The GM asks" not in ann.page()
    gm.do("fallout.save", dice=[5])
    gm.do("roll.ask", sheets=[ann.sheet], roll="stat luck")
    gm.do("fallout.load")
    assert "The GM asks" not in ann.page()


def test_the_ledger(gm, ann):
    gm.do("fallout.award", sheet=ann.sheet, deed="Saved the dog", dice=[3])
    gm.do("fallout.level_up", sheet=ann.sheet)
    ann.do("fallout.burn", stat="luck", difficulty=20)
    assert (ann.view()["fate"]["available"], "Awarded for a deed: Saved the dog" in ann.page()) == (14, True)
    gm.do("fallout.strike_out", sheet=ann.sheet, line=2)
    gm.do("fallout.correct", sheet=ann.sheet, by=-5)
    assert ann.view()["fate"] == {"available": 10, "uses_left": 7}
    gm.refused("fallout.correct", sheet=ann.sheet, by=-11)


def test_damage_goes_onto_a_target_once_and_its_hit_points_stay_hidden(gm, ann):
    foe = gm.do("fallout.enemy.add", name="Rat", hp=917)["sheets"][0]
    shot = ann.do("fallout.damage", item=1, dice=[5])
    assert "917 → 910" in gm.page()
    gm.do("fallout.hit", entry=shot["seq"], target=foe)
    gm.refused("fallout.hit", entry=shot["seq"], target=foe)
    assert (gm.view(foe)["hp"], re.search(r"\b91[07]\b", ann.everything_seen())) == (910, None)
    assert "Cannot read" in ann.refused("gear.add", name="Club", damage="1d")


def test_counters_and_initiative(gm, ann, bob):
    ann.do("sheet.set", counters={"Caps": 5})
    assert ann.do("fallout.count", counter="caps", by=-9)["after"] == 0
    assert "same name" in ann.refused("sheet.set", counters={"Caps": 1, "CAPS": 2})
    gm.do("fallout.initiative.move", sheet=bob.sheet, by=-1)
    gm.do("fallout.save", dice=[3])
    turns = [gm.do("fallout.initiative.next") for _ in range(3)]
    assert ([turn["acting"] for turn in turns], turns[2]["left"]) == (["Bob", "Ann", "Bob"], 2)
