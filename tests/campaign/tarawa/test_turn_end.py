"""One entry ends a turn, with all that it brings."""

from tests import dom
from tests.random_play import pieces


def resolved(gm, **turn):
    gm.do("tarawa.turn.open", text="The seawall", **turn)
    gm.do("tarawa.turn.resolve", casualties=[])


def counters(who, *names):
    return [who.view()[name] for name in names]


def test_all_of_it_is_one_entry_one_post_and_one_undo(gm, copied):
    ann, bob = gm.add_player("Ann", shock=2), gm.add_player("Bob")
    resolved(gm)
    before = pieces(gm.seat.table_id)
    for_ann = {"sheet": ann.sheet, "morale": -2, "pass": "Think of home", "line": "Zebra glints"}
    ended = gm.do("tarawa.turn.apply", stress=3, morale=-1, minutes=30, style=[bob.sheet], marines=[for_ann])
    assert counters(ann, "stress", "morale", "shock") == [3, 9, 1]
    assert counters(bob, "stress", "morale", "style_dice") == [3, 11, 1]
    assert [word in ann.page() for word in ("Zebra", "Think of home")] == [True, True]
    post = copied(gm, "result-bbcode")
    assert "Stress +3" in post and "Zebra" not in post + bob.everything_seen()
    gm.do("log.undo", entry=ended["seq"])
    assert pieces(gm.seat.table_id) == before
    assert "Zebra glints" in dom.values(gm.page(), "[name$='.line']", "value")


def test_time_passes_before_the_wounds_so_it_takes_none_of_their_shock(gm):
    ann = gm.add_player("Ann")
    resolved(gm)
    gm.do("tarawa.turn.apply", minutes=120, hits=[{"sheet": ann.sheet, "grade": "shock", "shock": 3}])
    assert counters(ann, "shock") == [3]


def test_suppression_is_checked_once_on_the_sum(gm):
    ann = gm.add_player("Ann", stress=10, morale=12)
    gm.do("tarawa.turn.open", options=[{"text": "Go", "attribute": "combat", "stake": "low", "fail_stress": 20}])
    ann.do("tarawa.turn.answer", option="A")
    ann.do("tarawa.roll", attribute="combat", stake="low", dice=[1])
    gm.do("tarawa.turn.resolve", casualties=[])
    gm.do("tarawa.turn.apply", stress=-20)
    assert counters(ann, "stress", "morale") == [10, 12]


def test_a_row_with_no_marine_or_a_second_style_die_refuses_the_whole(gm, ann):
    resolved(gm)
    assert "no marine" in gm.refused("tarawa.turn.apply", marines=[{"line": "For whom?"}])
    gm.do("style.award", sheet=ann.sheet)
    assert gm.refused("tarawa.turn.apply", stress=1, style=[ann.sheet]).startswith("Ann: ")
