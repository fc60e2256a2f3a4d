"""The example game is played: its diver has Grit +2, Wits 0, Heart −1 and Salt +1."""

import pytest

from campaign.models import Seat
from tests import dom
from tests.cast import Person, new_gm


def values(person, whose=None):
    return person.view(whose)["values"]


@pytest.mark.parametrize(
    ("dice", "outcome"), [([3, 3], "miss"), ([3, 4], "partial"), ([4, 5], "partial"), ([5, 5], "full")]
)
def test_a_new_table_rolls_2d6_in_three_bands(db, dice, outcome):
    ann = new_gm("own").add_player("Ann")
    assert ann.do("own.roll", dice=dice)["outcome"] == outcome
    assert "charm" in ann.refused("own.roll", stat="charm")


def test_a_playbook_gives_stats_values_gear_and_moves(gm, ann):
    (bob := gm.add_player("Bob")).do("own.playbook", playbook="Keeper")
    assert (ann.view()["stats"], values(ann)["oil"], values(bob)["oil"]) == (
        {"grit": 2, "wits": 0, "heart": -1, "salt": 1},
        3,
        5,
    )
    hers, his = (set(dom.values(one.page(), "#play .move", "id")) for one in (ann, bob))
    assert (len(hers - his), len(his - hers), len(hers & his)) == (1, 1, 10)
    assert "no move" in bob.refused("own.move", move=(hers - his).pop().removeprefix("move-"))
    assert "helmet 0" not in str(ann.log())


def test_every_part_of_a_roll_is_named_and_the_sum_is_held_in_bounds(gm, ann):
    ann.do("own.change", value="troubles", option="soaked", by=1)
    ann.do("own.gain", what="next", amount=1, name="High ground")
    first = ann.do("own.move", move="come-to-blows", dice=[3, 4])
    assert (first["total"], "Grit +2 · High ground +1 · Soaked −1" in first["text"]) == (9, True)
    assert ann.do("own.move", move="read-the-fog", dice=[3, 4])["total"] == 7
    assert ann.do("own.move", move="read-the-fog", also=["troubles:soaked"], dice=[3, 4])["total"] == 6
    bounded = ann.do("own.roll", stat="Grit", modifier=9, dice=[1, 1])
    assert (bounded["total"], "held to +4" in bounded["text"]) == (6, True)
    assert "no choice" in ann.refused("own.move", move="come-to-blows", stat="wits")


@pytest.mark.parametrize(("edge", "total"), [("advantage", 9), ("disadvantage", 5)])
def test_an_edge_is_a_third_die(ann, edge, total):
    assert ann.do("own.roll", edge=edge, dice=[1, 4, 5])["total"] == total


def test_a_miss_marks_experience_until_help_turns_it(gm, ann, bob):
    miss = ann.do("own.move", move="read-the-fog", dice=[3, 3])["seq"]
    assert (values(ann)["lessons"], [one["kind"] for one in gm.awaited()]) == (1, ["miss"])
    assert bob.do("own.help", entry=miss)["outcome"] == "partial"
    assert (values(ann)["lessons"], [one["kind"] for one in ann.awaited()]) == (0, ["result"])
    assert "once" in bob.refused("own.help", entry=miss)
    assert "once" in ann.refused("own.help", entry=miss)
    assert "just changed" in ann.refused("own.apply", entry=miss, outcome="miss")


def test_picks_change_the_sheet_and_one_undo_takes_them_back(gm, ann):
    roll = ann.do("own.move", move="brave-it", stat="wits", dice=[4, 4])["seq"]
    for wrong in ([], [3, 4], [1]):
        ann.refused("own.apply", entry=roll, choices=wrong)
    applied = ann.do("own.apply", entry=roll, choices=[4])
    assert (values(ann)["troubles"], "Mark: Soaked" in applied["text"]) == (["soaked"], True)
    ann.refused("own.apply", entry=roll, choices=[3])
    gm.do("log.undo", entry=applied["seq"])
    assert values(ann)["troubles"] == []


def test_hold_is_spent_on_its_options(ann):
    ann.do("own.apply", entry=ann.do("own.move", move="read-the-fog", dice=[4, 4])["seq"])
    [hold] = ann.view()["holds"]
    assert "Which way is safe?" in ann.do("own.spend", hold=hold["id"], option=3)["text"]
    assert ann.view()["holds"] == []
    ann.refused("own.spend", hold=hold["id"])


def test_a_lasting_bonus_stays_and_does_not_double(ann):
    for _again in range(2):
        ann.do("own.gain", what="lasting", amount=1, name="Blessed")
    assert [ann.do("own.roll", dice=[3, 3])["total"] for _roll in range(2)] == [7, 7]


def test_a_value_is_for_everyone_or_for_its_player(gm, ann, bob):
    screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))
    ann.do("sheet.set", values={"taken": "Marigold", "harm": 2})
    assert values(bob, ann) == {"harm": 2, "troubles": []}
    seen = ann.everything_seen(), bob.everything_seen(), screen.page() + str(screen.update(0))
    assert ["Marigold" in one for one in seen] == [True, False, False]


def test_a_private_moves_harm_and_status_are_withheld_until_it_is_revealed(gm, ann, bob):
    def known(person):
        return [one["name"] for one in person.view(ann)["statuses"]], values(person, ann)["harm"]

    for move in ("come-to-blows", "call-the-drowned"):
        roll = ann.do("own.move", move=move, dice=[1, 1], audience="private")["seq"]
        ann.do("own.apply", entry=roll)
    assert (known(ann), known(gm), known(bob)) == ((["Followed"], 1), (["Followed"], 1), ([], 0))
    assert "Followed" not in bob.page() + str(bob.log())
    gm.do("log.reveal", entry=roll)
    assert known(bob) == (["Followed"], 0)


def test_one_of_several_hidden_appears_under_the_first_number(gm, ann):
    *_first, last = gm.do("own.npc.add", name="Drowned", count=3, shown="hidden", values={"wants": "Warmth"})["sheets"]
    assert gm.do("own.show", sheet=last, shown="seen")["names"] == ["Drowned 1"]
    assert [word in ann.everything_seen() for word in ("Drowned 1", "Drowned 3", "Warmth")] == [True, False, False]


def test_the_gm_asks_for_a_move_and_types_one(gm, ann):
    gm.do("roll.ask", sheets=[ann.sheet], roll="read-the-fog", modifier=-1)
    assert (ann.do("own.move", move="read-the-fog", dice=[4, 4])["total"], ann.awaited()[0]["kind"]) == (7, "result")
    for line, modifier in (("@ann grit +1", 3), ("@ann call the", 1)):
        gm.post("do/command", formula=line)
        assert gm.log()[-1]["result"]["modifier"] == modifier


def test_an_open_change_gives_away_nothing_that_is_withheld(ann, bob):
    for move in ("come-to-blows", "put-to-sea", "call-the-drowned"):
        ann.do("own.apply", entry=ann.do("own.move", move=move, dice=[1, 1], audience="private")["seq"])
    ann.do("own.change", value="harm", by=1), ann.do("own.change", value="troubles", option="soaked", by=1)
    assert "Followed" in ann.do("own.roll")["text"]
    assert (values(bob, ann), "Followed" in str(bob.log())) == ({"harm": 1, "troubles": ["soaked"]}, False)


def write_move(gm, name, *lines, **more):
    listed = [{"mode": "automatic"} | line for line in lines]
    return gm.do("catalog.write", kind="own-moves", values={"name_en": name, "lines": listed, **more})["row"]


def test_a_condition_on_a_stat_is_not_on_a_move_with_that_word(gm, ann):
    move = write_move(gm, "Strike at the heart", stat="grit")
    ann.do("own.change", value="troubles", option="afraid", by=1)
    assert ann.do("own.move", move=move, dice=[4, 4])["total"] == 10


def test_a_move_with_no_roll_does_what_its_lines_say(gm, ann):
    move = write_move(
        gm, "Rest", {"when": "full", "text_en": "You heal.", "effect": "hold", "amount": 2}, stat="no-roll"
    )
    made = ann.do("own.move", move=move)
    assert "You heal." in made["text"] and "Hold 2" in ann.do("own.apply", entry=made["seq"])["text"]


def test_a_line_for_the_best_band_is_not_borrowed_by_a_lesser_one(gm, ann):
    gm.do(
        "own.rules", bands=[{"name": "Miss", "tone": "bad"}, {"name": "Hit", "start": 7}, {"name": "Crit", "start": 12}]
    )
    move = write_move(gm, "Shine", {"when": "crit", "text_en": "Glory."}, stat="plain")
    assert ["Glory" in ann.do("own.move", move=move, dice=[6, face])["text"] for face in (4, 6)] == [False, True]


def test_a_non_player_characters_move_changes_its_own_values(gm):
    thug = gm.do("own.npc.add", name="Thug")["sheet"]
    miss = gm.do("own.move", sheet=thug, move="come-to-blows", dice=[1, 1])
    gm.do("own.apply", entry=miss["seq"])
    assert ("marks" in miss["text"], values(gm, thug)["harm"]) == (False, 1)
