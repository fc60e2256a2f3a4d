from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from campaign.actions import cast
from campaign.engine.actions import GM, Report, action
from campaign.engine.play import Play
from rules.fallout.dweller import Item
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import ENEMY
from sheets.fallout.fields import ITEM
from sheets.models import stored
from sheets.words import in_every_language


def _attacks(values: dict[str, Any]) -> Iterator[Item]:
    """The enemy uses the first attack unless another is named."""
    for number, which in enumerate(("", "second_"), 1):
        if damage := values.get(f"{which}damage"):
            name = values.get(f"{which}attack", {})
            yield Item(
                number,
                name if any(name.values()) else in_every_language(Phrase("Attack")),
                damage=ITEM["damage"].clean(damage),
                in_use=not which and bool(values.get("second_damage")),
                chance=values["second_skill"] if which else 0,
                harm=values.get(f"{which}harm", "normal"),
            )


def _complete(values: dict[str, Any]) -> dict[str, Any]:
    if "hp" not in values:
        raise Refusal("bad_argument", Phrase("Give its hit points, or pick a template."))
    return values | {"gear": stored([*_attacks(values)])}


@action("fallout.enemy.add", cast.adding_fields(ENEMY, count=cast.COUNT, damage=ITEM["damage"]), roles=GM)
def add_enemies(play: Play, **given: Any) -> Report:
    added = cast.drafted(play, ENEMY, "creatures", given, _complete)
    if "scene" in given:
        return cast.add_to_scene(play, given["scene"], added)
    return cast.arrival(cast.bring_on(play, play.groups[0], added))


cast.declare_showing("fallout.show", "not_an_enemy", Phrase("{name} is not an enemy."))
