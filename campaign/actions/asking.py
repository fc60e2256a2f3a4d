"""The GM asks for a roll."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.engine.actions import ACTIONS, GM, SHEETS, Report, action
from campaign.engine.asks import ASKS, Ask, free_roll
from campaign.engine.play import Play
from campaign.games import CHARACTER, Game
from campaign.log.cards import Card, Values, card
from campaign.named_rolls import NamedRoll
from campaign.viewer import PRIVATE
from rules.catalog.models import in_readers_language
from rules.dice.notation import MAX_LENGTH, parse
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fields import MAX_NAME, Flag, Text, Whole, clean, slug
from sheets.models import Sheet


def _wanted(play: Play, roll: str, formula: str) -> NamedRoll:
    if bool(roll) == bool(formula):
        raise Refusal("bad_argument", Phrase("Choose a roll, or else type dice such as 2d6."))
    if formula:
        dice = parse(formula)
        play.comment = "\n".join(filter(None, (dice.comment, play.comment)))
        return free_roll(str(dice))
    offered = {slug(one.id): one for one in play.game.named_rolls(play) if one.askable}
    if slug(roll) not in offered:
        cause = Phrase("There is no roll “{name}” to ask for. There are: {known}.")
        raise Refusal("no_such_roll", cause, name=roll, known=", ".join(offered) or "—")
    return offered[slug(roll)]


def _check_modifier(wanted: NamedRoll, modifier: int) -> None:
    fields = ACTIONS[wanted.ways[0].action].fields
    if modifier and "modifier" not in fields:
        raise Refusal("bad_argument", Phrase("This roll takes no modifier."))
    clean(fields, {"modifier": modifier} if modifier else {}, partial=True)


@action(
    "roll.ask",
    {
        "sheets": SHEETS,
        "roll": Text(gettext_lazy("Roll"), MAX_NAME * 2, required=False),
        "formula": Text(gettext_lazy("Formula"), MAX_LENGTH, required=False),
        "modifier": Whole(gettext_lazy("Modifier"), -999, 999, required=False),
        "private": Flag(gettext_lazy("Private")),
    },
    roles=GM,
)
def ask(
    play: Play,
    sheets: list[int] | None = None,
    roll: str = "",
    formula: str = "",
    modifier: int = 0,
    private: bool = False,
) -> Report:
    """It replaces what these characters were asked for before."""
    chosen, wanted = play.sheets_at(sheets or ()), _wanted(play, roll, formula)
    _check_modifier(wanted, modifier)
    for sheet in chosen:
        if sheet.kind != CHARACTER:
            raise Refusal("not_a_character", Phrase("{name} is not a character."), name=sheet.name)
        _close(play, sheet)
        what = ("", wanted.id) if formula else (wanted.id, "")
        asked = Ask(play.table.day, play.group_of(sheet).scene.id, *what, modifier, private, play.comment)
        ASKS.add(play, asked, sheet=sheet.number)
    # Those asked in private do not learn who else was.
    personal = {sheet.number: {"name": sheet.name} for sheet in chosen} if private else {}
    public = {"roll": wanted.name, "modifier": modifier, "names": [] if private else [one.name for one in chosen]}
    return Report("roll.ask", public, personal, readers=chosen, audience=PRIVATE if private else None)


@card("roll.ask")
def ask_card(values: Values, game: Game) -> Card:
    roll = f"{in_readers_language(values['roll'])} {signed(values['modifier']) if values['modifier'] else ''}"
    written = Card(_("Asks for a roll: {roll}").format(roll=roll.strip()))
    written.add(", ".join(values["names"] or [one["name"] for one in values.get("each", ())]))
    return written


def _close(play: Play, sheet: Sheet) -> bool:
    waiting = ASKS.all(play, open=True, sheet=sheet.number)
    for record in waiting:
        record.open = False
    return bool(waiting)


@action("roll.drop", sheet="any")
def drop(play: Play, sheet: Sheet) -> Report:
    """The GM calls it off, or the player has answered in some other way."""
    if not _close(play, sheet):
        raise Refusal("no_such_record", ASKS.missing)
    return Report("roll.drop", audience=PRIVATE)


@card("roll.drop")
def drop_card(values: Values, game: Game) -> Card:
    return Card(_("The roll that was asked for is dropped"))
