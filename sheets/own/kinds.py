"""A character and a non-player character hold whatever the table's rules declare."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic

from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.catalog.snapshot import SECRET
from rules.lists import MAX_ITEMS
from rules.own.game_rules import D, called
from rules.own.sheets import MAX_STAT, B, Hero, Item, Npc, with_value
from rules.own.values import COUNTED, MOST, Declared, Held, Value
from rules.refusal import Phrase, Refusal
from rules.text import minus, signed
from sheets.fields import MAX_NAME, Fields, Many, Row, SomeById, Text, Whole, clean
from sheets.kinds import SheetKind, Step
from sheets.own.catalog import MOVES, PLAYBOOKS
from sheets.own.settings import rules_of
from sheets.settings import Settings
from sheets.stash import FOR_TRADE, MONEY
from sheets.words import each_language, explain

ITEM: Fields = {
    "name": Text(gettext_lazy("Item"), MAX_NAME),
    "load": Whole(gettext_lazy("Load"), 0, 99, required=False, initial=0),
    **FOR_TRADE,
}
HELD: Fields = {
    "values": SomeById(gettext_lazy("Values")),
    "limits": SomeById(gettext_lazy("Maximum")),
    "gear": Many(gettext_lazy("Gear"), Row(ITEM), MAX_ITEMS),
    "money": MONEY,
}


def name_of(declared: Declared) -> str:
    return in_readers_language(declared.name) or declared.id


def in_words(declared: Value, value: Held, most: int = 0) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if isinstance(value, int):
        return f"{minus(value)}/{most}" if most else minus(value)
    if declared.options:
        return ", ".join(
            name_of(one) for one in declared.options if one.id in (value if isinstance(value, list) else [value])
        )
    return str(value)


def declared_as(declared: Sequence[D], typed: str) -> D:
    if found := called(declared, typed):
        return found
    cause = Phrase("This game has no “{name}”. It has: {known}.")
    raise Refusal("bad_argument", cause, name=typed[:60], known=", ".join(map(name_of, declared)) or "—")


@contextmanager
def about(declared: Declared) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, "{label}: {cause}", label=name_of(declared), cause=explain(refusal)) from None


def _whole(declared: Declared, typed: Any, least: int, most: int) -> int:
    return int(clean({"it": Whole(name_of(declared), least, most, required=False)}, {"it": typed}).get("it", 0))


class OwnKind(SheetKind[B], Generic[B]):
    item_type = Item
    item_fields = ITEM

    def declared(self, settings: Settings) -> Sequence[Value]:
        raise NotImplementedError

    def new(self, settings: Settings) -> B:
        """The starting values are stored, so that a later change to the rules leaves them alone."""
        return replace(self.body_type(), values={one.id: one.held(None) for one in self.declared(settings)})

    def misfits(self, body: B, settings: Settings) -> list[str]:
        held = {**getattr(body, "stats", {}), **body.values}
        known = {one.id for one in (*rules_of(settings).stats, *self.declared(settings))}
        return [name for name, value in held.items() if value and name not in known]

    def correct(self, body: B, values: dict[str, Any], settings: Settings) -> B:
        values, declared = dict(values), self.declared(settings)
        for typed, limit in (values.pop("limits", None) or {}).items():
            one = declared_as([value for value in declared if value.kind == "resource"], typed)
            body = replace(body, limits=body.limits | {one.id: _whole(one, limit, 0, MOST)})
        for typed, value in (values.pop("values", None) or {}).items():
            with about(one := declared_as(declared, typed)):
                body = with_value(body, one, one.understood(value, body.limits.get(one.id, 0)))
        return super().correct(body, values, settings)

    def _figures(self, body: B, declared: Sequence[Value]) -> dict[str, Any]:
        limits = {one.id: body.most(one) for one in declared if one.kind == "resource"}
        return {"values": {one.id: body.value(one) for one in declared}, "limits": limits}

    def for_everyone(self, body: B, settings: Settings) -> dict[str, Any]:
        return self._figures(body, [one for one in self.declared(settings) if one.is_public])

    def in_full(self, body: B, settings: Settings) -> dict[str, Any]:
        return (
            super().in_full(body, settings) | self._figures(body, self.declared(settings)) | {"load": self.load(body)}
        )

    def for_log(self, view: dict[str, Any], settings: Settings) -> dict[str, Any]:
        """An entry keeps the names as they now are, so a later change to the rules leaves its card alone."""

        def worded(one: Value, value: Held) -> Any:
            return each_language(lambda: in_words(one, value)) if one.options else value

        def rows(held: Mapping[str, Any]) -> list[dict[str, Any]]:
            shown = (one for one in self.declared(settings) if one.id in held)
            return [{"name": one.name or one.id, "value": worded(one, held[one.id])} for one in shown]

        return view | {name: rows(view[name]) for name in ("values", "limits")}

    def on_screen(self, body: B, settings: Settings) -> list[tuple[Any, object]]:
        shown = (one for one in self.declared(settings) if one.is_public and one.kind in COUNTED)
        return [(name_of(one), in_words(one, body.value(one), body.most(one))) for one in shown]

    def counters(self, body: B, settings: Settings) -> list[tuple[Any, int]]:
        held = ((one, body.value(one)) for one in self.declared(settings) if one.kind in COUNTED)
        return [(name_of(one), value) for one, value in held if isinstance(value, int)]

    def describe_item(self, item: Item) -> str:
        return gettext("load {load}").format(load=item.load) if item.load else ""

    def is_blank(self, body: B, settings: Settings) -> bool:
        """A playbook takes the builder's place."""
        return False

    def steps(self, settings: Settings) -> list[Step]:
        return []


class HeroKind(OwnKind[Hero]):
    id = "character"
    body_type = Hero
    fields = {
        "playbook": Text(gettext_lazy("Playbook"), MAX_NAME, required=False),
        "stats": SomeById(gettext_lazy("Stats")),
        "moves": Many(gettext_lazy("Moves"), Text(gettext_lazy("Move"), MAX_NAME), MAX_ITEMS),
        **HELD,
    }
    build = frozenset({"playbook", "stats", "moves"})

    def declared(self, settings: Settings) -> Sequence[Value]:
        return rules_of(settings).values

    def correct(self, body: Hero, values: dict[str, Any], settings: Settings) -> Hero:
        values = dict(values)
        for typed, value in (values.pop("stats", None) or {}).items():
            stat = declared_as(rules_of(settings).stats, typed)
            body = replace(body, stats=body.stats | {stat.id: _whole(stat, value, -MAX_STAT, MAX_STAT)})
        if values.get("playbook"):
            values["playbook"] = settings.picked(PLAYBOOKS.name, [values["playbook"]], [body.playbook])[0]["id"]
        if "moves" in values:
            values["moves"] = tuple(row["id"] for row in settings.picked(MOVES.name, values["moves"], body.moves))
        return super().correct(body, values, settings)

    def for_everyone(self, body: Hero, settings: Settings) -> dict[str, Any]:
        row = settings.catalog.rows[PLAYBOOKS.name].get(body.playbook) if body.playbook else None
        is_known = row is not None and not row.get(SECRET)
        return super().for_everyone(body, settings) | {"playbook": body.playbook if is_known else ""}

    def in_full(self, body: Hero, settings: Settings) -> dict[str, Any]:
        return super().in_full(body, settings) | {
            "stats": {one.id: body.stats.get(one.id, 0) for one in rules_of(settings).stats},
            "bonuses": [{"id": one.id, "value": one.value, "lasts": one.lasts} for one in body.bonuses],
            "holds": [{"id": one.id, "name": in_readers_language(one.move), "left": one.left} for one in body.holds],
        }

    def for_log(self, view: dict[str, Any], settings: Settings) -> dict[str, Any]:
        def name(kind: str, row_id: str) -> Any:
            return row_id and settings.catalog.rows[kind].get(row_id, {}).get("name", row_id)

        view = super().for_log(view, settings) | {"playbook": name(PLAYBOOKS.name, view["playbook"])}
        if "stats" not in view:
            return view
        stats = [
            {"name": one.name or one.id, "value": signed(view["stats"][one.id])} for one in rules_of(settings).stats
        ]
        return view | {"stats": stats, "moves": [name(MOVES.name, one) for one in view["moves"]]}

    def rows_used(self, body: Mapping[str, Any]) -> list[tuple[str, str]]:
        playbook = [(PLAYBOOKS.name, body["playbook"])] if body.get("playbook") else []
        return [*playbook, *((MOVES.name, one) for one in body.get("moves", ()))]

    def at_another_table(self, body: Hero) -> Hero:
        return replace(body, marked_for=0)


class NpcKind(OwnKind[Npc]):
    id = "npc"
    body_type = Npc
    fields = HELD
    is_ally = False
    can_hide = True

    def declared(self, settings: Settings) -> Sequence[Value]:
        return rules_of(settings).npc_values

    def for_everyone(self, body: Npc, settings: Settings) -> dict[str, Any]:
        return self._figures(body, self.declared(settings)) if body.revealed else super().for_everyone(body, settings)

    def at_a_glance(self, body: Npc) -> dict[str, Any]:
        return {"revealed": body.revealed}


HERO, NPC = HeroKind(), NpcKind()
