"""The GM marks one marine's answer, reopens it, or types it in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.viewer import BLIND, PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.tarawa.actions.declaration import comrade_in_group, declare, parts_for
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change
from campaign.tarawa.actions.turns.answers import OPTION, address_parts, option_named
from campaign.tarawa.actions.turns.opening import TERMS
from campaign.tarawa.turns.board import ACTION, CONSEQUENCES, Board, open_board, taking_answers
from campaign.tarawa.turns.counted_rolls import count_action, fixed_stake, under_the_turn
from campaign.tarawa.turns.phrases import Summary, open_deeds_line, place_summary, summary_line
from rules.refusal import Phrase, Refusal
from rules.tarawa import modifiers
from rules.tarawa.ladder import MARKED
from rules.tarawa.rolls import ActionRoll, LuckRoll
from rules.tarawa.turn import CHOICE, HATCHES, OWN, TANK, Option
from rules.text import signed
from sheets.fields import Choice, Id, Many, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE
from sheets.words import say


class MarkValues(CommonValues):
    factors: Sequence[str]
    circumstances: int


MARK = Message[MarkValues]("tarawa.turn.mark")


@action(
    "tarawa.turn.mark",
    {
        "factors": Many(gettext_lazy("Marks"), Choice("", MARKED), 2 * len(MARKED)),
        "circumstances": Whole(gettext_lazy("Circumstances"), -99, 99, required=False),
    },
    roles=GM,
    sheet="played",
)
def mark(play: Play, sheet: Sheet, **marks: Any) -> Report:
    answer = open_board(play, sheet.group).update_answer(play, sheet, **marks)
    return MARK.report({"factors": answer.factors, "circumstances": answer.circumstances}, audience=BLIND)


@MARK.card
def mark_card(values: MarkValues, game: Game) -> Card:
    marks = [say(MARKED[factor]) for factor in values["factors"]]
    if values["circumstances"]:
        marks.append(f"{_('Circumstances')} {signed(values['circumstances'])}")
    return Card(_("On the ladder: {marks}").format(marks=", ".join(marks) or "—"))


def _set_aside(play: Play, board: Board, sheet: Sheet, slots: set[str] | None = None) -> None:
    """His rolls stay in the log, and no longer count."""
    for roll in board.rolls:
        if roll.sheet == sheet.number and (roll.slot in slots if slots is not None else roll.audience != BLIND):
            roll.parent = None
            play.leave_behind([roll])


UNLOCK = Message[CommonValues]("tarawa.turn.unlock")


@action("tarawa.turn.unlock", roles=GM, sheet="played")
def unlock(play: Play, sheet: Sheet) -> Report:
    board = taking_answers(open_board(play, sheet.group))
    answer = board.place(sheet).answer
    # His comrades do not get this card, but must stop seeing what he did in the open.
    was_on_show = bool(open_deeds_line(board.place(sheet)))
    _set_aside(play, board, sheet)
    cleared: dict[str, Any] = dict.fromkeys(("option", "reply", "burned", "watch", "cover", "typed_action"))
    stake = answer.stake if answer.tank_tasks else None
    cleared["paid"] = tuple(option for option in answer.paid if option != OWN)  # a new proposal has a new price
    board.update_answer(play, sheet, locked=False, typed_luck={}, proposal="", stake=stake, **cleared)
    return UNLOCK.report({}, audience=PRIVATE, redraw=was_on_show)


@UNLOCK.card
def unlock_card(values: CommonValues, game: Game) -> Card:
    return Card(_("May answer this turn afresh"))


def _die(label: Any) -> Whole:
    return Whole(label, 1, 100, required=False)


class TypedAnswerValues(NewsValues):
    summary: Summary


TYPED_ANSWER = Message[TypedAnswerValues, MarineNews]("tarawa.turn.enter")


@action(
    "tarawa.turn.enter",
    {
        "option": OPTION,
        "attribute": TERMS["attribute"],
        "stake": TERMS["stake"],
        "action": _die(gettext_lazy("Action die")),
        "effect": _die(gettext_lazy("Luck for effect")),
        "consequences": _die(gettext_lazy("Luck for consequences")),
        "comrade": Id(gettext_lazy("Watches over or covers"), required=False),
        "hatch": Choice(gettext_lazy("Hatch"), HATCHES, required=False),
    },
    roles=GM,
    sheet="played",
    audience=True,
)
def enter(play: Play, sheet: Sheet, option: str = "", comrade: int | None = None, **typed: Any) -> Report:
    """The GM types for a player who is absent, or who rolled on the forum. What is typed replaces what was there."""
    if not option and not typed.keys() & {"action", "effect", CONSEQUENCES}:
        raise Refusal("bad_argument", Phrase("Type an option, or at least one die."))
    board = taking_answers(open_board(play, sheet.group))
    before = board.place(sheet)
    chosen = option_named(board, option, sheet) if option else before.option
    covering = bool(chosen and chosen.kind == "cover")
    if comrade is not None and not covering and "action" not in typed:
        raise Refusal("bad_argument", Phrase("Watching over goes with an action die."))
    if comrade is not None:
        comrade_in_group(play, sheet, comrade)
    elif covering and not before.answer.cover:
        raise Refusal("bad_argument", Phrase("Name a comrade to cover with a covering option, and only with one."))

    luck = {
        before.effect_slots[0] if name == "effect" else name: name for name in ("effect", CONSEQUENCES) if name in typed
    }
    given = {CHOICE: bool(option), ACTION: "action" in typed, TANK: "hatch" in typed}
    address_parts(play, board, sheet, [*luck, *(part for part in given if given[part])])
    answer: dict[str, Any] = {
        "locked": before.answer.locked or bool(luck),
        "typed_luck": before.answer.typed_luck | {slot: LuckRoll(name, typed[name]) for slot, name in luck.items()},
        "hatch": typed.get("hatch", before.answer.hatch),
        "cover": (comrade or before.answer.cover) if covering else None,
    }
    if option and chosen:
        answer["option"] = chosen.id
    same = chosen == before.option
    stake = before.answer.stake if same or before.answer.tank_tasks else None
    if "action" in typed:
        answer |= {"typed_action": None, "burned": None, "stake": typed.get("stake", stake)}
    elif not same:
        answer["stake"] = stake
    _set_aside(play, board, sheet, {*luck, *([ACTION] if "action" in typed else [])})
    board.update_answer(play, sheet, **answer)
    news: MarineNews = {}
    if "action" in typed:
        watch = None if covering else comrade or before.answer.watch
        news = _typed_action(
            play, board, sheet, typed, watch, before.action if same and watch == before.answer.watch else None
        )
    place = board.place(sheet)
    summary = place_summary(place.as_seen(by_player=play.audience == PRIVATE))
    # A private post is for the seat that wrote it, and this entry goes with the marine.
    if "post" in summary:
        in_the_open = place.as_seen(by_player=False).answer
        summary["post"], summary["link"] = in_the_open.post, in_the_open.link
    return TYPED_ANSWER.report({"summary": summary, "typed": True}, {sheet.number: news})


def _typed_action(
    play: Play, board: Board, sheet: Sheet, typed: dict[str, Any], watch: int | None, earlier: ActionRoll | None
) -> MarineNews:
    place = board.place(sheet)
    attribute = typed.get("attribute") or (place.option and place.option.attribute) or (earlier and earlier.attribute)
    stake = fixed_stake(place)
    if not attribute or not stake:
        raise Refusal("bad_argument", Phrase("An action die needs its attribute and stake."))
    if place.answer.option == OWN and not place.option:
        board.update_answer(play, sheet, reply=msgspec.convert({"id": OWN, "text": place.answer.proposal}, Option))
    declared = declare(play, sheet, {"attribute": attribute} | ({"watch": watch} if watch else {}))
    # A corrected die keeps its modifiers: the price that the first one paid must not weigh on it.
    corrects = earlier if earlier and earlier.attribute == attribute else None
    parts = corrects.parts if corrects else parts_for(play, sheet, under_the_turn(play, sheet, declared))
    roll = ActionRoll(attribute, stake, typed["action"], parts)
    marine = modifiers.act(MARINE.read(sheet))
    return change(sheet, *count_action(play, board, sheet, marine, attribute, stake, watch=watch, typed_action=roll))


@TYPED_ANSWER.card
def enter_card(values: TypedAnswerValues, game: Game) -> Card:
    written = Card(_("The GM enters his answer"))
    written.add(summary_line(values["summary"]))
    return add_news(written, values)
