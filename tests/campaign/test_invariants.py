"""A state machine that plays and undoes every action of a game, and audits the table after each step."""

import json

import pytest

from campaign.core.games import GAMES
from campaign.engine.actions import open_to
from campaign.engine.invariants import faults
from campaign.engine.perform import perform
from campaign.files.table_import import import_table
from campaign.models import Entry, Record, Roll
from rules.refusal import Refusal
from tests.campaign.files.conftest import exported
from tests.cast import Person
from tests.random_play import RandomPlay
from tests.random_scripts import BY_THE_PLAYER, EVERYONE, SCRIPTS

# These are about who sits at the table, take a file, or would stop the play. Their own tests cover them.
NOT_PLAY = ("seat.", "table.archive", "sheet.import", "scene.import")
NOT_IN = {"tarawa": ("scene.clear",), "road": ("group.",), "fallout": ("group.", "gear.pick")}
# The GM may correct a sheet into debt. The sheet then says what is owed.
CORRECTIONS = {"sheet.set", "sheet.adjust", "fallout.strike_out", "fallout.load"}
DEBTS = {"fate_owed", "fate_limit"}


class AuditedPlay(RandomPlay):
    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.reached, self.known_faults = set(), set()
        everything = (one.id for one in open_to(self.gm.seat, self.state.game))
        self.wanted = {one for one in everything if not one.startswith((*NOT_PLAY, *NOT_IN[game]))}

    def step(self, action, arguments, seat=None):
        try:
            with self.in_use():
                entry = perform(seat or self.gm.seat, action, arguments).entry
        except Refusal:
            return
        self.reached.add(action)
        found = {(fault.code, fault.values.get("name")) for fault in faults(self.state)}
        new = {code for code, _name in found - self.known_faults}
        assert new <= (DEBTS if action in CORRECTIONS else set()), f"after {entry}"
        self.known_faults = found

    def any_action(self):
        unreached = sorted(self.wanted & self.actions.keys() - self.reached)
        self.step(*self._next(unreached if self.random.random() < 0.7 else None))

    def undo(self):
        standing = Entry.objects.filter(table=self.gm.seat.table_id, seq__gt=self.start, undone_by=None)
        latest = list(standing.order_by("-seq").values_list("seq", flat=True)[:25]) or [0]
        self.step("log.undo", {"entry": self.random.choice(latest), "with_later": self.random.random() < 0.8})

    def take_back(self):
        player = self.random.choice(self.players)
        self.step("sheet.adjust", {"field": "luck", "by": 1}, player.seat)
        self.step("log.take_back", {}, player.seat)

    def script(self):
        scripts = SCRIPTS[self.game]
        useful = [one for one in scripts if {action for action, _arguments in one} - self.reached]
        players = {one.seat.number: one for one in self.players}
        cast = {one.number: players[one.seat] for one in self.state.in_play() if one.seat in players}
        if len(cast) < 2:
            self.step("sheet.add", {"name": "Eve", "seat": self.random.choice(list(players))})
            return
        me, other = self.random.sample(list(cast), 2)
        for action, arguments in self.random.choice(useful or scripts):
            player = cast[me] if action in BY_THE_PLAYER else self.gm
            each = [{"sheet": one.number} for one in self.state.in_play()]
            for whose in each if arguments.get("sheet") == EVERYONE else [{}]:
                self.step(action, self.fill_in(arguments | whose, me, other), player.seat)

    def fill_in(self, value, me, other):
        if isinstance(value, dict):
            return {name: self.fill_in(one, me, other) for name, one in value.items()}
        if isinstance(value, list):
            return [self.fill_in(one, me, other) for one in value]
        if not str(value).startswith("@"):
            return value
        state, name = self.state, value[1:]
        mine = next((sheet for sheet in state.sheets if sheet.number == me), state.sheets[0])
        if name in ("roll", "record", "turn"):
            rows = {"roll": Roll.objects, "record": Record.objects, "turn": Record.objects.filter(kind="turn")}[name]
            return rows.filter(table=state.table).order_by("number").values_list("number", flat=True).last() or 0
        if name == "entry":
            return state.table.seq
        if name == "picture":
            return self.gm.upload()
        if name == "others_group":
            return next((sheet.group for sheet in state.sheets if sheet.number == other), 0)
        if name in ("item", "hold", "trap", "state"):
            return max((one["id"] for one in mine.body.get("gear" if name == "item" else f"{name}s", ())), default=0)
        return {"me": me, "other": other, "group": mine.group, "newest": state.sheets[-1].number}[name]

    def run(self, at_least):
        rules = [self.any_action] * 6 + [self.script, self.undo, self.undo]
        for count in range(at_least + 800):
            self.random.choice([*rules, self.take_back] if count % 5 == 0 else rules)()
            if count >= at_least and self.wanted <= self.reached:
                break


@pytest.mark.parametrize(
    ("seed", "steps"), [(1, 300), *(pytest.param(seed, 1000, marks=pytest.mark.soak) for seed in range(2, 10))]
)
@pytest.mark.parametrize("game", GAMES)
def test_every_action_and_any_undo_keep_the_invariants(db, game, seed, steps):
    table = AuditedPlay(game, seed)
    table.run(steps)
    assert table.wanted - table.reached == set()
    assert all(one.page() for one in (table.gm, *table.players))
    first = exported(table.gm)
    assert json.loads(exported(Person(import_table(first)))) == json.loads(first)
