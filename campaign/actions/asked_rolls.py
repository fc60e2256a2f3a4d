"""The GM asks for a roll."""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.groups import kept_apart
from campaign.core.games import Game
from campaign.core.named_rolls import NamedRoll
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import ACTIONS, GM, SHEETS, Report, action
from campaign.engine.asks import ASKS, Ask, free_roll
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play, check_character
from campaign.log.cards import Card
from rules.catalog.models import in_readers_language
from rules.dice.notation import MAX_LENGTH, parse
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fields import MAX_ID, MAX_NAME, Flag, Text, Whole, clean, slug
from sheets.models import Sheet


def _wanted(play: Play, roll: str, formula: str) -> NamedRoll:
    if bool(roll) == bool(formula):
        raise Refusal("bad_argument", Phrase("Choose a roll, or else type dice such as 2d6."))
    if formula:
        dice = parse(formula)
        play.add_comment(dice.comment)
        return free_roll(str(dice))
    offered = {slug(one.id): one for one in play.game.named_rolls(play)}
    if slug(roll) not in offered:
        cause = Phrase("There is no roll “{name}” to ask for. There are: {known}.")
        raise Refusal("no_such_roll", cause, name=roll, known=", ".join(offered) or "—")
    return offered[slug(roll)]


def check_terms(wanted: NamedRoll, terms: dict[str, int]) -> None:
    fields = ACTIONS[wanted.actions[0]].fields
    if "modifier" in terms and "modifier" not in fields:
        raise Refusal("bad_argument", Phrase("This roll takes no modifier."))
    if "difficulty" in terms and wanted.difficulty is None:
        raise Refusal("bad_argument", Phrase("This roll has no difficulty."))
    clean(fields, terms, partial=True)


class Roller(TypedDict):
    name: str


class Difficulty(TypedDict, total=False):
    difficulty: int | None


class AskValues(CommonValues, Difficulty):
    roll: Words
    modifier: int
    names: NotRequired[list[str]]
    each: NotRequired[list[Roller]]


ASK = Message[AskValues, Roller, Difficulty]("roll.ask")


@action(
    "roll.ask",
    {
        "sheets": SHEETS,
        "roll": Text(gettext_lazy("Roll"), MAX_NAME * 2, required=False),
        "formula": Text(gettext_lazy("Formula"), MAX_LENGTH, required=False),
        "modifier": Whole(gettext_lazy("Modifier"), -MAX_ID, MAX_ID, required=False),
        "difficulty": Whole(gettext_lazy("Difficulty"), -MAX_ID, MAX_ID, required=False),
        "hidden": Flag(gettext_lazy("Hide the difficulty")),
        "private": Flag(gettext_lazy("Private")),
    },
    roles=GM,
)
def ask(play: Play, sheets: list[int] | None = None, roll: str = "", formula: str = "", **said: Any) -> Report:
    """A request replaces what these characters were asked for before. Only those who have the roll are asked."""
    chosen, wanted = play.sheets_at(sheets or ()), _wanted(play, roll, formula)
    check_terms(wanted, {name: said[name] for name in ("modifier", "difficulty") if said.get(name)})
    said |= {"formula" if formula else "roll": wanted.id, "comment": play.comment}
    said["difficulty"] = None if wanted.difficulty is None else said.get("difficulty", wanted.difficulty)
    names = ", ".join(sheet.shown_name for sheet in chosen)
    if not (chosen := [sheet for sheet in map(check_character, chosen) if wanted.is_open_to(play, sheet)]):
        cause = Phrase("These characters cannot roll “{roll}”: {names}.")
        raise Refusal("not_their_roll", cause, roll=in_readers_language(wanted.name), names=names)
    for sheet in chosen:
        _close(play, sheet)
        asked = Ask(play.table.day, play.group_of(sheet).scene.id, **said)
        ASKS.add(play, asked, sheet=sheet.number)

    public: AskValues = {"roll": wanted.name, "modifier": asked.modifier}
    against: Difficulty = {"difficulty": asked.difficulty}
    if not asked.hidden:
        public["difficulty"] = asked.difficulty
    if not asked.private:
        public["names"] = [sheet.name for sheet in chosen]
        return kept_apart(play, ASK.report(public, secret=against, readers=chosen))
    # Those asked in private do not learn who else was.
    personal: dict[int, Roller] = {sheet.number: {"name": sheet.name} for sheet in chosen}
    return ASK.report(public, personal, against, readers=chosen, audience=PRIVATE)


@ASK.card
def ask_card(values: AskValues, game: Game) -> Card:
    roll = f"{in_readers_language(values['roll'])} {signed(values['modifier']) if values['modifier'] else ''}"
    if values.get("difficulty") is not None:
        roll = _("{test} against {difficulty}").format(test=roll.strip(), difficulty=values["difficulty"])
    written = Card(_("Asks for a roll: {roll}").format(roll=roll.strip()))
    written.add(", ".join(values.get("names") or [one["name"] for one in values.get("each", ())]))
    return written


def _close(play: Play, sheet: Sheet) -> bool:
    waiting = ASKS.all(play, open=True, sheet=sheet.number)
    for record in waiting:
        record.open = False
    return bool(waiting)


DROP = Message[CommonValues]("roll.drop")


@action("roll.drop", sheet="any")
def drop(play: Play, sheet: Sheet) -> Report:
    """The GM calls a request off, or the player has answered it in some other way."""
    if not _close(play, sheet):
        raise Refusal("no_such_record", ASKS.missing)
    return DROP.report({}, audience=PRIVATE)


@DROP.card
def drop_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The roll that was asked for is dropped"))
