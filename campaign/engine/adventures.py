"""A game's ready adventure is a pack in TOML, whose scenes are entered by the same actions as a GM's own.

Each `[[scenes]]` has the arguments of `scene.prepare`, and `parts`: further actions, named by `do`, that add to it.
A text is `{ en = "…", ru = "…" }`, and a `picture` is the name of one of Shirma's drawings. Beside the scenes, the file
may have a `note` for the GM, `characters` from the catalog to offer, and `settings`.
"""

from __future__ import annotations

from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.engine.perform import perform
from campaign.models import Seat


def prepare_adventure(gm: Seat) -> list[int]:
    """The scenes are stored as if the GM had typed them, so they are in the GM's language. Their ids are returned."""
    game = GAMES[gm.table.game]
    if game.adventure is None:
        return []
    with in_dialect_of(game):
        scenes: list[int] = perform(gm, "pack.import", {"adventure": True}).entry.public["scenes"]
    return scenes
