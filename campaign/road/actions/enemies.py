"""Adding enemies, and what players know of them."""

from __future__ import annotations

from typing import Any

import msgspec
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.gear import gear_rows
from campaign.actions.sheets import ARRIVAL, ArrivalValues
from campaign.core.games import Game
from campaign.core.viewer import ALL, BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Group
from campaign.road.actions.harm import kind_of
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from rules.road.enemy import Enemy
from sheets.fields import MAX_NAME, Choice, Text, Whole, optional
from sheets.models import Sheet
from sheets.road.others import ENEMY
from sheets.road.shooter import SHOOTER

SHOWN = {
    "hidden": gettext_lazy("Hidden from players"),
    "seen": gettext_lazy("Players see the name"),
    "revealed": gettext_lazy("Players see the numbers"),
}
TEMPLATE = Text(gettext_lazy("Template"), MAX_NAME, required=False)
NAME = Text(gettext_lazy("Name"), MAX_NAME - 4, required=False)
HOW_SHOWN = Choice(gettext_lazy("What players see"), SHOWN, required=False)


def from_template(play: Play, kind: str, template: str, name: str, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The name and numbers of a new sheet: the template's, with whatever the GM typed over them."""
    row = play.settings.row(kind, template) if template else {}
    if not name and not row:
        raise Refusal("bad_argument", Phrase("Give a name, or pick a template."))
    if name:
        return name, row | given
    names = {language: text[: MAX_NAME - 4] for language, text in row["name"].items() if text}
    return in_readers_language(names), row | given | {"names": names}


@action(
    "road.enemy.add",
    {
        "template": TEMPLATE,
        "name": NAME,
        "count": Whole(gettext_lazy("How many"), 1, 30, required=False),
        **{name: optional(field) for name, field in ENEMY.fields.items() if name != "gear"},
        "weapon": Text(gettext_lazy("Weapon"), MAX_NAME, required=False),
        "shown": HOW_SHOWN,
    },
    roles=GM,
    group=True,
)
def add(
    play: Play, group: Group, template: str = "", name: str = "", count: int = 1, shown: str = "seen", **given: Any
) -> Report:
    typed_weapon = given.pop("weapon", "")
    name, values = from_template(play, "enemies", template, name, given)
    weapon = play.settings.catalog.rows["gear"].get(values.get("weapon", ""))
    weapon = play.settings.row("gear", typed_weapon, gear_rows(play)) if typed_weapon else weapon
    enemy = msgspec.convert(
        values | {"gear": [weapon | {"id": 1}] if weapon else [], "revealed": shown == "revealed"}, Enemy
    )

    names = play.free_names(name, count)
    sheets = [play.add_sheet(one, seat=None, group=group, kind=ENEMY.id) for one in names]
    for sheet in sheets:
        sheet.hidden = shown == "hidden"
        number = sheet.name.removeprefix(name)
        ENEMY.write(sheet, replace(enemy, names={language: text + number for language, text in enemy.names.items()}))
    public: ArrivalValues = {"sheets": [sheet.number for sheet in sheets], "names": names}
    return ARRIVAL.report(public, audience=BLIND if shown == "hidden" else ALL)


class VisibilityValues(CommonValues):
    shown: str


VISIBILITY = Message[VisibilityValues]("road.show")


@action("road.show", {"shown": Choice(gettext_lazy("What players see"), SHOWN)}, roles=GM, sheet="any")
def show(play: Play, sheet: Sheet, shown: str) -> Report:
    if sheet.kind == SHOOTER.id:
        raise Refusal("is_a_character", Phrase("Only enemies and vehicles can be hidden or revealed."))
    kind, appears = kind_of(play, sheet), sheet.hidden and shown != "hidden"
    kind.write(sheet, replace(kind.read(sheet), revealed=shown == "revealed"))
    sheet.hidden = shown == "hidden"
    if appears:
        return ARRIVAL.report({"names": [sheet.name]})
    return VISIBILITY.report({"shown": shown}, audience=BLIND)


@VISIBILITY.card
def show_card(values: VisibilityValues, game: Game) -> Card:
    return Card(str(SHOWN[values["shown"]]))
