"""A game describes each of its kinds of sheet with a `SheetKind`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.catalog.rows import KINDS
from rules.stacks import load_of
from rules.statuses import Status
from rules.text import signed
from sheets.fields import MAX_NAME, MAX_PROSE, Fields, Markdown, PictureId, Text, Whole
from sheets.gear import restock
from sheets.models import Sheet, stored
from sheets.settings import Settings

Body = TypeVar("Body", bound=msgspec.Struct)
Notes = dict[str, Any]
_USUAL = {"count": 1, "price": 0}  # of an item, in a game that has them

COMMON_FIELDS: Fields = {
    "name": Text(gettext_lazy("Name"), MAX_NAME),
    "notes": Markdown(
        gettext_lazy("Notes"),
        MAX_PROSE,
        secret=True,
        required=False,
        help_text=gettext_lazy("Only this sheet's player and the GM can read these."),
    ),
    "bio": Markdown(
        gettext_lazy("Bio"), MAX_PROSE, required=False, help_text=gettext_lazy("Everyone at the table can read this.")
    ),
    "portrait": PictureId(gettext_lazy("Portrait")),
}


class Tally(NamedTuple):
    """A running total of the builder."""

    label: Any
    used: int
    allowed: int | None = None


class Step(NamedTuple):
    """A step is one page of the guided builder."""

    title: Any
    advice: Any
    fields: tuple[str, ...] = ()
    # A list field with its options, each (id, name, what it is for).
    picks: tuple[str, Sequence[tuple[str, Any, Any]]] | None = None
    tally: Callable[[Any], Tally] | None = None  # It takes the body as it has been built so far.


class SheetKind(Generic[Body]):
    id: str
    body_type: type[Body]
    fields: Fields  # what `sheet.set` may write
    build: frozenset[str] = frozenset()  # the fields that a GM can lock
    item_type: Any  # of its `gear`
    item_fields: Fields
    gear_kinds: tuple[str, ...] = ("gear",)  # the catalogs that its gear comes from
    template_kind = ""  # the catalog that sheets of this kind are made from, unless they are characters
    is_ally = True  # on the players' side
    can_hide = False  # from the players, until the GM shows it
    is_named_by_template = False  # its body then has `names`, by language

    def read(self, sheet: Sheet) -> Body:
        return msgspec.convert(sheet.body, self.body_type)

    def write(self, sheet: Sheet, body: Body) -> None:
        sheet.body = stored(body)

    def new(self, settings: Settings) -> Body:
        return self.body_type()

    def correct(self, body: Body, values: dict[str, Any], settings: Settings) -> Body:
        """A correction sets fields, and fires no rule."""
        if "gear" in values:
            values = values | {"gear": restock(self._gear(body), values["gear"], self.item_type, self.finish_item)}
        return replace(body, **values)

    def _gear(self, body: Any) -> tuple[Any, ...]:
        return tuple(body.gear)

    def with_gear(self, body: Body, gear: tuple[Any, ...]) -> Body:
        return replace(body, gear=gear)

    def before_a_gift(self, body: Body) -> Body:
        """What someone else hands over must not change what this sheet has in use."""
        return body

    def loot_on(self, body: Body) -> tuple[Any, ...]:
        """This is the gear that is left to take once the sheet has fallen."""
        return self._gear(body)

    def load(self, body: Body) -> int:
        return load_of(self._gear(body))

    def load_limit(self, body: Body, settings: Settings) -> int | None:
        return None

    def most_load(self, body: Body, settings: Settings) -> int | None:
        """A purchase may not take the load past this."""
        return self.load_limit(body, settings)

    def item_form(self, settings: Settings) -> Fields:
        """A page at this table asks for these of the `item_fields`."""
        return self.item_fields

    def check_item(self, item: Any, typed: Mapping[str, Any]) -> None:
        """A page asks for this check, which refuses an item of which `finish_item` could only guess what was meant."""

    def finish_item(self, item: Any, typed: Mapping[str, Any]) -> Any:
        """The item becomes what was meant, after the fields in `typed` were set by hand."""
        return item

    def describe_briefly(self, item: Any) -> str:
        """An item's line on the sheet has only the first thing that is said of it."""
        return self.describe_item(item).partition(" · ")[0]

    def describe_item(self, item: Any) -> str:
        return ""

    def item_from(self, row: Mapping[str, Any], item_id: int = 0) -> Any:
        """A held item is a copy of its catalog row, so a later edit of the row leaves it alone."""
        return msgspec.convert({**row, "id": item_id}, self.item_type)

    def item_as_row(self, item: Any) -> tuple[str, dict[str, Any]]:
        """An item is kept in this catalog. Those of the values that the catalog has columns for make the row."""
        return self.gear_kinds[0], stored(item)

    def as_template(self, body: Body) -> dict[str, Any]:
        """A sheet is kept in its `template_kind` with these values. A link to gear may be an item."""
        return dict(stored(body))

    def rows_used(self, body: Mapping[str, Any]) -> list[tuple[str, str]]:
        """A stored body names these catalog rows, by kind and id. A list that has a catalog's name holds its ids."""
        lists = ((name, value) for name, value in body.items() if name in KINDS and isinstance(value, list))
        named = ((name, one.get("row") if isinstance(one, dict) else one) for name, value in lists for one in value)
        return [(kind, row_id) for kind, row_id in named if isinstance(row_id, str)]

    def describe_row(self, row: dict[str, Any]) -> str:
        return self.describe_item(self.item_from(row))

    def is_open_store(self, body: Body) -> bool:
        """Any player may put gear into an open store, and take it out."""
        return False

    def for_log(self, view: dict[str, Any], settings: Settings) -> dict[str, Any]:
        """The entry of an edit gets this view, which has names in place of ids."""
        return view

    def adjust(self, body: Body, name: str, by: int, settings: Settings) -> tuple[Body, Notes]:
        """A number moves, and stops at its bounds. The notes say what rules fired."""
        field = self.fields[name]
        assert isinstance(field, Whole)
        value = field.within_bounds(self.in_full(body, settings)[name] + by)
        return self.correct(body, {name: value}, settings), {}

    def at_another_table(self, body: Body) -> Body:
        """The body loses whatever names the old table's sheets and scenes."""
        return body

    def misfits(self, body: Body, settings: Settings) -> list[str]:
        """A sheet from another table holds these, which the rules of this one have no place for."""
        return []

    def renumbered(self, body: Body, numbers: Mapping[int, int]) -> Body:
        """A sheet that goes into a prepared scene, or comes out of one, forgets the sheets that do not go with it."""
        return body

    def belongs_to_the_scene(self, body: Body) -> bool:
        """A sheet that belongs to the scene leaves with it, and not with the party."""
        return not self.is_ally

    def steps(self, settings: Settings) -> list[Step]:
        """A character is built in these steps."""
        return [Step(gettext_lazy("Sheet"), "", tuple(name for name in self.fields if name in self.build))]

    def missing(self, body: Body, settings: Settings) -> list[str]:
        """A new character still lacks these."""
        return []

    def excess(self, body: Body, settings: Settings) -> Notes:
        """The notes, for `tell`, say how a build goes past what the table suggests. It is saved all the same."""
        return {}

    def is_blank(self, body: Body, settings: Settings) -> bool:
        blank = self.new(settings)
        return all(getattr(body, name) == getattr(blank, name) for name in self.build)

    def new_day(self, body: Body, settings: Settings) -> tuple[Body, Notes]:
        return body, {}

    def tell(self, notes: Mapping[str, Any]) -> list[str]:
        """Notes from the log are put in the reader's language."""
        return []

    def in_full(self, body: Body, settings: Settings) -> dict[str, Any]:
        """The sheet's player and the GM see these values, derived ones included."""
        gear = self._gear(body)
        return {name: getattr(body, name) for name in self.fields} | {
            "gear": [self.item_view(item) for item in gear],
            "gear_ids": [item.id for item in gear],
        }

    def item_view(self, item: Any) -> dict[str, Any]:
        for_trade = {name: value for name, usual in _USUAL.items() if (value := getattr(item, name, usual)) != usual}
        return {"name": in_readers_language(item.name), "load": item.load, **for_trade}

    def at_a_glance(self, body: Body) -> dict[str, Any]:
        """Anyone at the table can see these values."""
        return {}

    def for_everyone(self, body: Body, settings: Settings) -> dict[str, Any]:
        """The table has chosen to show these to anyone. What a private roll does to them is withheld."""
        return {}

    def on_screen(self, body: Body, settings: Settings) -> list[tuple[Any, object]]:
        """A shared screen that shows the party gets these, as (label, value), to say how the character is doing."""
        return []

    def counters(self, body: Body, settings: Settings) -> list[tuple[Any, int]]:
        """The sheet's player can see the history of these numbers as a chart."""
        return [(label, value) for label, value in self.on_screen(body, settings) if isinstance(value, int)]

    def modifier_text(self, modifier: int) -> str:
        """A status's modifier is written as the game writes a bonus."""
        return signed(modifier)

    def status_view(self, status: Status) -> dict[str, Any]:
        name = in_readers_language(status.name)
        label = f"{name} {self.modifier_text(status.modifier)}" if status.modifier else name
        terms = {"kind": status.kind, "modifier": status.modifier, "until": status.until}
        return {"id": status.id, "name": name, "label": label, **terms}

    def shown_as_statuses(self, view: Mapping[str, Any]) -> list[str]:
        """The game's own marks in this view, such as wounds, stand beside the statuses on the shared screen."""
        return []

    def view(self, sheet: Sheet, settings: Settings, *, trusted: bool) -> dict[str, Any]:
        """This is the one place where a sheet becomes something to show. `trusted` is for its player and the GM."""
        body = self.read(sheet)
        view = {"id": sheet.number, "name": sheet.shown_name, "kind": sheet.kind, "group": sheet.group}
        view |= {"bio": sheet.bio, "portrait": sheet.portrait, "retired": sheet.retired, **self.at_a_glance(body)}
        view |= self.for_everyone(body, settings)
        view["statuses"] = [] if sheet.retired else [*map(self.status_view, sheet.statuses)]
        if trusted or (settings["open_sheets"] and sheet.seat is not None):
            view |= {"style_dice": sheet.style.dice, **self.in_full(body, settings)}
        if trusted and sheet.retired and sheet.farewell.dead and self.is_ally:
            view["last_words"] = sheet.farewell.last_words
        if trusted:
            view |= {"notes": sheet.notes, "seat": sheet.seat, "locked": sheet.locked, "hidden": sheet.hidden}
        return view
