"""Format versions 1 and 2 are converted alike, since 0.2.0 kept some shapes of 0.1.0 as they were."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.upgrades.rewinding import Conversion, Key, Values

OUTCOME, NEW_PROSE = "tarawa.turn.apply", "tarawa.turn.prose"
HANDOUT = "handout.show"
LEAVING_ROLLS = ("scene.start", "scene.play", "day.next", "road.move", "fallout.damage")
FIRST_GROUP = 2
ANSWER_PARTS = (
    *("choice", "post", "link", "tank", "tarawa.roll", "consequences", "effect"),
    *(f"effect {task}" for task in ("order", "observe", "correct", "drive", "contact")),
)


class AnyGame(Conversion):
    def __init__(self, rows: Mapping[str, Sequence[Any]]) -> None:
        super().__init__(rows)
        self.next_player: dict[int, int] = {}  # by the sheet, as the log is taken back
        self.unapplied: set[int] = set()  # entries whose cards were marked outside the log's changes
        self.retracted: set[int] = set()

    def learn(self, entry: Any) -> None:
        if entry.public.get("not_applied"):
            self.unapplied.add(entry.seq)

    def new_columns(self, key: Key) -> Values:
        return {"made_by": self.created_by.get(key, 0)} if key[0] == "record" else {}

    def convert_entry(self, entry: Any) -> None:
        for (kind, number), piece in self.pieces.items() if self._has_new_players(entry) else ():
            if kind == "sheet" and piece["seat"]:
                self.next_player[number] = piece["seat"]
        is_an_undo = entry.message == "log.undo"
        message, public = (
            (entry.public["message"], entry.public["values"]) if is_an_undo else (entry.message, entry.public)
        )
        answer = public.get("summary", public)
        are_words = message in ("log.say", "story.post") or bool(answer.get("post") or answer.get("link"))
        if entry.audience != "all" and (message == HANDOUT or (are_words and entry.audience == "private")):
            self._give_to_the_seats(entry)
        if message == HANDOUT and (is_an_undo or entry.undone_by):
            entry.secret = entry.secret | ({} if is_an_undo else {"title": public["title"]})
            public["title"] = ""
            self.retracted.add(entry.seq)
        if entry.message == "story.post" and entry.personal:
            entry.personal = {str(entry.seat): part for part in entry.personal.values()}
        if entry.action in LEAVING_ROLLS:
            marked = self.unapplied.intersection(entry.amends)
            entry.changes += [["entry", seq, ["public", "not_applied"], False, True] for seq in sorted(marked)]
            self.unapplied -= marked

    def _has_new_players(self, entry: Any) -> bool:
        return not self.next_player or any(change[2] == ["seat"] for change in entry.changes)

    def _give_to_the_seats(self, entry: Any) -> None:
        """Words were kept for sheets. They go to whoever played each one then, or else was the first to play it."""
        seats = []
        for number in map(int, entry.readers.split()):
            sheet = self.pieces.get(("sheet", number))
            seats.append(number if sheet is None else sheet["seat"] or self.next_player.get(number))
        entry.readers = "".join(f" {seat}" for seat in dict.fromkeys((*seats, entry.seat)) if seat) + " "


class TarawaTurns(AnyGame):
    def __init__(self, rows: Mapping[str, Sequence[Any]]) -> None:
        super().__init__(rows)
        self.applied_by: dict[int, int] = {}  # by the turn
        self.readers: dict[int, str] = {}  # of the entry that applied a turn
        self.rewrites: dict[int, tuple[int, str, str]] = {}  # by the entry: whose prose it rewrote, before and after
        self.latest_prose: dict[int, str] = {}  # by the entry that applied a turn
        self.edited: set[int] = set()
        self.authors: dict[int, int] = {}  # by an answer: who played its marine when its post was last written
        self.posts: dict[int, list[int]] = {}  # by a sheet: those answers, until it has another player

    def learn(self, entry: Any) -> None:
        super().learn(entry)
        for kind, number, path, before, after in entry.changes:
            if kind == "record" and entry.message == "tarawa.turn.answer" and {"post", "link"} & entry.public.keys():
                self.posts.setdefault(entry.sheet, []).append(number)
                self.authors[number] = self.pieces["sheet", entry.sheet]["seat"]
            elif (kind, path) == ("sheet", ["seat"]):
                self.authors |= dict.fromkeys(self.posts.pop(number, ()), before)
            elif kind == "record" and entry.message == OUTCOME and path == ["state", "outcome"]:
                self.applied_by[number], self.readers[entry.seq] = entry.seq, entry.readers
            elif kind == "record" and path == ["state", "outcome", "prose"] and number in self.applied_by:
                # A closed group may have changed since, and its new prose must not reach those who have left it.
                if entry.audience != "all" and entry.readers != self.readers[self.applied_by[number]]:
                    continue
                self.edited |= {self.applied_by[number]} if before and entry.undone_by is None else set()
                self.rewrites[entry.seq] = self.applied_by[number], before, after
                self.latest_prose[self.applied_by[number]] = after

    def converted(self, key: Key, piece: Values) -> Values:
        if key[0] == "group" and key[1] != FIRST_GROUP:
            return piece | {"state": {"parted": key[1]} | piece["state"]}
        if piece.get("kind") == "answer":
            # One flag made the whole answer private, where each part now has its own.
            state = dict(piece["state"])
            whole = dict.fromkeys(ANSWER_PARTS, True) if state.pop("private", False) else {}
            state["privacy"] = whole | state.get("privacy", {})
            return piece | {"state": {"author": self.authors.get(key[1])} | state}
        if piece.get("kind") == "turn":
            state = piece["state"] | {"since": piece["state"].get("since") or self.created_by.get(key, 0)}
            if outcome := state["outcome"]:
                state["outcome"] = outcome | {"answers": self._with_sheets(outcome["answers"])}
            return piece | {"state": state}
        return piece

    def convert_entry(self, entry: Any) -> None:
        super().convert_entry(entry)
        if entry.message == "tarawa.turn.answer" and "turn" not in entry.public:
            entry.public["turn"] = self._open_turn(self.pieces["sheet", entry.sheet]["group"])
        if "summary" in entry.public:
            entry.public["summary"].setdefault("sheet", entry.sheet)
        if entry.message == OUTCOME:
            self._convert_outcome(entry)
        if entry.seq in self.rewrites:
            self._convert_rewrite(entry, *self.rewrites[entry.seq])
        for change in entry.changes:
            if change[0] == "entry" and change[2] == ["public", "answers"]:
                change[3:] = map(self._with_sheets, change[3:])

    def _open_turn(self, group: int) -> int:
        turns = {number: one for number, one in self.standing("record").items() if one["kind"] == "turn"}
        return next((number for number, turn in turns.items() if turn["open"] and turn["group"] == group), 0)

    def _with_sheets(self, summaries: list[Values]) -> list[Values]:
        """A summary knew its marine only by name. Namesakes were listed in the order of their sheets."""
        if all("sheet" in summary for summary in summaries):
            return summaries
        unclaimed, named = self.standing("sheet"), []
        for summary in summaries:
            namesakes = [number for number, one in unclaimed.items() if one["name"] == summary["name"]]
            named.append({"sheet": next(iter(namesakes), 0)} | summary)
            unclaimed.pop(named[-1]["sheet"], None)
        return named

    def _convert_outcome(self, entry: Any) -> None:
        public = entry.public
        public["answers"] = self._with_sheets(public["answers"])
        if killed := [
            {"sheet": hit["sheet"], "name": hit["name"], "portrait": None}
            for hit in public["hits"]
            if hit["grade"] == "killed"
        ]:
            public.setdefault("fallen", killed)
        public["prose"] = self.latest_prose.get(entry.seq, public["prose"])
        if entry.seq in self.edited:
            public["edited"] = True

    def _convert_rewrite(self, entry: Any, applied: int, before: str, after: str) -> None:
        """New prose stood only in an entry of its own. It now also changes the entry that applied the turn."""
        target = ["entry", applied, ["public", "prose"]]
        if [*target, before, after] not in entry.changes:
            entry.changes = [*(one for one in entry.changes if one[:3] != target), [*target, before, after]]
        if entry.message == NEW_PROSE and before:
            entry.secret.setdefault("was", before)


class RoadHarm(AnyGame):
    """A card went on saying that its harm waited for the GM."""

    def __init__(self, rows: Mapping[str, Sequence[Any]]) -> None:
        super().__init__(rows)
        self.ended = {key for key, piece in self.pieces.items() if piece.get("kind") == "harm" and not piece["open"]}

    def convert_entry(self, entry: Any) -> None:
        super().convert_entry(entry)
        for kind, number, path, _before, after in entry.changes[:]:
            if (kind, number) not in self.ended:
                continue
            if path == ["removed"] and not after:
                entry.public["ended"] = "settled"
            elif path == ["open"] and not after:
                entry.changes.append(["entry", self.created_by[kind, number], ["public", "ended"], "", "settled"])


class FalloutFights(AnyGame):
    def __init__(self, rows: Mapping[str, Sequence[Any]]) -> None:
        super().__init__(rows)
        self.new_days: list[tuple[int, int]] = []  # each entry that changed the day, and the day before it
        self.today = self.pieces["table", 0]["day"]
        self.tests: set[int] = set()
        self.on_stage: set[int] = set()
        self.on_stage_at: dict[int, list[int]] = {}  # by the entry of a save

    def convert_entry(self, entry: Any) -> None:
        super().convert_entry(entry)
        if entry.action == "fallout.damage":
            entry.refers = [change[1] for change in entry.changes if change[0] == "roll" and change[1] in self.tests]

    def learn(self, entry: Any) -> None:
        super().learn(entry)
        if entry.message == "fallout.test":
            self.tests.add(entry.seq)
        for kind, number, path, _before, after in entry.changes:
            if self.pieces.get((kind, number), {}).get("kind") == "on-stage" and path in (["open"], ["removed"]):
                shown = self.pieces[kind, number]["state"]["entry"]
                (self.on_stage.add if after == (path == ["open"]) else self.on_stage.discard)(shown)
        if entry.message == "fallout.save":
            self.on_stage_at[entry.seq] = sorted(self.on_stage)
        self.new_days += [(entry.seq, one[3]) for one in entry.changes if (one[0], one[2]) == ("table", ["day"])]

    def converted(self, key: Key, piece: Values) -> Values:
        if key[0] == "group":
            return piece | {"state": _with_who_has_acted(piece["state"], self.standing("sheet"))}
        if key[0] == "sheet" and "xp" in piece["body"]:
            body = piece["body"]
            earned = max(level for level in range(1, body["level"] + 1) if 500 * level * (level - 1) <= body["xp"])
            return piece | {"body": body | {"earned_level": earned}}
        if piece.get("kind") != "save":
            return piece
        save = piece["state"]
        day = next((before for seq, before in self.new_days if seq > save["seq"]), self.today)
        fight = _with_who_has_acted(save["fight"], {int(number): one for number, one in save["sheets"].items()})
        sheets = {
            number: {name: value for name, value in one.items() if name != "notes"}
            for number, one in save["sheets"].items()
        }
        filled = {"day": save.get("day") or day, "clocks": save.get("clocks") or {}}
        filled["on_stage"] = self.on_stage_at.get(save["seq"], [])
        return piece | {"state": save | filled | {"fight": fight, "sheets": sheets}}


def _with_who_has_acted(fight: Values, sheets: dict[int, Values]) -> Values:
    """A fight kept only the place in the order of the one who was acting."""
    converted = {name: value for name, value in fight.items() if name != "place"}
    if fight.get("acting") and "acted" not in fight:
        present = [number for number, one in sorted(sheets.items()) if not (one["retired"] or one["body"].get("away"))]
        in_order = [number for number in dict.fromkeys([*fight.get("order", ()), *present]) if number in present]
        converted["acted"] = [*in_order[: fight.get("place", 0)], fight["acting"]]
    return converted


def conversion_for(game: str) -> type[AnyGame]:
    conversions: dict[str, type[AnyGame]] = {"tarawa": TarawaTurns, "road": RoadHarm, "fallout": FalloutFights}
    return conversions.get(game, AnyGame)
