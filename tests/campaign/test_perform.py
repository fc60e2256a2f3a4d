import pytest

from campaign.core.differences import ABSENT
from campaign.engine import perform as engine
from campaign.engine.changes import changes, snapshot
from campaign.models import Entry
from sheets.models import Sheet


def test_a_repeated_key_returns_the_first_answer_and_does_nothing(ann):
    send = lambda: ann.api("actions/dice.roll", {"formula": "20d100"}, **{"idempotency-key": "k1"}).json()  # noqa: E731
    first = send()
    assert send() == first
    assert ann.state()["table"]["seq"] == first["entry"]["seq"]


def test_the_same_key_with_other_arguments_is_a_conflict(ann):
    ann.api("actions/dice.roll", {"formula": "d6"}, **{"idempotency-key": "k1"})
    assert ann.api("actions/dice.roll", {"formula": "d8"}, **{"idempotency-key": "k1"}).status_code == 409


def test_a_key_belongs_to_one_seat(ann, bob):
    body, key = {"formula": "d6", "audience": "private"}, {"idempotency-key": "k1"}
    seqs = [one.api("actions/dice.roll", body, **key).json()["entry"]["seq"] for one in (ann, bob)]
    assert seqs[0] != seqs[1]


def test_a_repeat_of_adding_a_seat_gives_the_same_token(gm):
    first, again = (gm.api("actions/seat.add", {"name": "Cy"}, **{"idempotency-key": "k"}).json() for _ in range(2))
    assert first == again
    assert len(gm.state()["sheets"]) == 1


def test_an_entry_records_what_changed(gm, ann):
    seq = ann.do("sheet.adjust", field="stress", by=2)["seq"]
    assert Entry.objects.get(seq=seq).changes == [["sheet", ann.sheet, ["body", "stress"], 0, 2]]


def test_items_of_a_list_change_by_their_ids():
    sheet = Sheet(number=3, body={"gear": [{"id": 1, "load": 1}, {"id": 2, "load": 2}]})
    before = snapshot(sheet)
    sheet.body = {"gear": [{"id": 2, "load": 3}]}
    assert [change[2:] for change in changes(sheet, before)] == [
        [["body", "gear", 1], {"id": 1, "load": 1}, ABSENT],
        [["body", "gear", 2, "load"], 2, 3],
    ]


def test_a_refusal_halfway_through_keeps_nothing(gm):
    ann = gm.add_player("Ann", combat=1)
    shot = ann.do("tarawa.roll", attribute="combat", stake="low")
    assert "Too many dice" in ann.refused("tarawa.reroll", entry=shot["seq"], dice=[5, 6])


def test_a_failed_push_does_not_fail_the_action(ann, monkeypatch, django_capture_on_commit_callbacks):
    def broken(*arguments):
        raise ConnectionError

    monkeypatch.setattr("campaign.engine.hooks.AFTER_COMMIT", [broken])
    with django_capture_on_commit_callbacks(execute=True) as pushes:
        assert ann.do("dice.roll", formula="d6", dice=[4])["total"] == 4
    assert len(pushes) == 1


def test_a_seat_revoked_while_its_request_waited_does_not_act(gm, ann):
    assert ann.seat.table.seq == 1
    gm.do("seat.revoke", seat=ann.seat.number)
    with pytest.raises(engine.Unseated):
        engine.perform(ann.seat, "dice.roll", {"formula": "d6"})
