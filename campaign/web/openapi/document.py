"""A seat's description has the routes and the actions that are open to it."""

from __future__ import annotations

from importlib.metadata import version
from typing import Any

import msgspec
from django.http import HttpRequest

from campaign.core.games import GAMES, Game
from campaign.engine.actions import SEATED, Action, open_to
from campaign.engine.perform import MAX_KEY
from campaign.models import Seat
from campaign.web.api import CONTENT_TYPES, LOG_QUERY, STORY_QUERY, endpoint
from campaign.web.openapi import answers
from campaign.web.openapi.arguments import Schema, arguments_of, parameters_of
from sheets.fields import MAX_ID

REFUSALS = {
    "401": "A bad token.",
    "403": "This seat may not do that.",
    "404": "There is no such action or picture.",
    "409": "The key was used for a different request, or what the promise showed has changed.",
    "413": "The request is too large.",
    "422": "The rules forbid it, or an argument is bad.",
    "429": "Too many requests.",
    "503": "The database does not answer, its disk is full, or it is damaged.",
}
_ID = {"type": "integer", "minimum": 0, "maximum": MAX_ID}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "The same key again gives the first answer, and does nothing.",
    "schema": {"type": "string", "maxLength": MAX_KEY},
}
_FILE: Schema = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def _json(answer: type) -> Schema:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{answer.__name__}"}}}


def _operation(name: str, summary: str, content: Schema, **more: Any) -> Schema:
    refusals = {status: {"$ref": f"#/components/responses/{status}"} for status in REFUSALS}
    responses = {"200": {"description": "Done.", "content": content}, **refusals}
    return {"operationId": name, "summary": summary, "responses": responses, **more}


def _readings() -> dict[str, Schema]:
    story = {content_type: {"schema": {"type": "string"}} for content_type in CONTENT_TYPES.values()}
    picture = [
        {"name": "picture", "in": "path", "required": True, "schema": _ID},
        {"name": "small", "in": "query", "description": "Asks for the thumbnail.", "schema": {"type": "string"}},
    ]
    operations = {
        "log": _operation("log", "Entries, oldest first", _json(answers.Log), parameters=parameters_of(LOG_QUERY)),
        "awaited": _operation("awaited", "What the table waits for from this seat", _json(answers.Awaited)),
        "story": _operation("story", "The chronicle as text", story, parameters=parameters_of(STORY_QUERY)),
        "actions": _operation("actions", "The actions open to this seat", _json(answers.Actions)),
        "pictures/{picture}": _operation("picture", "A stored picture", {"image/webp": {}}, parameters=picture),
        "openapi.json": _operation("openapi", "This description", {"application/json": {}}),
    }
    return {path: {"get": operation} for path, operation in operations.items()}


def _for_the_seated() -> dict[str, Schema]:
    upload = {"required": True, "content": _FILE}
    return {
        "state": {"get": _operation("state", "The table as this seat may see it", _json(answers.State))},
        "catalog": {"get": _operation("catalog", "The rows that this seat may know of", _json(answers.Catalog))},
        "notes": {"get": _operation("notes", "The notebook's pages that this seat may read", _json(answers.Notes))},
        "pictures": {"post": _operation("send_picture", "Store a picture", _json(answers.Picture), requestBody=upload)},
        "notices/telegram": {"post": _operation("link_telegram", "A one-use link for a chat", _json(answers.Link))},
    }


def _for_the_gm() -> dict[str, Schema]:
    only_one, upload = [{"name": "scene", "in": "query", "schema": _ID}], {"required": True, "content": _FILE}
    only_parts = [{"name": "only", "in": "query", "schema": {"type": "string"}}]
    dry_run = [
        {"name": "dry_run", "in": "query", "schema": {"type": "boolean"}},
        {"name": "name", "in": "query", "schema": {"type": "string"}},
    ]
    return {
        "scenes": {
            "get": _operation("export_scenes", "The prepared scenes as a file", _FILE, parameters=only_one),
            "post": _operation("import_scenes", "Add the scenes of a file", _json(answers.Done), requestBody=upload),
        },
        "pack": {
            "get": _operation("export_pack", "The table's preparation as a pack", _FILE, parameters=only_parts),
            "post": _operation(
                "import_pack", "Add a pack", _json(answers.Imported), parameters=dry_run, requestBody=upload
            ),
        },
    }


def _acting(action: Action, game: Game) -> Schema:
    arguments = arguments_of(action, game)
    body = {"required": bool(arguments["required"]), "content": {"application/json": {"schema": arguments}}}
    more = {"tags": [action.prefix], "parameters": [_KEY], "requestBody": body}
    return {"post": _operation(action.id, action.id, _json(answers.Done), **more)}


@endpoint("GET")
def document(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    game, paths = GAMES[seat.table.game], _readings()
    if seat.role in SEATED:
        paths |= _for_the_seated()
    if seat.is_gm:
        paths |= _for_the_gm()
    paths |= {f"actions/{action.id}": _acting(action, game) for action in open_to(seat, game)}
    _references, schemas = msgspec.json.schema_components(answers.ANSWERS, ref_template="#/components/schemas/{name}")
    return {
        "openapi": "3.1.0",
        "info": {"title": f"Shirma: {game.name}", "version": version("shirma")},
        "security": [{"seat": []}],
        "paths": {f"/api/v1/{path}": item for path, item in paths.items()},
        "components": {
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer", "description": "A seat's token."}},
            "schemas": schemas,
            "responses": {
                status: {"description": cause, "content": _json(answers.Refusal)} for status, cause in REFUSALS.items()
            },
        },
    }
