import re
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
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
        ("d100 из АК-47, 3-5 шагов", "1d100", "из АК-47, 3-5 шагов"),
        ("d100 Ил-2", "1d100", "Ил-2"),
        ("1d8 cut # + 2d6 fire", "1d8", "cut # + 2d6 fire"),
        ("d20 - (stealth)", "1d20", "(stealth)"),
        ("d20 - dfg", "1d20", "dfg"),
        ("d20 khaki", "1d20", "khaki"),
        *[(typed, "4d6kh3", "") for typed in ("4d6kh3", "4d6 kh3", "4D6KH3", "4d6k3", "4к6 kh 3")],
        ("2d20kl stealth", "2d20kl1", "stealth"),
        ("4d6 dl1", "4d6dl1", ""),
        ("3d6! + 1", "3d6!+1", ""),
        ("3d6! > 5", "(3d6!)>5", ""),
        ("2d6 * 2", "2d6*2", ""),
        ("( 2d6 + 1 ) × 10 caps", "(2d6+1)*10", "caps"),
        ("2d6 - (1+2)", "2d6-(1+2)", ""),
        ("4df+1", "4dF+1", ""),
        ("d% ≤ 45 в голову", "1d100<=45", "в голову"),
        ("２ｄ６＋１ ＃ ５", "2d6+1", "５"),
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
        ("2d20 adv", "adv"),
        ("4d6 drop lowest", "drop lowest"),
        ("2d6 х2", "х2"),
        ("2d6 / 2", "/ 2"),
        ("2d6 !", "!"),
        ("2d6 1d4", "1d4"),
        ("2d6 к6", "к6"),
        ("2d6 + str", "+ str"),
        ("2d6+1.5", ".5"),
        ("2d6 + -1", "+ -1"),
        ("2d6 - -1", "- -1"),
        ("2d6 [fire] + 1d6", "+ 1d6"),
        ("2d6 (+1)", "(+1)"),
        ("d٦", "d٦"),
        ("1d8 cut + 2d6 fire", "+ 2d6"),
        ("1d20 and 1d8", "1d8"),
        ("1d100 бой -10", "-10"),
        ("1d100 бой − 10", "− 10"),
        ("1d100 бой-10", "-10"),
        ("1d100 бой+10 # в голову", "+10"),
        ("2d6 плюс 1", "плюс 1"),
        ("2d6 stealth minus 1", "minus 1"),
        ("d100 бой <=45", "<=45"),
        ("4d6 stats kh3", "kh3"),
        ("2d6 fire * 2", "* 2"),
        ("4d6 -L", "L"),
        ("10 d20 e", "e"),
        ("1d100 3x", "3x"),
        ("1d100 3 раза", "3 раза"),
        ("3x 1d100", "x 1d100"),
        ("3d6!>5", "!>5"),
        ("3d6!!", "!"),
        ("d1!", "d1!"),
        ("4dF!", "4dF!"),
        ("4d6kh5", "4d6kh5"),
        ("4d6kh0", "4d6kh0"),
        ("4d6dl4", "4d6dl4"),
        ("4d6kh3kl1", "kh3"),
        ("(2d6", "(2d6"),
        ("2d6)", ")"),
        ("2(d6)", "(d6)"),
        ("d100<=45+10", "+10"),
        ("d100<=d6", "<=d6"),
    ],
)
def test_refuses_what_it_does_not_know_and_names_the_spot(typed, spot):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    assert f"“{spot}" in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("1001d6", 1000),
        ("600d6+401d4", 1000),
        ("d10001", 10000),
        ("d6 " + "a" * 498, 500),
        ("9" * 400 + "d6", 1000),
        ("d6*999999*999999", 10**9),
        ("(" * 21 + "d6" + ")" * 21, 20),
    ],
)
def test_refuses_what_is_past_a_limit(typed, limit):
    with pytest.raises(Refusal, match=str(limit)):
        parse(typed)


PIECES = [*"0123456дк%+-−#*x()!<=> ", "d6", "d", "2d20", "dF", "kh", "kl1", "dl", "/r", " бой", "１", " + "]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.sampled_from(["", "d6", "3d6"]), st.randoms())
def test_anything_is_refused_or_read_whole(rest, start, chance):
    try:
        formula = parse(start + rest)
    except Refusal:
        return
    assert str(read(str(formula))) == str(formula)
    faces = formula.roll(SimpleNamespace(roll=lambda sides: chance.randint(1, max(1, sides - 1))))
    assert read(str(formula)).total(faces) == formula.total(faces)
    if "#" not in rest:
        assert not re.search(r"(^|\s)([+−-] ?[0-9]|[0-9]*d[0-9]+(\s|$))", formula.comment)


ARITHMETIC = st.recursive(
    st.sampled_from(["d1", "3d1", "2", "7"]),
    lambda inner: st.builds("{}{}{}".format, inner, st.sampled_from("+-*"), inner) | inner.map("({})".format),
    max_leaves=8,
)


@given(ARITHMETIC)
def test_arithmetic_agrees_with_pythons(typed):
    formula = parse(f"d1+{typed}")
    assert formula.total(formula.roll(FairDice())) == eval(f"1+{typed}".replace("3d1", "3").replace("d1", "1"))


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6-d4+3", [6, 5, 4], 10),
        ("4d6kh3", [1, 6, 3, 3], 12),
        ("2d20kl", [17, 4], 4),
        ("4d6dl1", [2, 2, 5, 6], 13),
        ("3d6dh2", [4, 1, 6], 1),
        ("2d6!", [6, 6, 2, 3], 17),
        ("2d6!kh2", [6, 4, 1], 10),
        ("4dF+1", [-1, 0, 1, 1], 2),
        ("(d6+1)*2-d4*3", [5, 2], 6),
        ("d100<=45", [45], 45),
    ],
)
def test_every_face_is_listed_and_the_total_follows_the_formula(typed, faces, total):
    formula = parse(typed)
    assert (formula.roll(TypedDice(faces)), formula.total(faces)) == (faces, total)


def test_a_fudge_die_shows_three_faces():
    assert set(parse("200dF").roll(FairDice())) == {-1, 0, 1}
    with pytest.raises(Refusal, match="cannot show 2"):
        parse("dF").roll(TypedDice([2]))


def test_fair_dice_show_every_face_and_no_other():
    assert {FairDice().roll(6) for _ in range(2000)} == {1, 2, 3, 4, 5, 6}
