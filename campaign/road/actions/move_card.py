"""A rolled move has this card, and these buttons on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NotRequired, TypedDict

import msgspec
from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import earlier_line
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.engine.messages import Message, Stored
from campaign.engine.rolls import Control, RollKind, RollValues
from campaign.log.cards import BAD, GOOD, MIXED, Card, Die
from campaign.models import Roll
from campaign.road.actions.declaration import WARNINGS
from campaign.road.actions.harm_lines import NewsValues, SheetNews, add_news
from campaign.road.actions.prices import energy_note, energy_promise
from campaign.road.actions.result_effects import GROUND_WAYS, Wishes, caption, foreseen, ground_to_gain
from campaign.road.actions.rolled_move import RolledMove
from rules.catalog.models import in_readers_language
from rules.dice.source import Dice
from rules.moves import OUTCOMES, Part, Words
from rules.road import moves
from rules.road import shooter as character
from rules.road.rows import MoveRow, PerkEffect, PerkRow
from rules.road.shooter import STATS
from rules.road.vehicle import DEFECTS, minor_defects
from rules.road.weapons import RANGES
from rules.text import addition, signed
from sheets.models import Sheet, stored
from sheets.road.catalog import perks_of, typed_rows
from sheets.road.others import VEHICLE
from sheets.road.shooter import SHOOTER
from sheets.words import say

SOURCES = {
    **STATS,
    "modifier": gettext_lazy("Modifier"),
    "range": gettext_lazy("Range"),
    "ammo": gettext_lazy("Extra ammo"),
    "burst": gettext_lazy("Burst"),
    "tyres": gettext_lazy("Blown tyres"),
    "sight": gettext_lazy("Driving blind"),
    "their-tyres": gettext_lazy("Their blown tyre"),
    "help": gettext_lazy("Help"),
    "hindrance": gettext_lazy("Hindrance"),
    "boost": gettext_lazy("Extra effort"),
}


RANGE_LINES = {
    "road": gettext_lazy("{range}, by the road"),
    "site": gettext_lazy("{range}, by their places"),
    "chase": gettext_lazy("{range}, as in the chase"),
    "named": gettext_lazy("{range}, as declared"),
}


def reroll_perks(table: TableState, sheet: Sheet, made: RolledMove) -> list[tuple[PerkRow, PerkEffect]]:
    move = typed_rows(table.settings, "moves", MoveRow).get(made.move)
    offered = character.effects(perks_of(SHOOTER.read(sheet), table.settings), "reroll")
    first: dict[str, tuple[PerkRow, PerkEffect]] = {}  # a reroll names only the perk, so each perk offers one
    for perk, effect in offered:
        if move and made.roll.dice and effect.applies_to(move):
            first.setdefault(perk.id, (perk, effect))
    return list(first.values())


class Modifiers(SheetNews, total=False):
    parts: list[Stored]  # each a Part


class Risks(TypedDict, total=False):
    risks: Words


class MoveValues(RollValues, NewsValues, Modifiers, Risks):
    move: str
    name: Words
    skill: NotRequired[Words]
    text: Words  # of the outcome
    target_name: str
    area: NotRequired[Sequence[str]]  # the names of those under its fire
    unskilled: bool
    dice: Sequence[int]
    earlier: Sequence[Any]
    modifier: int
    total: int
    outcome: str
    helped: list[Stored]  # the Parts that others have added, and those of statuses
    range: NotRequired[str]
    range_by: NotRequired[str]
    warnings: NotRequired[Sequence[str]]


MOVE = Message[MoveValues, Modifiers, Risks]("road.move")


class MoveRolls(RollKind[RolledMove]):
    id = MOVE.id
    state_type = RolledMove

    def is_a_miss(self, roll: Roll) -> bool:
        return self.read(roll).roll.outcome == "miss"

    def dice(self, state: RolledMove) -> str:
        return "2d6"

    def reroll(self, state: RolledMove, dice: Dice) -> RolledMove:
        return replace(state, roll=moves.reroll(state.roll, dice))

    def public(self, state: RolledMove) -> MoveValues:
        roll = state.roll
        values: MoveValues = {
            "move": state.move,
            "name": state.texts["name"],
            "text": state.texts[roll.outcome],
            "target_name": state.target_name,
            "unskilled": state.unskilled,
            "dice": roll.dice,
            "earlier": roll.earlier,
            "modifier": roll.modifier,
            "total": roll.total,
            "outcome": roll.outcome,
            "helped": stored([part for part in roll.parts if part.source in ("help", "hindrance", "status")]),
        }
        if "skill" in state.texts:
            values["skill"] = state.texts["skill"]
        if state.area_names:
            values["area"] = state.area_names
        if state.distance:
            values["range"], values["range_by"] = state.distance, state.distance_by
        if state.warnings:
            values["warnings"] = state.warnings
        return values

    def personal(self, state: RolledMove) -> Modifiers:
        return {"parts": stored(state.roll.parts)}

    def secret(self, state: RolledMove) -> Risks:
        """A skill's risks matter on a partial success too, and an unknown skill's on any."""
        outcome = state.roll.outcome
        prompted = outcome == "miss" or state.unskilled or (outcome == "partial" and "skill" in state.texts)
        return {"risks": state.texts["risks"]} if prompted and any(state.texts["risks"].values()) else {}

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        made, entry, shooter = self.read(roll), {"entry": roll.number}, SHOOTER.read(sheet)
        for perk, effect in reroll_perks(table, sheet, made):
            if made.roll.outcome == "miss" or not effect.only_on_miss:
                note, why_not = energy_note(table, sheet, effect.energy)
                if character.is_spent(shooter, perk, effect, roll.scene):
                    why_not = _("used in this scene")
                note = ", ".join(filter(None, (_("Reroll"), in_readers_language(effect.text), note)))
                label = in_readers_language(perk.name)
                arguments = {**entry, "perk": perk.id, **energy_promise(table, sheet, effect.energy)}
                yield Control(label, "road.reroll", arguments, note, why_not, dice="2d6")
        if made.boost and made.roll.dice:
            label, arguments = f"{_('Extra effort')} {signed(made.boost)}", {**entry, **energy_promise(table, sheet, 1)}
            yield Control(label, "road.boost", arguments, *energy_note(table, sheet, 1))
        if made.roll.dice:
            yield from super().controls(table, sheet, roll)

    def awaits_applying(self, state: RolledMove) -> bool:
        """Something would be lost if the roll closed now. What merely may be ticked does not count."""
        return bool(state.picks_needed or foreseen(state, state.automatic))

    def rulings(self, roll: Roll) -> Iterator[Control]:
        for outcome, name in OUTCOMES.items():
            if outcome != self.read(roll).roll.outcome:
                yield Control(say(name), "road.overrule", {"entry": roll.number, "outcome": outcome})

    def form(self, table: TableState, sheet: Sheet, roll: Roll, *, gm: bool) -> str:
        made = self.read(roll)
        ways = ground_to_gain(table, made)
        if not has_consequences(made) and not ways:
            return ""
        choices = [
            (place, one.mode == "pick", in_readers_language(one.text), energy_note(table, sheet, one.energy)[0])
            for place, one in made.offered("pick", "optional").items()
        ]
        needs_ally = any(one.effect == "bonus-ally" for one in made.offered("pick", "optional", "automatic").values())
        near = table.in_play(table.group_of(sheet) if table.groups_are_closed else None) if needs_ally else []
        allies = [one for one in near if one.kind == SHOOTER.id and one is not sheet]
        way = next((one for one in (made.ground, "forward", "stay") if one in ways), "")
        context = {
            "entry": roll.number,
            "outcome": made.roll.outcome,
            "choices": choices,
            "picks": made.picks_needed,
            "waits": made.gm_picks and made.picks_needed and not gm,
            "allies": [(ally.number, ally.name) for ally in allies],
            "ways": [(one, GROUND_WAYS[one]) for one in ways],
            "way": way,
            "defects": _mendable(table, made),
            **caption(table, sheet, made, made.automatic, Wishes(way)),
        }
        return get_template("road/choices.html").render(context)


def _mendable(table: TableState, made: RolledMove) -> list[tuple[int, str]]:
    """One defect of each kind is offered, and only if that leaves a choice."""
    target = table.get(Sheet, made.target)
    mends = any(one.effect == "mend" for one in made.offered("pick", "optional", "automatic").values())
    if not (mends and target and target.kind == VEHICLE.id and not target.hidden):
        return []
    by_kind = {one.kind: one.id for one in minor_defects(VEHICLE.read(target))}
    return [(number, DEFECTS[kind]) for kind, number in by_kind.items()] if len(by_kind) > 1 else []


def unapplied(rolls: Iterable[Roll]) -> list[Roll]:
    return [roll for roll in rolls if MoveRolls().awaits_applying(MoveRolls().read(roll))]


def has_consequences(made: RolledMove) -> bool:
    return bool(made.offered("pick", "optional", "question") or foreseen(made, made.automatic))


def parts_line(parts: Sequence[Part | Stored]) -> str:
    told = []
    for given in parts:
        part = given if isinstance(given, Part) else msgspec.convert(given, Part)
        label = ": ".join(filter(None, (say(SOURCES.get(part.source)), in_readers_language(part.name))))
        told.append(f"{label} {signed(part.value)}" if part.value or part.source in STATS else label)
    return " · ".join(told)


@MOVE.card
def move_card(values: MoveValues, game: Game) -> Card:
    title = in_readers_language(values["name"])
    if "skill" in values:
        title += f" · {in_readers_language(values['skill'])}"
    whom = ", ".join(values.get("area", ())) or values["target_name"]
    written = Card(
        f"{title} → {whom}" if whom else title,
        dice=[Die(6, face) for face in values["dice"][:2]],
        sum=addition(sum(values["dice"]), values["modifier"]) if values["dice"] else _("No roll"),
        verdict=say(OUTCOMES[values["outcome"]]),
        tone={"miss": BAD, "partial": MIXED, "full": GOOD}[values["outcome"]],
        section=f"moves-{values['move']}",
    )
    if text := in_readers_language(values["text"]):
        written.add(text)
    elif values["outcome"] == "miss":
        written.add(_("The GM makes a move."))
    if values["unskilled"] and values["outcome"] == "full":
        written.add(_("Without the skill, even this costs something."))
    distance = RANGE_LINES[values["range_by"]].format(range=say(RANGES[values["range"]])) if "range" in values else ""
    written.add(" · ".join(filter(None, (distance, parts_line(values.get("parts") or values["helped"])))))
    for warning in values.get("warnings", ()):
        written.add(say(WARNINGS[warning]), flagged=True)
    written.add(earlier_line(values["earlier"]))
    if values.get("not_applied") and values["outcome"] == "miss":
        written.add(_("Play has moved on."))
    elif values.get("not_applied"):
        written.add(_("Not applied: play moved on before its consequences were confirmed."), flagged=True)
    if "risks" in values:
        written.add(
            _("Risks: {risks}").format(risks=" · ".join(in_readers_language(values["risks"]).splitlines())),
            flagged=True,
        )
    return add_news(written, values)
