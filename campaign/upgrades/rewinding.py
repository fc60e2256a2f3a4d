"""A table is converted together with its past, so that an undo brings back values of the new shape."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from campaign.core.differences import differences, with_value
from campaign.engine.changes import Change

Values = dict[str, Any]
Key = tuple[str, int]  # the kind of a piece and its number, as a change has them
CREATED = [["removed"], True, False]
COLUMNS = {
    "table": ("day",),
    "group": ("removed", "state"),
    "sheet": ("removed", "name", "group", "seat", "retired", "body"),
    "record": ("removed", "kind", "group", "open", "state"),
}
OF_AN_ENTRY = ("readers", "public", "personal", "secret", "changes", "refers")


class Conversion:
    """One game's conversion fills in the hooks. `pieces` holds the table, in its old shape, at one moment."""

    def __init__(self, rows: Mapping[str, Sequence[Any]]) -> None:
        """The `rows` are those of a file or of the database, by the kinds in `COLUMNS`."""
        self.rows = {(kind, getattr(row, "number", 0)): row for kind in COLUMNS for row in rows[kind]}
        self.pieces = {key: {name: getattr(row, name) for name in COLUMNS[key[0]]} for key, row in self.rows.items()}
        self.created_by: dict[Key, int] = {}

    def learn(self, entry: Any) -> None:
        """This hook is shown the whole log, oldest first, before anything is converted."""

    def converted(self, key: Key, piece: Values) -> Values:
        """This hook returns the piece in the new shape, and leaves the given one alone."""
        return piece

    def new_columns(self, key: Key) -> Values:
        """This hook fills the columns that no action changes, and that therefore have no past."""
        return {}

    def convert_entry(self, entry: Any) -> None:
        """This hook changes the entry in place, while `pieces` are as that entry left them."""

    def standing(self, kind: str) -> dict[int, Values]:
        return {key[1]: one for key, one in sorted(self.pieces.items()) if key[0] == kind and not one["removed"]}

    def run(self, oldest_first: Iterable[Any], newest_first: Iterable[Any]) -> Iterator[Any]:
        """The rows and the entries are changed in place. Each one that has changed is yielded, to be saved."""
        for entry in oldest_first:
            for kind, number, *change in entry.changes:
                if change == CREATED:
                    self.created_by.setdefault((kind, number), entry.seq)
            self.learn(entry)
        for key, piece in self.pieces.items():
            if (new := self.converted(key, piece) | self.new_columns(key)) != piece:
                for name, value in new.items():
                    setattr(self.rows[key], name, value)
                yield self.rows[key]
        for entry in newest_first:
            entry.changes = [list(change) for change in entry.changes]
            before = copy.deepcopy([getattr(entry, name) for name in OF_AN_ENTRY])
            self.convert_entry(entry)
            entry.changes = self._rewind(entry.changes)
            if [getattr(entry, name) for name in OF_AN_ENTRY] != before:
                yield entry

    def _rewind(self, changes: list[Change]) -> list[Change]:
        """`pieces` go back to before these changes, which are returned as the new shapes would have had them."""
        ours = [one for one in changes if one[2][0] in self.pieces.get((one[0], one[1]), ())]
        old = {(kind, number): self.pieces[kind, number] for kind, number, *_rest in ours}
        after = {key: self.converted(key, piece) for key, piece in old.items()}
        for kind, number, path, value, _after in reversed(ours):
            self.pieces[kind, number] = with_value(self.pieces[kind, number], path, value)
        for key in old:
            before = self.converted(key, self.pieces[key])
            if (before, after[key]) != (self.pieces[key], old[key]):
                changes = [one for one in changes if tuple(one[:2]) != key or one not in ours]
                changes += [[*key, *difference] for difference in differences(before, after[key])]
        return changes
