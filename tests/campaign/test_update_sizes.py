"""What a page is sent does not grow with the squad or with the catalog."""

import json
from types import SimpleNamespace

import pytest

from campaign.core.games import GAMES
from campaign.engine.perform import perform
from campaign.live.watchers import Watcher, prepare
from tests import dom
from tests.cast import gm_with_rules, new_gm
from tests.factories import lengthen


def sent(person, after, language="en"):
    return len(person.page(f"update?after={after}", language).encode())


@pytest.mark.parametrize("marines", [12, 120])
def test_a_roll_in_an_open_turn_sends_the_gm_one_row(gm, ann, marines):
    for first in range(1, marines, 50):
        gm.do("tarawa.enlist", marines=[{"name": f"Marine {one}"} for one in range(first, min(first + 50, marines))])
    gm.do("scene.start", title="The reef", danger="dangerous")
    gm.do("tarawa.turn.open", options=[{"text": "Fire", "attribute": "combat", "stake": "low"}])
    ann.do("tarawa.turn.answer", option="A")
    seq = ann.do("tarawa.roll", attribute="combat", stake="low", dice=[20])["seq"]
    assert sent(gm, seq - 1) <= 5000
    assert [name for name in gm.update(seq - 1)["panels"] if name.startswith("thrown-")] == [f"thrown-{ann.sheet}"]
    assert dom.text(dom.only(gm.page("ladder"), "div:has(> .rung)")).count("Marine") == marines - 1


def pushed(person, action, **arguments):
    """The result is what a socket that has just opened is sent for the action."""
    table = person.seat.table_id
    watcher = Watcher(person.seat, None, "en", None, person.state()["table"]["seq"], SimpleNamespace(paused=False))
    prepare(table, [watcher])
    [(_watcher, message)] = prepare(table, [watcher], perform(person.seat, action, arguments).as_committed())
    return message


@pytest.mark.parametrize("game", GAMES)
def test_a_new_item_sends_the_parts_that_differ_and_not_the_sheet(db, game):
    ann = gm_with_rules(game).add_player("Ann")
    message = pushed(ann, "gear.add", name="Rope", load=1)
    assert len(message) <= 5000
    assert "Rope" in json.loads(message)["panels"][f"gear-of-{ann.sheet}"]


def test_a_page_that_may_have_fetched_a_step_between_gets_whole_panels(gm, ann):
    watcher = Watcher(ann.seat, None, "en", None, ann.state()["table"]["seq"], SimpleNamespace(paused=False))
    for steps in ((1,), (1, -1)):
        for by in steps:
            ann.do("sheet.adjust", field="shock", by=by)
        [(_watcher, message)] = prepare(ann.seat.table_id, [watcher])
    assert "status" in json.loads(message)["panels"]


def test_a_long_catalog_is_searched_and_not_sent(db):
    ann = new_gm("road").add_player("Ann")
    short = sent(ann, ann.do("gear.add", name="Rope", load=0)["seq"] - 1)
    lengthen("gear", "revolver", 500)
    lengthen("perks", "tough", 500)
    assert sent(ann, ann.do("gear.add", name="Cord", load=0)["seq"] - 1) < short

    assert len(dom.select(ann.page("find-gear"), "[data-do]")) == 20
    for kind in ("gear", "perks"):
        button = dom.only(ann.page(f"find-{kind}?q=ЕЛКА+477"), "[data-do]")
        form = {"content_type": "application/x-www-form-urlencoded"}
        assert (
            ann.client.post(f"{ann.base}do/{button.get('data-do')}", button.get("data-args"), **form).status_code == 200
        )
    assert (ann.view()["perks"], len(ann.view()["gear"])) == (["x-477"], 3)
    assert dom.values(ann.page(), "[name='perks[]']", "value") == ["x-477"]
