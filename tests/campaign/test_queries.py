import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core import queries
from campaign.core.games import GAMES
from campaign.engine.perform import perform
from campaign.live.watchers import Watcher, prepare
from campaign.models import Entry, Roll, Seat, Table
from sheets.models import Sheet
from tests.cast import gm_with_rules
from tests.random_play import FIRST_SHEETS

# A miss takes more queries than a hit, so the moves' dice are fixed.
ROLLS = {
    "tarawa": ("tarawa.roll", {"attribute": "combat", "stake": "low"}),
    "road": ("road.move", {"move": "assess", "dice": [1, 1]}),
    "fallout": ("fallout.test", {"skill": "Sneak"}),
    "own": ("own.move", {"move": "read-the-fog", "dice": [1, 1]}),
}


class Reading:
    paused = False


def queries_at(game, sheets):
    """For a roll, for pushing it to every seat, and for the dashboard. Everyone has a roll open already."""
    gm, (action, arguments) = gm_with_rules(game), ROLLS[game]
    if game == "tarawa":
        gm.do("tarawa.turn.open")
    for number in range(sheets):
        sheet = perform(gm.seat, "seat.add", {"name": f"Player {number}"}).entry.sheet
        perform(gm.seat, "sheet.set", {"sheet": sheet, **FIRST_SHEETS[game]})
        if number < sheets - 1:
            perform(gm.seat, action, {"sheet": sheet, **arguments})
    seats = list(Seat.objects.filter(table=gm.seat.table).select_related("table").order_by("number"))
    watchers = [Watcher(seat, None, "en", None, seat.table.seq, Reading) for seat in seats]
    prepare(gm.seat.table_id, watchers)
    gm.page()
    counts = []
    for step in (lambda: perform(seats[-1], action, arguments), lambda: prepare(gm.seat.table_id, watchers), gm.page):
        with CaptureQueriesContext(connection) as made:
            step()
        counts.append(len(made))
    return counts


@pytest.mark.parametrize("game", GAMES)
def test_as_many_queries_for_48_sheets_as_for_12(db, game):
    assert queries_at(game, 48) == queries_at(game, 12)


@pytest.mark.parametrize(
    ("model", "conditions"),
    [
        (Roll, {"open": True, "parent": None}),
        (Roll, {"open": False}),
        (Entry, {"seq__gt": 1, "seq__lte": 2, "key": ""}),
    ],
)
def test_a_written_out_query_reads_what_the_orm_does(ann, model, conditions):
    for formula in ("d6 ё", "d8 # %s"):
        ann.do("dice.roll", formula=formula)
    [ours], [theirs] = queries.select(model, **conditions), model.objects.filter(**conditions)
    assert all(getattr(ours, field.attname) == getattr(theirs, field.attname) for field in model._meta.fields)


def test_the_databases_work_does_not_grow_with_the_log(gm, ann):
    if connection.vendor != "sqlite":
        pytest.skip("counts the steps of SQLite's own machine")

    def steps_after(more):
        table = Table.objects.get(pk=gm.seat.table_id)
        entry, roll = Entry.objects.filter(table=table).values().last(), Roll.objects.values().last()
        seqs = range(table.seq + 1, table.seq + more + 1)
        Entry.objects.bulk_create(Entry(**entry | {"id": None, "seq": seq, "roll": seq}) for seq in seqs)
        Roll.objects.bulk_create(Roll(**roll | {"id": None, "number": seq, "open": False}) for seq in seqs)
        Table.objects.update(seq=seqs[-1])
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
        ann.api("actions/tarawa.roll", ROLLS["tarawa"][1], **{"idempotency-key": str(more)})
        gm.page(), ann.page(), ann.update(seqs[-1])
        connection.connection.set_progress_handler(None, 0)
        Entry.objects.update(key="")
        return len(steps)

    ann.do("tarawa.roll", **ROLLS["tarawa"][1])
    assert steps_after(100) * 1.1 > steps_after(2000)


def test_a_roll_outside_a_turn_reads_no_other_sheet(gm, ann, bob):
    done = perform(ann.seat, "tarawa.roll", {"attribute": "combat", "stake": "low"})
    assert list(done.play._pieces[Sheet]) == [ann.sheet]
