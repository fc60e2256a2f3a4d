import pytest


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann", combat=3, grit=2, luck=2)


def shoot(ann, **more):
    return ann.do("tarawa.roll", attribute="combat", stake="high", **more)


def test_the_attribute_adds_nothing_and_the_card_names_it(ann):
    shot = shoot(ann, dice=[59])
    assert (shot["modifier"], shot["total"], shot["success"]) == (0, 59, False)
    assert "Combat · High stake" in shot["text"]


def test_luck_is_not_an_action(ann):
    assert "Attribute" in ann.refused("tarawa.roll", attribute="luck", stake="low")
    assert "Attribute" in ann.refused("tarawa.burn", attribute="luck")


def test_rerolls_go_on_while_points_last(ann):
    seq = shoot(ann, modifier=10, dice=[30])["seq"]
    for die in (55, 90, 5):
        again = ann.do("tarawa.reroll", entry=seq, dice=[die])
        seq = again["seq"]
    assert (again["total"], again["success"], again["earlier"]) == (15, False, [30, 55, 90])
    assert "No Combat points" in ann.refused("tarawa.reroll", entry=seq)


def test_a_luck_roll_is_rerolled_with_luck_or_style(gm, ann):
    gm.do("style.award", sheet=ann.sheet)
    seq = ann.do("tarawa.luck", purpose="effect")["seq"]
    assert ann.do("tarawa.reroll", entry=seq, dice=[40])["band"] == "so-so"
    assert ann.do("tarawa.reroll", entry=seq, pay="style", dice=[60])["band"] == "lucky"
    assert (ann.view()["rerolls"]["luck"], ann.view()["style_dice"]) == (1, 0)


@pytest.mark.parametrize("closer", ["scene", "day", "roll", "burn"])
def test_what_closes_a_roll(gm, ann, closer):
    seq = shoot(ann)["seq"]
    {
        "scene": lambda: gm.do("scene.start", title="Next"),
        "day": lambda: gm.do("day.next"),
        "roll": lambda: ann.do("tarawa.roll", attribute="grit", stake="low"),
        "burn": lambda: ann.do("tarawa.burn", attribute="grit"),
    }[closer]()
    assert "closed" in ann.refused("tarawa.reroll", entry=seq)


def test_rolls_of_other_kinds_leave_a_roll_open(ann):
    seqs = [shoot(ann)["seq"], *(ann.do("tarawa.luck", purpose=one)["seq"] for one in ("effect", "consequences"))]
    ann.do("dice.roll", formula="d6")
    assert [ann.do("tarawa.reroll", entry=seq, dice=[50])["total"] for seq in seqs] == [50, 50, 50]


def test_lifting(gm, ann):
    luck, shot = ann.do("tarawa.luck", purpose="consequences", dice=[12]), shoot(ann)
    assert "no style die" in ann.refused("tarawa.lift", entry=luck["seq"])
    gm.do("style.award", sheet=ann.sheet)
    assert "Only a luck roll" in ann.refused("tarawa.lift", entry=shot["seq"])
    assert ann.do("tarawa.lift", entry=luck["seq"])["total"] == 40


def test_spending_without_a_roll(gm, ann):
    ann.do("tarawa.spend", attribute="grit", comment="to hold still")
    assert ann.view()["rerolls"]["grit"] == 1
    assert "No Physics" in ann.refused("tarawa.spend", attribute="physics")
    gm.do("style.award", sheet=ann.sheet)
    assert "style die" in ann.do("tarawa.spend", attribute="physics", pay="style")["text"]


def test_burning_says_its_cost_first_and_lasts(gm, ann):
    assert "from tomorrow: 1" in ann.page("preview/tarawa.burn?attribute=grit")
    assert ann.do("tarawa.burn", attribute="grit")["success"] is True
    gm.do("day.next")
    assert ann.view()["rerolls"]["grit"] == 1
    gm.do("day.next")
    assert "day 3" in ann.refused("tarawa.burn", attribute="grit")
