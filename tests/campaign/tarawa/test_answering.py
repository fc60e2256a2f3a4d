import pytest

from tests import dom

OPTIONS = [
    {"text": "Fire", "attribute": "combat", "modifier": 10, "difficulty": "medium", "stress": 2, "fail_stress": 3},
    {"text": "Rush", "attribute": "physics", "stake": "high", "exertion": True, "point": "grit", "tag": "dangerous"},
    {"text": "Cover", "kind": "cover"},
    {"text": "Scout alone", "apart": True},
]


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann", combat=2, grit=1, luck=1, intellectual=1)


@pytest.fixture
def turn(gm, ann, bob):
    gm.do("scene.start", title="Pier", danger="dangerous")
    return gm.do("tarawa.turn.open", text="A pillbox", options=OPTIONS)["turn"]


def fire(who, die=50, **more):
    return who.do("tarawa.roll", **{"attribute": "combat", "stake": "low", "dice": [die], **more})


def test_the_options_modifier_and_price_apply_once(gm, ann, turn):
    ann.do("tarawa.turn.answer", option="а")
    assert ann.view()["stress"] == 0
    shot = fire(ann, 20)
    assert (shot["modifier"], ann.do("tarawa.reroll", entry=shot["seq"], dice=[21])["modifier"]) == (10, 10)
    assert ann.view()["stress"] == 2
    gm.do("tarawa.turn.resolve", casualties=[])
    gm.do("tarawa.turn.apply")
    assert ann.view()["stress"] == 5


def test_an_option_fixes_attribute_and_stake_and_must_be_affordable(ann, bob, turn):
    assert "No Grit" in bob.refused("tarawa.turn.answer", option="B")
    ann.do("tarawa.turn.answer", option="B")
    assert "Physics" in ann.refused("tarawa.roll", attribute="combat", stake="high")
    assert "High stake" in ann.refused("tarawa.roll", attribute="physics", stake="low")
    ann.refused("tarawa.burn", attribute="grit")
    fire(ann, attribute="physics", stake="high")
    assert (ann.view()["condition"], ann.view()["rerolls"]["grit"]) == (11, 0)


def test_one_roll_of_each_kind_and_the_first_die_locks(gm, ann, turn):
    ann.do("tarawa.turn.answer", option="D")
    ann.do("tarawa.turn.answer", option="A")
    assert "action first" in ann.refused("tarawa.luck", purpose="effect")
    shot = fire(ann)
    for purpose in ("effect", "consequences"):
        ann.do("tarawa.luck", purpose=purpose)
        assert "has been made" in ann.refused("tarawa.luck", purpose=purpose)
    ann.refused("tarawa.roll", attribute="combat", stake="low")
    ann.refused("tarawa.burn", attribute="combat")
    assert "locked" in ann.refused("tarawa.turn.answer", option="B")

    gm.do("tarawa.turn.unlock", sheet=ann.sheet)
    ann.refused("tarawa.reroll", entry=shot["seq"])
    ann.do("tarawa.turn.answer", option="A")
    fire(ann)
    assert ann.view()["stress"] == 2


def test_a_roll_from_before_the_turn_does_not_count(gm, ann, ladder):
    ann.do("tarawa.luck", purpose="consequences", dice=[99])
    gm.do("tarawa.turn.open")
    assert ladder() == {"Ann": -1}
    luck = ann.do("tarawa.luck", purpose="consequences", dice=[5])
    ann.do("tarawa.reroll", entry=luck["seq"], dice=[45])
    assert ladder() == {"Ann": 0}


def test_a_proposal_waits_for_the_gms_reply_and_there_is_no_going_back(gm, ann, turn):
    ann.do("tarawa.turn.answer", proposal="Swim around the pier")
    assert "Wait for" in ann.refused("tarawa.roll", attribute="physics", stake="low")
    assert "needs your reply" in gm.page()
    gm.do("tarawa.turn.reply", sheet=ann.sheet, attribute="physics", modifier=-10)
    assert "no going back" in ann.refused("tarawa.turn.answer", option="A")
    assert fire(ann, attribute="physics", stake="high")["modifier"] == -10


@pytest.mark.parametrize(("kind", "luck_allowed"), [("luck", 200), ("none", 422)])
def test_a_reply_may_call_for_luck_only_or_no_roll(gm, ann, turn, kind, luck_allowed):
    ann.do("tarawa.turn.answer", proposal="Play dead")
    gm.do("tarawa.turn.reply", sheet=ann.sheet, kind=kind)
    ann.refused("tarawa.roll", attribute="grit", stake="low")
    assert ann.api("actions/tarawa.luck", {"purpose": "consequences"}).status_code == luck_allowed


def test_watching_covering_and_passes_move_the_ladder(gm, ann, bob, turn, ladder):
    cy = gm.add_player("Cy")
    fire(ann, watch=cy.sheet)
    bob.refused("tarawa.turn.answer", option="C")
    bob.do("tarawa.turn.answer", option="C", cover=cy.sheet)
    assert "no action roll" in bob.refused("tarawa.roll", attribute="combat", stake="low")
    cy.refused("tarawa.take_pass")
    gm.do("tarawa.pass", sheet=cy.sheet, text="Who waits for you at home?")
    assert "Who waits" in cy.page()
    cy.do("tarawa.take_pass")
    assert ladder() == {"Ann": -2, "Bob": -2, "Cy": 3}


def test_nobody_watches_over_a_marine_who_is_off_on_his_own(ann, bob, turn, ladder):
    bob.do("tarawa.turn.answer", option="D", audience="private")
    assert "of his own" in bob.refused("tarawa.roll", attribute="grit", stake="low", watch=ann.sheet)
    fire(ann, watch=bob.sheet)
    assert ladder() == {"Ann": -1, "Bob": -1}


def test_adrenaline_does_not_block_the_exertion_that_it_fuels(gm, ann, turn):
    gm.do("sheet.set", sheet=ann.sheet, condition=5, stress=6)
    ann.do("tarawa.turn.answer", option="B")
    ann.do("tarawa.adrenaline", points=6)
    assert fire(ann, attribute="physics", stake="high")["modifier"] == 0


def test_correcting_a_typed_row(gm, ann, turn):
    gm.do("sheet.set", sheet=ann.sheet, condition=7)
    gm.do("tarawa.turn.enter", sheet=ann.sheet, option="A", stake="low", action=50)
    assert "high stake: 50, failed" in gm.do("tarawa.turn.enter", sheet=ann.sheet, option="B", action=50)["text"]
    assert "high stake: 60, passed" in gm.do("tarawa.turn.enter", sheet=ann.sheet, action=60)["text"]


def test_a_marine_who_rolled_only_luck_and_a_seats_second_marine_are_still_awaited(gm, ann, bob, turn):
    gm.do("sheet.assign", sheet=bob.sheet, seat=ann.seat.number)
    ann.do("tarawa.luck", sheet=ann.sheet, purpose="effect")
    assert ("0 of 2 are in" in gm.page(), "Bob: awaits your answer" in ann.page()) == (True, True)


def test_a_tank_commander(gm, ann, bob, ladder):
    gm.do("tarawa.duty", sheet=ann.sheet, tank="Colorado", commands_tank=True)
    gm.do("tarawa.duty", sheet=bob.sheet, tank="Colorado")
    gm.add_player("Cy")
    gm.do("tarawa.turn.open")
    assert "hatch" in ann.refused("tarawa.luck", purpose="consequences")
    ann.do("tarawa.turn.tank", hatch="open", tasks=["observe", "contact"])
    assert "High stake" in ann.refused("tarawa.roll", attribute="leadership", stake="low")
    assert fire(ann, attribute="leadership", stake="high")["modifier"] == 10
    first, second = (ann.do("tarawa.luck", purpose="effect") for _ in range(2))
    assert (first["task"], second["task"]) == ("observe", "contact")
    ann.refused("tarawa.luck", purpose="effect")
    ann.do("tarawa.reroll", entry=first["seq"])
    assert ladder() == {"Ann": -2, "Bob": -2, "Cy": -1}
    assert "Keep contact" in ann.page()


def test_orders_and_the_squads_modifier(gm, ann, bob, turn, copied):
    cy = gm.add_player("Cy")
    ann.refused("tarawa.order", 403, text="Forward")
    gm.do("tarawa.duty", sheet=ann.sheet, commander=True)
    gm.do("tarawa.turn.set", unheard=[cy.sheet], modifier=5)
    ann.do("tarawa.order", text="zebra forward")
    assert ("zebra" in bob.page(), "zebra" in cy.everything_seen()) == (True, False)
    assert "zebra" not in copied(gm, "opening-text-bbcode")
    assert fire(bob)["modifier"] == 5


def test_the_gm_types_in_an_absent_players_row(gm, ann, bob, turn, ladder):
    gm.do("sheet.set", sheet=bob.sheet, shock=1)
    assert "attribute and stake" in gm.refused("tarawa.turn.enter", sheet=bob.sheet, option="A", action=50)
    typed = gm.do("tarawa.turn.enter", sheet=bob.sheet, option="A", stake="high", action=56, effect=45, consequences=70)
    assert "56 + 5 = 61, passed" in typed["text"]
    effect = dom.texts(gm.page(), f"#place-{bob.sheet} > summary > small")
    assert (ladder()["Bob"], effect, bob.view()["stress"]) == (1, ["Effect: Done"], 2)
    gm.do("tarawa.turn.enter", sheet=bob.sheet, action=10, consequences=7)
    assert (ladder()["Bob"], bob.view()["stress"]) == (-2, 2)
    bob.refused("tarawa.luck", purpose="consequences")


def test_a_late_answer_never_counts_for_the_next_turn(gm, ann, turn):
    shot = fire(ann)
    gm.do("tarawa.turn.resolve", casualties=[])
    assert "closed" in ann.refused("tarawa.luck", purpose="effect")
    assert "closed" in ann.refused("tarawa.reroll", entry=shot["seq"])
    gm.do("tarawa.turn.reopen")
    gm.refused("tarawa.turn.apply")
    ann.do("tarawa.reroll", entry=shot["seq"])
    gm.do("tarawa.turn.resolve", casualties=[])
    gm.do("tarawa.turn.apply")
    gm.do("tarawa.turn.open", options=OPTIONS)
    assert "is over" in ann.refused("tarawa.turn.answer", option="A", turn=turn)
    assert "is over" in ann.refused("tarawa.luck", purpose="effect", turn=turn)
    ann.refused("tarawa.reroll", entry=shot["seq"])


def test_a_link_to_a_post_must_be_a_web_address(ann, turn):
    assert "https://" in ann.refused("tarawa.turn.post", link="javascript:alert(1)")


def test_questions_are_charged_only_when_answered(gm, ann, bob):
    asked = [ann.do("tarawa.question.ask", text=f"Question {n}")["question"] for n in range(4)]
    bob.refused("tarawa.question.drop", question=asked[0])
    bob.refused("tarawa.question.agree", question=asked[0])
    gm.do("tarawa.question.drop", question=asked[0])
    gm.do("tarawa.question.answer", question=asked[1], text="Sand", free=True)
    gm.do("tarawa.question.price", question=asked[2])
    assert "not yet agreed" in gm.refused("tarawa.question.answer", question=asked[2], text="Left")
    ann.do("tarawa.question.agree", question=asked[2])
    assert ann.view()["rerolls"]["intellectual"] == 1
    gm.do("tarawa.question.answer", question=asked[2], text="Left")
    gm.refused("tarawa.question.answer", question=asked[2], text="Twice")
    assert "No Intellectual" in gm.refused("tarawa.question.answer", question=asked[3], text="Right")


def test_the_play_tab_says_which_rolls_the_turn_has_had_but_not_a_blind_one(gm, ann):
    gm.do("tarawa.turn.open", text="The pier")
    gm.do("tarawa.luck", sheet=ann.sheet, purpose="consequences", audience="blind")
    assert "rolled this turn" not in ann.page()
    ann.do("tarawa.roll", attribute="grit", stake="low")
    play = ann.update(ann.do("tarawa.luck", purpose="effect")["seq"] - 1)["panels"]["play"]
    words, disabled = dom.text(play), dom.select(play, "[disabled]")
    assert ("no action left" in words, words.count("rolled this turn"), len(disabled)) == (True, 1, 3)
