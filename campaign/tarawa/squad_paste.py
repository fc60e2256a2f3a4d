"""A squad can be pasted from a spreadsheet. Whatever is not taken as a marine's is named in a note."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from django.utils.translation import gettext as _

from campaign.tarawa.actions.roster import COLUMNS, MARINES
from rules.catalog.files.spreadsheets import Grid, Unreadable, read_csv
from rules.refusal import Phrase, Refusal
from rules.tarawa.mind import is_breaking
from rules.text import fold
from sheets.fields import clean
from sheets.words import each_language, explain, say

# Besides each column's own label. Attributes and counters have English labels in either language.
OTHER_HEADERS = {
    "name": "marine, character, full name, surname, морпех, персонаж, боец, фамилия, фио, имя персонажа",
    "rank": "звание",
    "role": "роль, должность, специальность",
    "combat": "com, бой",
    "physics": "phy, phys, физика, физподготовка",
    "grit": "gri, стойкость, выдержка, воля",
    "intellectual": "int, intel, intellect, интеллект",
    "leadership": "lea, lead, лидерство",
    "luck": "удача",
    "condition": "cond, состояние, кондиция",
    "morale": "мораль, боевой дух",
    "stress": "стресс",
    "shock": "шок",
}
_TOTALS = re.compile(
    r"(grand |sub|общии |общий )?(totals?|sum|average|avg|итого?|всего|сумма|среднее)(\W*$|\s*[:(]|\s+(\d|по |for ))"
)
MAX_NOTES = 20


@dataclass
class Squad:
    marines: list[dict[str, str]] = field(default_factory=list)  # as typed, so that a bad cell can be put right
    notes: list[str] = field(default_factory=list)


def _key(header: str) -> str:
    return re.sub(r"[\W_]+", "", fold(header))


@cache
def _columns_by_header() -> dict[str, str]:
    return {
        _key(header): name
        for name, column in COLUMNS.items()
        for header in (name, *each_language(partial(say, column.label)).values(), *OTHER_HEADERS[name].split(", "))
    }


def _named(row: Sequence[object]) -> list[str | None]:
    return [_columns_by_header().get(_key(str(cell))) for cell in row]


def _is_header(row: Sequence[object]) -> bool:
    """Two known words make a header, and so does a single one that stands alone. A marine may well be called Luck."""
    known, filled = sum(map(bool, _named(row))), [str(cell) for cell in row if cell]
    if any(cell.isdigit() for cell in filled):
        return False
    return known >= 2 or (known == 1 and "name" in _named(row[:1]))


def _fit(grid: Grid) -> tuple[int, int, int]:
    """The right separator finds a header, leaves no tab inside a cell, and parts the most cells."""
    headers = max((sum(map(bool, _named(row))) for row in grid if _is_header(row)), default=0)
    cells = [cell for row in grid for cell in row]
    with_tabs = sum(cell.count("\t") for cell in cells if isinstance(cell, str))
    return headers, -with_tabs, len(cells)


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each row that holds anything comes with its number."""
    rows = []
    for number, row in enumerate(max(read_csv(text.encode(errors="replace"), "utf-8"), key=_fit), 1):
        for cell in row:
            if isinstance(cell, Unreadable):
                raise Refusal("bad_argument", Phrase("Row {row}: {cause}"), row=number, cause=cell.cause)
        cells = [" ".join(str(cell).split()) for cell in row]
        if any(cells):
            rows.append((number, cells))
    return rows


def _columns(header: list[str], below: list[list[str]], squad: Squad) -> list[str | None]:
    columns = _named(header)
    for known in filter(None, columns):
        if columns.count(known) > 1:
            raise Refusal("bad_argument", Phrase("Two columns are both “{name}”."), name=COLUMNS[known].label)
    if "name" not in columns:  # the first other column that holds words
        for place, name in enumerate(columns):
            if not name and any(re.search(r"[^\W\d]", "".join(row[place : place + 1])) for row in below):
                columns[place] = "name"
                break
    for title, name in zip(header, columns, strict=True):
        if title and not name:
            squad.notes.append(_("The column “{name}” is not known, and is left out.").format(name=title[:40]))
    return [name or ("" if title else None) for title, name in zip(header, columns, strict=True)]


def _leave_out(squad: Squad, number: int, cells: list[str]) -> None:
    text = " ".join(filter(None, cells))[:60]
    squad.notes.append(_("Row {row} is not a marine, and is left out: {text}").format(row=number, text=text))


def _take(squad: Squad, number: int, cells: list[str], columns: Sequence[str | None]) -> None:
    """A column that is None has no header. One that is empty has an unknown header, which is noted already."""
    marine = {name: cell for name, cell in zip(columns, cells, strict=False) if name}
    first = next(filter(None, cells))
    is_total = any(_TOTALS.match(fold(cell)) for cell in (first, marine.get("name", "")))
    if is_total or _is_header(cells) or ("name" in columns and not marine.get("name")):
        _leave_out(squad, number, cells)
        return
    squad.marines.append(marine)
    who = marine.get("name", first)[:40]
    if extra := [
        cell for place, cell in enumerate(cells) if cell and (place >= len(columns) or columns[place] is None)
    ]:
        squad.notes.append(_("{name}: there is no column for {text}").format(name=who, text=", ".join(extra)[:60]))
    try:
        values = clean(COLUMNS, marine, partial=True)
    except Refusal as refusal:
        squad.notes.append(f"{who}: {explain(refusal)}")
    else:
        if "morale" in values and is_breaking(values.get("stress", 0), values["morale"]):
            squad.notes.append(f"{who}: {_('Suppression is due')}")


def read_squad(text: str, *, first_column: int = 0, room: int = MARINES.limit) -> Squad:
    """Without a header, cells fill the grid's columns in order, from `first_column` on."""
    squad, rows = Squad(), _rows(text.lstrip("\ufeff"))
    columns: Sequence[str | None] = list(COLUMNS)[first_column:]
    top = next((place for place, (_number, cells) in enumerate(rows) if _is_header(cells)), None)
    if top is not None:
        for number, cells in rows[:top]:
            _leave_out(squad, number, cells)
        columns = _columns(rows[top][1], [cells for _number, cells in rows[top + 1 :]], squad)
        rows = rows[top + 1 :]
    elif any(len(cells) > 1 for _number, cells in rows):
        squad.notes.append(_("There is no header, so the cells are taken in the order of the columns below."))
    for number, cells in rows:
        _take(squad, number, cells, columns)
    if len(squad.marines) > room:
        cause = Phrase("The paste has {count} marines, and there is room for {room}. Seat them in parts.")
        raise Refusal("too_many_rows", cause, count=len(squad.marines), room=room)
    if len(squad.notes) > MAX_NOTES:
        squad.notes[MAX_NOTES:] = [_("Further notes: {count}").format(count=len(squad.notes) - MAX_NOTES)]
    return squad
