"""Options, answers and outcomes in words, for cards, panels and forum text alike."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _

from campaign.log.cards import Values
from campaign.tarawa.turns.board import CONSEQUENCES, Place
from rules.tarawa.casualties import GRADES
from rules.tarawa.effect import DIFFICULTIES, EFFECTS, WEAPONS
from rules.tarawa.load import MOVEMENTS
from rules.tarawa.marine import ATTRIBUTES
from rules.tarawa.rolls import BANDS, PURPOSES, STAKES
from rules.tarawa.turn import KINDS, TAGS, TANK_TASKS, Option
from rules.text import addition, signed
from sheets.words import say


def terms(option: Option) -> list[str]:
    """All that a player may know of an option. Its mark is not here."""
    price = [
        option.stress and f"Stress +{option.stress}",
        option.exertion and _("exertion"),
        option.point and f"● {ATTRIBUTES[option.point]}",
    ]
    failure = [
        option.fail_stress and f"Stress +{option.fail_stress}",
        option.fail_condition and f"Condition −{option.fail_condition}",
    ]
    told = [
        option.kind != "action" and KINDS[option.kind],
        option.attribute and ATTRIBUTES[option.attribute],
        option.stake and STAKES[option.stake],
        option.modifier and signed(option.modifier),
        option.difficulty and DIFFICULTIES[option.difficulty],
        option.movement and MOVEMENTS[option.movement],
        option.weapon and WEAPONS[option.weapon],
        option.tag and TAGS[option.tag],
        option.apart and _("Off on his own"),
        any(price) and _("Price: {price}").format(price=", ".join(str(one) for one in price if one)),
        any(failure) and _("On failure: {price}").format(price=", ".join(str(one) for one in failure if one)),
    ]
    return [say(one) for one in told if one]


def option_line(option: Option, *, with_terms: bool = True) -> str:
    listed = " · ".join(terms(option)) if with_terms else ""
    return f"{option.letter}. {option.text}" + (f" ({listed})" if listed else "")


def place_summary(place: Place, *, choice: bool = True) -> dict[str, Any]:
    """A marine's turn as values to store. Narrow the place with `as_seen` first."""
    action, summary = place.action, dict[str, Any](name=place.sheet.name)
    if choice and place.option:
        summary |= {"letter": place.option.letter, "option": place.option.text}
    if choice and (place.answer.post or place.answer.link):
        summary |= {"post": place.answer.post, "link": place.answer.link}
    if action:
        shown = ("attribute", "stake", "die", "modifier", "success")
        summary["action"] = {name: getattr(action, name) for name in shown}
    elif choice and place.answer.burned:
        summary["burned"] = place.answer.burned
    slots = [slot for slot in (*place.effect_slots, CONSEQUENCES) if slot in place.luck]
    summary["luck"] = [[slot, place.luck[slot].die, place.luck[slot].band] for slot in slots]
    return summary


def luck_name(slot: str) -> str:
    purpose, _space, task = slot.partition(" ")
    return say(PURPOSES[purpose]) + (f" ({say(TANK_TASKS[task])})" if task else "")


def summary_parts(summary: Values) -> list[str]:
    told = []
    if action := summary.get("action"):
        verdict = _("Passed") if action["success"] else _("Failed")
        roll = addition(action["die"], action["modifier"])
        told.append(
            f"{ATTRIBUTES[action['attribute']]}, {say(STAKES[action['stake']]).lower()}: {roll}, {verdict.lower()}"
        )
    if "burned" in summary:
        told.append(
            _("No roll: one {attribute} point is burned for good").format(attribute=ATTRIBUTES[summary["burned"]])
        )
    told += [f"{luck_name(slot)}: {die}, {say(BANDS[band]).lower()}" for slot, die, band in summary["luck"]]
    if summary.get("effects"):
        told.append(" / ".join(say(EFFECTS[one]) for one in summary["effects"]))
    if "points" in summary:
        told.append(_("to the task: {points}").format(points=summary["points"]))
    return told


def summary_line(summary: Values) -> str:
    choice = [f"{summary['letter']}. {summary['option']}"] if "letter" in summary else []
    return " · ".join([*choice, *summary_parts(summary)])


def hit_line(hit: Values) -> str:
    return f"{hit['name']}: {say(GRADES[hit['grade']])}"


def task_line(task: Values) -> str:
    if task["done"]:
        return _("{name}: done").format(name=task["name"])
    if "threshold" not in task:
        return _("{name}: {points} so far").format(name=task["name"], points=task["points"])
    return _("{name}: {points} of {threshold}").format(**task)
