import copy

import pytest

from campaign.core.state import TableState
from campaign.models import Group, Record, Roll, Table
from campaign.tarawa.invariants import check_imported, invariants
from rules.refusal import Refusal
from sheets.models import Sheet
from sheets.words import explain

# Names of other pieces, and the words that people type, may be anything.
FREE = {"sheet", "task", "id", "watch", "cover", "instead_of", "unheard", "scene", "count", "points", "modifier"}
FREE |= {"threshold"}  # in a past turn's outcome, where it is only shown
TYPED = {"text", "name", "en", "ru", "", "rank", "role", "skills", "tank", "pass_offered", "post", "proposal", "prose"}
TYPED |= {"order", "commander", "letter", "option", "link"}


@pytest.fixture
def state(gm, bob):
    ann = gm.add_player("Ann", luck=2, stress=5, shock=1, gear=[{"name": "Gun", "load": 3}])
    gm.do("tarawa.state.add", sheets=[ann.sheet], name="Lack of sleep")
    gm.do("tarawa.clock", time="10:00")
    gm.do("tarawa.task.add", name="Wire", threshold=999, npc_weapon="bolt")
    ann.do("tarawa.question.ask", text="Why?")
    for last in (False, True):
        gm.do("tarawa.turn.open", options=[{"text": "Fire", "weapon": "bolt", "stress": 1, "difficulty": "hard"}])
        ann.do("tarawa.turn.answer", option="A")
        ann.do("tarawa.roll", attribute="combat", stake="low")
        ann.do("tarawa.reroll", entry=ann.do("tarawa.luck", purpose="effect")["seq"])
        gm.do("tarawa.turn.enter", sheet=bob.sheet, option="A", attribute="grit", stake="low", action=5, effect=7)
        gm.do("tarawa.turn.mark", sheet=bob.sheet, factors=["right"])
        gm.do("tarawa.turn.resolve", casualties=["light"])
        if not last:
            gm.do("tarawa.turn.apply")
    ann.do("tarawa.adrenaline", points=4)
    return TableState(Table.objects.get(pk=gm.seat.table_id))


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(inner, (*path, key))


def test_every_nested_number_and_word_is_checked(state):
    check_imported(state)
    assert not list(invariants(state))
    passed = set()
    for piece in (one for model in (Sheet, Roll, Record, Group) for one in state.find(model)):
        column = "body" if isinstance(piece, Sheet) else "state"
        whole = getattr(piece, column)
        for (*way, last), value in leaves(whole):
            if value is None or isinstance(value, bool):
                continue
            broken = holder = copy.deepcopy(whole)
            for step in way:
                holder = holder[step]
            holder[last] = "zebra" if isinstance(value, str) else 10**12
            setattr(piece, column, broken)
            try:
                check_imported(state)
                passed.add(next(step for step in reversed([*way, last]) if isinstance(step, str)))
            except Refusal as refusal:
                assert refusal.code == "damaged_file"
        setattr(piece, column, whole)
    assert passed - FREE - TYPED == set()


def test_a_refusal_names_the_piece_and_the_field(state):
    state.sheets[0].body["pools"]["luck"]["gifted"] = 50_000_000
    with pytest.raises(Refusal) as refused:
        check_imported(state)
    assert "“Bob”: pools.luck.gifted" in explain(refused.value)


def test_the_books(state):
    state.sheets[0].body |= {
        "commands_tank": True,
        "gear": [{"id": n, "name": {"": "x"}, "load": 0} for n in range(101)],
    }
    for turn in state.find(Record, kind="turn"):
        turn.open = True
    assert [one.code for one in invariants(state)] == ["list_full", "no_tank", "turn_open"]


def test_a_gift_of_luck_that_has_been_used_is_not_taken_back_alone(gm, bob):
    ann = gm.add_player("Ann", luck=1)
    gift = ann.do("tarawa.give_luck", to=bob.sheet)
    bob.do("tarawa.spend", attribute="luck")
    assert gm.api("actions/log.undo", {"entry": gift["seq"]}).status_code != 200
    assert (ann.view()["rerolls"]["luck"], bob.view()["rerolls"]["luck"]) == (0, 0)
