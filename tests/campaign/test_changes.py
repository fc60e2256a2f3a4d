"""Edits that name their rows, signed numbers, held items, and what the log shows of each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.log.edits import edit_lines
from campaign.tarawa.settings import SETTINGS
from rules.refusal import Refusal
from sheets.changes import keyed, with_changes
from sheets.fallout.fields import NAMED
from sheets.kinds import COMMON_FIELDS
from tests import dom
from tests.cast import new_gm

NAMES = st.sampled_from(["Bullets", "Caps", "Stimpaks", "Ящик 1.5[]"])
EDITS = st.tuples(st.sampled_from(["add", "set", "more", "remove", "rename"]), NAMES, st.integers(0, 99))


@given(st.dictionaries(NAMES, st.integers(0, 99)), st.lists(EDITS, max_size=8))
def test_in_any_order_a_change_reaches_its_own_row_or_is_refused(counters, edits):
    for verb, name, number in edits:
        others = {one: value for one, value in counters.items() if one != name}
        held, renamed = counters.get(name), f"{name} {number}"
        change, wanted = {
            "add": ({"name": name, "value": str(number)}, held is None and others | {name: number}),
            "set": ({"row": name, "value": str(number)}, held is not None and others | {name: number}),
            "more": ({"row": name, "value": f"+{number}"}, held is not None and others | {name: held + number}),
            "remove": ({"row": name, "name": "", "value": ""}, others),
            "rename": (
                {"row": name, "name": renamed},
                held is not None and renamed not in others and others | {renamed: held},
            ),
        }[verb]
        try:
            counters = with_changes(NAMED, {"counters": counters}, {"counters": [change]})["counters"]
        except Refusal:
            assert wanted is False
        else:
            assert counters == wanted


def test_namesakes_are_never_taken_for_each_other():
    rows = [{"name": "Cold", "points": 1}, {"name": "Cold", "points": 2}]
    first, second = keyed(rows)
    changed = with_changes(SETTINGS, {"states": rows}, {"states": [{"row": second, "points": "5"}]})
    assert [row["points"] for row in changed["states"]] == [1, 5]
    with pytest.raises(Refusal):
        with_changes(SETTINGS, {"states": rows[1:]}, {"states": [{"row": first, "points": "5"}]})


@pytest.mark.parametrize(("typed", "hp"), [("+5", 35), ("−5", 25), (" - 50", 0), ("＋５", 35), ("5", 5)])
def test_a_sign_moves_a_count_only_among_changes(db, typed, hp):
    ann = new_gm("fallout").add_player("Ann", hp=30)
    ann.client.post(f"{ann.base}do/sheet.set", {"changes.hp": typed})
    assert ann.view()["hp"] == hp
    ann.do("sheet.set", hp="+5")
    assert ann.view()["hp"] == 5


def test_ticks_keep_what_others_ticked_and_a_stat_keeps_its_sign(db):
    gm = new_gm("road")
    ann = gm.add_player("Ann", aim=2, skills=["repair"], perks=["battle-rush", "heads-or-tails"])
    ann.do("sheet.set", changes={"aim": "-1", "skills": [{"value": "acrobatics"}]})
    text = ann.do("sheet.set", changes={"perks": [{"row": "battle-rush", "value": ""}]})["text"]
    assert [ann.view()[name] for name in ("aim", "skills", "perks")] == [
        -1,
        ["repair", "acrobatics"],
        ["heads-or-tails"],
    ]
    assert "Perks: − " in text
    gm.do("sheet.lock", sheet=ann.sheet)
    ann.refused("sheet.set", 403, changes={"perks": [{"value": "battle-rush"}]})


@pytest.mark.parametrize(
    "changes",
    [[1], {"gear": []}, {"hp": [1]}, {"hp": None}, {"skills": 3}, {"skills": [3]}, {"skills": [{"row": "X", "x": 1}]}],
)
def test_malformed_changes_are_refused(db, changes):
    assert new_gm("fallout").add_player("Ann").refused("sheet.set", changes=changes)


def test_the_log_shows_the_rows_that_changed_however_far_down(db):
    skills = {f"Skill {number:02}": 10 for number in range(20)}
    gm = new_gm("fallout")
    ann = gm.add_player("Ann", skills=skills)
    gm.do("fallout.save")
    del skills["Skill 15"]
    text = ann.do("sheet.set", skills=skills | {"Skill 18": 0, "Traps": 5})["text"]
    assert "Skills: Skill 18 10 → 0; + Traps 5; − Skill 15 10" in text
    assert "+ Skill 15 10; Skill 18 0 → 10; − Traps 5" in dom.text(gm.page("preview/fallout.load"))


def test_the_log_shows_where_a_long_text_changed():
    start, end = "Dear mother. " * 30, " Yours, Ann." * 30
    (line,) = edit_lines({"notes": (f"{start}I am well.{end}", f"{start}I am hurt.{end}")}, COMMON_FIELDS)
    before, after = line.text.split(" → ")
    assert "I am well." in before and "I am hurt." in after and len(line.text) < 120


def test_a_row_of_the_settings_changes_alone(gm):
    text = gm.do("table.set", changes={"states": [{"row": "Hunger", "points": "4", "wound": "true"}]})["text"]
    assert "Lasting states and wounds: Hunger (Points off 1 → 4, A wound off → on)" in text
    assert "Thirst" not in text


@pytest.mark.parametrize("game", ["tarawa", "road", "fallout", "own"])
def test_a_held_item_is_edited_in_private_and_taken_back(db, game):
    gm = new_gm(game)
    ann, bob = gm.add_player("Ann", gear=[{"name": "Rope", "load": 1}]), gm.add_player("Bob")
    gear = ann.view()["gear"]
    form = dom.only(ann.page(f"preview/gear.edit?sheet={ann.sheet}&item=1"), "[id^=edit-item]")
    assert dom.values(form, "[name=name]", "value") == ["Rope"]
    assert "Item: Rope → zebra" in ann.do("gear.edit", item=1, name="zebra", load=2)["text"]
    assert (ann.view()["gear"][0]["load"], ann.view()["gear_ids"]) == (2, [1])
    assert "zebra" not in bob.everything_seen()
    ann.do("log.take_back")
    assert ann.view()["gear"] == gear
    gm.do("log.undo", entry=gm.do("gear.edit", sheet=ann.sheet, item=1, load=3)["seq"])
    assert ann.view()["gear"] == gear

    ann.do("gear.remove", item=1)
    ann.do("gear.add", name="Lamp", load=1)
    assert ann.client.post(f"{ann.base}do/gear.edit?", _sent(form) | {"load": 9}).status_code == 409


def _sent(form):
    return dict(pair.split("=") for pair in form.get("data-args").split("&"))


def test_an_edit_keeps_a_catalog_name_in_both_languages_and_ammo_on_its_track(db):
    ann = new_gm("road").add_player("Ann")
    ann.do("gear.pick", row="smg")
    names = [ann.api("state", **{"accept-language": one}).json()["sheets"][0]["gear"] for one in ("en", "ru")]
    ann.do("gear.edit", item=1, name=names[1][0]["name"], ammo=1, damage=None)
    assert ann.view()["gear"] == names[0]
    assert ann.view()["weapons"][0]["left"] == 1


@pytest.mark.parametrize(
    ("typed", "is_clear", "note"),
    [
        ({"damage": 2, "ammo": 3, "range_to": "close"}, True, "damage 2 · Personal – Close range"),
        ({"damage": 2, "range_from": "long", "range_to": "close"}, True, "damage 2 · Close range – Long"),
        ({"kind": "gun", "range_from": "medium", "range_to": "close"}, True, "Close range – Medium range"),
        ({"damage": 2}, False, "damage 2 · Personal"),
        ({"damage": 2, "kind": "item"}, True, "Thing load 1"),
        ({"armour": 1}, True, "armour 1"),
    ],
)
def test_a_typed_weapon_is_usable_or_the_page_says_why_not(db, typed, is_clear, note):
    ann = new_gm("road").add_player("Ann")
    item = {"name": "Thing", "load": 1} | typed
    if not is_clear:
        assert "What it is" in ann.refused("gear.add", strict=True, **item)
    ann.do("gear.add", strict=is_clear, **item)
    assert note in dom.text(ann.page("preview/gear.edit?item=1"))
