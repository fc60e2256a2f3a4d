"""Two turns that differ only in their secrets must look the same from another seat."""

import json
import re

import pytest

from tests import dom
from tests.cast import new_gm

MARKER = "zebra"


def play(*, danger, mark, threshold, draft, die, option, factors, casualties):
    gm = new_gm()
    ann, bob = gm.add_player("Ann", luck=1), gm.add_player("Bob")
    gm.do("scene.start", title="Pier", secret_danger=danger)
    task = gm.do("tarawa.task.add", name="The pillbox", threshold=threshold, hidden=True)["task"]
    options = [{"text": "Fire", "weapon": "heavy", "difficulty": "hard", "mark": mark}, {"text": "Run", "stress": 1}]
    gm.do("tarawa.turn.open", options=options)
    gm.do("tarawa.turn.draft", text=draft)
    ann.do("tarawa.turn.answer", option=option, audience="private")
    ann.do("tarawa.turn.post", post=draft)
    ann.do("tarawa.roll", attribute="combat", stake="low", dice=[die], audience="private")
    ann.do("tarawa.luck", purpose="consequences", dice=[die], audience="private")
    ann.do("tarawa.question.ask", text=draft, audience="private")
    gm.do("tarawa.luck", sheet=bob.sheet, purpose="consequences", dice=[die], audience="blind")
    gm.do("tarawa.turn.mark", sheet=bob.sheet, factors=factors)
    seen = [bob.everything_seen()]
    gm.do("tarawa.turn.resolve", casualties=casualties)
    seen.append(bob.everything_seen())
    gm.do("tarawa.turn.apply", hits=[], scores=[{"sheet": ann.sheet, "task": task, "points": die}])
    seen.append(bob.everything_seen())
    seen.append(dom.only(gm.page(), "#result-plain").text)
    return [normal(one, gm.seat.table_id) for one in seen]


def normal(text, table):
    text = re.sub(r'\d{4}-\d\d-\d\dT[\d:.+]+|value="\w{64}"|bookmark\W+[\w.-]+', "", text)
    return re.sub(rf'(/t/|data-table="|"table": {{"id": ){table}\b', "", text)


def test_secrets_change_no_byte_that_another_seat_gets(db):
    one = play(
        danger="calm",
        mark="right",
        threshold=917,
        draft=MARKER,
        die=91,
        option="A",
        factors=["right"],
        casualties=["killed"],
    )
    other = play(
        danger="very-dangerous",
        mark="wrong",
        threshold=4242,
        draft="okapi",
        die=7,
        option="B",
        factors=[],
        casualties=[],
    )
    assert one == other
    assert MARKER not in "".join(one)
    assert "The pillbox" in one[0]


@pytest.mark.parametrize("secret", ["mark", "draft", "resolve again"])
def test_the_gms_secret_work_reaches_players_as_a_bare_seq(gm, ann, secret):
    gm.do("tarawa.turn.open")
    gm.do("tarawa.turn.resolve", casualties=[])
    seq = {
        "mark": lambda: gm.do("tarawa.turn.mark", sheet=ann.sheet, factors=["wrong"]),
        "draft": lambda: gm.do("tarawa.turn.draft", text=MARKER),
        "resolve again": lambda: gm.do("tarawa.turn.resolve", casualties=["killed"]),
    }[secret]()["seq"]
    assert ann.update(seq - 1).keys() == {"after", "seq", "focus"}


def test_a_public_answer_does_not_publish_a_private_question(gm, ann, bob):
    question = ann.do("tarawa.question.ask", text=MARKER, audience="private")["question"]
    gm.do("tarawa.question.answer", question=question, text="The tide is out", free=True, audience="all")
    assert (MARKER in json.dumps(bob.log()), "The tide" in bob.log()[-1]["text"]) == (False, True)
