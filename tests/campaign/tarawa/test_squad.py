import pytest

from campaign.core.games import GAMES
from campaign.tarawa.actions.roster import points_card
from campaign.tarawa.settings import SETTINGS
from rules.tarawa.settings import Settings
from tests import dom


def test_a_selection_changes_in_one_entry_and_each_sees_only_his_own(gm, ann, bob):
    cy = gm.add_player("Cy", stress=15)
    told = gm.do("tarawa.squad.adjust", sheets=[ann.sheet, cy.sheet], field="stress", by=1, comment="Mortars")
    assert "Cy: Suppression" in told["text"]
    assert ann.log()[-1]["text"] == "GM: Stress +1\nAnn: Stress 0 → 1\nMortars"
    assert "Mortars" not in bob.everything_seen()
    assert "at least one" in gm.refused("tarawa.squad.adjust", field="stress", by=1)


def test_raising_morale_too_far_warns(gm, ann, bob):
    assert "seldom" in gm.do("tarawa.squad.adjust", sheets=[ann.sheet, bob.sheet], field="morale", by=2)["text"]
    assert "seldom" not in gm.do("sheet.adjust", sheet=ann.sheet, field="morale", by=2)["text"]
    assert "seldom" in gm.do("sheet.adjust", sheet=ann.sheet, field="morale", by=3)["text"]


def test_states_come_from_the_list_or_are_made_up(gm, ann, bob):
    gm.do("tarawa.state.add", sheets=[ann.sheet], name="недосып".title())
    gm.do("tarawa.state.add", sheets=[ann.sheet], name="Coral cuts", points=1, wound=True)
    assert (ann.view()["condition"], bob.view(ann)["wounds"]) == (8, ["Coral cuts"])
    assert "Lack of sleep" not in bob.everything_seen()
    assert "Недосып" in ann.page(language="ru")
    gm.do("tarawa.rest", night=True)
    gm.do("tarawa.state.remove", sheet=ann.sheet, state=1)
    assert (ann.view()["condition"], ann.view()["condition_max"]) == (8, 11)
    assert "not on the list" in gm.refused("tarawa.state.add", sheets=[ann.sheet], name="Thrist")


def test_the_gm_edits_the_lists_on_the_settings_page(gm, ann):
    form = {"consumables.0.name": "Кофе", "consumables.0.morale": "+3", "consumables.1.name": ""}
    assert gm.client.post(f"{gm.base}do/table.set", form).status_code == 200
    assert gm.state()["settings"]["consumables"] == [{"name": "Coffee", "morale": 3}]
    gm.do("tarawa.consume", sheets=[ann.sheet], name="coffee")
    assert ann.view()["morale"] == 15
    gm.refused("tarawa.consume", sheets=[ann.sheet], name="Glucose")


def test_every_setting_is_on_the_page_with_a_default_and_an_explanation(gm):
    page = dom.parse(gm.page("settings"))
    assert set(Settings.__struct_fields__) <= SETTINGS.keys()
    for name, field in SETTINGS.items():
        assert dom.select(page, f"[name^='{name}']")
        assert field.help_text
        assert str(field.help_text) in dom.text(page)
    assert "Default: −10" in dom.text(page)


def test_rest_is_shown_first_and_moves_the_clock(gm, bob):
    ann = gm.add_player("Ann", condition=5, shock=3)
    assert "Ann: Condition 5 → 9, Shock 3 → 1" in gm.page("preview/tarawa.rest?minutes=60")
    assert ann.view()["condition"] == 5
    assert [gm.do("tarawa.rest", minutes=20)["time"] for _ in range(3)] == ["09:20", "09:40", "10:00"]
    assert (ann.view()["condition"], ann.view()["shock"]) == (9, 1)
    assert "→" not in str(bob.log())


def test_resting_some_leaves_the_others_alone_unless_time_passes_for_them_too(gm, bob):
    ann = gm.add_player("Ann", condition=5, shock=3)
    assert (gm.do("tarawa.rest", sheet=bob.sheet, minutes=60)["time"], ann.view()["shock"]) == ("09:00", 3)
    assert gm.do("tarawa.rest", sheets=[bob.sheet], minutes=60, others=True)["time"] == "10:00"
    assert (ann.view()["condition"], ann.view()["shock"]) == (5, 1)


@pytest.mark.parametrize("length", [{}, {"minutes": 30, "night": True}, {"minutes": -5}, {"minutes": 100_000}])
def test_a_rest_needs_one_sound_length(gm, ann, length):
    assert "inutes" in gm.refused("tarawa.rest", **length)


@pytest.mark.parametrize(("typed", "time"), [("14:30", "14:30"), ("7.05", "07:05"), ("0630", "06:30"), ("23", "23:00")])
def test_setting_the_clock(gm, typed, time):
    assert gm.do("tarawa.clock", time=typed)["time"] == time
    gm.refused("tarawa.clock", time="25:00")


def test_a_running_campaign_moves_in(gm):
    rows = [{"name": f"Marine {number}", "combat": "3", "stress": number} for number in range(12)]
    assert "Bad: Condition" in gm.refused("tarawa.enlist", marines=[*rows, {"name": "Bad", "condition": 13}])
    first = gm.do("tarawa.enlist", marines=[{"name": ""}, *rows])["sheets"][0]
    assert gm.page("links").count("/s/") == 12
    gm.do("table.set", day=2)
    gm.do("tarawa.set_points", sheet=first, burned_combat=1, left_combat=1, style_dice=2)
    assert (gm.view(first)["rerolls"]["combat"], gm.view(first)["style_dice"]) == (1, 2)
    assert "2 points left at most" in gm.refused("tarawa.set_points", sheet=first, left_combat=3)
    gm.do("day.next")
    assert gm.view(first)["rerolls"]["combat"] == 2


def test_a_corrections_notes_stay_with_their_lines_in_any_stored_order():
    for names in (("style_dice", "left_physics"), ("left_physics", "style_dice")):
        card = points_card({"edits": dict.fromkeys(names, (3, 2))}, GAMES["tarawa"])
        assert [line.text for line in card.lines] == ["Physics: 3 → 2 (left today)", "Style dice: 3 → 2"]
