from __future__ import annotations

from typing import Any, NotRequired, TypedDict

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.sheets import edit_report, logged_view
from campaign.core.games import Game
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play, check_in_play
from campaign.fallout.actions.saves import party
from campaign.fallout.actions.sheet_facts import check_base_game, dweller_of
from campaign.log.cards import Card
from rules.catalog.models import in_readers_language
from rules.fallout import derived, fate
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import Dweller
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fallout.dweller import DWELLER, MAX_LEVEL
from sheets.fallout.fields import BASE_GAME, BY_ID, CORRECTED, MAX_XP, PERK
from sheets.fields import Choice, Text, Whole, clean, optional
from sheets.models import Sheet, stored
from sheets.words import explain, say


def may_level_up(dweller: Dweller) -> bool:
    return dweller.level < MAX_LEVEL and derived.has_earned_a_level(dweller)


class Earned(TypedDict, total=False):
    name: str
    xp: int  # in all
    level_is_due: bool


class ExperienceValues(CommonValues, Earned):
    points: int
    reason: str
    each: NotRequired[list[Earned]]


EXPERIENCE = Message[ExperienceValues, Earned]("fallout.xp")
POINTS = Whole(gettext_lazy("Experience"), -MAX_XP, MAX_XP)


def give_experience(play: Play, sheet: Sheet | None, points: int) -> dict[int, Earned]:
    """The points go to one character, or else that many go to each in the party."""
    check_base_game(play)
    personal: dict[int, Earned] = {}
    for one in [check_in_play(sheet)] if sheet else party(play):
        dweller, _notes = DWELLER.adjust(dweller_of(one), "xp", points, play.settings)
        DWELLER.write(one, dweller)
        personal[one.number] = {"name": one.name, "xp": dweller.xp, "level_is_due": may_level_up(dweller)}
    if not personal:
        raise Refusal("no_party", Phrase("There is nobody in the party."))
    return personal


@action(
    "fallout.xp",
    {"points": POINTS, "reason": Text(gettext_lazy("Reason, for the log"), required=False)},
    roles=GM,
    sheet="optional",
)
def award_experience(play: Play, sheet: Sheet | None, points: int, reason: str = "") -> Report:
    return EXPERIENCE.report({"points": points, "reason": reason}, give_experience(play, sheet, points))


@EXPERIENCE.card
def experience_card(values: ExperienceValues, game: Game) -> Card:
    written = Card(f"{_('Experience')} {signed(values['points'])}", banner="who" not in values)
    written.add(values["reason"])
    for one in (values, *values.get("each", ())):
        if "xp" in one:
            told = _("{name}: {xp}, and a new level is due") if one["level_is_due"] else "{name}: {xp}"
            written.add(told.format(name=one["name"], xp=one["xp"]), flagged=one["level_is_due"])
    return written


def _trained(play: Play, before: Dweller, said: dict[str, Any]) -> Dweller:
    values: dict[str, Any] = {}
    if "level" in said:
        if said["level"] != before.level + 1 or not may_level_up(before):
            cause = Phrase("Level {level} is not the one that is due. The next takes {xp} experience.")
            raise Refusal("no_level_due", cause, level=said["level"], xp=derived.xp_for(before.level + 1))
        values["level"] = values["earned_level"] = said["level"]
    if said.get("perk") or said.get("corrects") or said.get("by"):
        if "level" not in said:
            raise Refusal("bad_argument", Phrase("A perk is taken together with a level."))
        perk = {"name": said.get("perk", ""), "corrects": said.get("corrects"), "by": said.get("by")}
        values |= clean({"perks": BASE_GAME["perks"]}, {"perks": [*stored(before.perks), clean(PERK, perk)]})
    if said.get("trait"):
        if "level" not in said:
            raise Refusal("bad_argument", Phrase("A perk is taken together with a level."))
        row = play.settings.row("traits", said["trait"])
        if row["innate"] or any(one.row == row["id"] for one in before.traits):
            cause = Phrase("A level does not offer “{name}”: it is a trait, or the character has it already.")
            raise Refusal("not_offered", cause, name=in_readers_language(row["name"]))
        values["traits"] = [*(one.row for one in before.traits), row["id"]]
    points = said.get("points") or {}
    values["skill_points"] = before.skill_points | {
        one: before.skill_points.get(one, 0) + by for one, by in points.items()
    }
    clean(BY_ID, {"skill_points": values["skill_points"]})
    after = DWELLER.correct(before, values, play.settings)
    if points and derived.points_left(after) < 0:
        cause = Phrase("That is more skill points than there are, by {over}.")
        raise Refusal("no_skill_points", cause, over=-derived.points_left(after))
    return after


class Growth(TypedDict, total=False):
    skills: list[tuple[str, int, int]]  # each with its value before and after
    max_hp: tuple[int, int]
    points_left: int
    available: int  # fate points
    perk: str
    trait: Words


def growth(before: Dweller, after: Dweller) -> Growth:
    values = ((one, derived.value_of(before, one), derived.value_of(after, one)) for one in SKILL_NAMES)
    return {
        "skills": [one for one in values if one[1] != one[2]],
        "max_hp": (derived.value_of(before, "max_hp"), derived.value_of(after, "max_hp")),
        "points_left": max(0, derived.points_left(after)),
        "available": fate.available(after),
        "perk": after.perks[-1].name if after.perks != before.perks else "",
        "trait": after.traits[-1].name if after.traits != before.traits else {},
    }


def growth_lines(grown: Growth) -> list[str]:
    moved = [*((SKILL_NAMES[one], *pair) for one, *pair in grown["skills"]), (CORRECTED["max_hp"], *grown["max_hp"])]
    lines = [" · ".join(f"{say(name)} {was} → {now}" for name, was, now in moved if was != now), grown["perk"]]
    lines.append(in_readers_language(grown.get("trait", {})))
    return [*filter(None, lines), _("Skill points left: {points}").format(points=grown["points_left"])]


def training_preview(play: Play, said: dict[str, Any]) -> str:
    before = dweller_of(said["sheet"])
    try:
        context = {"lines": growth_lines(growth(before, _trained(play, before, said)))}
    except Refusal as refusal:
        return get_template("fallout/growth.html").render({"cause": explain(refusal)})
    return get_template("fallout/growth.html").render(context)


class TrainingValues(CommonValues, Growth):
    level: int | None


TRAINING = Message[TrainingValues, Growth]("fallout.train")


@action(
    "fallout.train",
    {
        "level": Whole(gettext_lazy("Level"), 2, MAX_LEVEL, required=False),
        "points": BY_ID["skill_points"],
        "trait": optional(PERK["name"]),
        "perk": optional(PERK["name"]),
        "corrects": PERK["corrects"],
        "by": PERK["by"],
    },
    sheet="played",
    preview=training_preview,
)
def train(play: Play, sheet: Sheet, **said: Any) -> Report:
    """The character takes the `level` that experience has earned, and puts skill points in, even in a locked build."""
    check_base_game(play)
    before = dweller_of(sheet)
    if not (said.get("level") or said.get("points")):
        raise Refusal("bad_argument", Phrase("Take a level, or put in some skill points."))
    DWELLER.write(sheet, after := _trained(play, before, said))
    return TRAINING.report({"level": said.get("level")}, {sheet.number: growth(before, after)})


@TRAINING.card
def training_card(values: TrainingValues, game: Game) -> Card:
    written = Card(_("Gains a level") if values["level"] else _("Puts in skill points"))
    for line in growth_lines(values) if "skills" in values else ():
        written.add(line)
    if values["level"] and "available" in values:
        written.add(_("Fate points available: {points}").format(points=values["available"]))
    return written


@action(
    "fallout.amend",
    {
        "number": Choice(gettext_lazy("It corrects"), CORRECTED),
        "correction": Whole(gettext_lazy("Correction"), -999, 999, required=False),
        "points": Whole(gettext_lazy("Points put in"), 0, 9999, required=False),
    },
    sheet="any",
    is_edit=True,
)
def amend(play: Play, sheet: Sheet, number: str, **given: int) -> Report:
    """One number's correction, or the points in one skill, is set. The others stay as they are."""
    before, dweller = logged_view(play, sheet), dweller_of(sheet)
    fields = {"correction": "corrections", "points": "skill_points"}
    values = {fields[name]: getattr(dweller, fields[name]) | {number: value} for name, value in given.items()}
    DWELLER.write(sheet, DWELLER.correct(dweller, clean(BY_ID, values), play.settings))
    return edit_report(play, sheet, before)
