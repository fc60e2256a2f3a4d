"""Resolving a turn makes a proposal that only the GM sees, which is then applied in one entry."""

from __future__ import annotations

from typing import Any, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import BLIND, PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play, check_in_play
from campaign.engine.stale_previews import preview_digest
from campaign.log.cards import Card
from campaign.models import Entry, Group, Record
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change, has_news
from campaign.tarawa.actions.turns.opening import TurnValues, close
from campaign.tarawa.actions.turns.tasks import add_points, task_view
from campaign.tarawa.settings import CASUALTIES, MAX_CASUALTIES
from campaign.tarawa.turns.board import CONSEQUENCES, TASKS, TURNS, Board, Place, Proposal, Score, open_board
from campaign.tarawa.turns.counted_rolls import TURN
from campaign.tarawa.turns.phrases import (
    HitSummary,
    Summary,
    TaskView,
    hit_line,
    place_summary,
    summary_line,
    task_line,
)
from rules.dice.source import Dice, FairDice, TypedDice
from rules.refusal import Phrase, Refusal
from rules.tarawa import body, casualties, counters
from rules.tarawa import turn as rules
from rules.tarawa.casualties import GRADES, SEVERITIES
from rules.tarawa.effect import task_points
from rules.tarawa.marine import MAX_COUNTER, LastingState, Marine
from rules.tarawa.mind import Suppression
from rules.tarawa.settings import Settings
from rules.tarawa.turn import CHOICE
from sheets.fields import Choice, Id, Many, Markdown, Row, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import in_every_language, say

PROSE = Markdown(gettext_lazy("What happened, in your words"), required=False)
HIT = {
    "sheet": Id(gettext_lazy("Who is hit"), required=False),
    "grade": Choice(gettext_lazy("Grade"), GRADES),
    "shock": Whole("Shock", 0, MAX_COUNTER, required=False),
    "condition": Whole(gettext_lazy("Maximum Condition lost"), 0, MAX_COUNTER, required=False),
}
SCORE = {
    "sheet": Id(gettext_lazy("Sheet")),
    "task": Id(gettext_lazy("Group task")),
    "points": Whole(gettext_lazy("Points"), 0, 9999),
}


class ProposedHit(TypedDict):
    sheet: int
    grade: str


class ProposalValues(TurnValues):
    group_luck: int | None
    hits: list[ProposedHit]
    names: list[str]  # of those who are hit


PROPOSAL = Message[ProposalValues]("tarawa.turn.resolve")


@action("tarawa.turn.resolve", {"casualties": CASUALTIES, "turn": TURN}, roles=GM, group=True, dice=True)
def resolve(play: Play, group: Group, turn: int | None = None, **named: list[str]) -> Report:
    board, settings, server = open_board(play, group.number, turn), rulings(play.settings), FairDice()
    was_open, group_luck = board.turn.proposal is None, None
    if "casualties" in named:
        listed = tuple(named["casualties"])
    else:
        danger = casualties.known_danger(group.scene.danger, group.scene.secret_danger)
        group_luck = play.dice.roll(100)
        listed = casualties.casualties_for(danger, group_luck, settings)

    if group_luck and isinstance(play.dice, TypedDice) and len(play.dice.faces) != 1 + len(listed):
        cause = Phrase(
            "With the group's luck at {die}, the casualties are {count}. Type that many victim dice after it."
        )
        raise Refusal("dice_count", cause, die=group_luck, count=len(listed))

    TURNS.update(board.record, proposal=None)
    unrolled = [place for place in board.places() if place.is_npc and CONSEQUENCES not in place.luck]
    npc_luck = {str(place.sheet.number): server.roll(100) for place in unrolled if settings.npc_luck}
    proposal = Proposal(tuple(casualties.worst_first(listed)), group_luck, npc_luck, (), ())
    TURNS.update(board.record, proposal=proposal)
    places = board.places()
    hits = casualties.distribute(board.standings(places), listed, play.dice, server)
    TURNS.update(board.record, proposal=replace(proposal, hits=tuple(hits), scores=_scores(board, places, server)))
    for roll in board.rolls:
        play.settle(roll)

    names = {place.sheet.number: place.sheet.name for place in places}
    public: ProposalValues = {
        "count": board.turn.count,
        "group_luck": group_luck,
        "hits": [{"sheet": hit.sheet, "grade": hit.grade} for hit in hits],
        "names": [names[hit.sheet] for hit in hits],
    }
    return PROPOSAL.report(public, audience=BLIND, redraw=was_open)


def _scores(board: Board, places: list[Place], dice: Dice) -> tuple[Score, ...]:
    tasks, scores = {task.number: TASKS.read(task) for task in TASKS.open(board.state, board.record.group)}, []
    under_way = {task.number for task in TASKS.open(board.state)}  # an option may be tied to another group's
    for place in places:
        if body.is_out_of_action(place.marine):
            continue
        if place.option:
            weapon, task = place.option.weapon, place.option.task or next(iter(tasks), None)
        else:
            armed = ((one.npc_weapon, number) for number, one in tasks.items() if one.npc_weapon and place.is_npc)
            weapon, task = next(armed, (None, None))
        # An NPC fires without an action roll, and so does a marine whose option asks for none.
        passed = place.passed if place.passed is not None else place.is_npc or not place.needs_action
        if weapon and task is not None and task in under_way:
            points = task_points(weapon, passed, place.band(place.effect_slots[0]), dice)
            scores.append(Score(place.sheet.number, task, points))
    return tuple(scores)


def group_luck_line(die: int | None) -> str:
    if die is None:
        return ""
    return _("The group's luck: {die}, {losses}").format(die=die, losses=say(SEVERITIES[casualties.severity(die)]))


@PROPOSAL.card
def resolve_card(values: ProposalValues, game: Game) -> Card:
    written = Card(_("Turn {count}: a proposal").format(count=values["count"]))
    written.add(group_luck_line(values["group_luck"]))
    for hit, name in zip(values["hits"], values["names"], strict=True):
        written.add(hit_line({**hit, "name": name}))
    return written


def _proposed(play: Play, group: Group, turn: int | None) -> tuple[Board, Proposal]:
    board = open_board(play, group.number, turn)
    if board.turn.proposal is None:
        raise Refusal("not_resolved", Phrase("There is no proposal yet. Resolve the turn first."))
    return board, board.turn.proposal


REOPENING = Message[TurnValues]("tarawa.turn.reopen")


@action("tarawa.turn.reopen", {"turn": TURN}, roles=GM, group=True)
def reopen(play: Play, group: Group, turn: int | None = None) -> Report:
    board, _proposal = _proposed(play, group, turn)
    TURNS.update(board.record, proposal=None)
    for roll in board.rolls:
        roll.open = roll.audience != BLIND
    return REOPENING.report({"count": board.turn.count}, redraw=True)


@REOPENING.card
def reopen_card(values: TurnValues, game: Game) -> Card:
    return Card(_("Turn {count} takes answers again").format(count=values["count"]), banner=True)


class Applied(TypedDict):
    """What the GM made of a proposal is kept in the entry, where an undo leaves it."""

    turn: int
    proposal: str  # a digest
    hits: list[dict[str, Any]]
    scores: list[dict[str, Any]]


class Ruling(TypedDict, total=False):
    change: str
    applied: Applied


class OutcomeValues(TurnValues, NewsValues, Ruling):
    prose: str
    answers: list[Summary]
    hits: list[HitSummary]
    tasks: list[TaskView]


OUTCOME = Message[OutcomeValues, MarineNews, Ruling]("tarawa.turn.apply")


@action(
    "tarawa.turn.apply",
    {
        "hits": Many(gettext_lazy("Hits"), Row(HIT), 2 * MAX_CASUALTIES),
        "scores": Many(gettext_lazy("Task points"), Row(SCORE), 500),
        "prose": PROSE,
        "turn": TURN,
    },
    roles=GM,
    group=True,
)
def apply(play: Play, group: Group, turn: int | None = None, prose: str = "", **edited: list[dict[str, Any]]) -> Report:
    """`hits` and `scores` stand in for those of the proposal."""
    board, proposal = _proposed(play, group, turn)
    places, settings = {place.sheet.number: place for place in board.places()}, rulings(play.settings)
    proposed: dict[str, list[dict[str, Any]]] = {
        "hits": [{"sheet": hit.sheet, "grade": hit.grade} for hit in proposal.hits],
        "scores": [{"sheet": one.sheet, "task": one.task, "points": one.points} for one in proposal.scores],
    }
    final = proposed | {name: [row for row in rows if "sheet" in row] for name, rows in edited.items()}
    for row in (*final["hits"], *final["scores"]):
        if row["sheet"] not in places:
            name = check_in_play(play.sheet_at(row["sheet"])).name
            raise Refusal("not_in_group", Phrase("{name} is no longer in this group. Resolve again."), name=name)

    summaries, tasks = _score(play, places, final["scores"])
    personal = {
        number: news for number, place in places.items() if (news := _settle(play, place, final["hits"], settings))
    }
    # By grade and name: the order in which they were drawn would tell of the ladder.
    hits: list[HitSummary] = [
        {"sheet": row["sheet"], "name": places[row["sheet"]].sheet.name, "grade": row["grade"]} for row in final["hits"]
    ]
    hits.sort(key=lambda hit: (list(GRADES).index(hit["grade"]), hit["name"]))
    outcome: OutcomeValues = {
        "count": board.turn.count,
        "prose": prose,
        "answers": summaries,
        "hits": hits,
        "tasks": tasks,
    }
    TURNS.update(board.record, outcome=outcome, proposal=None)
    close(play, board)
    group.state = {**group.state, "last_turn": board.record.number}
    ruling: Ruling = {"change": "overrule"} if final != proposed else {}
    ruling["applied"] = {
        "turn": board.record.number,
        "proposal": preview_digest(proposal),
        "hits": final["hits"],
        "scores": final["scores"],
    }
    departed = [place.sheet for place in places.values() if place.has_left]
    if not (departed and play.groups_are_closed):
        return OUTCOME.report(outcome, personal, ruling)
    # Those who left learn how their own turn ended, and the groups that they joined do not.
    stayed = [sheet for sheet in play.sheets if sheet.group == group.number]
    return OUTCOME.report(outcome, personal, ruling, audience=PRIVATE, readers=[*stayed, *departed])


def taken_back(board: Board) -> tuple[str, Applied | None]:
    """After Apply has been undone, the GM gets back his prose, and his edits if they were to the present proposal."""
    undone = Entry.objects.filter(
        table=board.state.table, seq__gt=board.turn.since, message=OUTCOME.id, undone_by__isnull=False
    )
    for public, secret in undone.order_by("-seq").values_list("public", "secret"):
        applied = secret.get("applied")
        if applied and applied["turn"] == board.record.number:
            return public["prose"], applied if applied["proposal"] == preview_digest(board.turn.proposal) else None
    return "", None


def _score(play: Play, places: dict[int, Place], scores: list[dict[str, Any]]) -> tuple[list[Summary], list[TaskView]]:
    """The tasks gain their points. The result is what everyone may know of each marine's turn, and of each task."""
    summaries, tasks = {}, dict[int, Record]()
    told_in_full = set()
    for number, place in places.items():
        seen = place.as_seen(by_player=False)
        summaries[number] = summary = place_summary(seen)
        # An effect, or points scored, would give away a private choice or roll that went into them.
        unseen = place.audiences.keys() - seen.audiences.keys() - {CONSEQUENCES}
        if not (unseen or place.answer.is_private(CHOICE) or seen.answer.burned != place.answer.burned):
            told_in_full.add(number)
            summary["effects"] = [effect for slot in place.effect_slots if (effect := place.effect(slot))]
    for score in scores:
        task = tasks[score["task"]] = TASKS.at(play, score["task"], closed_too=True)
        add_points(task, score["points"], shown=score["sheet"] in told_in_full)
        if score["sheet"] in told_in_full:
            summaries[score["sheet"]]["points"] = score["points"]
    return [one for one in summaries.values() if summary_line(one) or "post" in one], [*map(task_view, tasks.values())]


def _settle(play: Play, place: Place, hits: list[dict[str, Any]], settings: Settings) -> MarineNews | None:
    """A marine pays the prices that are still due, and then takes his wounds."""
    marine, option, suppressions = MARINE.read(place.sheet), place.option, list[Suppression]()
    if option and option.id not in place.answer.paid:
        marine, suppressions = rules.pay_price(marine, rules.within_means(marine, option), settings)
    if option and place.passed is False:
        marine, more = rules.pay_for_failure(marine, option, settings)
        suppressions += more
    for hit in hits:
        if hit["sheet"] == place.sheet.number:
            marine = _wound(play, place.sheet, marine, hit, settings)
    if not place.has_left:
        marine = replace(marine, pass_offered="", pass_taken=False)
    news = change(place.sheet, marine, suppressions)
    return news if has_news(news) else None


def _wound(play: Play, sheet: Sheet, marine: Marine, hit: dict[str, Any], settings: Settings) -> Marine:
    grade = hit["grade"]
    if grade == "killed":
        play.take_out(sheet)
        return marine
    shock, lost = casualties.usual_harm(grade, settings)
    lost = hit.get("condition", lost)
    if grade != "shock" or lost:
        wound = LastingState(0, in_every_language(GRADES[grade]), lost, wound=True, out_of_action=grade == "grave")
        marine = body.afflict(marine, wound, settings)
    return counters.move(marine, {"shock": hit.get("shock", shock)}, settings)[0]


@OUTCOME.card
def apply_card(values: OutcomeValues, game: Game) -> Card:
    written = Card(_("Turn {count} is over").format(count=values["count"]), banner=True)
    written.prose = values["prose"]
    for hit in values["hits"]:
        written.add(hit_line(hit), flagged=True)
    if not values["hits"]:
        written.add(_("Nobody is hit."))
    for task in values["tasks"]:
        written.add(task_line(task))
    return add_news(written, values)
