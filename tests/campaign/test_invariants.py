"""A state machine that plays and undoes every action of a game, and audits the table after each step."""

import copy
import json
from collections import deque
from contextlib import contextmanager

import pytest
from django.db import transaction

from campaign.core.games import GAMES
from campaign.engine.actions import open_to
from campaign.engine.dropping import WouldDrop
from campaign.engine.invariants import faults
from campaign.engine.perform import perform
from campaign.files.table_import import import_table
from campaign.models import Entry
from rules.refusal import Refusal
from sheets.words import explain
from tests.campaign.files.conftest import exported
from tests.cast import Person
from tests.lineage import Lineage
from tests.losses import awaited_from_anyone, check_losses
from tests.random_play import RandomPlay
from tests.random_scripts import BACK_TO_NORMAL, BY_THE_PLAYER, EVERYONE, SCRIPTS

# These are about who sits at the table, take a file, or would stop the play. Their own tests cover them.
NOT_PLAY = ("seat.", "table.archive", "session.close", "sheet.import", "scene.import")
NOT_IN = {
    "tarawa": ("scene.clear",),
    "road": ("group.",),
    "fallout": ("group.", "gear.pick"),
    "own": ("group.", "sheet.adjust"),
}
# The GM may correct a sheet into debt. The sheet then says what is owed.
CORRECTIONS = {"sheet.set", "sheet.adjust", "fallout.amend", "fallout.strike_out", "fallout.load"}
DEBTS = {"fate_owed", "fate_limit", "skill_points"}


class AuditedPlay(RandomPlay):
    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.reached, self.known_faults, self.lineage = set(), set(), Lineage(self.gm.seat.table_id)
        self.refusals = deque(maxlen=12)  # The latest ones tell why an action was never reached.
        self.awaited = None  # It is read once for each entry, since most steps are refused.
        everything = (one.id for one in open_to(self.gm.seat, self.state.game))
        self.wanted = {one for one in everything if not one.startswith((*NOT_PLAY, *NOT_IN[game]))}

    def step(self, action, arguments, seat=None, *, scripted=False):
        """The action is sent as a page sends it, and the person agrees to whatever the page asks."""
        if self.awaited is None:
            self.awaited = awaited_from_anyone(self.state)
        confirmed = ""
        try:
            with self.in_use():
                try:
                    entry = perform(seat or self.gm.seat, action, arguments | {"dropping": ""}).entry
                except WouldDrop as question:
                    confirmed = explain(question)
                    entry = perform(seat or self.gm.seat, action, arguments | {"dropping": question.digest}).entry
        except Refusal as refusal:
            if scripted:
                self.refusals.append(f"{action}: {explain(refusal)}")
            return None
        state = self.state
        before, self.awaited = self.awaited, awaited_from_anyone(state)
        check_losses(before, self.awaited, state, entry, confirmed)
        self.lineage.add(entry, arguments)
        if action == "log.undo":
            self.lineage.check(state)
        self.reached.add(action)
        found = {(fault.code, fault.values.get("name")) for fault in faults(state)}
        new = {code for code, _name in found - self.known_faults}
        assert new <= (DEBTS if action in CORRECTIONS else set()), f"after {entry}"
        self.known_faults = found
        return entry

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

    def script(self, first=()):
        scripts = SCRIPTS[self.game]
        useful = [one for one in scripts if {action for action, _arguments in one} - self.reached]
        players = {one.seat.number: one for one in self.players}
        cast = {one.number: players[one.seat] for one in self.state.in_play() if one.seat in players}
        if len(cast) < 2:
            self.step("sheet.add", {"name": "Eve", "seat": self.random.choice(list(players))})
            return
        me, other = self.random.sample(list(cast), 2)
        self.play_script([*first, *self.random.choice(useful or scripts)], cast[me], me, other)

    def play_script(self, script, its_player, me, other):
        done = []
        for action, arguments in script:
            player = its_player if action in BY_THE_PLAYER else self.gm
            each = [{"sheet": one.number} for one in self.state.in_play()]
            for whose in each if arguments.get("sheet") == EVERYONE else [{}]:
                done.append(self.step(action, self.fill_in(arguments | whose, me, other), player.seat, scripted=True))
        return list(filter(None, done))

    @contextmanager
    def on_trial(self):
        """Whatever is played inside is forgotten afterwards."""
        kept = copy.deepcopy((self.lineage, self.known_faults))
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.lineage, self.known_faults = kept
        self.awaited = None

    def run(self, at_least):
        rules = [self.any_action] * 6 + [self.script, self.undo, self.undo]
        for count in range(at_least):
            self.random.choice([*rules, self.take_back] if count % 5 == 0 else rules)()
        overdue = [*[self.any_action] * 4, lambda: self.script(BACK_TO_NORMAL[self.game]), self.undo, self.take_back]
        for _step in range(800):
            if self.wanted <= self.reached:
                break
            self.random.choice(overdue)()


@pytest.mark.parametrize(
    ("seed", "steps"), [(1, 300), *(pytest.param(seed, 1000, marks=pytest.mark.soak) for seed in range(2, 10))]
)
@pytest.mark.parametrize("game", GAMES)
def test_every_action_and_any_undo_keep_the_invariants(db, game, seed, steps):
    table = AuditedPlay(game, seed)
    table.run(steps)
    assert not table.wanted - table.reached, "\n".join(table.refusals)
    assert all(one.page() for one in (table.gm, *table.players))
    first = exported(table.gm)
    assert json.loads(exported(Person(import_table(first)))) == json.loads(first)


@pytest.mark.parametrize("game", GAMES)
def test_each_step_of_each_script_is_undone_or_left_behind(db, game):
    """Chance alone would seldom undo the middle of a chain, or end the scene while something waits."""
    table = AuditedPlay(game, seed=1)
    ann, bob, _cy = table.players
    undone = 0
    for script in SCRIPTS[game]:
        with table.on_trial():
            done = []
            for step in script:
                done += table.play_script([step], ann, ann.sheet, bob.sheet)
                if awaited_from_anyone(table.state):
                    with table.on_trial():
                        table.step("scene.start", {"title": "Later"})
            for entry in done[:-1]:
                with table.on_trial():
                    undone += bool(table.step("log.undo", {"entry": entry.seq, "with_later": True}))
    assert undone > 40
