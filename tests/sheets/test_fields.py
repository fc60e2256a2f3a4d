import pytest

from rules.refusal import Refusal
from sheets.fields import Choice, Flag, Many, Prose, Text, Whole, clean

WHOLE, NAME, DANGER = Whole("Modifier", -30, 30), Text("Name", 10), Choice("Danger", {"very-dangerous": "Very"})
DICE = Many("Dice", Whole("Die", 1, 100), 3)


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        *[(WHOLE, typed, -5) for typed in (-5, -5.0, "-5", " −5 ", "–5")],
        (WHOLE, "+10", 10),
        (NAME, "  Ann \n Lee ", "Ann Lee"),
        (NAME, 47, "47"),
        (Prose("Notes"), "one\r\ntwo", "one\ntwo"),
        *[(DANGER, typed, "very-dangerous") for typed in ("Very Dangerous", "very_dangerous", "VERY–dangerous")],
        *[(Flag("On"), typed, True) for typed in (True, "true", "Да", "YES", 1)],
        (Flag("On"), False, False),
        *[(DICE, typed, [3, 4]) for typed in ([3, 4], "3 4", "3, 4,", "3;4", ["3", "", 4])],
    ],
)
def test_ordinary_variations_just_work(field, typed, value):
    assert clean({"one": field}, {"one": typed}) == {"one": value}


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        *[(WHOLE, typed) for typed in (True, 1.5, "five", [], {}, [1], 31, None, float("nan"), float("inf"), 10**30)],
        *[(NAME, typed) for typed in ("", " ", "a" * 11, "a\0b", "\ud800", {"a": 1}, ["a"], False)],
        *[(DANGER, typed) for typed in ("calm", 1, ["very-dangerous"])],
        (Flag("On"), "perhaps"),
        *[(DICE, typed) for typed in ([1, 2, 3, 4], [[1]], "a", [True])],
    ],
)
def test_a_bad_value_is_refused_by_its_label(field, typed):
    with pytest.raises(Refusal, match=f"^{field.label}: "):
        clean({"one": field}, {"one": typed})


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match=r"“modifer”.*modifier"):
        clean({"modifier": WHOLE}, {"modifer": 1})
