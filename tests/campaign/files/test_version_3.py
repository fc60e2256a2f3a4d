"""The conversion to version 3 is tried on hand-made rows, for what the fixtures do not have."""

from types import SimpleNamespace

import pytest

from campaign.upgrades.version_3 import NEW_PROSE, OUTCOME, AnyGame, FalloutFights, TarawaTurns


def entry(seq, message, readers, public, change):
    told = {"audience": "group", "readers": readers, "public": public, "secret": {}, "personal": {}}
    return SimpleNamespace(
        seq=seq, action=message, message=message, undone_by=None, refers=[], changes=[["record", 9, *change]], **told
    )


@pytest.mark.parametrize(("later_readers", "prose"), [(" 4 6 ", "Second"), (" 4 8 ", "First")])
def test_new_prose_reaches_a_turns_outcome_only_if_it_had_the_same_readers(later_readers, prose):
    outcome = {"prose": "First", "answers": [], "hits": []}
    log = [
        entry(1, OUTCOME, " 4 6 ", dict(outcome), (["state", "outcome"], None, outcome)),
        entry(2, NEW_PROSE, later_readers, {"prose": "Second"}, (["state", "outcome", "prose"], "First", "Second")),
    ]
    list(TarawaTurns({"table": [], "group": [], "sheet": [], "record": []}).run(log, reversed(log)))
    assert (log[0].public["prose"], log[0].public.get("edited", False)) == (prose, prose == "Second")


def test_old_words_go_to_whoever_played_the_character_when_they_were_told():
    """Sheet 4 was seat 3's when the first whisper came, and seat 7's by the second."""
    sheet = {"number": 4, "removed": False, "name": "Ann", "group": 2, "seat": 7, "retired": False, "body": {}}

    def told(seq, message, audience, changes=()):
        columns = {"readers": " 4 ", "public": {}, "personal": {}, "secret": {}, "refers": [], "undone_by": None}
        return SimpleNamespace(
            seq=seq, seat=1, action=message, message=message, audience=audience, changes=changes, **columns
        )

    log = [
        told(1, "log.say", "private"),
        told(2, "dice.roll", "private"),
        told(3, "sheet.assign", "all", [["sheet", 4, ["seat"], 3, 7]]),
        told(4, "handout.show", "private"),
    ]
    list(AnyGame({"table": [], "group": [], "sheet": [SimpleNamespace(**sheet)], "record": []}).run(log, reversed(log)))
    assert [one.readers for one in log] == [" 3 1 ", " 4 ", " 4 ", " 7 1 "]


def test_an_old_level_rests_on_its_experience_and_an_old_save_knows_its_handout():
    def row(number, **columns):
        return SimpleNamespace(number=number, removed=False, group=2, **columns)

    def told(seq, message, *changes):
        columns = {"readers": "", "public": {}, "personal": {}, "secret": {}, "refers": [], "undone_by": None}
        return SimpleNamespace(seq=seq, action=message, message=message, audience="all", changes=changes, **columns)

    sheet = row(4, name="Ann", seat=3, retired=False, body={"xp": 1000, "level": 2})
    pin = row(5, kind="on-stage", open=True, state={"entry": 2})
    save = row(6, kind="save", open=True, state={"seq": 3, "fight": {}, "sheets": {}})
    log = [
        told(1, "fallout.train", ["sheet", 4, ["body", "level"], 1, 2]),
        told(2, "handout.show", ["record", 5, ["removed"], True, False]),
        told(3, "fallout.save", ["record", 6, ["removed"], True, False]),
    ]
    rows = {"table": [SimpleNamespace(number=0, day=1)], "group": [], "sheet": [sheet], "record": [pin, save]}
    list(FalloutFights(rows).run(log, reversed(log)))
    assert (sheet.body["earned_level"], save.state["on_stage"]) == (2, [2])
    assert ["sheet", 4, ["body", "earned_level"], 1, 2] in log[0].changes
