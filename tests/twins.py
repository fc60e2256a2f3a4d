"""Two tables get the same open actions and different secret ones, all of them drawn from the random games.

What is secret goes by what the person meant, and never by the audience that the engine chose.
After each secret, both tables go on from the same round numbers, so their entries and pieces need no renumbering.
"""

import json
import random
import re
from collections import Counter
from contextlib import suppress

from django.db import transaction

from campaign.core.viewer import PRIVATE
from campaign.engine.actions import ACTIONS
from campaign.engine.perform import perform
from campaign.models import Entry, Seat, Table
from campaign.notices.reasons import is_for_the_feed, kind_of_entry, standing_reasons
from rules.refusal import Refusal
from sheets.models import Sheet
from tests.cast import Person
from tests.random_play import FIRST_SHEETS, RECORDS, SHEETS, RandomPlay, SeededDice
from tests.random_scripts import EVERYONE, SCRIPTS

GROUPS = {"group", "groups", "into"}
NAMING = {*SHEETS, *RECORDS, *GROUPS, "entry"}
STRIDE = 100
THE_GMS_OWN = (
    *("note.remove", "scene.duplicate", "scene.prepare", "scene.discard", "scene.add_", "scene.drop", "scene.keep"),
    *("handout.add", "handout.remove", "tarawa.turn.draft", "tarawa.turn.mark"),
)
WAYS_TO_HIDE = {
    "clock.add": {"secret": True},
    "note.write": {"shared": False},
    "catalog.write": {"secret": True, "kind": "gear", "values": {"name_ru": "Тайник"}},
    "roll.ask": {"private": True},
    "road.enemy.add": {"shown": "hidden"},
    "road.vehicle.add": {"shown": "hidden"},
    "fallout.enemy.add": {"shown": "hidden"},
    "own.npc.add": {"shown": "hidden"},
    "stash.add": {"hidden": True},
}
# Each of these tells the whole table something, whatever it names.
NEVER_SECRET = (
    *("log.reveal", "story.pin", "scene.play", "road.show", "fallout.show", "fallout.step", "clock.set"),
    *("group.", "sheet.assign", "sheet.remove", "sheet.offer", "sheet.withdraw", "sheet.take"),
    *("catalog.keep", "catalog.restore", "catalog.accept", "catalog.decline", "pack.import"),
    *("stash.show", "stash.loot", "money.split", "own.show", "own.rules", "own.value."),
)
# Each of these is open, and its outcome rests on the insiders' secrets. So it reveals them.
NEVER_OPEN = ("table.set", "group.", "sheet.assign", "tarawa.turn.resolve", "fallout.load", "picture.remove")
ENDS_A_SCENE = ("scene.start", "scene.play", "day.next")


class Twin(RandomPlay):
    """Ann and Dee are the insiders. Боб and Cy are outside their secrets, as is the shared screen."""

    def __init__(self, game, seed, settings):
        super().__init__(game, seed)
        ann, *self.outsiders = self.players
        self.insiders = [ann, self.gm.add_player("Dee", **FIRST_SHEETS[game])]
        self.gm.do("table.set", **settings)
        self.screen = Person(Seat.objects.get(token=self.gm.do("seat.add_screen")["token"]))
        self.closed_group = None
        if settings.get("open_groups") is False:
            self.closed_group = self.gm.do("group.split", name="Left", sheets=[one.sheet for one in self.insiders])[
                "group"
            ]
        self.secret_pieces = {one.sheet for one in self.insiders} | ({self.closed_group} - {None})
        self.secret_entries = set()
        self.start, self.in_secret = self.state.table.seq, False

    def is_secret(self, name, number):
        return number in (self.secret_entries if name == "entry" else self.secret_pieces)

    def named_by(self, arguments):
        for name, value in arguments.items():
            for one in value if isinstance(value, list) else [value]:
                if isinstance(one, dict):
                    yield from self.named_by(one)
                elif name in NAMING and isinstance(one, int) and (self.closed_group or name not in GROUPS):
                    yield name, one

    def _numbers(self, name):
        numbers = super()._numbers(name)
        if not numbers or (name in GROUPS and not self.closed_group):
            return numbers
        return [one for one in numbers if self.is_secret(name, one) == self.in_secret] or [0]

    def steps(self, script=None):
        """The steps are one random action or a script, for the people on this side of the secrets."""
        if not script and self.random.random() < 0.6:
            yield self._next()
            return
        me, other = self.random.sample([one.sheet for one in (self.insiders if self.in_secret else self.outsiders)], 2)
        for action, arguments in script or self.random.choice(SCRIPTS[self.game]):
            if EVERYONE not in arguments.values():
                yield action, self.fill_in(arguments, me, other)

    def made_secret(self, action_id, arguments):
        """The result is None if nobody could mean this step as a secret."""
        action, state = ACTIONS[action_id], self.state
        if self.closed_group and "group" in action.fields:
            arguments = arguments | {"group": self.closed_group}
        named = list(self.named_by(arguments))
        if action_id.startswith(NEVER_SECRET) or not all(self.is_secret(*one) for one in named):
            return None
        if action_id in WAYS_TO_HIDE and not (self.closed_group and named):
            return arguments | WAYS_TO_HIDE[action_id]
        if action_id.startswith(THE_GMS_OWN) or (self.closed_group and named):
            return arguments
        if action_id == "handout.show":
            return arguments | {"to": [self.insiders[0].sheet]}
        if action.audience:
            return arguments | {"audience": self.random.choice([PRIVATE, PRIVATE, "blind"]), "recap": None}
        sheets = [state.get(Sheet, number) for name, number in named if name in SHEETS]
        is_a_closed_edit = action.is_edit and not (state.settings["open_sheets"] or state.settings["screen_tracks"])
        follows_a_secret = any(name == "entry" or name in RECORDS for name, _number in named)
        only_hidden = sheets and all(sheet and sheet.hidden for sheet in sheets)
        return arguments if is_a_closed_edit or follows_a_secret or only_hidden else None

    def plain_to_see(self):
        """By the rules, anyone sees a name, a wound or a death, and who has yet to answer a turn."""
        state, plain = self.state, []
        for sheet in (one for one in state.sheets if not one.hidden):
            kind = state.kind_of(sheet)
            if sheet.group != self.closed_group:
                plain += [sheet.retired, kind.at_a_glance(kind.read(sheet))]
            if sheet.group != self.closed_group or sheet.number < STRIDE:
                plain += [sheet.name, sheet.bio, sheet.portrait]
        if not self.closed_group:
            plain += [one["kind"] for who in self.insiders for one in who.awaited() if one["kind"] == "turn"]
        return plain

    def try_in_secret(self, action, arguments):
        """The result is the step as it was done, if it was."""
        if (arguments := self.made_secret(action, arguments)) is None:
            return None
        before, last_number = self.plain_to_see(), self.state.table.last_number
        arguments = {name: value for name, value in arguments.items() if value is not None}
        with self.in_use(), suppress(Refusal), transaction.atomic():
            entry = perform(self.gm.seat, action, arguments).entry
            if self.plain_to_see() != before:
                raise Refusal("no_secret", "")
            self.secret_entries.add(entry.seq)
            self.secret_pieces |= set(range(last_number + 1, self.state.table.last_number + 1))
            return action, arguments
        return None

    def masked(self, text):
        """Times, tokens and the table's own id are all that may differ."""
        text = text.replace(f"/t/{self.gm.seat.table_id}/", "/t/N/")
        return _VARYING.sub("…", text)

    def pushed(self, after):
        """These are the bytes that sockets get, and the reasons for notices."""
        state, outsider = self.state, self.outsiders[0]
        news = Entry.objects.filter(table=state.table, seq__gt=after).order_by("seq")
        told = [kind_of_entry(state, state.viewer(outsider.seat), entry) for entry in news]
        told += [entry.seq for entry in news if is_for_the_feed(state, entry, with_rolls=True)]
        told += [one.key for one in standing_reasons(state, outsider.seat)]
        updates = [one.page(f"update?after={after}") for one in (outsider, self.screen)]
        return self.masked(json.dumps([*filter(None, told), *map(json.loads, updates)], ensure_ascii=False))

    def fetched(self):
        state, outsider, insider = self.state, self.outsiders[0], self.insiders[0].sheet
        paths = [
            *("", f"?sheet={insider}", f"update?sheet={insider}&redraw", "update?after=0", "log?before=999999"),
            *("log?q=Ann", "log?q=Coffee", "log.csv", "dice", "days", f"character/{insider}"),
            *("chronicle?from=0", "chronicle?q=walk", "chronicle/contents", "chronicle/people", "chronicle/post"),
            *("chronicle.markdown", "chronicle.bbcode", "?tab=story&view=talk"),
            *("notebook", "notebook-list?q=Coffee", "notebook-titles", f"notebook?person={insider}"),
            *(name for name, page in state.game.pages.items() if Seat.PLAYER in page.roles),
        ]
        found = {path: outsider.client.get(outsider.base + path).getvalue() for path in paths}
        found |= {f"api/{path}": outsider.api(path).content for path in ("state", "log?limit=1000", "awaited", "notes")}
        found["the shared screen"] = self.screen.client.get(self.screen.base).content
        return {path: self.masked(content.decode()) for path, content in found.items()}


_VARYING = re.compile(
    "|".join(
        (
            r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z]*",
            r"(?<=>)\s*\d\d:\d\d\s*(?=</time>)",
            r"\b[A-Za-z0-9]{64}\b",
            r"\b\d+-[0-9a-f]{12}\b",
            r"""(?<=bookmark": )"[^"]*"|(?<=data-bookmark=)"[^"]*\"""",
            r"""(?<=data-table=")\d+|(?<="table": {"id": )\d+|(?<="table":{"id":)\d+""",
        )
    )
)


class Twins:
    def __init__(self, game, seed, **settings):
        self.tables = [Twin(game, seed * 2 + side, settings) for side in (0, 1)]
        self.random, self.secrets, self.open_steps = random.Random(seed), Counter(), 0
        self.shows_costs = settings.get("open_sheets") or settings.get("screen_tracks")

    def play(self, scripts):
        """The first table plays every script in secret, so that no kind of secret is left to chance."""
        for count, script in enumerate(self.random.sample(scripts, len(scripts)), 1):
            self._open_steps()
            self._secret_steps(script)
            if count % 25 == 0 or count == len(scripts):
                first, second = (table.fetched() for table in self.tables)
                for path, text in first.items():
                    _assert_same(text, second[path], path)

    def _secret_steps(self, script):
        after, done = self.tables[0].state.table.seq, []
        for table, its_script in zip(self.tables, (script, None), strict=True):
            table.in_secret = True
            done += filter(None, (table.try_in_secret(*step) for step in table.steps(its_script)))
        if done:
            self.secrets.update(action for action, _arguments in done)
            rows = Table.objects.filter(pk__in=[table.gm.seat.table_id for table in self.tables])
            rows.update(
                **{
                    name: max(rows.values_list(name, flat=True)) // STRIDE * STRIDE + STRIDE
                    for name in ("seq", "last_number")
                }
            )
            _assert_same(*(table.pushed(after) for table in self.tables), done)

    def _open_steps(self):
        first = self.tables[0]
        first.in_secret = False
        for action, arguments in first.steps():
            is_ruled_out = action.startswith(NEVER_OPEN) or (self.shows_costs and action.startswith(ENDS_A_SCENE))
            if (
                is_ruled_out
                or any(first.is_secret(*one) for one in first.named_by(arguments))
                or "picture" in arguments
            ):
                continue
            after = first.state.table.seq
            if self._try_openly(action, arguments):
                self.open_steps += 1
                _assert_same(*(table.pushed(after) for table in self.tables), (action, arguments))

    def _try_openly(self, action, arguments):
        """A player's answers must be the same, even refusals. The GM's may differ, and the step is then void."""
        by_a_player = (
            Seat.PLAYER in ACTIONS[action].roles and arguments.get("sheet") == self.tables[0].outsiders[0].sheet
        )
        seed, answers = self.random.random(), []
        with transaction.atomic():
            for table in self.tables:
                with SeededDice(seed).in_use():
                    answers.append(
                        (table.outsiders[0] if by_a_player else table.gm).api(f"actions/{action}", arguments)
                    )
            if by_a_player:
                _assert_same(*(table.masked(one.text) for table, one in zip(self.tables, answers, strict=True)), action)
            stands = all(one.status_code == 200 for one in answers) and not any(
                map(_has_changed_an_insider, self.tables)
            )
            transaction.set_rollback(not stands)
        return stands


def _has_changed_an_insider(table):
    """An open step that changes an insider's sheet, such as a rest for all, rightly shows something of it."""
    entry = Entry.objects.filter(table=table.gm.seat.table_id).latest("seq")
    return any(kind == "sheet" and number in table.secret_pieces for kind, number, *_rest in entry.changes)


def _assert_same(first, second, cause):
    if first != second:
        at = next(
            (place for place, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]), len(first)
        )
        start = max(0, at - 150)
        raise AssertionError(
            f"An outsider can tell: {cause}\n{first[start : at + 200]!r}\n{second[start : at + 200]!r}"
        )
