"""One entry ends a turn: time, prices, the group's changes, wounds, style dice, passes, private lines and prose."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NotRequired, TypedDict, cast

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.style import award_die
from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, MAX_COMMENT, Report, action
from campaign.engine.messages import Message
from campaign.engine.play import MAX_SHEETS, Play, check_in_play
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.log.cards import Card
from campaign.models import Entry, Group, Record
from campaign.tarawa.actions.clock import DAY, time_of, wind_on
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change, has_news
from campaign.tarawa.actions.turns.opening import TurnValues, close
from campaign.tarawa.actions.turns.resolution import proposed
from campaign.tarawa.actions.turns.tasks import add_points, task_view
from campaign.tarawa.settings import MAX_CASUALTIES
from campaign.tarawa.turns.board import CONSEQUENCES, TASKS, TURNS, Board, Place
from campaign.tarawa.turns.counted_rolls import TURN
from campaign.tarawa.turns.phrases import (
    GroupChanges,
    HitSummary,
    Summary,
    TaskView,
    changes_lines,
    hit_line,
    place_summary,
    summary_line,
    task_line,
)
from rules import statuses
from rules.refusal import Phrase, Refusal
from rules.tarawa import casualties
from rules.tarawa.casualties import GRADES
from rules.tarawa.marine import MAX_COUNTER, LastingState
from rules.tarawa.rest import ACTIVITIES
from rules.tarawa.settings import Settings
from rules.tarawa.turn_end import Due, Wound, end_turn
from sheets.fields import Choice, Fields, Id, Many, Markdown, Row, Text, Whole
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import explain, in_every_language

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


MARINE_ROW = {
    "sheet": Id(gettext_lazy("Marine"), required=False),
    "stress": Whole("Stress", -MAX_COUNTER, MAX_COUNTER, required=False),
    "morale": Whole("Morale", -MAX_COUNTER, MAX_COUNTER, required=False),
    "pass": Text(gettext_lazy("A pass for the next turn"), 1000, required=False),
    "line": Text(gettext_lazy("A line that only he reads"), MAX_COMMENT, required=False),
}
ENDING: Fields = {
    "hits": Many(gettext_lazy("Hits"), Row(HIT), 2 * MAX_CASUALTIES),
    "scores": Many(gettext_lazy("Task points"), Row(SCORE), MAX_SHEETS),
    "stress": MARINE_ROW["stress"],
    "morale": MARINE_ROW["morale"],
    "minutes": Whole(gettext_lazy("Minutes"), 0, DAY, required=False),
    "activity": Choice(gettext_lazy("How they spend it"), ACTIVITIES, required=False),
    "style": Many(gettext_lazy("Style dice"), Id(gettext_lazy("Marine")), MAX_SHEETS),
    "marines": Many(gettext_lazy("Marines"), Row(MARINE_ROW), MAX_SHEETS),
    "prose": PROSE,
    "turn": TURN,
}
Said = dict[str, Any]  # the arguments of `ENDING`


class Applied(TypedDict):
    """What the GM made of a proposal is kept in the entry, where an undo leaves it."""

    turn: int
    proposal: str  # a digest
    hits: list[dict[str, Any]]
    scores: list[dict[str, Any]]
    besides: NotRequired[Said]  # the rest of the form, apart from the prose


class Ruling(TypedDict, total=False):
    change: str
    applied: Applied
    crowded_scene: bool  # More than two have had a style die in it.


class OwnOutcome(MarineNews, total=False):
    pass_offered: str
    lines: list[tuple[str, str]]  # each a marine's name, and what only he reads


class OutcomeValues(TurnValues, OwnOutcome, Ruling):
    prose: str
    answers: list[Summary]
    hits: list[HitSummary]
    tasks: list[TaskView]
    changes: NotRequired[GroupChanges]
    each: NotRequired[list[OwnOutcome]]


OUTCOME = Message[OutcomeValues, OwnOutcome, Ruling]("tarawa.turn.apply")


def _preview(play: Play, said: Said) -> str:
    try:
        report = _end(play, said.pop("group"), said)
    except Refusal as refusal:
        return get_template("tarawa/board/foreseen.html").render({"cause": explain(refusal)})
    values = report.public | report.secret | {"each": list(report.personal.values())}
    lines = apply_card(cast(OutcomeValues, values), play.game).lines
    return get_template("tarawa/board/foreseen.html").render(
        {"lines": lines, "promise": preview_digest(_shown(report))}
    )


def _shown(report: Report) -> object:
    """The form promises how the counters will move. The GM's words are left out, since it does not send them."""
    return {
        str(sheet): (part["moved"], part.get("suppressions"))
        for sheet, part in report.personal.items()
        if part.get("moved")
    }


@action("tarawa.turn.apply", ENDING, roles=GM, group=True, preview=_preview)
def apply(play: Play, group: Group, **said: Any) -> Report:
    """`hits` and `scores` stand in for those of the proposal. `marines` adds to what the whole group gets."""
    report = _end(play, group, said)
    refuse_if_stale(play, _shown(report))
    return report


def _end(play: Play, group: Group, said: Said) -> Report:
    board, proposal = proposed(play, group, said.get("turn"))
    places = {place.sheet.number: place for place in board.places()}
    as_rolled: Said = {
        "hits": [{"sheet": hit.sheet, "grade": hit.grade} for hit in proposal.hits],
        "scores": [{"sheet": one.sheet, "task": one.task, "points": one.points} for one in proposal.scores],
    }
    final = as_rolled | {name: [row for row in said[name] if "sheet" in row] for name in as_rolled if name in said}
    besides = {name: value for name, value in said.items() if name not in (*as_rolled, "prose", "turn")}
    _check_named(play, places, final | besides)

    summaries, tasks = _score(play, places, final["scores"])
    ruling: Ruling = {"change": "overrule"} if final != as_rolled else {}
    outcome: OutcomeValues = {
        "count": board.turn.count,
        "prose": said.get("prose", ""),
        "answers": summaries,
        "hits": _hits_told(places, final["hits"]),
        "tasks": tasks,
    }
    if changes := _for_the_group(play, group, places, said, ruling):
        outcome["changes"] = changes
    personal = {number: news for number, place in places.items() if (news := _settle(play, place, said | final))}
    _add_private_lines(personal, places, said.get("marines", ()))
    play.end_statuses((place.sheet for place in places.values() if not place.has_left), statuses.TURN)

    TURNS.update(board.record, outcome=outcome, proposal=None)
    close(play, board)
    group.state = {**group.state, "last_turn": board.record.number}
    ruling["applied"] = {
        "turn": board.record.number,
        "proposal": preview_digest(proposal),
        "hits": final["hits"],
        "scores": final["scores"],
        "besides": besides,
    }
    departed = [place.sheet for place in places.values() if place.has_left]
    if not (departed and play.groups_are_closed):
        return OUTCOME.report(outcome, personal, ruling)
    # Those who left learn how their own turn ended, and the groups that they joined do not.
    stayed = [sheet for sheet in play.sheets if sheet.group == group.number]
    return OUTCOME.report(outcome, personal, ruling, audience=PRIVATE, readers=[*stayed, *departed])


def _check_named(play: Play, places: dict[int, Place], said: Said) -> None:
    if any("sheet" not in row and any(row.values()) for row in said.get("marines", ())):
        raise Refusal("nobody_chosen", Phrase("A row under “For one marine” has no marine. Choose him, or clear it."))
    rows = (*said["hits"], *said["scores"], *said.get("marines", ()))
    for number in (*(row["sheet"] for row in rows if "sheet" in row), *said.get("style", ())):
        if number not in places:
            name = check_in_play(play.sheet_at(number)).name
            raise Refusal("not_in_group", Phrase("{name} is no longer in this group. Resolve again."), name=name)


def _hits_told(places: dict[int, Place], rows: list[dict[str, Any]]) -> list[HitSummary]:
    """Hits go by grade and name, since the order in which they were drawn would tell of the ladder."""
    hits: list[HitSummary] = [
        {"sheet": row["sheet"], "name": places[row["sheet"]].sheet.name, "grade": row["grade"]} for row in rows
    ]
    return sorted(hits, key=lambda hit: (list(GRADES).index(hit["grade"]), hit["name"]))


def _for_the_group(play: Play, group: Group, places: dict[int, Place], said: Said, ruling: Ruling) -> GroupChanges:
    changes = cast(GroupChanges, {name: said[name] for name in ("stress", "morale", "minutes") if said.get(name)})
    if "minutes" in changes:
        wind_on(group, changes["minutes"])
        changes["time"] = time_of(group)
    for sheet in (places[number].sheet for number in dict.fromkeys(said.get("style", ()))):
        try:
            if award_die(play, sheet):
                ruling["crowded_scene"] = True
        except Refusal as refusal:
            raise Refusal(refusal.code, "{name}: {cause}", name=sheet.name, cause=explain(refusal)) from None
        changes.setdefault("style", []).append(sheet.name)
    return changes


def taken_back(board: Board) -> tuple[Said, Applied | None]:
    """After Apply has been undone, the GM gets back his form, and his edits if they were to the present proposal."""
    undone = Entry.objects.filter(
        table=board.state.table, seq__gt=board.turn.since, message=OUTCOME.id, undone_by__isnull=False
    )
    for public, secret in undone.order_by("-seq").values_list("public", "secret"):
        applied = secret.get("applied")
        if applied and applied["turn"] == board.record.number:
            said = applied.get("besides", {}) | {"prose": public["prose"]}
            return said, applied if applied["proposal"] == preview_digest(board.turn.proposal) else None
    return {}, None


def _score(play: Play, places: dict[int, Place], scores: list[dict[str, Any]]) -> tuple[list[Summary], list[TaskView]]:
    """The tasks gain their points. The result is what everyone may know of each marine's turn, and of each task."""
    summaries, tasks = {}, dict[int, Record]()
    told_in_full = set()
    for number, place in places.items():
        seen = place.as_seen(by_player=False)
        summaries[number] = summary = place_summary(seen)
        # An effect, or points scored, would give away a private choice or roll that went into them.
        unseen = place.audiences.keys() - seen.audiences.keys() - {CONSEQUENCES}
        if not (unseen or place.has_a_secret_choice or seen.answer.burned != place.answer.burned):
            told_in_full.add(number)
            summary["effects"] = [effect for slot in place.effect_slots if (effect := place.effect(slot))]
    for score in scores:
        task = tasks[score["task"]] = TASKS.at(play, score["task"], closed_too=True)
        add_points(task, score["points"], shown=score["sheet"] in told_in_full)
        if score["sheet"] in told_in_full:
            summaries[score["sheet"]]["points"] = score["points"]
    return [one for one in summaries.values() if summary_line(one) or "post" in one], [*map(task_view, tasks.values())]


def _settle(play: Play, place: Place, said: Said) -> OwnOutcome:
    """Someone who has left for another group pays his own prices, and shares neither this one's time nor its mood."""
    sheet, option, settings = place.sheet, place.option, rulings(play.settings)
    own = [row for row in said.get("marines", ()) if row.get("sheet") == sheet.number]
    hits = [hit for hit in said["hits"] if hit["sheet"] == sheet.number]
    shared = {} if place.has_left else said
    due = Due(
        minutes=shared.get("minutes", 0),
        activity=shared.get("activity", "none"),
        unpaid=option if option and option.id not in place.answer.paid else None,
        failed=option if place.passed is False else None,
        stress=sum(one.get("stress", 0) for one in (shared, *own)),
        morale=sum(one.get("morale", 0) for one in (shared, *own)),
        wounds=tuple(_wound(hit, settings) for hit in hits if hit["grade"] != "killed"),
    )
    marine, suppressions = end_turn(MARINE.read(sheet), due, settings)
    if any(hit["grade"] == "killed" for hit in hits):
        play.take_out(sheet)
    if not place.has_left:
        marine = replace(marine, pass_offered="", pass_taken=False)
    offered = next((row["pass"] for row in reversed(own) if row.get("pass")), "")
    news = cast(OwnOutcome, change(sheet, replace(marine, pass_offered=offered) if offered else marine, suppressions))
    if offered:
        news["pass_offered"] = offered
    return news if offered or has_news(news) or suppressions else {}


def _wound(hit: dict[str, Any], settings: Settings) -> Wound:
    grade = hit["grade"]
    shock, lost = casualties.usual_harm(grade, settings)
    lost = hit.get("condition", lost)
    state = LastingState(0, in_every_language(GRADES[grade]), lost, wound=True, out_of_action=grade == "grave")
    return Wound(hit.get("shock", shock), state if grade != "shock" or lost else None)


def _add_private_lines(personal: dict[int, OwnOutcome], places: dict[int, Place], rows: Iterable[Said]) -> None:
    """A private line is words, so it stays with the person who plays the marine now."""
    for row in (one for one in rows if one.get("line")):
        sheet = places[row["sheet"]].sheet
        personal.setdefault(sheet.seat or sheet.number, {}).setdefault("lines", []).append((sheet.name, row["line"]))


def private_lines(values: Mapping[str, Any]) -> list[str]:
    lines = (line for one in values.get("each", ()) for line in one.get("lines", ()))
    return [_("Only for {name}: {text}").format(name=name, text=text) for name, text in lines]


@OUTCOME.card
def apply_card(values: OutcomeValues, game: Game) -> Card:
    written = Card(_("Turn {count} is over").format(count=values["count"]), banner=True)
    written.prose = values["prose"]
    for hit in values["hits"]:
        written.add(hit_line(hit), flagged=True)
    if not values["hits"]:
        written.add(_("Nobody is hit."))
    for line in (*map(task_line, values["tasks"]), *changes_lines(values.get("changes", {}))):
        written.add(line)
    if values.get("crowded_scene"):
        written.add(_("More than two players have had a style die in this scene."), flagged=True)
    add_news(written, cast(NewsValues, values))
    for one in (one for one in values.get("each", ()) if "pass_offered" in one):
        written.add(f"{one['name']}. {_('A pass to play out')}: {one['pass_offered']}")
    for line in private_lines(values):
        written.add(line, flagged=True)
    return written
