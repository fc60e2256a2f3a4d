"""A game's ready adventure is a TOML file of prepared scenes, entered by the same actions as a GM's own.

Each `[[scenes]]` has the arguments of `scene.prepare`, and `parts`: further actions, named by `do`, that add to it.
A text is `{ en = "…", ru = "…" }`, and a `picture` is the name of one of Shirma's drawings.
"""

from __future__ import annotations

import tomllib
from typing import Any

from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.engine.perform import perform, writing
from campaign.models import Seat
from campaign.pictures.drawings import drawing
from campaign.pictures.store import new_picture
from rules.catalog.rows import CHARACTERS
from sheets.builds import in_one_language
from sheets.settings import Settings, every_row_offered


def prepare_adventure(gm: Seat) -> list[int]:
    """The scenes are stored as if the GM had typed them, so they are in the GM's language. Their ids are returned."""
    game, scenes = GAMES[gm.table.game], []
    if game.adventure is None:
        return []
    with writing(), in_dialect_of(game):
        adventure = in_one_language(tomllib.loads(game.adventure.read_text(encoding="utf-8")))
        if settings := adventure.get("settings"):
            perform(gm, "table.set", settings)
        offered = {row["id"] for row in Settings().offered(CHARACTERS.name)}
        if characters := [row for row in adventure["characters"] if row in offered]:
            perform(gm, "sheet.offer", {"rows": characters})
        perform(gm, "note.write", {"text": adventure["note"]})
        for scene in adventure["scenes"]:
            parts = scene.pop("parts", ())
            scenes.append(perform(gm, "scene.prepare", _with_picture(gm, scene)).entry.public["scene"])
            for part in parts:
                with every_row_offered():
                    perform(gm, part.pop("do"), _with_picture(gm, part) | {"scene": scenes[-1]})
    return scenes


def _with_picture(gm: Seat, arguments: dict[str, Any]) -> dict[str, Any]:
    if "picture" not in arguments:
        return arguments
    picture = new_picture(gm.table, gm.number, drawing(arguments["picture"]))
    picture.save()
    return arguments | {"picture": picture.number}
