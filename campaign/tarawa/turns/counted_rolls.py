"""In an open turn, whichever button made a roll, it counts once, by the option, at the option's price."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.play import Play
from campaign.tarawa.turns.board import ACTION, Board, Place, board_of, open_board, taking_answers
from rules.refusal import Phrase, Refusal
from rules.tarawa import turn as rules
from rules.tarawa.marine import ATTRIBUTES, Marine
from rules.tarawa.mind import Suppression
from rules.tarawa.modifiers import Declared, Part
from rules.tarawa.rolls import STAKES
from rules.tarawa.turn import OWN, TANK_TASKS
from sheets.fields import Id
from sheets.models import Sheet
from sheets.tarawa.marine import rulings
from sheets.words import why_not

TURN = Id(gettext_lazy("Turn"), required=False)


def board_for(play: Play, sheet: Sheet, turn: int | None) -> Board | None:
    board = board_of(play, sheet.group) if turn is None else open_board(play, sheet.group, turn)
    return taking_answers(board) if board else None


def fixed_stake(place: Place) -> str | None:
    return place.answer.stake or (place.option.stake if place.option else None)


def under_the_turn(state: TableState, sheet: Sheet, declared: Declared) -> Declared:
    board = board_of(state, sheet.group)
    if board is None:
        return declared
    place = board.place(sheet)
    hatch = rulings(state.settings).hatch_modifier if place.answer.hatch == "open" else 0
    given = [Part("option", place.option.modifier if place.option else 0), Part("squad", board.turn.modifier)]
    declared = replace(declared, given=[*given, Part("hatch", hatch), *declared.given])
    if not place.option:
        return declared
    return replace(declared, movement=place.option.movement or declared.movement)


def _place_as_known(play: Play, board: Board, sheet: Sheet) -> Place:
    """A blind die must not show in what a player is refused. If he throws his own, that one counts."""
    place = board.place(sheet)
    return place if play.seat.is_gm else place.as_seen(by_player=True)


def _check_die(place: Place, slot: str, is_blind: bool) -> None:
    if slot in place.audiences or (slot == ACTION and place.answer.burned):
        raise Refusal("already_rolled", Phrase("This roll has been made for this turn. A reroll takes a point."))
    if is_blind:
        return
    if place.awaits_reply:
        raise Refusal("awaiting_reply", Phrase("Wait for the GM's reply to your proposal."))
    if place.marine.commands_tank and not place.answer.hatch:
        raise Refusal("hatch", Phrase("Say first whether the hatch is open: it is on the Turn tab."))


def check_action(place: Place, attribute: str | None, stake: str | None, is_blind: bool = False) -> None:
    """With no attribute or no stake, any that the turn allows will do."""
    _check_die(place, ACTION, is_blind)
    option = place.option
    if option and option.kind not in ("action", "free"):
        raise Refusal("no_action", Phrase("This option has no action roll."))
    if attribute and option and option.attribute not in (None, attribute):
        raise Refusal(
            "fixed_attribute", Phrase("This option is rolled on {name}."), name=ATTRIBUTES[option.attribute or ""]
        )
    if stake and (fixed := fixed_stake(place)) and fixed != stake:
        raise Refusal("fixed_stake", Phrase("The stake is already set: {stake}."), stake=STAKES[fixed])


def check_luck(place: Place, slot: str, is_blind: bool = False) -> None:
    _check_die(place, slot, is_blind)
    if (option := place.option) and not is_blind:
        if option.id == OWN and option.kind == "none":
            raise Refusal("no_roll", Phrase("The GM's reply calls for no roll."))
        if place.needs_action and not fixed_stake(place):
            raise Refusal("stake_first", Phrase("Roll the action first: its stake must be set before any other die."))


def why_not_in_turn(board: Board | None, sheet: Sheet, check: Callable[..., None], *terms: Any) -> str:
    """A page asks this with one of the two checks, and it sees the marine as his player does."""
    if board is None:
        return ""
    return why_not(taking_answers, board) or why_not(check, board.place(sheet).as_seen(by_player=True), *terms)


def _lock(play: Play, board: Board, sheet: Sheet, **values: Any) -> None:
    # A blind roll locks nothing, or its player would know of it.
    if play.audience != BLIND:
        board.update_answer(play, sheet, locked=True, **values)


def count_action(
    play: Play, board: Board, sheet: Sheet, marine: Marine, attribute: str, stake: str, **answer: Any
) -> tuple[Marine, Sequence[Suppression]]:
    """The marine pays the option's price after the roll, so the price does not weigh on it."""
    place = _place_as_known(play, board, sheet)
    check_action(place, attribute, stake, play.audience == BLIND)
    option = place.option
    # A comrade's own choice may be a secret, so the ladder settles that side, and not a refusal.
    if answer.get("watch") and option and option.apart:
        raise Refusal("apart", Phrase("There is no watching over when either marine is off on a task of his own."))

    if play.audience == BLIND or option is None or option.id in place.answer.paid:
        _lock(play, board, sheet, stake=stake, **answer)
        return marine, ()
    _lock(play, board, sheet, stake=stake, paid=(*place.answer.paid, option.id), **answer)
    # Whoever may roll at Condition 0, on adrenaline or by the GM's leave, has no more to give to exertion.
    option = replace(option, exertion=rules.within_means(marine, option).exertion)
    return rules.pay_price(marine, option, rulings(play.settings))


def count_luck(play: Play, board: Board, sheet: Sheet, purpose: str, task: str | None) -> str:
    """The result says which of a tank commander's two tasks the roll is for, if any."""
    place = _place_as_known(play, board, sheet)
    tasks = place.answer.tank_tasks
    if task and (purpose != "effect" or task not in tasks):
        raise Refusal("not_his_task", Phrase("“{task}” is not one of his tasks this turn."), task=TANK_TASKS[task])
    if purpose == "effect" and tasks and not task:
        task = next((one for one in tasks if f"effect {one}" not in place.audiences), tasks[0])
    check_luck(place, f"{purpose} {task}" if task else purpose, play.audience == BLIND)
    _lock(play, board, sheet)
    return task or ""
