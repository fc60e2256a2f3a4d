"""The tests keep their own account of which entries were built on which, apart from the engine's."""

from campaign.engine.awaited import awaited_by
from campaign.models import Entry, Record, Roll
from tests.random_play import RECORDS

# These close rolls and owe nothing to their results. So does a new roll, to the earlier ones of its own kind.
MOVING_ON = (
    *("scene.", "day.next", "sheet.", "table.set", "fallout.load", "fallout.save", "tarawa.burn"),
    *("tarawa.turn.cancel", "tarawa.turn.unlock", "tarawa.turn.enter", "tarawa.turn.apply"),
)


class Lineage:
    def __init__(self, table_id):
        self.table_id = table_id
        self.shaped_by = {}  # the entries that made a roll or a record, or changed a roll's result
        self.parents = {}

    def add(self, entry, arguments):
        if entry.action in ("log.undo", "log.take_back"):
            return
        used = {("record", number) for name, number in arguments.items() if name in RECORDS and isinstance(number, int)}
        if named := Entry.objects.filter(table=self.table_id, seq=arguments.get("entry", 0)).first():
            used.add(("roll", named.roll))
        kinds = dict(Roll.objects.filter(table=self.table_id).values_list("number", "kind"))
        for kind, number, path, _before, after in entry.changes:
            moves_on = entry.action.startswith(MOVING_ON) or kinds.get(entry.seq) == kinds.get(number)
            if (kind, path, after) == ("roll", ["open"], False) and not moves_on:
                used.add((kind, number))
        parents = {seq for piece in used for seq in self.shaped_by.get(piece, ())} | ({named.seq} if named else set())
        self.parents[entry.seq] = parents - self.undone()
        for kind, number, path, *_values in entry.changes:
            if path == ["removed"] or (kind, path[0]) == ("roll", "state"):
                self.shaped_by.setdefault((kind, number), set()).add(entry.seq)

    def undone(self):
        return set(Entry.objects.filter(table=self.table_id).exclude(undone_by=None).values_list("seq", flat=True))

    def check(self, state):
        """No entry stands on an undone one, and nothing that an undone one made is in play or awaited."""
        undone = self.undone()
        with_changes = set(Entry.objects.filter(table=self.table_id).exclude(changes=[]).values_list("seq", flat=True))
        for seq in self.parents.keys() & with_changes - undone:
            assert not self.parents[seq] & undone, (
                f"{Entry.objects.get(table=self.table_id, seq=seq)} has lost its ground"
            )
        pieces = [*state.find(Roll), *state.find(Record)]
        pieces += [one.piece for seat in state.seats for one in awaited_by(state, seat) if one.piece]
        for piece in pieces:
            made_by = min(self.shaped_by.get((type(piece).__name__.lower(), piece.number), [0]))
            assert made_by not in undone, f"{piece} has outlived entry {made_by}"
