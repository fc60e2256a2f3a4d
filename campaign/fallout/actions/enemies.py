"""Adding enemies, and what players know of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import msgspec
from django.utils.translation import gettext_lazy

from campaign.actions import cast
from campaign.actions.preparations import Extra
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play
from rules.fallout.dweller import Enemy, Item
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import ENEMY
from sheets.fallout.fields import ITEM
from sheets.fields import Choice, Whole, optional
from sheets.models import Sheet, stored
from sheets.words import in_every_language


def _attacks(values: dict[str, Any]) -> Iterator[Item]:
    """The first is the one that he uses unless another is named."""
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


@action(
    "fallout.enemy.add",
    {
        "template": cast.TEMPLATE,
        "name": cast.NAME,
        **{name: optional(field) for name, field in ENEMY.fields.items() if name != "gear"},
        "count": Whole(gettext_lazy("How many"), 1, 30, required=False),
        "damage": ITEM["damage"],
        "shown": cast.HOW_SHOWN,
        "scene": cast.FOR_LATER,
    },
    roles=GM,
)
def add_enemies(
    play: Play, name: str = "", hp: int | None = None, count: int = 1, damage: str = "", **given: Any
) -> Report:
    shown, scene, template = given.pop("shown", "seen"), given.pop("scene", None), given.pop("template", "")
    given |= ({} if hp is None else {"hp": hp}) | ({"damage": damage} if damage else {})
    name, values = cast.from_template(play, "creatures", template, name, given)
    if "hp" not in values:
        raise Refusal("bad_argument", Phrase("Give its hit points, or pick a template."))
    enemy = msgspec.convert(values | {"gear": stored([*_attacks(values)]), "revealed": shown == "revealed"}, Enemy)
    added = cast.extras(play, scene, Extra(0, name, ENEMY.id, stored(enemy), hidden=shown == "hidden"), count)
    if scene is not None:
        return cast.add_to_scene(play, scene, added)
    return cast.arrival(cast.bring_on(play, play.groups[0], added))


VISIBILITY = Message[cast.VisibilityValues]("fallout.show")
VISIBILITY.card(cast.show_card)


@action("fallout.show", {"shown": Choice(gettext_lazy("What players see"), cast.SHOWN)}, roles=GM, sheet="any")
def show(play: Play, sheet: Sheet, shown: str) -> Report:
    if sheet.kind != ENEMY.id:
        raise Refusal("not_an_enemy", Phrase("{name} is not an enemy."), name=sheet.shown_name)
    return cast.set_shown(play, sheet, shown) or VISIBILITY.report({"shown": shown}, audience=BLIND)
