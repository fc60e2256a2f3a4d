"""Each part of an answer keeps its audience, and nothing that was decided in a turn is dropped."""

import json

import pytest

from tests import dom
from tests.cast import new_gm

OPTIONS = [{"text": "Charge", "stress": 2, "weapon": "heavy"}, {"text": "Wait", "kind": "luck", "point": "grit"}]


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann", combat=2, physics=2, grit=2, luck=2)


@pytest.fixture
def turn(gm, ann, bob):
    return gm.do("tarawa.turn.open", options=OPTIONS)["turn"]


def finish(gm, **more):
    gm.do("tarawa.turn.resolve", casualties=[], **more)
    return gm.do("tarawa.turn.apply", **more)


@pytest.mark.parametrize("secret", ["choice", "post", "link", "burn"])
def test_only_the_private_part_stays_out(secret, gm, ann, bob, turn, copied):
    steps = {
        "post": ("tarawa.turn.post", {"post": "zebra"}, "zebra"),
        "link": ("tarawa.turn.post", {"link": "https://okapi.example"}, "okapi"),
        "choice": ("tarawa.turn.answer", {"option": "A"}, "A. Charge"),
        "burn": ("tarawa.burn", {"attribute": "combat"}, "burned for good"),
    }
    for part, (action, arguments, _words) in steps.items():
        audience = "private" if part == secret else "all"
        assert ann.do(action, audience=audience, **arguments)["audience"] == audience
    finish(gm)
    for told in (copied(gm, "result-plain"), json.dumps(bob.log()[-1]["result"]["answers"])):
        assert ("zebra" in told, "okapi" in told) == (secret != "post", secret != "link")
    assert [part for part, step in steps.items() if step[2] not in copied(gm, "result-plain")] == [secret]


def test_a_part_with_no_audience_follows_a_private_one_and_the_form_can_open_it(gm, ann, bob, turn):
    ann.do("tarawa.turn.answer", option="A", audience="private")
    assert ann.do("tarawa.turn.post", post="zebra")["audience"] == "private"
    assert dom.values(ann.page(), "#post-audience [selected]", "value") == ["private"]
    ann.do("tarawa.turn.post", whole=True, audience="all")
    assert ("zebra" in bob.log()[-1]["text"], dom.select(ann.page(), "#post-audience [selected]")) == (True, [])


def tries(blind):
    gm = new_gm()
    ann = gm.add_player("Ann", luck=1)
    gm.do("tarawa.turn.open", options=OPTIONS)
    ann.do("tarawa.turn.answer", option="A")
    rolls = [("tarawa.luck", {"purpose": "effect"}), ("tarawa.roll", {"attribute": "grit", "stake": "low"})]
    rolls += [("tarawa.luck", {"purpose": purpose}) for purpose in ("effect", "consequences", "effect")]
    for action, arguments in rolls[1:4] if blind else ():
        gm.do(action, sheet=ann.sheet, audience="blind", dice=[1], **arguments)
    seen = [dom.texts(ann.page(), "#game-tab, #play"), dom.only(gm.page("reminder"), "#reminder-plain").text]
    for action, arguments in rolls:
        answer = ann.api(f"actions/{action}", arguments | {"dice": [90]}).json()
        seen.append(answer.get("error") or answer["entry"]["text"])
    return seen, dom.texts(gm.page(), ".rung"), "replaced your blind one" in gm.page()


def test_blind_dice_change_nothing_that_a_player_is_offered_or_refused(db):
    (seen, ladder, noted), plain = tries(blind=True), tries(blind=False)
    assert (seen, ladder, False) == plain
    assert noted


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        *((f"tarawa.{name}", {}) for name in ("exert", "push_on", "steel", "suppress", "pack", "take_pass")),
        ("tarawa.adrenaline", {"points": 4}),
        ("tarawa.spend", {"attribute": "grit"}),
        ("tarawa.burn", {"attribute": "grit"}),
        ("tarawa.give_luck", {"to": "bob"}),
        ("tarawa.pass", {"text": "Home"}),
        ("tarawa.squad.adjust", {"sheets": "ann", "field": "stress", "by": 1}),
        ("tarawa.consume", {"sheets": "ann", "name": "Coffee"}),
        ("tarawa.state.add", {"sheets": "ann", "name": "Thirst"}),
    ],
)
def test_a_change_to_a_sheet_is_never_blind(action, arguments, gm, ann, bob):
    gm.do("sheet.set", sheet=ann.sheet, condition=5, stress=5, gear=[{"name": "Pack", "load": 1, "pack": True}])
    gm.do("tarawa.pass", sheet=ann.sheet, text="Home")
    given = {name: {"ann": ann.sheet, "bob": bob.sheet}.get(value, value) for name, value in arguments.items()}
    done = gm.do(action, audience="blind", **given, **({} if "sheets" in given else {"sheet": ann.sheet}))
    assert (done["audience"], ann.log()[-1]["seq"]) == ("private", done["seq"])


def test_a_point_that_falls_due_at_the_end_is_on_his_card(gm, ann, turn):
    ann.do("tarawa.turn.answer", option="B")
    finish(gm)
    assert "● Grit 2 → 1" in ann.log()[-1]["text"]


@pytest.mark.parametrize("open_groups", [True, False])
def test_a_marine_who_is_split_off_leaves_his_answer_in_the_turn(open_groups, gm, ann, bob, turn, ladder, copied):
    cy = gm.add_player("Cy")
    gm.do("table.set", open_groups=open_groups)
    ann.do("tarawa.turn.answer", option="A")
    ann.do("tarawa.turn.post", post="zebra")
    ann.do("tarawa.roll", attribute="combat", stake="low", dice=[77])
    bob.do("tarawa.turn.answer", option="A")
    dan = gm.add_player("Dan")
    gm.do("group.split", name="Flank", sheets=[ann.sheet, bob.sheet, dan.sheet])
    assert (list(ladder()), "stays with the group that you left" in ann.page()) == (["Cy"], True)
    done = finish(gm)
    assert [word in copied(gm, "result-plain") for word in ("zebra", "77")] == [True, True]
    assert (ann.view()["stress"], bob.view()["stress"]) == (2, 2)
    assert [who.log()[-1]["seq"] == done["seq"] for who in (bob, cy, dan)] == [True, True, open_groups]


def test_a_first_die_or_a_burn_asks_before_it_takes_the_options_away(gm, ann, turn):
    gm.do("tarawa.duty", sheet=ann.sheet, tank="Colorado", commands_tank=True)
    ann.do("tarawa.turn.tank", hatch="open", tasks=["observe"])

    def warned():
        ways = [
            ann.asked_about("tarawa.roll", attribute="combat", stake="low"),
            ann.asked_about("tarawa.luck", purpose="consequences"),
            ann.asked_about("tarawa.burn", attribute="combat"),
        ]
        return ["has picked no option" in one for one in ways]

    gm.do("sheet.set", sheet=ann.sheet, combat=2)
    assert warned() == [True] * 3
    ann.do("tarawa.turn.answer", option="A")
    assert warned() == [False] * 3


def test_a_pass_taken_between_turns_counts_in_the_next_one_only(gm, ann, ladder):
    gm.do("tarawa.pass", sheet=ann.sheet, text="Home")
    ann.do("tarawa.take_pass")
    for score in (0, -1):
        gm.do("tarawa.turn.open")
        assert ladder() == {"Ann": score}
        finish(gm)


def test_an_option_scores_for_another_groups_task(gm, ann, bob):
    flank = gm.do("group.split", name="Flank", sheets=[bob.sheet])["group"]
    task = gm.do("tarawa.task.add", name="The pillbox", threshold=999)["task"]
    gm.do("tarawa.turn.open", group=flank, options=[{"text": "Fire", "weapon": "heavy", "task": task}])
    gm.do("tarawa.turn.enter", sheet=bob.sheet, option="A", attribute="combat", stake="low", action=99)
    (scored,) = finish(gm, group=flank)["tasks"]
    assert (scored["id"], 20 <= scored["points"] <= 200) == (task, True)


def test_undoing_apply_brings_the_gms_edits_back_to_the_form(gm, ann, bob, turn):
    gm.do("tarawa.turn.resolve", casualties=["killed", "killed"])
    done = gm.do("tarawa.turn.apply", hits=[{"sheet": bob.sheet, "grade": "light", "shock": 0}], prose="zebra")
    assert "applied" not in ann.log()[-1]["result"]
    gm.do("log.undo", entry=done["seq"])
    form = dom.only(gm.page(), f"#apply-{turn}")
    assert dom.values(form, "[name$=sheet] [selected]", "value") == [str(bob.sheet)]
    assert dom.values(form, '[name="hits.1.grade"] [selected]', "value") == ["light"]
    assert (dom.values(form, '[name="hits.1.shock"]', "value"), dom.texts(form, "textarea")) == (["0"], ["zebra"])
    gm.do("tarawa.turn.resolve", casualties=[])
    form = dom.only(gm.page(), f"#apply-{turn}")
    assert (dom.select(form, "[name$=sheet] [selected]"), dom.texts(form, "textarea")) == ([], ["zebra"])


def test_typed_counters_fire_no_rule_but_the_pages_say_that_one_is_due(gm, ann):
    ann.do("sheet.set", stress=15, morale=12)
    assert not dom.select(ann.page(), "[data-breaking]")
    ann.do("sheet.set", stress=16)
    assert (ann.view()["stress"], len(dom.select(ann.page(), "[data-breaking]"))) == (16, 2)
    assert "Suppression is due" in gm.page()
