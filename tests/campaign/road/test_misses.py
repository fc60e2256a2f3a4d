"""A miss waits in Needs you for the GM's move."""

from tests import dom


def misses(gm):
    return [one["text"] for one in gm.awaited() if one["kind"] == "miss"]


def test_it_waits_past_the_next_roll_and_is_answered_once(gm, ann):
    missed = ann.do("road.move", move="assess", dice=[1, 1])
    assert ann.asked_about("road.move", move="assess") == ""
    ann.do("road.move", move="assess", dice=[6, 6])
    assert len(misses(gm)) == 1 and dom.select(gm.page(), '.needs [data-do="road.miss.answer"]')
    answered = gm.do("road.miss.answer", entry=missed["seq"])
    assert not misses(gm) and "no longer waits" in gm.refused("road.miss.answer", entry=missed["seq"])
    gm.do("log.undo", entry=answered["seq"])
    assert len(misses(gm)) == 1


def test_an_enemys_attack_or_help_that_lifts_it_ends_the_wait(gm, ann, bob, foe):
    gm.do(
        "road.enemy.attack", sheet=foe, target=ann.sheet, entry=ann.do("road.move", move="assess", dice=[1, 1])["seq"]
    )
    bob.do("road.help", entry=ann.do("road.move", move="assess", dice=[3, 3])["seq"])
    assert not misses(gm)
