"""Release 0.1.0 stored some shapes that 0.2.0 kept as they were, so format versions 1 and 2 may both hold them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.upgrades.rewinding import Conversion, Key, Values

OUTCOME, NEW_PROSE = "tarawa.turn.apply", "tarawa.turn.prose"
FIRST_GROUP = 2
ANSWER_PARTS = (
    *("choice", "post", "link", "tank", "tarawa.roll", "consequences", "effect"),
    *(f"effect {task}" for task in ("order", "observe", "correct", "drive", "contact")),
)


class TarawaTurns(Conversion):
    def __init__(self, rows: Mapping[str, Sequence[Any]]) -> None:
        super().__init__(rows)
        self.applied_by: dict[int, int] = {}  # by the turn
        self.readers: dict[int, str] = {}  # of the entry that applied a turn
        self.rewrites: dict[int, tuple[int, str, str]] = {}  # by the entry: whose prose it rewrote, before and after
        self.latest_prose: dict[int, str] = {}  # by the entry that applied a turn
        self.edited: set[int] = set()

    def learn(self, entry: Any) -> None:
        for kind, number, path, before, after in entry.changes:
            if kind == "record" and entry.message == OUTCOME and path == ["state", "outcome"]:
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
            return piece | {"state": state | {"privacy": whole | state.get("privacy", {})}}
        if piece.get("kind") == "turn":
            state = piece["state"] | {"since": piece["state"].get("since") or self.created_by.get(key, 0)}
            if outcome := state["outcome"]:
                state["outcome"] = outcome | {"answers": self._with_sheets(outcome["answers"])}
            return piece | {"state": state}
        return piece

    def convert_entry(self, entry: Any) -> None:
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
            {"sheet": hit["sheet"], "name": hit["name"]} for hit in public["hits"] if hit["grade"] == "killed"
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


class FalloutFights(Conversion):
    def __init__(self, rows: Mapping[str, Sequence[Any]]) -> None:
        super().__init__(rows)
        self.new_days: list[tuple[int, int]] = []  # each entry that changed the day, and the day before it
        self.today = self.pieces["table", 0]["day"]

    def learn(self, entry: Any) -> None:
        self.new_days += [(entry.seq, one[3]) for one in entry.changes if (one[0], one[2]) == ("table", ["day"])]

    def converted(self, key: Key, piece: Values) -> Values:
        if key[0] == "group":
            return piece | {"state": _with_who_has_acted(piece["state"], self.standing("sheet"))}
        if piece.get("kind") != "save":
            return piece
        save = piece["state"]
        day = next((before for seq, before in self.new_days if seq > save["seq"]), self.today)
        fight = _with_who_has_acted(save["fight"], {int(number): one for number, one in save["sheets"].items()})
        return piece | {
            "state": save | {"fight": fight, "day": save.get("day") or day, "clocks": save.get("clocks") or {}}
        }


def _with_who_has_acted(fight: Values, sheets: dict[int, Values]) -> Values:
    """A fight kept only the place in the order of the one who was acting."""
    converted = {name: value for name, value in fight.items() if name != "place"}
    if fight.get("acting") and "acted" not in fight:
        present = [number for number, one in sorted(sheets.items()) if not (one["retired"] or one["body"].get("away"))]
        in_order = [number for number in dict.fromkeys([*fight.get("order", ()), *present]) if number in present]
        converted["acted"] = [*in_order[: fight.get("place", 0)], fight["acting"]]
    return converted


CONVERSIONS: dict[str, type[Conversion]] = {"tarawa": TarawaTurns, "fallout": FalloutFights}
