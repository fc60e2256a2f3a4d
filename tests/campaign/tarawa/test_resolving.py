import re

import pytest

from tests import dom
from tests.cast import snapshot


@pytest.fixture
def turn(gm, ann, bob):
    gm.do("scene.start", title="Pier", danger="dangerous")
    return gm.do("tarawa.turn.open")["turn"]


def finish(gm, casualties=(), dice=None, **edits):
    gm.do("tarawa.turn.resolve", casualties=list(casualties), **({"dice": dice} if dice else {}))
    return gm.do("tarawa.turn.apply", **edits)


@pytest.mark.parametrize(
    ("grade", "shock", "most", "wounds"),
    [
        ("shock", 1, 12, []),
        ("light", 1, 12, ["Light wound"]),
        ("moderate", 2, 10, ["Moderate wound"]),
        ("grave", 4, 12, ["Grave wound"]),
    ],
)
def test_a_hit_reaches_the_sheet_only_when_applied(gm, ann, turn, grade, shock, most, wounds):
    gm.do("tarawa.turn.mark", sheet=ann.sheet, factors=["wrong"])
    sheets = snapshot(gm.seat.table_id)["Sheet"]
    seq = gm.do("tarawa.turn.resolve", casualties=[grade], dice=[1])["seq"]
    assert snapshot(gm.seat.table_id)["Sheet"] == sheets
    assert gm.do("tarawa.turn.apply")["seq"] == seq + 1
    assert [ann.view()[name] for name in ("shock", "condition_max", "wounds")] == [shock, most, wounds]
    gm.refused("tarawa.turn.apply")


def test_the_dead_and_those_out_of_action_leave_the_ladder(gm, ann, bob, turn, ladder):
    gm.add_player("Cy")
    finish(gm, hits=[{"sheet": ann.sheet, "grade": "killed"}, {"sheet": bob.sheet, "grade": "grave"}])
    gm.do("tarawa.turn.open")
    assert (ladder(), ann.view()["retired"]) == ({"Cy": -1}, True)
    assert "out of action" in bob.refused("tarawa.roll", attribute="grit", stake="low")


def test_the_gm_changes_a_hit_and_the_log_says_so(gm, ann, bob, turn):
    applied = finish(gm, ["killed"], hits=[{"sheet": bob.sheet, "grade": "moderate", "shock": 5, "condition": 1}])
    assert (bob.view()["shock"], bob.view()["condition"], "Overruled" in applied["text"]) == (5, 11, True)


def test_marks_replace_earlier_ones(gm, ann, turn, ladder):
    gm.do("tarawa.turn.mark", sheet=ann.sheet, factors=["careful", "right"], circumstances=2)
    gm.do("tarawa.turn.mark", sheet=ann.sheet, factors=["wrong"])
    assert ladder()["Ann"] == 0


def test_the_dice_of_a_resolution(gm, ann, turn):
    assert "casualties are 2" in gm.refused("tarawa.turn.resolve", dice=[10, 50])
    assert "many" in gm.refused("tarawa.turn.resolve", casualties=["light"], dice=[10, 50])
    gm.do("table.set", casualties_dangerous_light=["shock"] * 3)
    assert len(gm.do("tarawa.turn.resolve", dice=[60, 1, 1, 1])["hits"]) == 2
    gm.do("scene.danger", danger="unknown")
    assert "name the casualties" in gm.refused("tarawa.turn.resolve")
    gm.do("scene.danger", danger="unknown", secret_danger="calm")
    assert gm.do("tarawa.turn.resolve", dice=[40])["hits"] == []


def test_npcs_stand_on_the_ladder_and_roll_their_luck_blind(gm, turn, ladder):
    gm.do("tarawa.npc.add", names="Hicks, Novak\n\nReed")
    assert {ladder()[name] for name in ("Hicks", "Novak", "Reed")} == {-1}
    gm.do("tarawa.turn.resolve", casualties=[])
    assert -1 not in {ladder()[name] for name in ("Hicks", "Novak", "Reed")}
    gm.do("table.set", npc_luck=False)
    gm.do("tarawa.turn.resolve", casualties=[])
    assert set(ladder().values()) == {-1}


def test_those_who_miss_the_deadline_take_the_default(gm, ann, bob, ladder, copied):
    options = [{"text": "Run"}, {"text": "Hide", "kind": "luck", "tag": "careful", "stress": 1}]
    gm.refused("tarawa.turn.open", options=options, default="C")
    gm.do("tarawa.turn.open", options=options, default="b", deadline="2030-11-20T18:00+03:00")
    ann.do("tarawa.turn.answer", option="A")
    ann.do("tarawa.roll", attribute="physics", stake="low")
    assert copied(gm, "reminder-plain").startswith("Turn 1 is waiting for: Bob.\n\nAnswer by 2030-11-20 15:00 UTC.")
    assert "2030-11-20T15:00:00+00:00" in dom.values(bob.page(), "time", "datetime")
    gm.do("tarawa.turn.resolve", casualties=[])
    assert ladder() == {"Ann": -1, "Bob": 0}
    gm.do("tarawa.turn.apply")
    assert (ann.view()["stress"], bob.view()["stress"]) == (0, 1)


def test_a_task_adds_up_over_turns(gm, ann, bob):
    task = gm.do("tarawa.task.add", name="The pillbox", threshold=500, npc_weapon="automatic")["task"]
    npc = gm.do("tarawa.npc.add", names=["Hicks"])["sheets"][0]
    gm.do("tarawa.turn.open", options=[{"text": "Fire", "weapon": "heavy"}])
    for who, die in ((ann, 90), (bob, 5)):
        who.do("tarawa.turn.answer", option="A")
        who.do("tarawa.roll", attribute="combat", stake="low", dice=[die])
    first = finish(gm)
    points = {one["name"]: one.get("points") for one in first["answers"]}
    assert (20 <= points["Ann"] <= 200, points["Bob"], 3 <= points["Hicks"] <= 30) == (True, 0, True)
    assert f"The pillbox: {sum(points.values())} of 500" in ann.page()
    gm.do("tarawa.turn.open")
    rest = 500 - first["tasks"][0]["points"]
    assert "The pillbox: done" in finish(gm, scores=[{"sheet": npc, "task": task, "points": rest}])["text"]


def test_the_forum_post(gm, ann, bob, copied):
    gm.do("tarawa.turn.open", text="Fire [b]now", options=[{"text": "Run", "difficulty": "hard", "mark": "right"}])
    assert copied(gm, "opening-text-bbcode").endswith("Fire ［b］now\n\n[ul][li][b]A.[/b] Run (Hard)[/li][/ul]")
    ann.do("tarawa.turn.answer", option="A")
    ann.do("tarawa.turn.post", post="[/spoiler][url=x]I ran")
    ann.do("tarawa.roll", attribute="physics", stake="low", dice=[72])
    assert copied(ann, "own-post-plain") == "[/spoiler][url=x]I ran\n\n• A. Run · Physics, low stake: 72, passed"
    turn = finish(gm, hits=[{"sheet": bob.sheet, "grade": "light"}], prose="Smoke.")
    text = copied(gm, "result-bbcode")
    assert "[b]Ann[/b]: A. Run · Physics, low stake: 72, passed · Not done" in text
    assert ("Smoke." in text, "Bob: Light wound" in text, turn["count"]) == (True, True, 1)
    assert set(re.findall(r"\[/?(\w+)", text)) <= {"b", "u", "spoiler", "ul", "li"}
    assert "Лёгкое ранение" in copied(gm, "result-markdown", "ru")


def test_a_draft_is_kept_and_an_earlier_turn_can_be_reused(gm):
    gm.do("tarawa.turn.draft", text="zebra", options=[{"text": "Wade", "stake": "high"}])
    assert dom.only(gm.page("opening"), "textarea").text == "zebra"
    turn = gm.do("tarawa.turn.open", options=[{"text": "Swim"}])["turn"]
    assert "already open" in gm.refused("tarawa.turn.open")
    gm.do("tarawa.turn.cancel")
    assert "zebra" not in gm.page("opening")
    assert "Swim" in dom.values(gm.page(f"opening?reuse={turn}"), "input", "value")


def test_the_default_stays_with_its_row_and_the_last_result_can_still_be_copied(gm, ann, turn, copied):
    finish(gm, prose="Smoke.")
    gm.do("tarawa.turn.open", options=[{"text": ""}, {"text": "Hide", "default": True}, {"text": "Run"}])
    assert ("takes option A" in ann.page(), "Smoke." in copied(gm, "result-plain")) == (True, True)
