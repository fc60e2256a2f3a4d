import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.notation import parse, read
from rules.dice.source import FairDice, TypedDice
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "formula", "comment"),
    [
        *[(typed, "1d20", "") for typed in ("1D20", "д20", "1к20", "Д20", "К20", " d20\n", "+d20", "01d020")],
        ("d%", "1d100", ""),
        ("2к6 + 1", "2d6+1", ""),
        ("2к6\u00a0+\u202f1", "2d6+1", ""),
        ("2 d6", "2d6", ""),
        *[(f"1д10{dash}5", "1d10-5", "") for dash in ("-", "−", " – ", "—", " ‑")],
        ("3d10+1d6-2", "3d10+1d6-2", ""),
        ("5 - d4", "5-1d4", ""),
        ("−1+d6", "-1+1d6", ""),
        ("/r 2d6", "2d6", ""),
        ("/ROLL 2d6", "2d6", ""),
        ("д100 к пулемёту", "1d100", "к пулемёту"),
        ("d100 # к пулемёту", "1d100", "к пулемёту"),
        ("d100#kh3 * 2", "1d100", "kh3 * 2"),
        ("д100 60+", "1d100", "60+"),
        ("д100 - в голову", "1d100", "в голову"),
        ("д100 — к пулемёту — бегом", "1d100", "к пулемёту — бегом"),
        ("d20 - dodge", "1d20", "dodge"),
        ("d20+2, stealth", "1d20+2", "stealth"),
        ("d20 disarm the mine", "1d20", "disarm the mine"),
        ("d20 (stealth)", "1d20", "(stealth)"),
        ("d100 M1 Garand", "1d100", "M1 Garand"),
        ("d100 в 2 шагах", "1d100", "в 2 шагах"),
        ("1000d10000", "1000d10000", ""),
    ],
)
def test_reads_dice_as_people_type_them(typed, formula, comment):
    understood = parse(typed)
    assert (str(understood), understood.comment) == (formula, comment)


@pytest.mark.parametrize(
    ("typed", "spot"),
    [
        ("2d6+", "+"),
        ("2d6 -", "-"),
        ("2d", "d"),
        ("d0", "d0"),
        ("0d6", "0d6"),
        ("15", "15"),
        ("2d6*", "*"),
        ("4d6xyz", "xyz"),
        ("4d6 kh3", "kh3"),
        ("4d6 dl1", "dl1"),
        ("2d20 adv", "adv"),
        ("4d6 drop lowest", "drop lowest"),
        ("2d6 * 2", "* 2"),
        ("2d6 х2", "х2"),
        ("2d6 / 2", "/ 2"),
        ("2d6 !", "!"),
        ("d20 >= 15", ">= 15"),
        ("2d6 1d4", "1d4"),
        ("2d6 к6", "к6"),
        ("2d6 + str", "+ str"),
        ("2d6+1.5", ".5"),
        ("2d6 + -1", "+ -1"),
        ("2d6 - -1", "- -1"),
        ("2d6 - (1+2)", "(1+2)"),
        ("2d6 [fire] + 1d6", "[fire]"),
        ("2d6 (+1)", "(+1)"),
        ("(2d6)", "(2d6)"),
        ("d٦", "d٦"),
    ],
)
def test_refuses_what_it_does_not_know_and_names_the_spot(typed, spot):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    assert f"“{spot}" in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [("1001d6", 1000), ("600d6+401d4", 1000), ("d10001", 10000), ("d6 " + "a" * 498, 500), ("9" * 400 + "d6", 1000)],
)
def test_refuses_what_is_past_a_limit(typed, limit):
    with pytest.raises(Refusal, match=str(limit)):
        parse(typed)


@given(st.text("0123456789dDдк%+-−#/r *x(", max_size=12))
def test_anything_is_refused_or_reads_back_the_same(typed):
    try:
        formula = parse(typed)
    except Refusal:
        return
    assert read(str(formula)).terms == formula.terms


def test_a_total_follows_the_signs():
    formula = parse("2d6-d4+3")
    assert formula.total(formula.roll(TypedDice([6, 5, 4]))) == 10


def test_fair_dice_show_every_face_and_no_other():
    assert {FairDice().roll(6) for _ in range(2000)} == {1, 2, 3, 4, 5, 6}
