"""Resolving a turn makes a proposal that only the GM sees."""

from __future__ import annotations

from typing import TypedDict

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Group
from campaign.tarawa.actions.turns.opening import TurnValues
from campaign.tarawa.settings import CASUALTIES
from campaign.tarawa.turns.board import CONSEQUENCES, TASKS, TURNS, Board, Place, Proposal, Score, open_board
from campaign.tarawa.turns.counted_rolls import TURN
from campaign.tarawa.turns.phrases import (
    hit_line,
)
from rules.dice.source import Dice, FairDice, TypedDice
from rules.refusal import Phrase, Refusal
from rules.tarawa import body, casualties
from rules.tarawa.casualties import SEVERITIES
from rules.tarawa.effect import OWN_WEAPON, task_points
from rules.tarawa.turn import weapon_of
from sheets.tarawa.marine import rulings
from sheets.words import say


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
        if weapon == OWN_WEAPON:
            weapon = fired.weapon if (fired := weapon_of(place.marine, place.answer.weapon)) else None
        if weapon and task is not None and task in under_way:
            luck = place.band(place.effect_slots[0])
            points = task_points(weapon, passed, luck, dice, luck_adds=board.state.settings["lucky_points"])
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


def proposed(play: Play, group: Group, turn: int | None) -> tuple[Board, Proposal]:
    board = open_board(play, group.number, turn)
    if board.turn.proposal is None:
        raise Refusal("not_resolved", Phrase("There is no proposal yet. Resolve the turn first."))
    return board, board.turn.proposal


REOPENING = Message[TurnValues]("tarawa.turn.reopen")


@action("tarawa.turn.reopen", {"turn": TURN}, roles=GM, group=True)
def reopen(play: Play, group: Group, turn: int | None = None) -> Report:
    board, _proposal = proposed(play, group, turn)
    TURNS.update(board.record, proposal=None)
    for roll in board.rolls:
        roll.open = roll.audience != BLIND
    return REOPENING.report({"count": board.turn.count}, redraw=True)


@REOPENING.card
def reopen_card(values: TurnValues, game: Game) -> Card:
    return Card(_("Turn {count} takes answers again").format(count=values["count"]), banner=True)
