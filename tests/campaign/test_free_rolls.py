def test_a_target_adds_success_and_the_total_stays_the_sum(gm, ann):
    gm.do("style.award", sheet=ann.sheet)
    failed = ann.do("dice.roll", formula="d100 <= 45", dice=[46])
    assert (failed["formula"], failed["total"], failed["success"]) == ("1d100<=45", 46, False)
    passed = ann.do("style.reroll", entry=failed["seq"], dice=[45])
    assert (passed["success"], "Passed" in passed["text"]) == (True, True)
    assert "success" not in ann.do("dice.roll", formula="d100")


def test_the_card_shows_every_die_and_which_were_dropped(ann):
    rolled = ann.do("dice.roll", formula="3d6!kh2+dF", dice=[6, 2, 5, 1, -1])
    assert (rolled["dice"], rolled["total"]) == ([6, 2, 5, 1, -1], 10)
    assert rolled["text"].splitlines()[:2] == ["Ann: 3d6!kh2+1dF · [6] [2] [5] [1] [-1] = 10", "Dropped: 2, 1"]


def test_an_explosion_asks_for_its_real_die(ann):
    assert "next one needed is a d6" in ann.refused("dice.roll", formula="d6!", dice=[6])
