"""Options, answers and outcomes have the same words on cards, on panels and in forum text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NotRequired, Required, TypedDict

from django.utils.translation import gettext as _

from campaign.tarawa.turns.board import CONSEQUENCES, Place
from rules.tarawa import words
from rules.tarawa.casualties import GRADES
from rules.tarawa.effect import DIFFICULTIES, EFFECTS, OPTION_WEAPONS
from rules.tarawa.load import MOVEMENTS
from rules.tarawa.marine import ATTRIBUTES
from rules.tarawa.rolls import BANDS, PURPOSES, STAKES
from rules.tarawa.turn import KINDS, TAGS, TANK_TASKS, Option
from rules.text import addition, signed
from sheets.words import say


def terms(option: Option) -> list[str]:
    """The terms are all that a player may know of an option, so its mark is not here."""
    found = []
    if option.only:
        whom = _("Only for {names}, hidden from the others") if option.hidden else _("Only for {names}")
        found.append(whom.format(names=", ".join(option.names)))
    if option.kind != "action":
        found.append(say(KINDS[option.kind]))
    found += _names((option.attribute, ATTRIBUTES), (option.stake, STAKES))
    if option.modifier:
        found.append(signed(option.modifier))
    found += _names(
        (option.difficulty, DIFFICULTIES),
        (option.movement, MOVEMENTS),
        (option.weapon, OPTION_WEAPONS),
        (option.tag, TAGS),
    )
    if option.apart:
        found.append(_("Off on his own"))
    if price := ", ".join(_price(option)):
        found.append(_("Price: {price}").format(price=price))
    if price := ", ".join(_price_of_failure(option)):
        found.append(_("On failure: {price}").format(price=price))
    return found


def _names(*choices: tuple[str | None, Mapping[str, str]]) -> list[str]:
    """Each choice that has been made gives its name."""
    return [say(names[chosen]) for chosen, names in choices if chosen]


def _price(option: Option) -> Iterator[str]:
    if option.stress:
        yield f"Stress +{option.stress}"
    if option.morale:
        yield f"Morale −{option.morale}"
    if option.exertion:
        yield _("exertion")
    if option.point:
        yield f"● {ATTRIBUTES[option.point]}"


def _price_of_failure(option: Option) -> Iterator[str]:
    if option.fail_stress:
        yield f"Stress +{option.fail_stress}"
    if option.fail_morale:
        yield f"Morale −{option.fail_morale}"
    if option.fail_condition:
        yield f"Condition −{option.fail_condition}"


def option_line(option: Option, *, with_terms: bool = True) -> str:
    listed = " · ".join(terms(option)) if with_terms else ""
    return f"{option.letter}. {option.text}" + (f" ({listed})" if listed else "")


class ActionSummary(TypedDict):
    attribute: str
    stake: str
    die: int
    modifier: int
    success: bool


class Summary(TypedDict, total=False):
    """A summary is one marine's turn, as far as its readers may know it."""

    name: Required[str]
    sheet: Required[int]
    letter: str
    option: str
    post: str
    link: str
    action: ActionSummary
    burned: str  # the attribute
    luck: Required[list[tuple[str, int, str]]]  # slot, die and band
    effects: list[str]
    points: int  # to a task


class HitSummary(TypedDict):
    sheet: int
    name: str
    grade: str


class TaskView(TypedDict):
    id: int
    name: str
    points: int
    done: bool
    threshold: NotRequired[int]
    hidden: NotRequired[bool]  # the threshold


class GroupChanges(TypedDict, total=False):
    """The whole group may know these parts of a turn's outcome."""

    stress: int
    morale: int
    minutes: int
    time: str  # on the clock afterwards
    style: list[str]  # the names of those who get a die


def changes_lines(changes: GroupChanges) -> list[str]:
    lines = []
    if "minutes" in changes:
        passed = _("Time passes: {length}").format(length=length_of(changes["minutes"]))
        lines.append(f"{passed} · {changes.get('time', '')}")
    counters = {"Stress": changes.get("stress"), "Morale": changes.get("morale")}
    if moved := ", ".join(f"{name} {signed(by)}" for name, by in counters.items() if by):
        lines.append(_("Everyone: {changes}").format(changes=moved))
    if "style" in changes:
        lines.append(_("A style die for: {names}").format(names=", ".join(changes["style"])))
    return lines


def length_of(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    parts = []
    if hours:
        parts.append(_("{} h").format(hours))
    if minutes:
        parts.append(_("{} min").format(minutes))
    return " ".join(parts)


def words_line(kind: str, comrade: str) -> str:
    whom = comrade or _("the whole group")
    return f"{say(words.KINDS[kind])}: {whom}"


def place_summary(place: Place) -> Summary:
    """A marine's turn becomes values to store. The caller narrows the place with `as_seen` first."""
    slots = [slot for slot in (*place.effect_slots, CONSEQUENCES) if slot in place.luck]
    summary: Summary = {
        "name": place.sheet.name,
        "sheet": place.sheet.number,
        "luck": [(slot, place.luck[slot].die, place.luck[slot].band) for slot in slots],
    }
    if place.option:
        summary["letter"], summary["option"] = place.option.letter, place.option.text
    if place.answer.post or place.answer.link:
        summary["post"], summary["link"] = place.answer.post, place.answer.link
    if action := place.action:
        summary["action"] = {
            "attribute": action.attribute,
            "stake": action.stake,
            "die": action.die,
            "modifier": action.modifier,
            "success": action.success,
        }
    elif place.answer.burned:
        summary["burned"] = place.answer.burned
    return summary


def luck_name(slot: str) -> str:
    purpose, _space, task = slot.partition(" ")
    return say(PURPOSES[purpose]) + (f" ({say(TANK_TASKS[task])})" if task else "")


def summary_parts(summary: Summary) -> list[str]:
    parts = []
    if action := summary.get("action"):
        verdict = _("Passed") if action["success"] else _("Failed")
        roll = addition(action["die"], action["modifier"])
        parts.append(
            f"{ATTRIBUTES[action['attribute']]}, {say(STAKES[action['stake']]).lower()}: {roll}, {verdict.lower()}"
        )
    if "burned" in summary:
        parts.append(
            _("No roll: one {attribute} point is burned for good").format(attribute=ATTRIBUTES[summary["burned"]])
        )
    parts += [f"{luck_name(slot)}: {die}, {say(BANDS[band]).lower()}" for slot, die, band in summary["luck"]]
    if summary.get("effects"):
        parts.append(" / ".join(say(EFFECTS[one]) for one in summary["effects"]))
    if "points" in summary:
        parts.append(_("to the task: {points}").format(points=summary["points"]))
    return parts


def summary_line(summary: Summary) -> str:
    choice = [f"{summary['letter']}. {summary['option']}"] if "letter" in summary else []
    return " · ".join([*choice, *summary_parts(summary)])


def hit_line(hit: HitSummary) -> str:
    return f"{hit['name']}: {say(GRADES[hit['grade']])}"


def task_line(task: TaskView) -> str:
    if task["done"]:
        return _("{name}: done").format(name=task["name"])
    if "threshold" not in task:
        return _("{name}: {points} so far").format(name=task["name"], points=task["points"])
    return _("{name}: {points} of {threshold}").format(**task)


def open_deeds_line(place: Place) -> str:
    """A marine's comrades read this line of his answer. It is empty while he has done nothing in the open."""
    return summary_line(place_summary(place.as_seen(by_player=False)))
