"""Characters and enemies both carry this gear."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Generic

from django.utils.translation import gettext, ngettext
from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.fallout import fight
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import HARMS, Item
from rules.text import signed
from sheets.fallout.fields import ITEM, PLAIN_ITEM
from sheets.fields import Fields
from sheets.kinds import Body, SheetKind
from sheets.models import stored
from sheets.settings import Settings
from sheets.words import say

_PLAIN = Item(0, {})
_OF_ANY_GEAR = ("name", "load", "price")


def has_base_game(settings: Mapping[str, Any]) -> bool:
    return bool(settings.get("base_game"))


def _facts(item: Item) -> Iterator[str]:
    yield item.damage
    if item.harm != _PLAIN.harm:
        yield say(HARMS[item.harm]).lower()
    if item.skill:
        yield say(SKILL_NAMES[item.skill])
    if item.cost:
        yield gettext("{cost} AP").format(cost=item.cost)
    if item.range > 1:
        yield gettext("{metres} m").format(metres=item.range)
    if item.ammo:
        yield f"{gettext('ammo')} {item.loaded}/{item.ammo} +{item.spare}"
    if item.is_armour:
        yield gettext("AC {0} · DT {1} · DR {2}%").format(item.armour_class, *item.against("normal"))
    if item.heals:
        yield gettext("heals {formula}").format(formula=item.heals)
    if item.load:
        yield ngettext("{weight} lb", "{weight} lb", item.load).format(weight=item.load)


class Armed(SheetKind[Body], Generic[Body]):
    item_type = Item
    item_fields = ITEM
    gear_kinds = ("weapons", "armour", "medicine", "gear")

    def modifier_text(self, modifier: int) -> str:
        return f"{signed(modifier)}/{signed(10 * modifier)}"

    def item_form(self, settings: Settings) -> Fields:
        hidden = {"in_use", "chance"} if self.is_ally else {"in_use"}
        return (
            {name: one for name, one in ITEM.items() if name not in hidden} if has_base_game(settings) else PLAIN_ITEM
        )

    def with_gear(self, body: Body, gear: tuple[Item, ...]) -> Body:
        return replace(body, gear=fight.as_received(self._gear(body), gear))

    def item_from(self, row: Mapping[str, Any], item_id: int = 0) -> Any:
        """The other columns of the shared catalog of gear belong to other games."""
        return super().item_from({name: row[name] for name in _OF_ANY_GEAR} if "game" in row else row, item_id)

    def item_as_row(self, item: Item) -> tuple[str, dict[str, Any]]:
        if item.damage:
            return "weapons", stored(item)
        if item.heals or item.is_armour:
            return "medicine" if item.heals else "armour", stored(item)
        return "gear", {name: getattr(item, name) for name in _OF_ANY_GEAR}

    def before_a_gift(self, body: Body) -> Body:
        held = fight.in_hand(self._gear(body))
        return replace(body, gear=fight.with_in_use(self._gear(body), held)) if held else body

    def finish_item(self, item: Item, typed: Mapping[str, Any]) -> Item:
        return replace(item, fired=min(item.fired, item.ammo))

    def describe_briefly(self, item: Item) -> str:
        return gettext("heals {formula}").format(formula=item.heals) if item.heals else super().describe_briefly(item)

    def describe_item(self, item: Item) -> str:
        return " · ".join(filter(None, _facts(item)))

    def item_view(self, item: Item) -> dict[str, Any]:
        own = {name: getattr(item, name) for name in ITEM if getattr(item, name) != getattr(_PLAIN, name)}
        return own | {"name": in_readers_language(item.name), "load": item.load, "damage": item.damage}
