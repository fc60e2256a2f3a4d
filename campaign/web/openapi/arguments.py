"""Fields become JSON Schema in each value's plain form. The fields themselves also forgive "3" for 3."""

from __future__ import annotations

from typing import Any

from django import forms

from campaign.core.games import Game
from campaign.engine.actions import Action
from sheets.fields import Choice, Fields, Many, Row, optional
from sheets.words import say

Schema = dict[str, Any]
_TYPES: dict[str, Schema] = {
    "whole": {"type": "integer"},
    "number": {"type": "number"},
    "text": {"type": "string"},
    "prose": {"type": "string"},
    "time": {"type": "string", "format": "date-time"},
    "values": {"type": "object"},
    "flag": {"type": "boolean"},
}
_LIMITS = {"minimum": "min_value", "maximum": "max_value", "maxLength": "max_length"}
_PROMISE = {"type": "string", "description": "A digest of what a page showed. If that has changed, the answer is 409."}


def schema_of(field: forms.Field) -> Schema:
    schema: Schema
    if isinstance(field, Row):
        schema = object_of(field.fields)
    elif isinstance(field, Many) and field.limit:
        schema = {"type": "array", "items": schema_of(field.item), "maxItems": field.limit}
    elif isinstance(field, Choice):
        schema = {"type": "string", "enum": list(field.options)}
    else:
        limits = {word: getattr(field, name, None) for word, name in _LIMITS.items()}
        schema = _TYPES.get(getattr(field, "shape", ""), {}) | {
            word: limit for word, limit in limits.items() if limit is not None
        }
    if getattr(field, "takes_a_mapping", False):  # name → value, as a sheet gives it
        row = schema["items"]["properties"]
        by_name = {"type": "object", "propertyNames": row["name"], "additionalProperties": row["value"]}
        schema = {"anyOf": [by_name, schema]}
    words = {"title": say(field.label), "description": say(field.help_text)}
    return schema | {key: text for key, text in words.items() if text}


def object_of(fields: Fields) -> Schema:
    return {
        "type": "object",
        "properties": {name: schema_of(field) for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field.required],
        "additionalProperties": False,
    }


def arguments_of(action: Action, game: Game) -> Schema:
    written = action.writes(game, None) if action.writes else {}
    schema = object_of({**action.fields, **{name: optional(field) for name, field in written.items()}})
    schema["properties"]["promise"] = _PROMISE
    schema["additionalProperties"] = bool(action.writes)  # a vehicle or an enemy has other fields than a character
    return schema


def parameters_of(fields: Fields) -> list[Schema]:
    return [
        {"name": name, "in": "query", "required": field.required, "schema": schema_of(field)}
        for name, field in fields.items()
    ]
