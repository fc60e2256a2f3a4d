"""Every way by which a row becomes a table's own checks it here, and stores it here."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from django.utils.text import slugify
from msgspec import Struct

from campaign.core.own_rows import ROW
from campaign.core.state import TableState
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.engine.row_users import used_by_row
from campaign.models import Record
from rules.catalog import snapshot
from rules.catalog.files.checks import checked_rows, is_yes
from rules.catalog.files.columns import Located, at, key, row_id
from rules.catalog.models.base import LANGUAGES
from rules.catalog.rows import KINDS, Kind, Values, defaults_of, links
from rules.catalog.snapshot import SECRET
from rules.refusal import Phrase, Refusal

MAX_OWN_ROWS = 3000
SERVERS, CHANGED, OWN = "server", "changed", "own"


class StoredRow(Struct, frozen=True):
    kind: str
    values: dict[str, Any]
    secret: bool
    version: int = 0  # Each edit changes it, so an undo takes the later edits along and never leaves a mix of two.


ROWS = RecordKind(ROW, StoredRow)


class Checked(NamedTuple):
    kind: str
    values: Values
    secret: bool

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.values["id"]

    @property
    def name(self) -> dict[str, str]:
        return {language: self.values[f"name_{language}"] for language in LANGUAGES}

    @property
    def in_a_file(self) -> Values:
        return self.values | {SECRET: True} if self.secret else self.values


def kind_at(state: TableState, name: str) -> Kind:
    if name not in state.game.catalog:
        cause = Phrase("This game has no catalog “{name}”. It has: {known}.")
        raise Refusal("no_such_catalog", cause, name=name[:40], known=", ".join(state.game.catalog) or "—")
    return KINDS[name]


def rows_at(state: TableState, kind: str) -> dict[str, Values]:
    """The table plays with these rows, as files have them. Only a GM gets the secret ones."""
    settings, shown = state.settings, state.settings.catalog.rows[kind]

    def known() -> dict[str, Values]:
        every = settings.catalog.plain[kind].items()
        return {one: row for one, row in every if state.game.owns(row) and not settings.is_hidden(shown[one])}

    return settings.remembered(("plain", kind, state.game.id), known)


def as_it_is(state: TableState, kind: str, row: str) -> Checked | None:
    values, own = rows_at(state, kind).get(row), state.settings.catalog.own.get((kind, row))
    return Checked(kind, values, own is not None and own.secret) if values else None


def rows_for_a_file(state: TableState, kind: str) -> list[Values]:
    """The column of secrets is there only if it is needed, so that the server's catalog takes the file too."""
    own, rows = state.settings.catalog.own, rows_at(state, kind)
    secret = {row_id for (its_kind, row_id), row in own.items() if its_kind == kind and row.secret}
    return [row | {SECRET: row_id in secret} if secret else row for row_id, row in rows.items()]


def origins(state: TableState, kind: str) -> dict[str, str]:
    """Each row is the server's, changed here, or the table's own."""
    on_the_server = {one for one, row in snapshot.current().plain[kind].items() if state.game.owns(row)}
    own = state.settings.catalog.own
    return {
        one: SERVERS if (kind, one) not in own else CHANGED if one in on_the_server else OWN
        for one in rows_at(state, kind)
    }


def id_from(name: str) -> str:
    """A name in other letters than Latin gives a digest. A running number would let players count the secret rows."""
    is_latin = all(slugify(letter) for letter in name if letter.isalpha())
    return (row_id(slugify(name)[:50]) if is_latin else "") or f"own-{hashlib.sha256(name.encode()).hexdigest()[:6]}"


def free_id(state: TableState, values: Values) -> str:
    """Items of several catalogs are picked from one list, so the id is free in all of them."""
    stem = id_from(str(values.get("name_en") or values.get("name_ru") or ""))
    taken = [state.settings.catalog.rows[name] for name in state.game.catalog]
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(one for one in ids if not any(one in rows for rows in taken))


def checked(state: TableState, kind: Kind, rows: Sequence[Located]) -> list[Checked]:
    """The rows pass the server's own checks. What one leaves out stays as the table has it, or gets its default."""
    given, secrets = [], []
    for number, row in rows:
        if not isinstance(row, dict):
            raise at(number, "id", Phrase("an object is needed here."))
        values = {key(name): value for name, value in row.items()}
        secrets.append(is_yes(number, SECRET, values.pop(SECRET)) if SECRET in values else None)
        if "game" in defaults_of(kind.model):
            if row_id(values.get("game")) not in ("", state.game.id):
                raise at(number, "game", Phrase("this row belongs to another game."))
            values["game"] = state.game.id
        given.append((number, values))
    needed = {kind, *(linked for _field, linked in (*links(kind.model), *links(kind.detail_model)))}
    whole = checked_rows(kind, given, {one.name: rows_at(state, one.name) for one in needed})
    found = []
    for values, secret in zip(whole, secrets, strict=True):
        before = as_it_is(state, kind.name, values["id"])
        found.append(Checked(kind.name, values, bool(before and before.secret) if secret is None else secret))
    return found


def too_many_rows() -> Refusal:
    return Refusal("too_many", Phrase("A table holds {limit} catalog rows of its own at most."), limit=MAX_OWN_ROWS)


def put(play: Play, rows: Sequence[Checked]) -> None:
    own = play.settings.catalog.own
    if (added := {row.key for row in rows} - own.keys()) and len(own) + len(added) > MAX_OWN_ROWS:
        raise too_many_rows()
    if len(rows) > len(added) + 1:
        ROWS.open(play)  # One query takes the place of one for each row.
    for row in rows:
        if row.key in own:
            record = play.get(Record, own[row.key].number)
            assert record
            if (row.values, row.secret) != (own[row.key].values, own[row.key].secret):
                ROWS.update(record, values=row.values, secret=row.secret, version=record.state["version"] + 1)
        else:
            ROWS.add(play, StoredRow(*row))
    play.forget_catalog()


def with_what_they_name(state: TableState, wanted: Iterable[tuple[str, str]]) -> list[Checked]:
    """Rows bring along those that they name, such as the move that a perk gives. They come in the catalog's order."""
    catalog, left, found = state.settings.catalog, list(wanted), set()
    while left:
        kind, row = left.pop()
        if (kind, row) not in found and row in catalog.plain[kind]:
            found.add((kind, row))
            left += used_by_row(state, kind, catalog.plain[kind][row])
    return [
        Checked(kind, values, bool(catalog.rows[kind][row].get(SECRET)))
        for kind in KINDS
        for row, values in catalog.plain[kind].items()
        if (kind, row) in found
    ]
