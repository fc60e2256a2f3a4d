"""Seeded random play: any action of a game, with arguments made up from its fields. Refusals are part of it."""

import random
from contextlib import suppress
from itertools import islice
from unittest import mock

from campaign.core.games import GAMES
from campaign.core.state import TableState
from campaign.engine.actions import open_to
from campaign.engine.perform import perform
from campaign.models import Entry, Group, Record, Roll, Table
from rules.dice.source import FairDice
from rules.refusal import Refusal
from sheets.models import Sheet
from tests.cast import gm_with_rules

# What cannot be undone, or would stop the play.
LEFT_OUT = ("seat.", "log.reveal", "table.archive", "session.close", "sheet.import", "scene.import", "tarawa.enlist")
SHEETS = {
    *("sheet", "sheets", "to", "target", "targets", "watch", "cover", "ally", "partner", "vehicle", "store"),
    *("comrade", "only", "style", "cargo"),
}
RECORDS = {
    *("harm", "question", "task", "turn", "note", "scene", "handout", "clock", "danger", "ready"),
    *("words", "critical", "proposal"),
}
LISTS = {"item": "gear", "hold": "holds", "trap": "traps", "state": "states", "bonus": "bonuses"}  # on a sheet
FIRST_SHEETS = {
    "tarawa": {"combat": 3, "physics": 3, "grit": 3, "intellectual": 3, "leadership": 3, "luck": 3},
    "road": {"skills": ["acrobatics", "repair"], "perks": ["heads-or-tails", "battle-rush"]},
    "fallout": {"luck": 10, "level": 9, "hp": 20, "skills": {"Sneak": 50}, "counters": {"Caps": 5}},
    "own": {"playbook": "keeper", "stats": {"grit": 1, "wits": -1}, "values": {"oil": 4}},
}
OF_OWN_SHEETS = {"stats": ["grit", "salt"], "values": ["harm", "oil"], "limits": ["oil"]}
# The heart of each game comes up more often, with the arguments that chance alone would seldom get right.
OFTEN = {
    "tarawa": [
        ("tarawa.turn.open", {"text": "The pier"}),
        ("tarawa.roll", {"attribute": "combat", "stake": "low"}),
        ("tarawa.luck", {"purpose": "consequences"}),
        ("tarawa.turn.resolve", {"casualties": ["killed", "light"]}),
        ("tarawa.turn.apply", {}),
    ],
    "road": [
        ("gear.pick", {"row": "smg"}),
        ("road.move", {"move": "rock-n-roll", "weapon": 1}),
        ("road.move", {"move": "assess"}),
        ("road.confirm", {}),
        ("road.enemy.add", {"template": "raider"}),
        ("road.vehicle.add", {"template": "pickup"}),
    ],
    "fallout": [
        ("table.set", {"base_game": True}),
        ("fallout.enemy.add", {"template": "scavenger"}),
        ("fallout.attack", {}),
        ("fallout.save", {}),
        ("fallout.load", {}),
        ("fallout.load_check", {}),
        ("fallout.test", {"skill": "Sneak"}),
        ("fallout.spend", {"on": "reroll"}),
    ],
    "own": [
        ("own.move", {"move": "come-to-blows"}),
        ("own.move", {"move": "read-the-fog"}),
        ("own.move", {"move": "call-the-drowned"}),
        ("own.apply", {}),
        ("own.change", {"value": "troubles", "option": "lost"}),
        ("own.npc.add", {"name": "Орёл"}),
    ],
}


class SeededDice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides):
        return self.random.randint(1, sides)

    def in_use(self):
        """These dice stand in for every die that the server rolls."""
        return mock.patch.object(FairDice, "roll", self.roll)


class RandomPlay(SeededDice):
    def __init__(self, game, seed):
        super().__init__(seed)
        self.game = game
        self.gm = gm_with_rules(game, **({} if GAMES[game].always_style else {"style_dice": True}))
        self.players = [self.gm.add_player(name, **FIRST_SHEETS[game]) for name in ("Ann", "Боб", "Cy")]
        self.start = self.state.table.seq
        self.actions = {
            one.id: one for one in open_to(self.gm.seat, self.state.game) if not one.id.startswith(LEFT_OUT)
        }

    @property
    def state(self):
        return TableState(Table.objects.get(pk=self.gm.seat.table_id))

    def play(self, steps):
        for _step in range(steps):
            self._attempt()
        return self

    def entries(self, count):
        """Plays until that many actions have succeeded, and yields the entry of each."""
        return islice(filter(None, (self._attempt() for _step in range(20 * count))), count)

    def _attempt(self):
        with self.in_use(), suppress(Refusal):
            self.done = perform(self.gm.seat, *self._next())
            return self.done.entry
        return None

    def _next(self, among=None):
        if not among and self.random.random() < 0.4:
            action_id, given = self.random.choice(OFTEN[self.game])
            fields, chance = self.actions[action_id].fields, 0
        else:
            action_id, given = self.random.choice(among or list(self.actions)), {}
            action, chance = self.actions[action_id], 0.25
            written = action.writes(self.state.game, None).items() if action.writes else ()
            fields = {**action.fields, **dict(self.random.sample(list(written), min(2, len(written))))}
        fields = {name: field for name, field in fields.items() if name != "dice"}
        return action_id, self._values(fields, chance) | given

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
        if name == "stash":
            return max((one.number for one in state.stashes), default=0)
        if name == "picture":
            return self.gm.upload()
        if name == "others_group":
            return next((sheet.group for sheet in state.sheets if sheet.number == other), 0)
        if name == "status":
            return max((one.id for one in mine.statuses), default=0)
        if listed := LISTS.get(name):
            return max((one["id"] for one in mine.body.get(listed, ())), default=0)
        return {"me": me, "other": other, "group": mine.group, "newest": state.sheets[-1].number}[name]

    def _values(self, fields, chance):
        wanted = (name for name, one in fields.items() if one.required or name in ("sheet", "sheets"))
        names = [*wanted, *(name for name in fields if self.random.random() < chance)]
        return {name: self._value(name, fields[name]) for name in names}

    def _value(self, name, field):
        pick = self.random.choice
        match field.shape:
            case "choice":
                return pick(list(field.options))
            case "flag":
                return pick([True, False])
            case "list":
                return [self._value(name, field.item) for _ in range(pick([1, 2]))]
            case "object":
                return self._values(field.fields, 0.25)
            case "values" if self.game == "own" and name in OF_OWN_SHEETS and self.random.random() < 0.9:
                return {pick(OF_OWN_SHEETS[name]): pick([0, 1, 2])}
            case "values":
                return {"name_en": pick(self._texts(name))}
            case "whole" | "number":
                return pick(self._numbers(name) or [min(max(one, field.min_value), field.max_value) for one in (1, 2)])
        return pick(self._texts(name))

    def _numbers(self, name):
        table = {"table": self.gm.seat.table_id}
        if name == "entry":
            rolls = Roll.objects.filter(open=True, **table).order_by("-number").values_list("number", flat=True)
            played = Entry.objects.filter(seq__gt=self.start, **table).order_by("-seq").values_list("seq", flat=True)
            return [*rolls[:3], *played[2:3]] or [0]
        model = Sheet if name in SHEETS else Record if name in RECORDS else None
        model = Group if name in ("group", "groups", "into") else model
        return model and list(model.objects.filter(**table).order_by("number").values_list("number", flat=True))

    def _texts(self, name):
        rows = self.state.settings.catalog.rows
        kinds = {
            "move": "moves",
            "skill": "skills",
            "skills": "skills",
            "perk": "perks",
            "perks": "perks",
            "row": "gear",
        }
        if name == "row" and self.game == "fallout":
            return [*rows["weapons"], *rows["armour"], *rows["medicine"]]
        if self.game == "own" and name in ("move", "moves", "playbook"):
            return list(rows["playbooks" if name == "playbook" else "own-moves"])
        if name in kinds and (self.game == "road" or name == "row"):
            return list(rows[kinds[name]])
        return {
            "formula": ["2d6+1"],
            "roll": ["", "combat", "assess"],
            "damage": ["1d8"],
            "time": ["14:30"],
            "deadline": ["2040-01-01T00:00"],
            "field": ["stress", "shock", "hp", "aim"],
            "option": ["A", "B"],
            "skill": ["Sneak"],
            "counter": ["Caps"],
            "trait": ["wiry", "tinkerer"],
            "traits": ["wiry", "bookworm"],
            "heals": ["1d4"],
            "value": ["harm", "oil", "lessons"],
            "stat": ["grit", "salt"],
            "outcome": ["miss", "partial", "full"],
            "template": ["raider", "pickup", "scavenger"],
        }.get(name, ["Орёл", "=1+1 <b>", "Coffee"])


def pieces(table_id):
    """Everything in play. What an undo has taken away stays in the database, marked as removed."""
    found = {"table": list(Table.objects.filter(pk=table_id).values(*Table.tracked))}
    for model in (Group, Sheet, Roll, Record):
        rows = model.objects.filter(table_id=table_id, removed=False).order_by("number")
        found[model.__name__] = list(rows.values("number", *model.tracked))
    return found
