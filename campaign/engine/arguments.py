"""An action's arguments are checked, and those that many actions share become the things that they name."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError

from campaign.core.viewer import BLIND
from campaign.engine.actions import Action
from campaign.engine.play import Play, check_in_play
from campaign.pictures.access import may_fetch
from campaign.prose.gm_blocks import has_gm_blocks
from campaign.prose.pictures import each_picture_in
from rules.dice.source import TypedDice
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fields import MAX_POST, Fields, Markdown, PictureId, Prose, clean
from sheets.models import Sheet

MAX_IN_A_TEXT = 50
MOST_TEXTS = 3  # No action takes more.


def bind(play: Play, action: Action, given: Mapping[str, Any], *, partial: bool = False) -> dict[str, Any]:
    """The result is the keyword arguments for `action.run`. Audience, comment and dice go onto `play`."""
    play.promise = str(given.get("promise") or "")
    given = {name: value for name, value in given.items() if name not in ("promise", "dropping")}
    fields, play.given = action.fields, given
    declared = {name: value for name, value in given.items() if name in fields or not action.writes}
    values = clean(fields, declared, partial=partial)

    _check_pictures(play, fields, values)
    _check_no_gm_blocks(fields, values)
    play.comment = values.pop("comment", "")
    play.audience = values.pop("audience", None)
    if play.audience == BLIND and not play.seat.is_gm:
        raise Forbidden("blind_is_for_gm", Phrase("Only the GM can roll blind."))
    faces = values.pop("dice", None)
    if faces or isinstance(given.get("dice"), list):
        if not (play.seat.is_gm or play.settings["real_dice"]):
            raise Forbidden("no_real_dice", Phrase("At this table the server rolls: players cannot type in dice."))
        play.dice = TypedDice(faces or [])

    if action.sheet:
        values["sheet"] = _sheet(play, action, values.get("sheet"))
    if action.group:
        number = values.get("group")
        values["group"] = play.group_of(values.get("sheet")) if number is None else play.group_at(number)
    if action.writes:
        rest = {name: value for name, value in given.items() if name not in fields}
        written = action.writes(play.game, values.get("sheet"))
        values["values"] = clean(written, rest, partial=True, blanks=True)
        _check_pictures(play, written, values["values"])
        _check_no_gm_blocks(written, values["values"])
    return values


def read_ahead(given: Mapping[str, Any]) -> None:
    """Texts are parsed for their pictures before the table is locked, and `bind` then finds them remembered."""
    texts = (value for value in given.values() if isinstance(value, str) and "![" in value)
    for text in islice(texts, MOST_TEXTS):
        with suppress(ValidationError):
            each_picture_in(Prose("", MAX_POST).clean(text))


def _check_no_gm_blocks(fields: Fields, values: Mapping[str, Any]) -> None:
    """Whoever has written one in the notebook will expect it to hide its text anywhere."""
    for name, value in values.items():
        if value and isinstance(field := fields[name], Markdown) and not field.secret and has_gm_blocks(value):
            raise Refusal("gm_block", Phrase("A “::: gm” block hides text only in the notebook. Take it out."))


def _check_pictures(play: Play, fields: Fields, values: Mapping[str, Any]) -> None:
    """Showing a picture lets others fetch it, so a seat may show only one that it can fetch itself."""
    for name, value in values.items():
        if value is None or not isinstance(fields[name], Markdown | PictureId):
            continue
        shown = each_picture_in(value) if isinstance(value, str) else (value,)
        if len(shown) > MAX_IN_A_TEXT:
            raise Refusal("too_many", Phrase("One text shows {limit} pictures at most."), limit=MAX_IN_A_TEXT)
        for number in () if play.has_foreign_pictures else sorted(set(shown)):
            if not may_fetch(play, play.actor, number):
                raise Refusal("no_such_picture", Phrase("There is no picture {number} at this table."), number=number)


def _sheet(play: Play, action: Action, number: int | None) -> Sheet | None:
    if number is not None:
        sheet = play.own_sheet_at(number, stashes=action.stashes)
    else:
        main = play.main_sheet(play.actor)
        if action.sheet == "optional":
            return main
        if main is None:
            raise Refusal("which_sheet", Phrase("Name the sheet that this is for."))
        if sum(not held.retired for held in play.find(Sheet, seat=play.seat.number)) > 1:
            raise Refusal("which_sheet", Phrase("You play several characters. Name the sheet that this is for."))
        sheet = main
    return check_in_play(sheet) if action.sheet == "played" else sheet
