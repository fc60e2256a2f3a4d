"""The party's chest, a pile of loot and a trader are each a sheet that holds gear and money."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext_lazy

from rules.stacks import MAX_COUNT, MAX_MONEY, MAX_PRICE
from rules.text import one_of
from sheets.fields import Fields, Whole
from sheets.kinds import SheetKind
from sheets.models import Sheet
from sheets.settings import Settings

STASH, LOOT, TRADER = "stash", "loot", "trader"  # The first is also the id of this kind of sheet.
SORTS = {STASH: gettext_lazy("The party's stash"), LOOT: gettext_lazy("Loot"), TRADER: gettext_lazy("Trader")}
USUAL_RATE = 50
MONEY = Whole(gettext_lazy("Money"), 0, MAX_MONEY)
RATE = Whole(gettext_lazy("It buys at this share of the price, %"), 0, 1000)
FOR_TRADE: Fields = {
    "count": Whole(gettext_lazy("How many"), 1, MAX_COUNT, required=False, initial=1),
    "price": Whole(gettext_lazy("Price of one"), 0, MAX_PRICE, required=False, initial=0),
}


class StashKind(SheetKind[Any]):
    """Its items are those that the game's characters carry."""

    id = STASH
    is_ally = False
    can_hide = True

    def __init__(self, carrier: SheetKind[Any]) -> None:
        self.carrier, self.item_type, self.item_fields = carrier, carrier.item_type, carrier.item_fields
        self.gear_kinds, self.fields = (
            carrier.gear_kinds,
            {"money": MONEY, "rate": RATE, "gear": carrier.fields["gear"]},
        )
        values: list[Any] = [
            ("gear", tuple[carrier.item_type, ...], ()),  # type: ignore[name-defined]
            ("money", int, 0),
            ("sort", Annotated[str, one_of(SORTS)], STASH),
            ("rate", int, USUAL_RATE),
        ]
        self.body_type = msgspec.defstruct("Stash", values, frozen=True)

    def is_open_store(self, body: Any) -> bool:
        return bool(body.sort != TRADER)

    def for_everyone(self, body: Any, settings: Settings) -> dict[str, Any]:
        return self.in_full(body, settings) | {"sort": body.sort}

    def item_form(self, settings: Settings) -> Fields:
        return self.carrier.item_form(settings)

    def check_item(self, item: Any, typed: Mapping[str, Any]) -> None:
        self.carrier.check_item(item, typed)

    def finish_item(self, item: Any, typed: Mapping[str, Any]) -> Any:
        return self.carrier.finish_item(item, typed)

    def describe_item(self, item: Any) -> str:
        return self.carrier.describe_item(item)

    def describe_row(self, row: dict[str, Any]) -> str:
        return self.carrier.describe_row(row)

    def item_from(self, row: Mapping[str, Any], item_id: int = 0) -> Any:
        return self.carrier.item_from(row, item_id)

    def item_as_row(self, item: Any) -> tuple[str, dict[str, Any]]:
        return self.carrier.item_as_row(item)

    def item_view(self, item: Any) -> dict[str, Any]:
        return self.carrier.item_view(item)


def is_emptied(stash: Sheet) -> bool:
    return stash.body["sort"] == LOOT and not (stash.hidden or stash.body["gear"] or stash.body.get("money"))
