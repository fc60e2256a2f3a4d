import pytest

from tests import dom

OLD, NEW = "zebra-before", "okapi-after"
FIRE = {"text": "Fire", "attribute": "combat"}


def awaits(person):
    return [one["kind"] for one in person.api("awaited").json()["awaited"]]


def end_turn(gm, **applied):
    gm.do("tarawa.turn.resolve", casualties=[])
    return gm.do("tarawa.turn.apply", **applied)["seq"]


def test_the_turn_reads_downward(gm, ann, bob):
    cy = gm.add_player("Cy")
    gm.do("tarawa.turn.open")
    end_turn(gm, prose="It *ended*.", hits=[{"sheet": cy.sheet, "grade": "killed"}])
    gm.do("tarawa.turn.open", text="It goes on.", options=[FIRE])
    bob.do("tarawa.turn.post", post="I **fire**.")
    rolled = bob.do("tarawa.roll", attribute="combat", stake="low", dice=[72])["seq"]
    text = dom.text(dom.only(ann.page(), "#tab-game"))
    parts = ["It ended.", "Cy has fallen", "It goes on.", "I fire.", "72, passed", "A Fire", "Your post"]
    assert sorted(parts, key=text.index) == parts
    assert ann.update(rolled - 1)["panels"].keys() == {f"game-deeds-{bob.sheet}"}
    assert dom.select(ann.page(), "#game-tab > section > form textarea[name=post]")


def test_a_private_post_and_a_private_choice_stay_off_a_comrades_tab(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[FIRE])
    bob.do("tarawa.turn.answer", option="A", audience="private")
    bob.do("tarawa.turn.post", post=OLD, audience="private")
    assert (OLD in ann.everything_seen(), dom.texts(ann.page(), "#game-deeds li:not([hidden])")) == (False, [])


def test_an_option_with_no_attribute_and_no_stake_needs_no_roll_but_allows_one(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[{"text": "Wait", "stress": 1}, FIRE])
    ann.do("tarawa.turn.answer", option="A")
    bob.do("tarawa.turn.answer", option="B")
    assert (awaits(ann), awaits(bob)) == ([], ["turn"])
    ann.do("tarawa.luck", purpose="consequences")
    ann.do("tarawa.roll", attribute="grit", stake="low")
    end_turn(gm)
    assert ann.view()["stress"] == 1


def test_a_post_can_be_required(gm, ann):
    gm.do("table.set", post_required=True)
    gm.do("tarawa.turn.open", options=[{"text": "Wait"}])
    ann.do("tarawa.turn.answer", option="A")
    assert (awaits(ann), awaits(gm), "still needs a post" in ann.page()) == (["turn"], [], True)
    ann.do("tarawa.turn.post", post="I wait.")
    assert (awaits(ann), awaits(gm)) == ([], ["answers"])


def test_a_late_answer_is_marked(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[FIRE])
    ann.do("tarawa.roll", attribute="combat", stake="low")
    gm.do("tarawa.turn.set", deadline="2020-01-01T00:00")
    assert "After the deadline" not in ann.do("tarawa.turn.post", post="In time with my die.")["text"]
    bob.do("tarawa.roll", attribute="combat", stake="low")
    assert "After the deadline" in bob.do("tarawa.turn.post", post="Sorry.")["text"]
    assert [dom.texts(gm.page(), f"#place-{one.sheet} .warned") for one in (ann, bob)] == [[], ["late"]]


@pytest.mark.parametrize("when", ["open", "applied", "applied and undone", "a turn later"])
def test_an_edited_post_is_left_nowhere(gm, ann, bob, when):
    gm.do("tarawa.turn.open", options=[FIRE])
    seq = ann.do("tarawa.turn.post", post=OLD)["seq"]
    gm.do("tarawa.turn.enter", sheet=ann.sheet, option="A", stake="low", action=55)
    applied = end_turn(gm) if when != "open" else None
    if when == "applied and undone":
        gm.do("log.undo", entry=applied)
    if when == "a turn later":
        gm.do("tarawa.turn.open")
    ann.do("story.edit", entry=seq, text=NEW)
    assert (OLD in bob.everything_seen(), NEW in bob.story()) == (False, True)
    assert "Combat, low stake: 55" in str(bob.log())
    if when == "applied":
        assert NEW in dom.only(gm.page(), "#result-bbcode").text


def test_posting_again_is_an_edit(gm, ann, bob):
    gm.do("tarawa.turn.open")
    ann.do("tarawa.turn.post", post=OLD)
    again = ann.do("tarawa.turn.post", post=NEW)["seq"]
    assert (OLD in bob.everything_seen(), OLD in str(ann.log()), OLD in ann.story()) == (False, True, False)
    assert dom.texts(bob.page("chronicle"), ".post :is(.edited, .written)") == ["edited", NEW]
    gm.do("log.undo", entry=again)
    assert dom.texts(bob.page("chronicle"), ".post .written") == [OLD]


def test_the_opening_and_the_outcome_are_edited(gm, ann):
    opened = gm.do("tarawa.turn.open", text=OLD)
    edit = gm.do("story.edit", entry=opened["seq"], text=f"{NEW} one")["seq"]
    assert f"{NEW} one" in ann.update(edit - 1)["panels"]["game-story"]
    applied = end_turn(gm, prose=OLD)
    gm.do("tarawa.turn.prose", turn=opened["turn"], prose=f"{OLD} again")
    gm.do("story.edit", entry=applied, text=f"{NEW} two")
    assert OLD not in ann.everything_seen()
    assert dom.texts(ann.page("chronicle"), ".written") == [f"{NEW} one", f"{NEW} two"]
    assert f"{NEW} two" in dom.text(dom.only(ann.page(), "#game-story"))


def test_an_open_turns_options_are_edited(gm, ann, bob):
    gm.do("tarawa.turn.open", options=[{**FIRE, "text": OLD}, {"text": "Hide"}])
    ann.do("tarawa.turn.answer", option="A")
    cause = gm.refused("tarawa.turn.edit", options=[{"letter": "A", "text": OLD, "attribute": "grit"}])
    assert "Ann has picked option A" in cause
    rows = [{"letter": "A", "text": NEW}, {"letter": "B", "text": "Hide", "stake": "high"}, {"text": "Run"}]
    edit = gm.do("tarawa.turn.edit", options=rows)["seq"]
    assert OLD not in bob.everything_seen() + ann.everything_seen()
    assert dom.texts(bob.page(), ".choice-list button > *")[:6] == [
        *(f"A {NEW}", "Combat", "B Hide", "High stake", "C Run", "No roll needed")
    ]
    gm.do("log.undo", entry=edit)
    assert (OLD in bob.page(), NEW in bob.everything_seen()) == (True, False)


def test_a_new_secret_mark_stirs_no_players_page(gm, ann):
    gm.do("tarawa.turn.open", options=[FIRE])
    edit = gm.do("tarawa.turn.edit", options=[{"letter": "A", **FIRE, "mark": "wrong"}])["seq"]
    assert ann.update(edit - 1).keys() == {"after", "seq", "focus"}


def test_those_out_of_action_neither_exert_nor_count_as_having_answered(gm, ann, bob):
    gm.do("tarawa.state.add", sheets=[ann.sheet], name="Grave wound")
    gm.do("tarawa.turn.open", options=[FIRE])
    assert "out of action" in ann.refused("tarawa.exert")
    assert "0 of 1 are in" in gm.page()
    assert dom.texts(ann.page(), ".standing") == ["Your answer is not awaited, as you are out of action"]


def test_the_day_and_the_clock_agree(gm, ann):
    def header():
        return dom.text(dom.only(ann.page(), ".when"))

    gm.do("tarawa.clock", time="21:30")
    gm.do("tarawa.rest", night=True)
    assert (header(), awaits(gm)) == ("Day 2 · 05:30", ["day"])
    gm.do("day.next")
    assert (header(), awaits(gm), gm.state()["table"]["day"]) == ("Day 2 · 05:30", [], 2)
    gm.do("tarawa.clock", time="18:00")
    morning = gm.do("day.next")["seq"]
    assert header() == "Day 3 · 06:00"
    gm.do("log.undo", entry=morning)
    assert header() == "Day 2 · 18:00"


def test_under_unknown_danger_the_board_says_why_it_cannot_resolve(gm, ann):
    gm.do("tarawa.turn.open")
    assert dom.texts(gm.page(), "#board button[disabled]") == ["Resolve"]
    assert "The danger is Unknown" in gm.page()


def test_a_post_that_is_made_private_stays_private_through_an_edit(gm, ann, bob):
    gm.do("tarawa.turn.open")
    ann.do("tarawa.turn.post", post=OLD)
    ann.do("story.edit", entry=ann.do("tarawa.turn.post", whole=True, audience="private")["seq"], text=NEW)
    assert (OLD in bob.everything_seen(), NEW in bob.everything_seen()) == (False, False)


def test_undoing_a_turns_end_keeps_a_players_edit(gm, ann, bob):
    gm.do("tarawa.turn.open")
    seq, applied = ann.do("tarawa.turn.post", post=OLD)["seq"], end_turn(gm)
    ann.do("story.edit", entry=seq, text=NEW)
    gm.do("log.undo", entry=applied)
    assert (OLD in bob.everything_seen(), NEW in bob.story()) == (False, True)


def test_one_turn_for_two_groups(gm, ann, bob):
    flank = gm.do("group.split", name="Flank", sheets=[ann.sheet])["group"]
    gm.do("tarawa.turn.open", groups=[one["id"] for one in gm.state()["groups"]], options=[FIRE])
    bob.do("tarawa.turn.post", post="Here.")
    gm.do("group.move", sheets=[bob.sheet], into=flank)
    bob.do("tarawa.turn.post", post="There.")
    assert dom.texts(ann.page("chronicle"), ".post .written") == ["Here.", "There."]
    end_turn(gm)
    assert "Another group" in gm.refused("tarawa.turn.edit", group=flank, options=[{"text": NEW}])
