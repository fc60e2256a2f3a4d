"""A sheet holds the values that the table's rules declare."""

from __future__ import annotations

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.dice.notation import parse
from rules.refusal import Phrase, Refusal
from rules.text import fold, one_of, plain_signs, usual_width

MOST = 999_999
MOST_BOXES = 30
MOST_OPTIONS = 60
LONGEST_TEXT = 5000
MAX_MODIFIER = 20
KINDS = {
    "boxes": Phrase("A row of boxes"),
    "resource": Phrase("A resource with a maximum"),
    "number": Phrase("A number"),
    "tick": Phrase("A tick"),
    "many": Phrase("A list to pick many from"),
    "one": Phrase("A list to pick one from"),
    "text": Phrase("A text"),
    "die": Phrase("A die"),
}
COUNTED = ("boxes", "resource", "number")
LISTS = ("many", "one")
_YES, _NO = ("true", "1", "on", "yes", "да"), ("false", "0", "off", "no", "нет", "")

Key = Annotated[str, Meta(pattern=r"^[\w-]{1,60}\Z")]
Name = dict[Annotated[str, Meta(pattern=r"^(|en|ru)\Z")], Annotated[str, Meta(max_length=500)]]
Modifier = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Subjects = Annotated[tuple[Annotated[str, Meta(max_length=80)], ...], Meta(max_length=30)]
Held = int | bool | str | list[str]


class Declared(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its id never changes, so that a rename keeps everyone's numbers."""

    id: Key
    name: Name = {}

    def is_called(self, typed: str) -> bool:
        return fold(typed) in map(fold, (self.id, *self.name.values()))


class Option(Declared, frozen=True):
    modifier: Modifier = 0  # while it is ticked
    on: Subjects = ()  # stats, moves, or words in their names. With none, it is on every roll


class Value(Option, frozen=True):
    kind: Annotated[str, one_of(KINDS)] = "number"
    text: Name = {}  # what it is for
    most: Annotated[int, Meta(ge=0, le=MOST)] = 0  # With none, each sheet has its own maximum of a resource.
    start: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""  # as a person would type it
    options: Annotated[tuple[Option, ...], Meta(max_length=MOST_OPTIONS)] = ()
    is_public: bool = False
    at_hand: bool = False  # on the Play tab and on the dashboard

    def bounds(self, limit: int = 0) -> tuple[int, int]:
        """`limit` is the sheet's own maximum."""
        if self.kind == "number":
            return -MOST, MOST
        return 0, (limit if self.kind == "resource" else 0) or self.most or MOST

    def understood(self, typed: Any, limit: int = 0) -> Held:
        """What a person or a program has given becomes what the sheet holds."""
        if self.kind == "many":
            named = typed if isinstance(typed, list) else [one for one in str(typed or "").split(",") if one.strip()]
            chosen = {self._option(one) for one in named if one != ""}
            return [option.id for option in self.options if option.id in chosen]
        if isinstance(typed, list | dict):
            raise Refusal("bad_argument", Phrase("a single value is needed here."))
        text = "" if typed is None else str(typed).strip()
        if self.kind in COUNTED:
            return self._count(text, limit)
        if self.kind == "tick":
            if fold(text) not in (*_YES, *_NO):
                raise Refusal("bad_argument", Phrase("write yes or no."))
            return fold(text) in _YES
        if len(text) > LONGEST_TEXT:
            raise Refusal("bad_argument", Phrase("it is longer than {limit}."), limit=LONGEST_TEXT)
        if self.kind == "text" or not text:
            return "\n".join(text.splitlines())
        return self._option(text) if self.kind == "one" else str(parse(text))

    def _count(self, text: str, limit: int) -> int:
        least, most = self.bounds(limit)
        digits = plain_signs(usual_width(text)) or "0"
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or not least <= int(digits) <= most:
            raise Refusal("bad_argument", Phrase("give a whole number from {least} to {most}."), least=least, most=most)
        return int(digits)

    def _option(self, typed: Any) -> str:
        by_id = (option for option in self.options if option.id == typed)
        if found := next(by_id, None) or next((one for one in self.options if one.is_called(str(typed))), None):
            return found.id
        raise Refusal("bad_argument", Phrase("“{name}” is not on this list."), name=str(typed)[:60])

    def held(self, stored: Any, limit: int = 0) -> Held:
        """The rules may have changed under a sheet, so whatever it stores is read as well as it can be."""
        if self.kind in COUNTED and type(stored) is int:
            return sorted((*self.bounds(limit), stored))[1]
        if self.kind == "many" and isinstance(stored, list | str):
            return [
                option.id for option in self.options if option.id in ([stored] if isinstance(stored, str) else stored)
            ]
        for typed in (self.start, "") if stored is None else (stored, ""):
            try:
                return self.understood(typed, limit)
            except Refusal:
                continue
        return ""
