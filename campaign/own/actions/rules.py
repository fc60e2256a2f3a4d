"""The GM changes the rules, in mid-campaign too. Whatever the sheets lose by that is named first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, NotRequired

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from msgspec.structs import replace

from campaign.catalog.rows import id_from
from campaign.core.games import Game
from campaign.core.viewer import ALL
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from rules.catalog.models import in_readers_language
from rules.dice.notation import MAX_LENGTH
from rules.own.game_rules import MOST_BANDS, MOST_STATS, MOST_TOTAL, MOST_VALUES, TONES, Band, D, Rules, called
from rules.own.moves import OTHER_STATS, OTHER_WHENS, USUAL_TONES, Move, names_move
from rules.own.sheets import Body, Hero
from rules.own.values import (
    COUNTED,
    KINDS,
    LISTS,
    LONGEST_TEXT,
    MAX_MODIFIER,
    MOST,
    MOST_OPTIONS,
    Declared,
    Option,
    Value,
)
from rules.refusal import Phrase, Refusal
from rules.text import fold, signed
from sheets.fields import MAX_LINE, MAX_NAME, Choice, Fields, Flag, Many, Prose, Row, Text, Whole
from sheets.own.catalog import every_move
from sheets.own.kinds import OwnKind, declared_as, in_words, name_of
from sheets.own.settings import RULES, as_stored, rules_of
from sheets.words import each_language, say

MOST_NAMED = 8
_ID = Text("id", 60, required=False)


def _modifier(label: Any) -> Whole:
    return Whole(label, -MAX_MODIFIER, MAX_MODIFIER, required=False)


_NAMED: Fields = {"id": _ID, "name": Text(pgettext_lazy("of a thing", "Name"), MAX_NAME, required=False)}
_CONDITION: Fields = {
    "modifier": _modifier(gettext_lazy("Modifier")),
    "on": Many(
        gettext_lazy("To which stats or moves"),
        Text("", MAX_NAME),
        30,
        help_text=gettext_lazy("Put commas between them. With none, it is on every roll."),
    ),
}
_BAND = Row(
    {
        **_NAMED,
        "start": Whole(gettext_lazy("From the total"), -MOST_TOTAL, MOST_TOTAL, required=False),
        "tone": Choice(gettext_lazy("It counts as"), TONES, required=False),
    }
)
ROLLING: Fields = {
    "formula": Text(gettext_lazy("Dice"), MAX_LENGTH, required=False),
    "least": _modifier(gettext_lazy("Least modifier")),
    "most": _modifier(gettext_lazy("Greatest modifier")),
    "help": _modifier(gettext_lazy("Help from another player adds")),
    "experience": Text(gettext_lazy("A miss marks"), 60, required=False),
    "bands": Many(gettext_lazy("Outcomes"), _BAND, MOST_BANDS),
    "stats": Many(gettext_lazy("Stats"), Row(_NAMED), MOST_STATS),
}
OPTION: Fields = {"id": _ID, "name": Text(gettext_lazy("Option"), MAX_LINE, required=False), **_CONDITION}
_OF_NPCS = Flag(gettext_lazy("Non-player characters"))
VALUE: Fields = {
    "value": _ID,
    "npc": _OF_NPCS,
    "name": _NAMED["name"],
    "kind": Choice(gettext_lazy("What it is"), KINDS, required=False),
    "text": Text(gettext_lazy("What it is for"), MAX_LINE, required=False),
    "most": Whole(gettext_lazy("Maximum"), 0, MOST, required=False),
    "start": Prose(gettext_lazy("It starts as"), LONGEST_TEXT, required=False),
    **_CONDITION,
    "options": Many(gettext_lazy("Options"), Row(OPTION), MOST_OPTIONS),
    "is_public": Flag(gettext_lazy("Everyone sees it")),
    "at_hand": Flag(gettext_lazy("On the Play tab and the dashboard")),
}


def _renamed(before: Mapping[Any, str], typed: str) -> Any:
    """A name keeps its translations for as long as it is left alone."""
    return before if typed in before.values() else {"": typed} if typed else {}


def _identified(
    before: Sequence[D], rows: Sequence[dict[str, Any]], reserved: Sequence[str] = ()
) -> Iterator[dict[str, Any]]:
    """A row that has no id is new, unless one that no other row claims has its name."""
    claimed = {row.get("id") for row in rows}
    unclaimed, taken = (
        [one for one in before if one.id not in claimed],
        {*reserved, *claimed, *(one.id for one in before)},
    )
    for row in rows:
        name = row.get("name", "")
        old = next((one for one in before if one.id == row.get("id")), None)
        if not row.get("id") and (
            old := next((one for one in unclaimed if fold(name) in map(fold, one.name.values())), None)
        ):
            unclaimed.remove(old)
        ids = (id_from(name) + (f"-{number}" if number > 1 else "") for number in count(1))
        taken.add(row_id := old.id if old else row.get("id") or next(one for one in ids if one not in taken))
        yield row | {"id": row_id, "name": _renamed(old.name if old else {}, name)}


def _subjects(play: Play, typed: Sequence[str]) -> tuple[str, ...]:
    """A stat or a move is kept by its id, so that it may be renamed. Other words are kept as they are."""
    known = [
        *rules_of(play.settings).stats,
        *(Declared(one.id, dict(one.name)) for one in every_move(play.settings).values()),
    ]
    return tuple(found.id if (found := called(known, one)) else one for one in typed)


def _warn_of_idle_subjects(play: Play, old: Value, new: Value) -> None:
    """A misspelt name would leave its modifier out of every roll. It is no error, since the move may come later."""
    stats, moves = rules_of(play.settings).stats, every_move(play.settings).values()
    were = {subject for one in (old, *old.options) for subject in one.on}
    added = dict.fromkeys(subject for one in (new, *new.options) for subject in one.on if subject not in were)
    idle = [one for one in added if not called(stats, one) and not any(names_move(one, move) for move in moves)]
    if idle:
        cause = Phrase("No stat or move has this name, so its modifier will do nothing: {names}.")
        play.warnings.append(each_language(lambda: say(cause).format(names=", ".join(idle[:MOST_NAMED]))))


class RulesValues(CommonValues):
    name: NotRequired[Words]  # of the value that has changed
    gone: NotRequired[bool]


CHANGE = Message[RulesValues]("own.rules")


def _adopt(play: Play, rules: Rules, told: RulesValues) -> Report:
    before = play.settings
    try:
        rules = msgspec.convert(msgspec.to_builtins(rules), Rules)
    except msgspec.ValidationError:
        raise Refusal("bad_argument", Phrase("An id has only letters, digits and dashes.")) from None
    play.table.settings = play.table.settings | {RULES: as_stored(rules)}
    fit_the_sheets(play, before)
    return CHANGE.report(told, audience=ALL, for_every_group=True)


def rolling_rules(rules: Rules) -> object:
    """A page promises that these are as it showed them."""
    return replace(rules, values=(), npc_values=())


def _band(row: dict[str, Any]) -> Band:
    """A band that goes by its tone's name keeps none, so that each reader gets it in their language."""
    band = Band(**row)
    return replace(band, name={}) if band.name == {"": say(TONES[band.tone])} else band


@action("own.rules", ROLLING, roles=GM)
def change(play: Play, **said: Any) -> Report:
    """Only the parts that are sent change. A list is sent whole, and its rows keep their ids."""
    rules = rules_of(play.settings)
    refuse_if_stale(play, rolling_rules(rules))
    said |= {name: None for name in ("least", "most") if name in play.given and name not in said}
    said = {name: value for name, value in said.items() if value != "" or name == "experience"}
    said = {name: value for name, value in said.items() if name in play.given}
    if said.get("experience"):
        said["experience"] = declared_as([one for one in rules.values if one.kind in COUNTED], said["experience"]).id
    if "stats" in said:
        rows = [row for row in said["stats"] if row.get("name")]
        said["stats"] = tuple(Declared(**row) for row in _identified(rules.stats, rows, [*OTHER_STATS]))
    if "bands" in said:
        rows = [row for row in said["bands"] if row.get("name") or "start" in row]
        said["bands"] = tuple(_band(row) for row in _identified(rules.bands, rows, [*OTHER_WHENS]))
    return _adopt(play, replace(rules, **said), {})


@action("own.value.write", VALUE, roles=GM)
def write_value(play: Play, value: str = "", npc: bool = False, **said: Any) -> Report:
    """With no `value`, a new one is added."""
    rules = rules_of(play.settings)
    listed = rules.npc_values if npc else rules.values
    said = {name: one for name, one in said.items() if name in play.given}
    if value:
        old = declared_as(listed, value)
        refuse_if_stale(play, old)
    elif len(listed) >= MOST_VALUES:
        raise Refusal("list_full", Phrase("This list may have {limit} items at most."), limit=MOST_VALUES)
    else:
        old = Value(next(_identified((), [{"name": said.get("name", "")}], [one.id for one in listed]))["id"])
    said |= {name: _renamed(getattr(old, name), said[name]) for name in ("name", "text") if name in said}
    if "on" in said:
        said["on"] = _subjects(play, said["on"])
    if "options" in said:
        rows = _identified(old.options, [row for row in said["options"] if row.get("name")])
        said["options"] = tuple(replace(Option(**row), on=_subjects(play, row.get("on", ()))) for row in rows)
    said |= {name: 0 for name in ("most", "modifier") if name in play.given and name not in said}
    new = _with_only_what_it_uses(replace(old, **said))
    if not new.name:
        raise Refusal("bad_argument", Phrase("Give a name in at least one language."))
    _warn_of_idle_subjects(play, old, new)
    changed = tuple(new if one is old else one for one in listed) if value else (*listed, new)
    return _adopt(play, _with_values(rules, changed, npc), {} if npc else {"name": new.name})


def _with_values(rules: Rules, values: tuple[Value, ...], of_npcs: bool) -> Rules:
    return replace(rules, npc_values=values) if of_npcs else replace(rules, values=values)


def _with_only_what_it_uses(value: Value) -> Value:
    value = value if value.kind in LISTS else replace(value, options=())
    value = value if value.kind in ("boxes", "resource") else replace(value, most=0)
    return value if value.kind == "tick" else replace(value, modifier=0, on=())


@action("own.value.remove", {"value": Text("id", 60), "npc": _OF_NPCS}, roles=GM)
def remove_value(play: Play, value: str, npc: bool = False) -> Report:
    rules = rules_of(play.settings)
    listed = rules.npc_values if npc else rules.values
    gone = declared_as(listed, value)
    left = tuple(one for one in listed if one is not gone)
    return _adopt(play, _with_values(rules, left, npc), {} if npc else {"name": gone.name, "gone": True})


@CHANGE.card
def change_card(values: RulesValues, game: Game) -> Card:
    card = Card(_("Changes the rules of the game"))
    if "name" in values:
        name = in_readers_language(values["name"])
        card.add(_("Gone: {state}").format(state=name) if values.get("gone") else name)
    return card


def _loss(declared: Declared, lost: Sequence[tuple[str, Any]]) -> str:
    def worded(value: Any) -> str:
        return in_words(declared, value)[:40] if isinstance(declared, Value) else signed(value)

    who = ", ".join(f"{name} ({worded(value)})" for name, value in lost[:MOST_NAMED]) + "…" * (len(lost) > MOST_NAMED)
    return _("“{name}” is lost for: {who}.").format(name=name_of(declared), who=who)


def _fitted(body: Body, old: Sequence[Value], new: Sequence[Value]) -> tuple[Body, list[tuple[Declared, Any]]]:
    """The result is the body under the new rules, and what it has lost. What neither set of rules knows stays."""
    now, lost = {one.id: one for one in new}, list[tuple[Declared, Any]]()
    values = body.values | {one.id: body.value(one) for one in old}
    for one in old:
        was = values.pop(one.id)
        if later := now.get(one.id):
            is_now_a_text = later.kind == "text" and one.kind != "text"
            values[one.id] = later.held(in_words(one, was) if is_now_a_text else was, body.limits.get(one.id, 0))
        if was and (
            not later
            or in_words(one, was) != in_words(replace(later, options=later.options and one.options), values[one.id])
        ):
            lost.append((one, was))
    gone = {one.id for one in old} - {one.id for one in new if one.kind == "resource"}
    body = replace(body, values=values, limits={name: most for name, most in body.limits.items() if name not in gone})
    return replace(body, values=values | {one.id: body.value(one) for one in new}), lost


def _orphaned(play: Play, old: Rules, new: Rules) -> list[Words]:
    """These moves name a stat, an outcome or a value that has gone."""
    stats, bands, values = (
        {one.id for one in getattr(old, part)} - {one.id for one in getattr(new, part)}
        for part in ("stats", "bands", "values")
    )
    tones = {band.id: band.tone for band in old.bands}
    bands = {one for one in bands if one not in USUAL_TONES or all(band.tone != tones[one] for band in new.bands)}

    def names_one(move: Move) -> bool:
        named_by_a_line = (line.when in bands or line.value.partition(":")[0] in values for line in move.lines)
        return move.stat in stats | values or any(named_by_a_line)

    return [move.name for move in every_move(play.settings).values() if not move.retired and names_one(move)]


def _of_orphans(names: Sequence[Words]) -> str:
    listed = ", ".join(map(in_readers_language, names[:MOST_NAMED])) + "…" * (len(names) > MOST_NAMED)
    return _("These moves use what goes, and will need changing: {names}.").format(names=listed)


def fit_the_sheets(play: Play, before: Any) -> None:
    """`before` are the settings as they were."""
    old, new = rules_of(before), rules_of(play.settings)
    losses: dict[tuple[str, str], tuple[Declared, list[tuple[str, Any]]]] = {}
    for sheet in play.sheets if old != new else ():
        kind = play.kind_of(sheet)
        assert isinstance(kind, OwnKind)
        body, lost = _fitted(kind.read(sheet), kind.declared(before), kind.declared(play.settings))
        if isinstance(body, Hero):
            gone = {one.id for one in old.stats} - {one.id for one in new.stats}
            stats = {name: value for name, value in body.stats.items() if name not in gone}
            lost += [(one, body.stats[one.id]) for one in old.stats if body.stats.get(one.id) and one.id not in stats]
            body = replace(body, stats=stats)
        kind.write(sheet, body)
        for declared, value in lost:
            key = (f"{kind.id} {type(declared).__name__}", declared.id)
            losses.setdefault(key, (declared, []))[1].append((sheet.name, value))
    play.warnings += [each_language(partial(_loss, *loss)) for loss in losses.values()]
    if old != new and (orphans := _orphaned(play, old, new)):
        play.warnings.append(each_language(partial(_of_orphans, orphans)))
