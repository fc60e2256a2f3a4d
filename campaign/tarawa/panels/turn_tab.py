from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.core.state import TableState
from campaign.engine.actions import PLAYER
from campaign.log.cards import BAD, GOOD, Card, Die
from campaign.models import Roll
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel
from campaign.story.markup import in_every_format
from campaign.tarawa.actions.rolls import LUCK_TONES
from campaign.tarawa.actions.turns.questions import QUESTIONS
from campaign.tarawa.actions.turns.tasks import task_view
from campaign.tarawa.panels.player import play
from campaign.tarawa.turns import forum
from campaign.tarawa.turns.board import ACTION, CONSEQUENCES, TASKS, TURNS, Board, Place, board_of
from campaign.tarawa.turns.phrases import luck_name, place_summary, summary_parts, task_line, terms
from rules.tarawa.effect import OWN_WEAPON, WEAPONS
from rules.tarawa.marine import ATTRIBUTES
from rules.tarawa.rolls import BANDS, STAKES
from rules.tarawa.turn import HATCHES, LINK, OWN, POST, TANK_TASKS, weapon_of
from rules.text import addition
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE
from sheets.words import say

# Those of the answer's form that go with the action roll.
ROLL_FIELDS = (
    "sheet turn audience comment modifier movement from_one_spot watch buy_off_shock switch_off attribute stake promise"
)


def _dice(board: Board, place: Place) -> Context:
    """Each die that he has thrown comes with its roll, for the reroll buttons. Those that he still may throw follow."""
    rolls = {
        roll.slot: roll for roll in board.rolls if roll.sheet == place.sheet.number and roll.slot in place.audiences
    }
    slots = [slot for slot in (ACTION, *place.effect_slots, CONSEQUENCES) if slot in place.audiences or slot == ACTION]
    lines = iter(summary_parts(place_summary(place)))
    thrown = [
        _thrown(place, slot, next(lines), _number(rolls.get(slot)))
        for slot in slots
        if slot != ACTION or place.passed is not None
    ]
    no_roll = place.option and place.option.id == OWN and place.option.kind == "none"
    luck = [] if no_roll else [slot for slot in (*place.effect_slots, CONSEQUENCES) if slot not in place.audiences]
    return {"thrown": thrown, "luck_left": [(luck_name(slot), *slot.partition(" ")[::2]) for slot in luck]}


def _thrown(place: Place, slot: str, line: str, roll: int | None) -> Context:
    if slot != ACTION:
        luck = place.luck[slot]
        card = Card(luck_name(slot), [Die(100, luck.die)], verdict=say(BANDS[luck.band]), tone=LUCK_TONES[luck.band])
    elif action := place.action:
        card = Card(
            f"{ATTRIBUTES[action.attribute]} · {say(STAKES[action.stake])}",
            [Die(100, action.die)],
            addition(action.die, action.modifier) if action.modifier else "",
            _("Passed") if action.success else _("Failed"),
            GOOD if action.success else BAD,
        )
    else:
        card = Card(line, verdict=_("Passed"), tone=GOOD)
    return {"card": card, "roll": roll}


def _number(roll: Roll | None) -> int | None:
    return roll.number if roll else None


def _own_weapons(place: Place) -> Context:
    if not (place.option and place.option.weapon == OWN_WEAPON):
        return {}
    fired = weapon_of(place.marine, place.answer.weapon)
    weapons = [(item, WEAPONS[item.weapon], item == fired) for item in place.marine.gear if item.weapon]
    return {"own_weapon": True, "weapons": weapons}


def _tasks(state: TableState, sheet: Sheet) -> list[Context]:
    views = (task_view(task, sheet=sheet.number) for task in TASKS.open(state, sheet.group))
    asked = {QUESTIONS.read(one).task for one in QUESTIONS.open(state) if one.sheet == sheet.number}
    return [
        {"id": one["id"], "line": task_line(one), "can_ask": not ("threshold" in one or one["id"] in asked)}
        for one in views
    ]


def _open_turn(page: OpenPage, board: Board) -> Context:
    assert page.sheet
    turn, place = board.turn, board.place(page.sheet).as_seen(by_player=True)
    answer = place.answer
    fixed, closed = answer.locked or answer.reply is not None, turn.proposal is not None
    can_choose = not fixed and not closed
    options = [
        {
            "letter": one.letter,
            "text": one.text,
            "terms": terms(one),
            "cover": one.kind == "cover",
            "chosen": one.id == answer.option,
            "is_open": one.is_open_to(page.sheet.number),
        }
        for one in turn.options
        if one.is_shown_to(page.sheet.number) and (can_choose or one.id == answer.option)
    ]
    needs_tank = place.marine.commands_tank and not answer.hatch
    most_tasks = 1 if place.option and place.option.stake == "low" else 2
    picked = place.option or not place.has_options or answer.locked or answer.hatch
    roll_form = play(page)
    return {
        **roll_form,
        **_dice(board, place),
        "turn": {"id": board.record.number, "count": turn.count},
        "modifier": turn.modifier,
        "is_in_the_count": place.is_in_the_count,
        "lacks_post": place.lacks_post,
        "closed": closed,
        "awaited": place.is_awaited and not closed,
        "is_away": place.is_unfinished and place.absence is not None,
        "options": options,
        "can_choose": can_choose,
        **_own_weapons(place),
        "coverable": [mate for mate in roll_form["mates"] if can_choose or mate["id"] == answer.cover],
        "answer": {
            "private": answer.has_secrets,
            **{
                name: getattr(answer, name)
                for name in ("proposal", "post", "link", "locked", "hatch", "tank_tasks", "cover", "late")
            },
        },
        "post": {"private": answer.starts_private(POST, LINK)},
        "most_tasks": most_tasks,
        "roll_fields": ROLL_FIELDS,
        "fixed": fixed,
        "reply": terms(answer.reply) if answer.reply else None,
        "awaits_reply": place.awaits_reply,
        "can_roll": picked and not place.awaits_reply and not needs_tank,
        "needs_action": place.needs_action,
        "stake_first": bool(place.option and place.needs_action and not (answer.stake or place.option.stake)),
        "hatches": HATCHES,
        "tank_tasks": TANK_TASKS,
        "own_post": in_every_format(forum.own_answer(place), page.state.settings["forum"]),
    }


def _also_awaited(page: OpenPage) -> list[tuple[int, str]]:
    """The seat's other marines may have yet to answer."""
    awaited = []
    for sheet in page.state.find(Sheet, seat=page.seat.number, retired=False):
        board = board_of(page.state, sheet.group)
        if (
            sheet is not page.sheet
            and board
            and not board.turn.proposal
            and board.place(sheet).as_seen(by_player=True).is_awaited
        ):
            awaited.append((sheet.number, sheet.name))
    return awaited


def _left_behind(page: OpenPage) -> list[int]:
    """The turns of other groups may still hold this marine's answer."""
    assert page.sheet
    boards = (Board(page.state, one) for one in TURNS.open(page.state) if one.group != page.sheet.group)
    return [one.turn.count for one in boards if one.place(page.sheet).as_seen(by_player=True).has_answered]


def turn_tab(page: OpenPage) -> Context:
    assert page.sheet
    state, board = page.state, board_of(page.state, page.group.number)
    questions = [(one.number, QUESTIONS.read(one)) for one in QUESTIONS.open(state) if one.sheet == page.sheet.number]
    marine = MARINE.read(page.sheet)
    return {
        **(_open_turn(page, board) if board and not page.sheet.retired else {}),
        "also_awaited": _also_awaited(page),
        "left_behind": _left_behind(page),
        "tasks": _tasks(state, page.sheet),
        "questions": questions,
        "asked_to_pay": any(question.stage == "priced" for _number, question in questions),
        "duty": {"commander": marine.commander, "tank": marine.commands_tank},
        "pass": marine.pass_offered,
        "pass_taken": marine.pass_taken,
    }


TURN_TAB = Panel(
    "game-tab",
    "tarawa/turn.html",
    turn_tab,
    roles=PLAYER,
    follows=("focus", "turn", "task", "answer", "question", "counted-roll"),
)
