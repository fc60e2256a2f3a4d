import pytest

from campaign.models import Entry
from tests import dom
from tests.cast import new_gm
from tests.random_play import pieces


def adjust(who, field, by, **more):
    return who.do("sheet.adjust", field=field, by=by, **more)["seq"]


def test_only_what_the_entry_changed_is_reversed_and_nothing_is_erased(gm, ann):
    stress = adjust(ann, "stress", 2)
    adjust(ann, "shock", 1)
    before = [entry["seq"] for entry in gm.log()]
    undone = gm.do("log.undo", entry=stress)
    assert (ann.view()["stress"], ann.view()["shock"]) == (0, 1)
    assert [entry["seq"] for entry in gm.log()] == [*before, undone["seq"]]
    assert [entry["seq"] for entry in gm.log() if entry.get("undone")] == [stress]
    amended = dom.only(ann.update(undone["seq"] - 1)["amended"][0], f"#e{stress}")
    assert set(amended.classes) == {"card", "private", "undone"}
    assert "already been undone" in gm.refused("log.undo", entry=stress)


def test_a_later_change_of_the_same_value_is_named_and_both_can_go(gm, ann):
    first, second = adjust(ann, "shock", 2), adjust(ann, "shock", 3)
    assert f"Entry {second} (Ann: Shock +3)" in gm.refused("log.undo", entry=first)
    assert "Ann: Shock +3" in gm.page(f"preview/log.undo?entry={first}&with_later=true")
    assert ann.view()["shock"] == 5
    gm.do("log.undo", entry=first, with_later=True)
    assert ann.view()["shock"] == 0


def test_a_reroll_holds_its_roll_and_an_undone_roll_is_closed(gm):
    ann = gm.add_player("Ann", combat=1)
    roll = ann.do("tarawa.roll", attribute="combat", stake="low")["seq"]
    reroll = ann.do("tarawa.reroll", entry=roll)["seq"]
    assert f"Entry {reroll}" in gm.refused("log.undo", entry=roll)
    gm.do("log.undo", entry=reroll)
    assert ann.view()["rerolls"]["combat"] == 1
    gm.do("log.undo", entry=roll)
    ann.refused("tarawa.reroll", entry=roll)


def test_an_undo_keeps_the_audience(gm, ann, bob):
    gm.do("log.undo", entry=ann.do("dice.roll", formula="d6 zebra", audience="private")["seq"])
    assert [entry["action"] for entry in ann.log()[-2:]] == ["dice.roll", "log.undo"]
    assert bob.log()[-1]["action"] == "seat.add"
    assert "zebra" not in bob.everything_seen()


def test_undoing_revealing_and_seating_are_final(gm, ann):
    revealed = gm.do("log.reveal", entry=gm.do("dice.roll", formula="d6", audience="blind")["seq"])["seq"]
    undone = gm.do("log.undo", entry=adjust(ann, "shock", 1))["seq"]
    for seq in (1, revealed, undone):
        assert "cannot be undone" in gm.refused("log.undo", entry=seq)


def test_a_resolved_turn_and_a_new_day(gm, ann):
    gm.do("style.award", sheet=ann.sheet)
    gm.do("tarawa.turn.open", text="The pier")
    gm.do("tarawa.turn.resolve", casualties=["killed"], dice=[1])
    start = pieces(gm.seat.table_id)
    applied, day = gm.do("tarawa.turn.apply")["seq"], gm.do("day.next")["seq"]
    assert (ann.view()["retired"], ann.view()["style_dice"]) == (True, 0)
    for seq in (day, applied):
        gm.do("log.undo", entry=seq)
    assert pieces(gm.seat.table_id) == start


def test_an_undone_load_brings_back_the_abandoned_stretch(db):
    gm = new_gm("fallout")
    ann = gm.add_player("Ann", hp=30)
    gm.do("fallout.save", dice=[5])
    adjust(ann, "hp", -9)
    gm.do("log.undo", entry=gm.do("fallout.load")["seq"])
    assert (ann.view()["hp"], ann.view()["check_due"]) == (21, False)
    assert not any(entry.get("abandoned") for entry in gm.log())


def test_a_player_takes_back_only_their_own_latest_edit(gm, ann, bob):
    adjust(ann, "stress", 1)
    ann.do("sheet.set", grit=4)
    adjust(gm, "shock", 2, sheet=ann.sheet)
    bob.refused("log.take_back")
    ann.refused("log.undo", 403, entry=3)
    ann.do("log.take_back")
    assert [ann.view()[name] for name in ("stress", "grit", "shock")] == [1, 0, 2]
    ann.refused("log.take_back")
    adjust(ann, "shock", 1)
    adjust(gm, "shock", 1, sheet=ann.sheet)
    assert "changed again" in ann.refused("log.take_back")
    ann.do("sheet.set", grit=5)
    gm.do("sheet.lock", sheet=ann.sheet)
    ann.refused("log.take_back", 403)


def test_a_sheets_history_says_who_changed_what(gm, ann, bob):
    adjust(gm, "shock", 2, sheet=ann.sheet)
    adjust(bob, "stress", 1)
    history = ann.page(f"log?sheet={ann.sheet}")
    assert ("Ann (GM)" in history, "Shock: 0 → 2" in history, "Stress" in history) == (True, True, False)
    assert bob.client.get(f"{bob.base}log?sheet={ann.sheet}").status_code == 403


def test_nobody_is_put_back_into_a_group_that_is_gone_or_a_seat_that_is_empty(gm, ann, bob):
    group = gm.do("group.split", name="Left", sheets=[ann.sheet, bob.sheet])["group"]
    moved, removed = gm.do("group.move", into=2, sheets=[ann.sheet]), gm.do("sheet.remove", sheet=bob.sheet)
    merged = gm.do("group.merge", group=group, into=2)["seq"]
    for entry in (moved, removed):
        assert f"Entry {merged}" in gm.refused("log.undo", entry=entry["seq"])
    assigned = gm.do("sheet.assign", sheet=ann.sheet, seat=bob.seat.number)["seq"]
    gm.do("seat.remove", seat=ann.seat.number)
    gm.do("log.undo", entry=assigned)
    assert gm.view(ann)["seat"] is None


def test_a_turn_is_not_reopened_beside_the_next(gm, ann):
    gm.do("tarawa.turn.open", text="The pier")
    cancelled, second = gm.do("tarawa.turn.cancel")["seq"], gm.do("tarawa.turn.open", text="The wall")["seq"]
    assert f"Entry {second}" in gm.refused("log.undo", entry=cancelled)
    gm.do("log.undo", entry=cancelled, with_later=True)
    assert "The pier" in ann.update(10**6)["panels"]["game-story"]


def test_players_pages_follow_an_undo_of_what_they_could_not_read(gm, ann):
    gm.do("tarawa.turn.open", text="The pier")
    undone = gm.do("log.undo", entry=gm.do("tarawa.turn.resolve", casualties=[])["seq"])["seq"]
    assert "is awaited" in ann.update(undone - 1)["panels"]["game-tab"]


def test_a_revealed_roll_is_struck_through_for_those_who_saw_it(gm, ann):
    rolled = gm.do("dice.roll", formula="d6", audience="blind")["seq"]
    gm.do("log.reveal", entry=rolled)
    gm.do("log.undo", entry=rolled)
    assert [(entry["action"], "undone" in entry) for entry in ann.log()[-2:]] == [
        ("log.reveal", True),
        ("log.undo", False),
    ]


def test_what_a_load_has_taken_back_is_not_taken_back_twice(db):
    gm = new_gm("fallout")
    ann = gm.add_player("Ann", hp=30)
    gm.do("fallout.save", dice=[5])
    adjust(ann, "hp", -9)
    healed, loaded = adjust(ann, "hp", 9), gm.do("fallout.load")["seq"]
    ann.refused("log.take_back")
    assert f"Entry {loaded}" in gm.refused("log.undo", entry=healed)


@pytest.mark.parametrize("change", [[["body", "shock"], "x", 1], [["body", "shock", "x"], 0, 1], [["group"], "x", 2]])
def test_a_damaged_entry_is_refused(gm, ann, change):
    seq = adjust(ann, "shock", 1)
    Entry.objects.filter(table=gm.seat.table, seq=seq).update(changes=[["sheet", ann.sheet, *change]])
    assert "damaged file" in gm.refused("log.undo", entry=seq)
