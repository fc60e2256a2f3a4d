import pytest

from campaign.core.state import TableState
from campaign.log.cards import plain_text, write
from campaign.models import Group, Record, Roll, Table
from rules.refusal import Refusal
from sheets.models import Sheet
from sheets.words import explain
from tests.campaign.road.conftest import armed


@pytest.fixture
def state(gm, ann, foe, car):
    gm.do("table.set", harm_waits=True)
    gm.do("road.chase", range="close", night=True)
    gm.do("road.bonus", sheet=ann.sheet, value=-20, text="Dazed")
    ann.do("road.confirm", entry=ann.do("road.move", move="read-person", dice=[6, 6])["seq"])
    shot = ann.do("road.move", move="rock-n-roll", weapon=armed(ann, "revolver"), target=foe, dice=[6, 6])
    ann.do("road.confirm", entry=shot["seq"])
    return TableState(Table.objects.get(pk=gm.seat.table_id))


def test_every_number_and_word_that_no_play_could_make_is_named(state):
    (shooter, enemy, vehicle), roll = state.find(Sheet), state.find(Roll)[-1]
    harm, group = state.find(Record)[0].state, state.find(Group)[0].state
    for holder, field, value, where in [
        (shooter.body["gear"][0], "ammo", 50_000_000, "“Ann”"),
        (shooter.body["gear"][0], "ammo_crossed", -1, "gear.1.ammo_crossed"),
        (shooter.body["gear"][0]["name"], "en", "x" * 9999, "gear.1.name"),
        (shooter.body, "gear", shooter.body["gear"] * 2, "gear"),
        (shooter.body["health"], "lost", -50_000_000, "health.lost"),
        (shooter.body["holds"][0], "questions", [{}] * 5000, "questions"),
        (shooter.body, "bonuses", [{"id": 1, "scene": 0, "text": {}, "lasts": "ever"}], "lasts"),
        (enemy.body, "fire", 4, "“Raider”"),
        (enemy.body, "health_boxes", 0, "health_boxes"),
        (vehicle.body, "driver", 2**70, "driver"),
        (roll.state["roll"], "dice", [7, 1], f"Roll {roll.number}"),
        (roll.state["roll"], "dice", [1, 1, 1], "roll.dice"),
        (roll.state["roll"], "ruled", "great", "roll.ruled"),
        (roll.state, "texts", {}, "texts"),
        (roll.state, "vehicle", shooter.number, "vehicle"),
        (roll.state["strike"], "harm", "acid", "strike.harm"),
        (roll.state["listed"][0], "amount", 10**9, "listed.1.amount"),
        (harm["harm"], "amount", -3, "harm.amount"),
        (group, "range", ["close"], "range"),
        (group, "night", "yes", "night"),
    ]:
        state.game.check_imported(state)
        sound, holder[field] = holder.get(field, 0), value
        with pytest.raises(Refusal) as refused:
            state.game.check_imported(state)
        assert where in explain(refused.value)
        holder[field] = sound


def test_books_that_an_undo_could_upset_are_named_but_do_not_stop_an_import(state):
    assert not list(state.game.invariants(state))
    shooter, _enemy, vehicle = state.find(Sheet)
    shooter.body["traps"] = [{"id": number, "skill": "traps", "text": "Wire"} for number in range(101)]
    vehicle.body |= {"passengers": [shooter.number], "gear": shooter.body["gear"], "cargo_limit": 0}
    assert [one.code for one in state.game.invariants(state)] == ["list_full", "no_room", "two_places"]
    state.game.check_imported(state)


@pytest.mark.parametrize(
    ("message", "values"),
    [
        ("road.ammo", {"weapon": {"": "Gun"}, "left": 50_000_000, "ammo": 90_000_000}),
        ("road.box", {"tracks": {"health": [{"clean": 50_000_000}, {"clean": 0, "lost": 50_000_000}]}}),
    ],
)
def test_an_entry_from_a_file_cannot_blow_up_its_card(message, values):
    values = values | {"by": "Ann"}
    assert len(plain_text(write(message, values, None), values)) < 100
