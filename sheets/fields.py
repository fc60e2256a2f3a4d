"""Sheets, settings and actions' arguments share these fields.

They are Django's form fields, made to take JSON as well as form text, and to forgive how people type.
"""

from __future__ import annotations

import copy
import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy, gettext_noop, ngettext_lazy

from rules.refusal import Phrase, Refusal
from rules.text import fold, plain_signs
from sheets.models import stored
from sheets.words import explain, say

MAX_NAME = 80
MAX_LINE = 500
MAX_PROSE = 10_000
MAX_POST = 50_000
MAX_ID = 2**31 - 1

Fields = Mapping[str, forms.Field]
# Other forums hide text with these. "[Private Jones]" and a lone "[Note]" are no tags. `editor.js` has them too.
_HIDING = "private|note|whisper|secret|hide|hidden|pm"
HIDING_TAG = re.compile(
    rf"\[\s*(?:(private|hide)\s*\]|({_HIDING})\s*=|(private|secret) to [^\[\]:]*:|/\s*({_HIDING})\s*\])", re.I
)
# Django's Russian for these is a clerk's. Listed here, they get our own wording.
REWORDED = (
    gettext_noop("This field is required."),
    gettext_noop("Enter a whole number."),
    gettext_noop("Enter a number."),
    gettext_noop("Ensure this value is less than or equal to %(limit_value)s."),
    gettext_noop("Ensure this value is greater than or equal to %(limit_value)s."),
    gettext_noop("Select a valid choice. %(value)s is not one of the available choices."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
        "limit_value",
    ),
)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Whole(forms.IntegerField):
    shape = "whole"

    def __init__(self, label: Any, low: int, high: int, **options: Any) -> None:
        super().__init__(label=label, min_value=low, max_value=high, **options)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = plain_signs(value).strip()
        elif value is not None and not isinstance(value, int | float):
            raise ValidationError(self.error_messages["invalid"])
        return super().to_python(value)

    def within_bounds(self, value: int) -> int:
        assert isinstance(self.min_value, int) and isinstance(self.max_value, int)
        return max(self.min_value, min(value, self.max_value))


class Number(forms.FloatField):
    shape = "number"

    def __init__(self, label: Any, low: float, high: float, **options: Any) -> None:
        super().__init__(label=label, min_value=low, max_value=high, **options)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, bool):
            raise ValidationError(self.error_messages["invalid"])
        return super().to_python(plain_signs(str(value)).replace(",", ".") if value is not None else None)


class Id(Whole):
    """An id is the number of a sheet, seat, entry or anything else at this table."""

    def __init__(self, label: Any, **options: Any) -> None:
        super().__init__(label, 0, MAX_ID, **options)


class Text(forms.CharField):
    shape = "text"

    def __init__(self, label: Any, limit: int = MAX_LINE, **options: Any) -> None:
        super().__init__(label=label, max_length=limit, **options)

    def to_python(self, value: Any) -> str:
        if isinstance(value, bool | list | dict):
            raise ValidationError(gettext_lazy("Enter text."))
        text = super().to_python(value) or ""
        if _UNSTORABLE.search(text):
            raise ValidationError(gettext_lazy("The text holds a broken character."))
        return self.tidy(text)

    def tidy(self, text: str) -> str:
        return " ".join(text.split())


class Prose(Text):
    shape = "prose"

    def __init__(self, label: Any, limit: int = MAX_PROSE, **options: Any) -> None:
        super().__init__(label, limit, **options)

    def tidy(self, text: str) -> str:
        return "\n".join(text.splitlines())


class Markdown(Prose):
    """This prose is drawn with its Markdown and its pictures. `secret` is for a text that is never published."""

    is_markdown = True

    def __init__(self, label: Any, limit: int = MAX_POST, *, secret: bool = False, **options: Any) -> None:
        super().__init__(label, limit, **options)
        self.secret = secret

    def validate(self, value: str) -> None:
        super().validate(value)
        if not self.secret:
            check_no_private_tag(value)


def check_no_private_tag(text: str) -> None:
    """On a forum the tag hides its text, and its writer will expect the same here."""
    if tag := HIDING_TAG.search(text):
        cause = Phrase("A [{tag}] tag hides nothing here. Take that part out, and send it as a whisper.")
        raise Refusal("private_tag", cause, tag=tag[tag.lastindex or 0].lower())


class PictureId(Id):
    def __init__(self, label: Any, **options: Any) -> None:
        super().__init__(label, **{"required": False, **options})


class Link(Text):
    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not re.fullmatch(r"https?://\S+", value, re.I):
            raise ValidationError(gettext_lazy("A link starts with https:// and has no spaces."))


class Moment(forms.Field):
    """A date and time is kept as ISO 8601 in UTC."""

    shape = "time"

    def __init__(self, label: Any, **options: Any) -> None:
        super().__init__(label=label, **options)

    def to_python(self, value: Any) -> str | None:
        if value is None or value == "":
            return None
        try:
            moment = datetime.fromisoformat(value.strip())
            return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
        except (AttributeError, OverflowError, ValueError):
            raise ValidationError(gettext_lazy("Write the date and time like 2030-11-20T18:00+03:00.")) from None


class Flag(forms.Field):
    shape = "flag"
    WORDS = dict.fromkeys(("true", "1", "on", "yes", "да"), True) | dict.fromkeys(
        ("false", "0", "off", "no", "нет"), False
    )

    def __init__(self, label: Any, **options: Any) -> None:
        super().__init__(label=label, **{"required": False, **options})

    def to_python(self, value: Any) -> bool | None:
        if value is None or value == "":
            return None
        if (word := fold(str(value))) not in self.WORDS:
            raise ValidationError(gettext_lazy("Enter true or false."))
        return self.WORDS[word]


class Choice(forms.Field):
    shape = "choice"

    def __init__(self, label: Any, options: Mapping[str, Any], **more: Any) -> None:
        super().__init__(label=label, **more)
        self.options = options

    def to_python(self, value: Any) -> str | None:
        if value is None or value == "":
            return None
        if isinstance(value, str):
            for option in self.options:
                if slug(option) == slug(value):
                    return option
        raise ValidationError(gettext("Choose one of: {options}.").format(options=", ".join(self.options)))


class Many(forms.Field):
    """A list may also be typed with spaces or commas between its items."""

    shape = "list"

    def __init__(self, label: Any, item: forms.Field, limit: int, **options: Any) -> None:
        super().__init__(label=label, **{"required": False, **options})
        self.item = item
        self.limit = limit

    def to_python(self, value: Any) -> list[Any] | None:
        if value is None:
            return None
        if isinstance(value, str):
            value = re.split(r"[\n;,]" if isinstance(self.item, Text) else r"[\s,;]+", value)
        elif not isinstance(value, list):
            value = [value]
        items = [item for item in value if not is_blank(item)]
        if len(items) > self.limit:
            raise ValidationError(gettext("This list may have {limit} items at most.").format(limit=self.limit))
        if not isinstance(self.item, Row):
            return [self.item.clean(item) for item in items]
        rows = []
        for place, item in enumerate(value, 1):
            try:
                rows += [] if is_blank(item) else [self.item.clean(item)]
            except Refusal as refusal:
                raise ValidationError(gettext("row {row}. {cause}").format(row=place, cause=explain(refusal))) from None
        return rows


class Row(forms.Field):
    """A row is an object with fields of its own, such as one item of gear."""

    shape = "object"

    def __init__(self, fields: Fields) -> None:
        super().__init__()
        self.fields = fields

    def to_python(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError(
                gettext("Each item needs these fields: {names}.").format(names=", ".join(self.fields))
            )
        return clean(self.fields, value)


class SomeById(Many):
    """Only the ids that are given change, and the kind of sheet checks their values. A card gets them as named rows."""

    shape = "values"

    def __init__(self, label: Any) -> None:
        super().__init__(label, Row({"name": Text(label), "value": Text(label)}), 0)

    def to_python(self, value: Any) -> Any:
        return AnyObject(self.label).to_python(value)


class AnyObject(forms.Field):
    """The action itself checks this object, since its fields depend on the other arguments."""

    shape = "values"

    def __init__(self, label: Any, **options: Any) -> None:
        super().__init__(label=label, **options)

    def to_python(self, value: Any) -> dict[str, Any] | None:
        if not isinstance(value, dict | None):
            raise ValidationError(gettext("an object is needed here."))
        if _UNSTORABLE.search(json.dumps(value, ensure_ascii=False).replace("\\u0000", "\0")):
            raise ValidationError(gettext_lazy("The text holds a broken character."))
        return value


def optional(field: forms.Field) -> forms.Field:
    field = copy.copy(field)
    field.required = False
    return field


def section(heading: Any, fields: Fields, defaults: object) -> Fields:
    """Settings stand under one heading, with their defaults taken from the rules."""
    for name, field in fields.items():
        field.section = heading  # type: ignore[attr-defined]
        field.initial = stored(getattr(defaults, name)) if hasattr(defaults, name) else field.initial
    return fields


def slug(text: str) -> str:
    return re.sub(r"[\s_-]+", "-", fold(text))


def clean(fields: Fields, given: Mapping[str, Any], *, partial: bool = False, blanks: bool = False) -> dict[str, Any]:
    """The given values are checked. What was left out stays out, and `partial` lets even required fields be left out.

    A value that was given empty stays out too, unless `blanks` keeps it as None.
    """
    check_known(fields, given)
    values = {}
    for name, field in fields.items():
        if name not in given and (partial or not field.required):
            continue
        try:
            value = field.clean(given.get(name))
        except ValidationError as error:
            raise Refusal("bad_argument", "{label}: {cause}", label=say(field.label), cause=error.messages[0]) from None
        if value is not None or (blanks and not isinstance(field, Flag | Many)):
            values[name] = value
    return values


def check_known(fields: Fields, given: Mapping[str, Any]) -> None:
    if unknown := [name for name in given if name not in fields]:
        raise Refusal(
            "unknown_argument",
            Phrase("There is no field “{name}” here. There are: {known}."),
            name=unknown[0][:40].encode(errors="replace").decode(),
            known=", ".join(fields),
        )


def describe(field: forms.Field) -> dict[str, Any]:
    """The API lists a field in this form."""
    facts = {
        "type": getattr(field, "shape", "text"),
        "label": say(field.label),
        "required": field.required,
        "min": getattr(field, "min_value", None),
        "max": getattr(field, "max_value", None),
        "max_length": getattr(field, "max_length", None),
        "choices": list(field.options) if isinstance(field, Choice) else None,
        "item": describe(field.item) if isinstance(field, Many) and field.limit else None,
        "fields": {name: describe(part) for name, part in field.fields.items()} if isinstance(field, Row) else None,
    }
    return {name: fact for name, fact in facts.items() if fact is not None}


def is_blank(item: Any) -> bool:
    if isinstance(item, dict):  # a form sends its unticked boxes even for an empty row
        return all(part == "false" or is_blank(part) for part in item.values())
    if isinstance(item, list):
        return all(map(is_blank, item))
    return item is None or (isinstance(item, str) and not item.strip())


def number_in(text: object) -> int | None:
    """Anything in an address that is not an id gives None."""
    return int(str(text)) if re.fullmatch(r"[0-9]{1,9}", str(text)) else None
