"""The GM says what is rolled, how its totals are read, and what a sheet holds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.dice.notation import MAX_LENGTH, parse
from rules.moves import USUAL_STARTS, Starts, band_of
from rules.own.values import COUNTED, LISTS, MOST_BOXES, Declared, Key, Modifier, Name, Value
from rules.refusal import Phrase, Refusal

BAD, MIXED, GOOD = "bad", "mixed", "good"
TONES = {BAD: Phrase("Miss"), MIXED: Phrase("Partial success"), GOOD: Phrase("Full success")}
LEAST_BANDS, MOST_BANDS = 2, 6
MOST_STATS = 20
MOST_VALUES = 60
MOST_TOTAL = 99_999
D = TypeVar("D", bound=Declared)


class Band(Declared, frozen=True):
    """A band with no name goes by that of its tone."""

    start: Annotated[int, Meta(ge=-MOST_TOTAL, le=MOST_TOTAL)] | None = None  # The lowest band has none.
    tone: Literal["bad", "mixed", "good"] = "good"


USUAL_BANDS = (
    Band("miss", tone="bad"),
    Band("partial", start=USUAL_STARTS[0], tone="mixed"),
    Band("full", start=USUAL_STARTS[1]),
)
Values = Annotated[tuple[Value, ...], Meta(max_length=MOST_VALUES)]


class Rules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    formula: Annotated[str, Meta(max_length=MAX_LENGTH)] = "2d6"
    bands: tuple[Band, ...] = USUAL_BANDS
    least: Modifier | None = None  # of all that is added to the dice
    most: Modifier | None = None
    help: Modifier = 1  # With none, the game is played without help.
    experience: str = ""  # the value that a miss marks
    stats: Annotated[tuple[Declared, ...], Meta(max_length=MOST_STATS)] = ()
    values: Values = ()
    npc_values: Values = ()
    move_groups: Annotated[dict[Key, Name], Meta(max_length=MOST_VALUES)] = {}  # for imported moves, which name an id


def starts_of(bands: Sequence[Band]) -> Starts:
    return tuple(band.start or 0 for band in bands[1:])


def band_for(total: int, bands: Sequence[Band]) -> Band:
    return bands[band_of(total, starts_of(bands))]


def called(declared: Sequence[D], typed: str) -> D | None:
    """An id counts before a name, since one thing may have been renamed to what another's id is."""
    by_id = next((one for one in declared if one.id == typed), None)
    return by_id or next((one for one in declared if one.is_called(typed)), None)


def _checked_bands(bands: Sequence[Band]) -> tuple[Band, ...]:
    if not LEAST_BANDS <= len(bands) <= MOST_BANDS:
        raise Refusal("bad_bands", Phrase("A roll has {least} to {most} outcomes."), least=LEAST_BANDS, most=MOST_BANDS)
    first, *rest = sorted(bands, key=lambda band: (band.start is not None, band.start))
    if len({band.start for band in rest} - {None, first.start}) < len(rest):
        raise Refusal("bad_bands", Phrase("Each outcome but the lowest needs its own total to start from."))
    return replace(first, start=None), *rest


def _check_value(value: Value) -> None:
    if value.kind == "boxes" and not 1 <= value.most <= MOST_BOXES:
        raise Refusal("bad_value", Phrase("A row has 1 to {limit} boxes."), limit=MOST_BOXES)
    if value.kind in LISTS and not value.options:
        raise Refusal("bad_value", Phrase("A list needs at least one option."))
    value.understood(value.start)


def checked(rules: Rules) -> Rules:
    formula = parse(rules.formula)
    if formula.target or formula.comment or not formula.sides:
        raise Refusal("bad_formula", Phrase("Give only the dice, such as 2d6. The outcomes say what a total means."))
    if rules.least is not None and rules.most is not None and rules.least > rules.most:
        raise Refusal("bad_bounds", Phrase("The least modifier is above the greatest."))
    every = (*rules.values, *rules.npc_values)
    for listed in (rules.bands, rules.stats, rules.values, rules.npc_values, *(value.options for value in every)):
        if len({one.id for one in listed}) < len(listed):
            raise Refusal("bad_argument", Phrase("Two rows have the same name."))
    for value in every:
        _check_value(value)
    can_be_marked = any(value.id == rules.experience and value.kind in COUNTED for value in rules.values)
    experience = rules.experience if can_be_marked else ""
    return replace(rules, formula=str(formula), bands=_checked_bands(rules.bands), experience=experience)
