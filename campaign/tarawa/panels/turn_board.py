from __future__ import annotations

from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.core.drawing import draw
from campaign.core.state import TableState
from campaign.engine.actions import GM
from campaign.engine.stale_previews import preview_digest
from campaign.engine.topics import EDITED
from campaign.log.cards import BAD, GOOD
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel, Parts
from campaign.story.markup import in_every_format
from campaign.tarawa.actions.rolls import LUCK_TONES
from campaign.tarawa.actions.turns.opening import DRAFTS, may_be_the_default
from campaign.tarawa.actions.turns.outcome import taken_back
from campaign.tarawa.actions.turns.questions import QUESTIONS
from campaign.tarawa.actions.turns.resolution import group_luck_line
from campaign.tarawa.actions.turns.tasks import task_view
from campaign.tarawa.panels.ladder import ladder_context
from campaign.tarawa.panels.turn_story import last_turn, outcome_context
from campaign.tarawa.settings import CASUALTIES
from campaign.tarawa.turns import forum
from campaign.tarawa.turns.board import ANSWERS, CONSEQUENCES, TASKS, TURNS, Board, Place, Proposal, Turn, board_of
from campaign.tarawa.turns.phrases import place_summary, summary_line, task_line, terms
from rules import style
from rules.scene import UNKNOWN
from rules.tarawa import body
from rules.tarawa.casualties import GRADES, Hit
from rules.tarawa.effect import EFFECTS, WEAPONS
from rules.tarawa.ladder import MARKED
from rules.tarawa.marine import ACTION_ATTRIBUTES, ATTRIBUTES
from rules.tarawa.rest import ACTIVITIES
from rules.tarawa.rolls import BANDS, STAKES
from rules.tarawa.turn import HATCHES, MARKS, TANK_TASKS
from rules.text import minus
from sheets.models import Sheet, stored
from sheets.words import say, why_not

SPARE_ROWS = 12  # for changes to single marines


class ShownDie(NamedTuple):
    verdict: str
    tone: str
    number: str


def _dice(place: Place) -> list[ShownDie | None]:
    """The columns are the action, luck for effect and luck for consequences. A die not yet thrown is None."""
    dice: list[ShownDie | None] = []
    if place.answer.burned:
        dice.append(ShownDie(_("Passed"), GOOD, number=""))
    elif action := place.action:
        verdict, tone = (_("Passed"), GOOD) if action.success else (_("Failed"), BAD)
        dice.append(ShownDie(verdict, tone, minus(action.total)))
    else:
        dice.append(None)
    for slot in (place.effect_slots[0], CONSEQUENCES):
        luck = place.luck.get(slot)
        dice.append(ShownDie(say(BANDS[luck.band]), LUCK_TONES[luck.band], str(luck.die)) if luck else None)
    return dice


def _notes(place: Place) -> list[str]:
    answer, action, notes = place.answer, place.action, []
    if action:
        notes.append(f"{ATTRIBUTES[action.attribute]}, {say(STAKES[action.stake])}")
    if answer.burned:
        notes.append(_("No roll: one {attribute} point is burned for good").format(attribute=ATTRIBUTES[answer.burned]))
    if answer.hatch:
        notes.append(say(HATCHES[answer.hatch]))
    for task in answer.tank_tasks:
        luck = place.luck.get(f"effect {task}")
        notes.append(f"{say(TANK_TASKS[task])} {luck.die if luck else ''}")
    if answer.has_secrets:
        notes.append(_("Private, in whole or in part"))
    if place.blind_replaced:
        notes.append(_("His own throw has replaced your blind one"))
    if place.has_left:
        notes.append(_("Now in another group: his answer counts here, but he is off the ladder"))
    if place.absence and place.absence.order:
        notes.append(f"{_('Standing order')}: {place.absence.order}")
    if place.by_default:
        notes.append(_("The default option"))
    return notes


def _letter(place: Place) -> str:
    if place.awaits_reply:
        return "★"
    return place.option.letter if place.option else ""


def _row(place: Place, turn: Turn) -> Context:
    answer, letter = place.answer, _letter(place)
    return {
        "id": place.sheet.number,
        "name": place.sheet.name,
        "letter": letter,
        "dice": _dice(place),
        "effect": " / ".join(say(EFFECTS[effect]) for slot in place.effect_slots if (effect := place.effect(slot))),
        "awaited": place.is_awaited,
        "absence": place.absence if place.is_unfinished else None,
        "npc": place.is_npc,
        "out_of_action": body.is_out_of_action(place.marine),
        "has_left": place.has_left,
        "notes": _notes(place),
        "answer": answer,
        "step_down": answer.circumstances - 1,
        "step_up": answer.circumstances + 1,
        "can_reopen": bool(answer.locked or letter) and not turn.proposal,
        "awaits_reply": place.awaits_reply and not place.has_left,
    }


def _why(hit: Hit, names: dict[int, str]) -> str:
    told = [_("alone") if hit.solo else _("die {die}, rung {rung}").format(die=hit.die, rung=hit.rung + 1)]
    if hit.grade != hit.casualty:
        told.append(_("milder than “{grade}”").format(grade=say(GRADES[hit.casualty])))
        if not hit.solo and not hit.instead_of:
            told.append(_("since he did not start at the bottom"))
    if hit.solo and hit.grade == "grave" and hit.casualty == "killed":
        told.append(_("not mortal"))
    if hit.instead_of:
        told.append(_("covering {name}").format(name=names.get(hit.instead_of, "")))
    return ", ".join(told)


def _result(place: Place) -> str:
    effects = [effect for slot in place.effect_slots if (effect := place.effect(slot))]
    return summary_line({**place_summary(place), "effects": effects})


def _proposal(board: Board, proposal: Proposal, places: list[Place]) -> Context:
    (said, applied), names = taken_back(board), {place.sheet.number: place.sheet.name for place in places}
    rows_for_one: list[Context] = [*said.get("marines", ()), *[{}] * SPARE_ROWS]
    words = (f"marines.{row}.{name}" for row in range(1, len(rows_for_one) + 1) for name in ("pass", "line"))
    reasons = {(hit.sheet, hit.grade): _why(hit, names) for hit in proposal.hits}
    rows = applied["hits"] if applied else stored(proposal.hits)
    hits = [row | {"why": reasons.get((row["sheet"], row["grade"]), "")} for row in rows]
    scores = applied["scores"] if applied else stored(proposal.scores)
    blank = {"is_blank": True, "grade": list(GRADES)[-1]}
    return {
        "luck": group_luck_line(proposal.group_luck),
        "casualties": proposal.casualties,
        "hits": [*hits, blank, blank],
        "scores": [one | {"name": names[one["sheet"]]} for one in scores if one["sheet"] in names],
        "said": said,
        "results": [(place.sheet.name, line) for place in places if (line := _result(place))],
        "candidates": [
            (place.sheet.number, place.sheet.name, why_not(style.award, place.sheet.style, board.group.scene))
            for place in places
            if not place.is_npc
        ],
        "marines": rows_for_one,
        "not_previewed": ",".join(("prose", "promise", *words)),
        "activities": ACTIVITIES,
        "version": preview_digest((proposal.hits, proposal.scores)),  # a new proposal must replace half-made edits
    }


def _count(places: list[Place]) -> Context:
    players = sum(place.is_in_the_count for place in places)
    return {
        "players": players,
        "answered": players - sum(place.is_awaited for place in places),
        "can_remind": bool(_to_remind(places)),
    }


def _to_remind(places: list[Place]) -> list[str]:
    return [place.sheet.name for place in places if place.as_seen(by_player=True).is_awaited]


def _open_turn(page: OpenPage, board: Board) -> Context:
    turn, places, scene = board.turn, board.places(), page.group.scene
    names = {place.sheet.number: place.sheet.name for place in places}
    tasks = [task_view(task) for task in TASKS.open(page.state, page.group.number)]
    return {
        **_count(places),
        **ladder_context(board, places),
        "turn": turn,
        "turn_id": board.record.number,
        "defaults": [*filter(may_be_the_default, turn.options)],
        "options": [(option, terms(option), MARKS.get(option.mark or "")) for option in turn.options],
        "rows": [_row(place, turn) for place in sorted(places, key=lambda place: place.is_npc)],
        "names": names.items(),
        "can_roll_luck": scene.danger != UNKNOWN or scene.secret_danger,
        "has_tank": any(place.marine.commands_tank for place in places),
        "proposal": _proposal(board, turn.proposal, places) if turn.proposal else None,
        "opening": in_every_format(forum.opening(board, tasks), page.state.settings["forum"]),
    }


def _after_answers(page: OpenPage, sheets: set[int]) -> dict[str, str] | None:
    """Answers redraw these marines' rows, the count and the ladder."""
    board = board_of(page.state, page.group.number)
    if board is None:
        return {}
    if board.turn.proposal:
        return None
    places = board.places()
    here = {place.sheet.number: place for place in places if not place.has_left}
    if board.who_answered() & (sheets - here.keys()):  # someone who has left the group may gain or lose his row
        return None
    if not sheets & here.keys():
        return {}
    context = {"turn": board.turn, "group": page.group.number, **_count(places), **ladder_context(board, places)}
    parts = {"turn-count": _drawn("count", context), "rungs": _drawn("rungs", context)}
    for sheet in sheets & here.keys():
        context["row"] = _row(here[sheet], board.turn)
        parts |= {f"thrown-{sheet}": _drawn("thrown", context), f"said-{sheet}": _drawn("said", context)}
    return parts


def _drawn(part: str, context: Context) -> str:
    return draw(f"tarawa/board/{part}.html", context)


def reminder(page: OpenPage, query: QueryDict) -> Context:
    board = board_of(page.state, page.group.number)
    late = _to_remind(board.places()) if board else []
    return {"texts": board and late and in_every_format(forum.reminder(board, late), page.state.settings["forum"])}


def _with_posts_as_edited(state: TableState, number: int, turn: Turn) -> Turn:
    assert turn.outcome
    posts = {one.sheet: ANSWERS.read(one).post for one in ANSWERS.all(state, parent=number)}
    by_name = {sheet.name: sheet.number for sheet in state.sheets}
    answers = [
        one | {"post": posts.get(one.get("sheet") or by_name.get(one["name"]), one["post"])} if one.get("post") else one
        for one in turn.outcome["answers"]
    ]
    return replace(turn, outcome=turn.outcome | {"answers": answers})


def board_panel(page: OpenPage) -> Context:
    state, board, last = page.state, board_of(page.state, page.group.number), last_turn(page)
    tasks = [task_view(task, gm=True) for task in TASKS.open(state, page.group.number)]
    asked = [(one.number, state.get(Sheet, one.sheet), QUESTIONS.read(one)) for one in QUESTIONS.open(state)]
    context = {
        "group": page.group.number,
        "has_draft": bool(DRAFTS.open(state, page.group.number)),
        "tasks": [task | {"line": task_line(task)} for task in tasks],
        "priced": [(number, sheet.name, one) for number, sheet, one in asked if sheet and one.stage == "priced"],
        "compare": len(TURNS.open(state)) > 1,
        "choices": {"grades": GRADES, "marks": MARKED, "attributes": ACTION_ATTRIBUTES, "stakes": STAKES},
        "weapons": WEAPONS,
        "hatches": HATCHES,
        "casualties": CASUALTIES,
    }
    if last:
        post = in_every_format(forum.result(_with_posts_as_edited(state, *last)), state.settings["forum"])
        context["last"] = outcome_context(last[1]) | {"id": last[0], "post": post}
    return context | (_open_turn(page, board) if board else {})


BOARD = Panel(
    "board",
    "tarawa/board.html",
    board_panel,
    roles=GM,
    follows=("turn", "draft", "task", "question", "marks", EDITED),  # the last result quotes posts
    # A change to a marine's sheet may put him out of action, which alters his row, the count and the ladder.
    parts=Parts(_after_answers, follows=("answer", "counted-roll", "sheet")),
)
REMINDER = GamePage("tarawa/board/reminder.html", reminder)
