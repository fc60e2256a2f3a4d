"""The rules change under a campaign that is running."""

import pytest

from tests import dom
from tests.cast import new_gm

STATS = [{"id": one, "name": one.title()} for one in ("grit", "wits", "heart", "salt")]


def test_a_rename_keeps_the_numbers_and_old_cards(gm, ann):
    ann.do("own.change", value="harm", by=2)
    ann.do("own.move", move="come-to-blows", dice=[4, 4])
    before = [entry["text"] for entry in ann.log()]
    gm.do("own.rules", stats=[{"id": "grit", "name": "Iron"}, *STATS[1:]], formula="2d10")
    gm.do("own.value.write", value="harm", name="Wounds")
    assert [entry["text"] for entry in ann.log()][: len(before)] == before
    assert (ann.view()["stats"]["grit"], ann.view()["values"]["harm"]) == (2, 2)
    assert "Iron +2" in ann.do("own.move", move="come-to-blows", dice=[10, 4])["text"]
    assert "Смекалка" in ann.page(language="ru")


@pytest.mark.parametrize(
    ("action", "arguments", "lost"),
    [
        ("own.rules", {"stats": STATS[1:]}, "“Grit” is lost for: Ann (+2)."),
        ("own.value.remove", {"value": "harm"}, "“Harm” is lost for: Ann (3)."),
        ("own.value.write", {"value": "harm", "most": 2}, "“Harm” is lost for: Ann (3)."),
        ("own.value.write", {"value": "troubles", "options": [{"name": "Lost"}]}, "Ann (Soaked)"),
    ],
)
def test_what_would_be_lost_is_named_and_an_undo_brings_it_back(gm, ann, bob, action, arguments, lost):
    ann.do("sheet.set", values={"harm": 3, "troubles": ["soaked"]})
    before = ann.view()
    assert lost in gm.asked_about(action, **arguments)
    change = gm.do(action, **arguments)
    assert ann.view() != before and "is lost" not in str(bob.log())
    assert ann.do("own.move", move="come-to-blows", dice=[6, 6]) and ann.page()
    gm.do("log.undo", entry=change["seq"], with_later=True)
    assert ann.view() == before


def test_any_dice_and_bands_with_exact_odds(gm, ann):
    bands = [{"name": "Crash", "tone": "bad"}, {"name": "Scrape", "start": 4, "tone": "mixed"}]
    gm.do("own.rules", formula="1d6", bands=[{"name": "Soar", "start": 6}, *bands], least="", most="")
    assert [ann.do("own.roll", dice=[face])["outcome"] for face in (3, 4, 6)] == ["crash", "scrape", "soar"]
    assert "You may ask three" in ann.do("own.move", move="read-the-fog", dice=[6])["text"]
    assert ["17%" in row and "50%" in row for row in dom.texts(ann.page("rules"), ".band-odds tr")].count(True) >= 1


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        ("own.rules", {"formula": "2d6>=7"}, "only the dice"),
        ("own.rules", {"bands": [{"name": "Only"}]}, "2 to 6"),
        ("own.rules", {"bands": [{"name": "A"}, {"name": "B"}]}, "its own total"),
        ("own.rules", {"least": 3, "most": 1}, "above the greatest"),
        ("own.value.write", {"name": "Luck", "kind": "boxes", "most": 99}, "1 to 30"),
        ("own.value.write", {"name": "Look", "kind": "one"}, "one option"),
        ("own.value.write", {"name": "Coin", "start": "lots"}, "whole number"),
        ("own.value.remove", {"value": "mana"}, "no “mana”"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(gm, action, arguments, cause):
    assert cause in gm.refused(action, **arguments)


@pytest.mark.parametrize(
    ("declared", "typed", "held", "wrong"),
    [
        ({"kind": "number"}, "−3", -3, "1.5"),
        ({"kind": "resource", "most": 8}, 8, 8, 9),
        ({"kind": "boxes", "most": 2}, 2, 2, -1),
        ({"kind": "tick"}, "да", True, "maybe"),
        ({"kind": "text"}, "<b>Tall</b>", "<b>Tall</b>", ["a"]),
        ({"kind": "die"}, "1к8", "1d8", "sword"),
        ({"kind": "one", "options": [{"name": "Old"}, {"name": "Young"}]}, "young", "young", "ageless"),
        ({"kind": "many", "options": [{"name": "Old"}, {"name": "Lame"}]}, "Lame, Old", ["old", "lame"], ["deaf"]),
    ],
)
def test_each_kind_of_value(gm, ann, declared, typed, held, wrong):
    gm.do("own.value.write", name="Mine", at_hand=True, **declared)
    ann.do("sheet.set", values={"mine": typed})
    assert (ann.view()["values"]["mine"], ann.view()["values"]["oil"]) == (held, 3)
    assert ann.refused("sheet.set", values={"mine": wrong}).startswith("Mine: ")
    assert all("Mine" in page and "<b>Tall" not in page for page in (ann.page(), gm.page(), ann.page("print")))


def test_a_new_start_or_kind_leaves_those_in_play_as_they_are(gm, ann):
    gm.do("own.value.write", name="Стихия", kind="one", options=[{"name": "Огонь"}], start="Огонь")
    gm.do("own.value.write", value="Стихия", kind="text", start=""), gm.do("own.value.write", value="oil", start="1")
    assert [*ann.view()["values"].values()][1::4] == [3, "Огонь"]
    assert gm.add_player("Bob").view()["values"]["oil"] == 1
    assert "will need changing: Come to blows" in gm.asked_about("own.rules", stats=STATS[1:])


def test_players_get_nothing_of_a_non_player_characters_sheet(gm, ann):
    gm.do("own.value.write", npc=True, name="Zebra", kind="text", start="Giraffe")
    assert [word in ann.everything_seen() for word in ("Zebra", "Giraffe")] == [False, False]


def test_a_character_from_other_rules_keeps_what_has_no_place_here(gm, ann):
    file, other = ann.page(f"character/{ann.sheet}"), new_gm("own")
    assert "no place for these, so they are kept out of sight: grit" in other.asked_about("sheet.import", file=file)
    sheet = other.do("sheet.import", file=file)["sheet"]
    other.do("own.rules", help=2), other.do("own.rules", stats=STATS)
    assert other.view(sheet)["stats"]["grit"] == 2


def test_a_modifier_on_a_name_that_no_roll_has_is_asked_about_once(gm):
    dazed = {"name": "Dazed", "kind": "tick", "modifier": -1}
    assert gm.asked_about("own.value.write", **dazed, on=["Grit", "смекалка", "Come to blows", "fog"]) == ""
    assert "will do nothing: Grti." in gm.asked_about("own.value.write", **dazed, on=["Grti", "Wits"])
    options = [{"name": "Lame", "modifier": -1, "on": ["Runing"]}]
    assert "Runing" in gm.asked_about("own.value.write", name="Hurts", kind="many", options=options)
    gm.do("own.value.write", **dazed, on=["Sail"])
    assert gm.asked_about("own.value.write", value="dazed", modifier=-2, on=["Sail"]) == ""
