"""Enemies, vehicles and other extras come onto the table at once, or wait in a prepared scene."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django.forms import Field
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.preparations import PREPARED, PREPARED_SCENE, Extra, keep_scene
from campaign.actions.sheets import ARRIVAL, ArrivalValues
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, numbered_names
from campaign.log.cards import Card
from campaign.models import Group
from rules import lists
from rules.catalog.models import in_readers_language
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Choice, Fields, Text, Whole, optional
from sheets.kinds import SheetKind
from sheets.models import Sheet, stored

FOR_LATER = optional(PREPARED_SCENE)  # the argument `scene` of a game's action that adds extras
_NUMBER = re.compile(r" \d+$")
SHOWN = {
    "hidden": gettext_lazy("Hidden from players"),
    "seen": gettext_lazy("Players see the name"),
    "revealed": gettext_lazy("Players see the numbers"),
}
TEMPLATE = Text(gettext_lazy("Template"), MAX_NAME, required=False)
NAME = Text(gettext_lazy("Name"), MAX_NAME - 4, required=False)
COUNT = Whole(gettext_lazy("How many"), 1, 30, required=False)
HOW_SHOWN = Choice(gettext_lazy("What players see"), SHOWN, required=False)


def from_template(play: Play, kind: str, template: str, name: str, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A new sheet gets the template's name and numbers, with whatever the GM typed over them."""
    row = play.settings.row(kind, template) if template else {}
    given = {field: value for field, value in given.items() if value != ""}
    if not name and not row:
        raise Refusal("bad_argument", Phrase("Give a name, or pick a template."))
    if name:
        return name, row | given
    names = {language: text[: MAX_NAME - 4] for language, text in row["name"].items() if text}
    return in_readers_language(names), row | given | {"names": names}


def how_shown(sheet: Sheet) -> str:
    if sheet.hidden:
        return "hidden"
    return "revealed" if sheet.body.get("revealed") else "seen"


def _take_the_first_number(play: Play, sheet: Sheet) -> None:
    """If “Raider 3” appeared alone, players would know of two more."""
    namesakes = (one for one in play.sheets if one.hidden and stem(one.name) == stem(sheet.name))
    first = min(namesakes, key=lambda one: (len(one.name), one.name))
    first.name, sheet.name = sheet.name, first.name
    if "names" in first.body and "names" in sheet.body:
        theirs, its = first.body["names"], sheet.body["names"]
        first.body, sheet.body = first.body | {"names": its}, sheet.body | {"names": theirs}


def set_shown(play: Play, sheet: Sheet, shown: str) -> Report | None:
    """A sheet that has just appeared to the players arrives, and the report of that is returned."""
    kind, appears = play.kind_of(sheet), sheet.hidden and shown != "hidden"
    if appears:
        _take_the_first_number(play, sheet)
    kind.write(sheet, replace(kind.read(sheet), revealed=shown == "revealed"))
    sheet.hidden = shown == "hidden"
    return ARRIVAL.report({"names": [sheet.name]}) if appears else None


class VisibilityValues(CommonValues):
    shown: str


def show_card(values: VisibilityValues, game: Game) -> Card:
    return Card(str(SHOWN[values["shown"]]))


def declare_showing(action_id: str, code: str, cause: str) -> None:
    """A game gets its action that hides and reveals. It refuses, with `code` and `cause`, a kind that cannot hide."""
    message = Message[VisibilityValues](action_id)
    message.card(show_card)

    @action(action_id, {"shown": Choice(HOW_SHOWN.label, SHOWN)}, roles=GM, sheet="any")
    def show(play: Play, sheet: Sheet, shown: str) -> Report:
        if not play.kind_of(sheet).can_hide:
            raise Refusal(code, cause, name=sheet.shown_name)
        return set_shown(play, sheet, shown) or message.report({"shown": shown}, audience=BLIND)


def numbers_of(kind: SheetKind[Any]) -> Fields:
    """The GM may type these over a template's."""
    return {name: field for name, field in kind.fields.items() if isinstance(field, Whole)}


def adding_fields(kind: SheetKind[Any], **own: Field) -> Fields:
    """Every action that adds extras takes these arguments, besides its `own`."""
    numbers = {name: optional(field) for name, field in numbers_of(kind).items()}
    return {"template": TEMPLATE, "name": NAME, **numbers, **own, "shown": HOW_SHOWN, "scene": FOR_LATER}


def drafted(
    play: Play,
    kind: SheetKind[Any],
    catalog: str,
    given: dict[str, Any],
    complete: Callable[[dict[str, Any]], dict[str, Any]],
    *,
    numbered: bool = True,
) -> list[Extra]:
    """The arguments of `adding_fields` become extras. `complete` checks the numbers, and adds what the game derives."""
    shown = given.get("shown", "seen")
    name, values = from_template(play, catalog, given.get("template", ""), given.get("name", ""), given)
    body = msgspec.convert(complete(values) | {"revealed": shown == "revealed"}, kind.body_type)
    model = Extra(0, name, kind.id, stored(body), hidden=shown == "hidden")
    return extras(play, given.get("scene"), model, given.get("count", 1), numbered=numbered)


def _renamed(extra: Extra, name: str) -> Extra:
    """`name` is the extra's own with another number, which its name in each language gets too."""
    if name == extra.name or not extra.body.get("names"):
        return replace(extra, name=name)
    number = name[name.rindex(" ") :]
    names = {language: stem(text) + number for language, text in extra.body["names"].items()}
    return replace(extra, name=name, body=extra.body | {"names": names})


def stem(name: str) -> str:
    return _NUMBER.sub("", name)[: MAX_NAME - 4]


def _on_the_table(state: TableState) -> list[Extra]:
    return [Extra(sheet.number, sheet.name, sheet.kind, sheet.body, sheet.hidden) for sheet in state.sheets]


def _names(cast: Sequence[Extra], *, with_hidden: bool) -> set[str]:
    """Players would count the hidden by the gaps in the numbers, so those whom they see are numbered first."""
    names: set[str] = set()
    for extra in (one for one in cast if with_hidden or not one.hidden):
        translations = set((extra.body.get("names") or {}).values())
        names |= translations if extra.name in translations else {extra.name}
    return names


def _making_way(cast: Sequence[Extra], added: Sequence[Extra]) -> Iterator[Extra]:
    """Each hidden one whose name a newcomer has taken gets the next number."""
    needed, taken = _names(added, with_hidden=False), _names([*cast, *added], with_hidden=True)
    for extra in (one for one in cast if one.hidden and one.name in needed):
        taken.add(name := _next_name(extra.name, taken))
        yield _renamed(extra, name)


def _next_name(name: str, taken: set[str]) -> str:
    return numbered_names(stem(name), 1, taken | {stem(name)})[0]


def cast_of(play: Play, scene: int | None) -> tuple[Extra, ...]:
    return () if scene is None else PREPARED.read(PREPARED.at(play, scene)).cast


def extras(play: Play, scene: int | None, model: Extra, count: int = 1, *, numbered: bool = True) -> list[Extra]:
    """The copies of the model get ids and names that are free where they are going."""
    cast = cast_of(play, scene)
    taken = _names(_on_the_table(play) if scene is None else cast, with_hidden=model.hidden)
    names = numbered_names(model.name, count, taken) if numbered else [model.name] * count
    return [replace(_renamed(model, name), id=number) for number, name in enumerate(names, lists.next_id(cast))]


def add_to_scene(play: Play, scene: int, added: Sequence[Extra]) -> Report:
    """An extra with the id of one that is already in the scene takes its place."""
    prepared = PREPARED.read(PREPARED.at(play, scene))
    for extra in (*_making_way(prepared.cast, added), *added):
        prepared = replace(prepared, cast=lists.put(prepared.cast, extra))
    return keep_scene(play, scene, prepared, [extra.name for extra in added])


def _renumbered(state: TableState, kind_id: str, body: dict[str, Any], numbers: Mapping[int, int]) -> dict[str, Any]:
    kind = state.game.kind(kind_id)
    renumbered: dict[str, Any] = stored(kind.renumbered(msgspec.convert(body, kind.body_type), numbers))
    return renumbered


def bring_on(play: Play, group: Group, cast: Sequence[Extra]) -> list[Sheet]:
    for renamed in _making_way(_on_the_table(play), cast):
        hidden = play.sheet_at(renamed.id)
        hidden.name, hidden.body = renamed.name, renamed.body
    sheets = {extra.id: play.add_sheet(extra.name, seat=None, group=group, kind=extra.kind) for extra in cast}
    numbers = {extra_id: sheet.number for extra_id, sheet in sheets.items()}
    for extra in cast:
        sheet = sheets[extra.id]
        sheet.hidden, sheet.notes, sheet.bio, sheet.portrait = extra.hidden, extra.notes, extra.bio, extra.portrait
        sheet.body = _renumbered(play, extra.kind, extra.body, numbers)
    return list(sheets.values())


def arrival(sheets: Sequence[Sheet]) -> Report:
    numbers = [sheet.number for sheet in sheets]
    public: ArrivalValues = {"sheets": numbers, "sheet": numbers[0], "names": [sheet.name for sheet in sheets]}
    return ARRIVAL.report(public)


def with_free_names(play: Play, cast: Sequence[Extra]) -> list[Extra]:
    """A second "Raider 1" becomes the next raider."""
    there = _on_the_table(play)
    free: dict[int, Extra] = {}
    for extra in sorted(cast, key=lambda one: one.hidden):
        is_taken = extra.name in _names([*there, *(free.values() if extra.hidden else ())], with_hidden=extra.hidden)
        taken = _names([*there, *cast, *free.values()], with_hidden=extra.hidden)
        free[extra.id] = _renamed(extra, _next_name(extra.name, taken)) if is_taken else extra
    return [free[extra.id] for extra in cast]


def of_the_scene(state: TableState, group: Group) -> list[Sheet]:
    """The dead belong to the scene too."""
    here = (sheet for sheet in state.sheets if sheet.group == group.number and sheet.seat is None)
    return [sheet for sheet in here if (kind := state.kind_of(sheet)).belongs_to_the_scene(kind.read(sheet))]


def clear_away(play: Play, group: Group) -> list[Sheet]:
    leaving = of_the_scene(play, group)
    for sheet in leaving:
        play.remove(sheet)
    return leaving


def as_cast(state: TableState, sheets: Sequence[Sheet]) -> tuple[Extra, ...]:
    ids = {sheet.number: place for place, sheet in enumerate(sheets, 1)}
    cast: tuple[Extra, ...] = ()
    for one in sheets:
        body = _renumbered(state, one.kind, one.body, ids)
        extra = Extra(ids[one.number], one.name, one.kind, body, one.hidden, one.notes, one.bio, one.portrait)
        cast = lists.put(cast, extra)
    return cast


def without(state: TableState, cast: tuple[Extra, ...], extra_id: int) -> tuple[Extra, ...]:
    left = lists.without(cast, extra_id)
    ids = {one.id: one.id for one in left}
    return tuple(replace(one, body=_renumbered(state, one.kind, one.body, ids)) for one in left)
