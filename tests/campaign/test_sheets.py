import pytest


def test_an_edit_touches_only_its_fields_and_is_logged(gm, ann):
    gm.do("sheet.set", sheet=ann.sheet, stress=3)
    ann.do("sheet.set", combat=4, name="Miller")
    assert [ann.view()[name] for name in ("stress", "combat", "name")] == [3, 4, "Miller"]
    assert "Combat: 0 → 4" in gm.log()[-1]["text"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"combat": 21}, "Combat"),
        ({"stress": -1}, "Stress"),
        ({"morale": 1000}, "Morale"),
        ({"condition": 13}, "maximum, 12"),
        ({"name": " "}, "Name"),
        ({"grit": 2, "style_dice": 3}, "style_dice"),
        ({"notes": "x" * 10_001}, "10000"),
    ],
)
def test_a_bad_value_refuses_the_whole_edit(ann, fields, cause):
    assert cause in ann.refused("sheet.set", **fields)


@pytest.mark.parametrize(
    ("field", "by", "value"), [("condition", 5, 12), ("Shock", -3, 0), ("morale", 5000, 999), ("combat", 30, 20)]
)
def test_adjusting_stops_at_the_bound(ann, field, by, value):
    ann.do("sheet.adjust", field=field, by=by)
    assert ann.view()[field.lower()] == value


def test_only_numbers_are_adjusted(ann):
    assert "stress" in ann.refused("sheet.adjust", field="name", by=1)


def test_a_locked_build_stops_the_player_and_nothing_else(gm, ann):
    gm.do("sheet.lock", sheet=ann.sheet)
    assert "Combat" in ann.refused("sheet.set", 403, combat=5)
    ann.refused("sheet.adjust", 403, field="luck", by=1)
    ann.do("sheet.set", notes="fine", stress=1, combat=0)
    gm.do("sheet.set", sheet=ann.sheet, combat=5)
    gm.do("sheet.lock", sheet=ann.sheet, locked=False)
    ann.do("sheet.set", combat=6)
    assert ann.view()["combat"] == 6


def test_the_gm_names_the_sheet(gm, ann):
    assert "Name the sheet" in gm.refused("sheet.adjust", field="stress", by=1)
    gm.do("sheet.remove", sheet=ann.sheet)
    assert "no sheet" in gm.refused("sheet.adjust", sheet=ann.sheet, field="stress", by=1)


def test_settings_shape_new_sheets_and_bound_old_ones(gm, ann):
    assert "Starting Condition: 12 → 10" in gm.do("table.set", condition_start=10, morale_start=14)["text"]
    bob = gm.add_player("Bob")
    assert (ann.view()["condition"], bob.view()["condition"], bob.view()["morale"]) == (10, 10, 14)
    assert "Last day" in gm.refused("table.set", last_day=0)
