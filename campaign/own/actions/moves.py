"""A character makes a move, or rolls the game's dice with no move."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from django.template.loader import get_template
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.asks import terms_for
from campaign.engine.misses import keep_waiting
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.own.actions.facts import moves_of, offered_moves
from campaign.own.actions.rolled import MoveRolls, mark_experience, parts_line
from rules.catalog.files.columns import row_id
from rules.dice.notation import read
from rules.dice.odds import percent
from rules.moves import Part, Words, band_odds
from rules.own.game_rules import BAD, GOOD, Rules, called, starts_of
from rules.own.moves import EDGES, NO_ROLL, OTHER_STATS, PLAIN, Move, Rolled, applies, ready_to_roll
from rules.own.sheets import NEXT, Hero, ticked
from rules.own.values import COUNTED, MAX_MODIFIER, Declared, Value
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Choice, Fields, Many, Text, Whole, slug
from sheets.models import Sheet
from sheets.own.kinds import HERO, declared_as
from sheets.own.settings import rules_of
from sheets.words import in_every_language

ROLLING: Fields = {
    "stat": Text(gettext_lazy("Stat"), MAX_NAME, required=False),
    "modifier": Whole(gettext_lazy("Modifier"), -5 * MAX_MODIFIER, 5 * MAX_MODIFIER, required=False),
    "edge": Choice(gettext_lazy("Advantage"), EDGES, required=False),
    "also": Many(gettext_lazy("Conditions that apply too"), Text("", 130), 60),
}


class Plan(NamedTuple):
    rolled: Rolled
    optional: list[tuple[str, Part]]  # ticked conditions that name other rolls, each with its key

    @property
    def terms(self) -> object:
        return self.rolled.formula, self.rolled.parts


def move_named(state: TableState, sheet: Sheet, typed: str, *, by_a_gm: bool) -> Move:
    """The GM may make any move for any sheet."""
    own = moves_of(state, HERO.read(sheet)) if sheet.kind == HERO.id else []
    known, wanted = (*own, *(offered_moves(state) if by_a_gm else ())), row_id(typed)
    by_name = (move for move in known if slug(typed) in map(slug, filter(None, move.name.values())))
    if found := next((move for move in known if move.id == wanted), None) or next(by_name, None):
        return found
    raise Refusal("no_such_row", Phrase("This character has no move “{name}” at this table."), name=typed)


def fixed_stat(rules: Rules, move: Move | None) -> Declared | None:
    """A move may roll a number that is no stat, such as a bond. One that the rules lack is left open."""
    if move is None or move.stat in OTHER_STATS:
        return None
    return called(rules.stats, move.stat) or called([one for one in rules.values if one.kind in COUNTED], move.stat)


def leaves_the_stat_open(rules: Rules, move: Move | None) -> bool:
    return move is None or (move.stat not in (PLAIN, NO_ROLL) and fixed_stat(rules, move) is None)


def _stat(rules: Rules, move: Move | None, typed: str) -> Declared | None:
    if leaves_the_stat_open(rules, move):
        return declared_as(rules.stats, typed) if typed else None
    fixed = fixed_stat(rules, move)
    if typed and not (fixed and fixed.is_called(typed)):
        raise Refusal("stat_is_fixed", Phrase("This move leaves no choice of a stat."))
    return fixed


def _words(declared: Declared) -> Words:
    return declared.name or {"": declared.id}


def _of_the_hero(hero: Hero, stat: Declared | None) -> Iterator[Part]:
    if stat:
        value = hero.value(stat) if isinstance(stat, Value) else hero.stats.get(stat.id, 0)
        yield Part("stat", value if isinstance(value, int) else 0, _words(stat))
    for bonus in hero.bonuses:
        yield Part("bonus", bonus.value, bonus.text or in_every_language(Phrase("Bonus")))


def plan(state: TableState, sheet: Sheet, move: Move | None, said: Mapping[str, Any], asked: int = 0) -> Plan:
    """`asked` is the modifier of the GM's request."""
    rules, hero = rules_of(state.settings), HERO.read(sheet) if sheet.kind == HERO.id else Hero()
    stat, optional = _stat(rules, move, said.get("stat", "")), []
    parts = list(_of_the_hero(hero, stat))
    if move and move.modifier:
        parts.append(Part("move", move.modifier, move.name))
    for key, condition in (one for one in ticked(hero, rules.values) if one[1].modifier):
        part, is_meant = (
            Part("condition", condition.modifier, _words(condition)),
            applies(condition, stat, move, rules.stats),
        )
        optional += [] if is_meant else [(key, part)]
        parts += [part] if is_meant or key in said.get("also", ()) else []
    known = state.as_others_know(sheet).statuses  # Only these are named to everyone.
    parts += [
        Part("status" if one in known else "condition", one.modifier, one.name)
        for one in sheet.statuses
        if one.modifier
    ]
    if modifier := said.get("modifier", 0) + asked:
        parts.append(Part("modifier", modifier))
    if move and not move.has_outcomes:  # Its dice are no roll against the bands, so nothing that sways those applies.
        parts, optional = [part for part in parts if part.source in ("stat", "move", "modifier")], []
    name = move.name if move else _words(stat) if stat else {"": rules.formula}
    rolled = ready_to_roll(rules, move, name, parts, said.get("edge", ""))
    return Plan(rolled if sheet.kind == HERO.id else replace(rolled, experience=None), optional)


def odds_of(rolled: Rolled) -> dict[str, int]:
    """The best and the worst outcomes have these chances, in percent."""
    chances = band_odds(rolled.formula, rolled.modifier, starts_of(rolled.bands)) if rolled.bands else ()
    by_tone = list(zip((band.tone for band in rolled.bands), chances, strict=False))
    good, bad = (sum((chance for its, chance in by_tone if its == tone), Fraction()) for tone in (GOOD, BAD))
    return {"full": percent(good), "miss": percent(bad)} if chances else {}


def _planned(play: Play, sheet: Sheet, said: Mapping[str, Any]) -> Plan:
    move = move_named(play, sheet, said["move"], by_a_gm=play.seat.is_gm) if "move" in said else None
    ask = terms_for(play, sheet, "own.move" if move else "own.roll", said)
    return plan(play, sheet, move, said, ask.modifier if ask else 0)


def draw_terms(play: Play, said: dict[str, Any]) -> str:
    planned = _planned(play, said["sheet"], said)
    rolled = planned.rolled
    context = {
        "rolled": rolled,
        "optional": planned.optional,
        "also": said.get("also", ()),
        "parts": parts_line(rolled.parts, rolled.modifier),
        "odds": odds_of(rolled),
        "promise": preview_digest(planned.terms),
    }
    return get_template("own/terms.html").render(context)


def _make(play: Play, sheet: Sheet, said: Mapping[str, Any]) -> Report:
    planned = _planned(play, sheet, said)
    refuse_if_stale(play, planned.terms)
    formula = planned.rolled.formula
    made = replace(planned.rolled, number=play.seq, dice=tuple(read(formula).roll(play.dice)) if formula else ())
    if play.audience == BLIND:  # It costs and gives nothing, since the sheet would give it away.
        return MoveRolls().start(play, sheet, replace(made, experience=None))
    if made.bands and sheet.kind == HERO.id:
        hero = HERO.read(sheet)
        HERO.write(sheet, replace(hero, bonuses=tuple(one for one in hero.bonuses if one.lasts != NEXT)))
    mark_experience(play, sheet, made)
    if made.bands:
        keep_waiting(play, sheet, [roll for roll in play.open_rolls(sheet) if roll.slot == MoveRolls.id])
    return MoveRolls().start(play, sheet, made, aside=not made.bands)


@action("own.roll", ROLLING, sheet="played", audience=True, dice=True, preview=draw_terms)
def roll(play: Play, sheet: Sheet, **said: Any) -> Report:
    return _make(play, sheet, said)


@action(
    "own.move",
    {"move": Text(gettext_lazy("Move"), MAX_NAME), **ROLLING},
    sheet="played",
    audience=True,
    dice=True,
    preview=draw_terms,
)
def make_move(play: Play, sheet: Sheet, **said: Any) -> Report:
    return _make(play, sheet, said)
