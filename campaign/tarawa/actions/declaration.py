"""What a roller says becomes the modifiers of the roll. The odds on the form and the roll itself both come this way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.engine.asks import terms_for
from campaign.engine.play import Play
from campaign.log.cards import Line
from rules.catalog.models import in_readers_language
from rules.dice.odds import percent
from rules.refusal import Phrase, Refusal
from rules.tarawa import modifiers, rolls
from rules.tarawa.load import MOVEMENTS
from rules.tarawa.marine import ACTION_ATTRIBUTES, MAX_COUNTER
from rules.tarawa.modifiers import BY_SITUATION, Declared, Part
from rules.tarawa.rolls import STAKES
from rules.text import signed
from sheets.fields import Choice, Fields, Flag, Id, Many, Whole
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE, rulings
from sheets.words import say

MAX_MODIFIER = 999
ATTRIBUTE = Choice(gettext_lazy("Attribute"), ACTION_ATTRIBUTES)
MODIFIER = Whole(gettext_lazy("Modifier"), -MAX_MODIFIER, MAX_MODIFIER, required=False)
MOVEMENT = Choice(gettext_lazy("Movement"), MOVEMENTS, required=False)
DECLARATION: Fields = {
    "attribute": ATTRIBUTE,
    "stake": Choice(gettext_lazy("Stake"), STAKES),
    "modifier": MODIFIER,
    "movement": MOVEMENT,
    "from_one_spot": Flag(gettext_lazy("From one spot")),
    "watch": Id(gettext_lazy("Watch over"), required=False),
    "buy_off_shock": Whole(gettext_lazy("Buy off Shock"), 0, MAX_COUNTER, required=False),
    "switch_off": Many(gettext_lazy("Penalties to switch off"), Choice("", BY_SITUATION), len(BY_SITUATION)),
}
SOURCES = {
    **BY_SITUATION,
    "load": gettext_lazy("Load"),
    "shock": "Shock",
    "bought-off": gettext_lazy("Shock bought off"),
    "adrenaline": gettext_lazy("Adrenaline"),
    "watching": gettext_lazy("Watching over"),
    "gm": gettext_lazy("GM's modifier"),
    "player": gettext_lazy("Player's own modifier"),
    "option": gettext_lazy("The option"),
    "squad": gettext_lazy("The squad's modifier"),
    "hatch": gettext_lazy("Open hatch"),
    "status": gettext_lazy("Statuses"),
}


def comrade_in_group(play: Play, sheet: Sheet, number: int) -> Sheet:
    comrade = play.sheet_in_sight_at(number)
    if comrade is sheet or comrade.group != sheet.group:
        raise Refusal("not_a_comrade", Phrase("Choose another marine of the same group."))
    return comrade


def declare(play: Play, sheet: Sheet, said: dict[str, Any]) -> Declared:
    watched = comrade_in_group(play, sheet, said["watch"]) if "watch" in said else None
    attribute = said.get("attribute", "combat")
    return Declared(
        attribute=attribute,
        scene=play.group_of(sheet).scene.id,
        movement="none" if said.get("from_one_spot") and attribute == "combat" else said.get("movement"),
        watching=watched.name if watched else "",
        buy_off_shock=said.get("buy_off_shock", 0),
        switched_off=said.get("switch_off", ()),
        given=[Part("gm" if play.seat.is_gm else "player", said.get("modifier", 0))],
    )


def as_asked(state: TableState, sheet: Sheet, declared: Declared) -> Declared:
    ask = terms_for(state, sheet, "tarawa.roll", {"attribute": declared.attribute})
    return replace(declared, given=[Part("gm", ask.modifier), *declared.given]) if ask else declared


def parts_for(state: TableState, sheet: Sheet, declared: Declared) -> tuple[Part, ...]:
    statuses = (Part("status", one.modifier, detail=in_readers_language(one.name)) for one in sheet.statuses)
    declared = replace(declared, given=[*declared.given, *statuses])
    return modifiers.gather(MARINE.read(sheet), declared, rulings(state.settings))


def odds(parts: Sequence[Part]) -> dict[str, Any]:
    total = modifiers.total(parts)
    stakes = [(stake, name, percent(rolls.chance(stake, total))) for stake, name in STAKES.items()]
    return {"stakes": stakes, "parts": part_lines(parts), "total": total, "is_a_sum": len(parts) > 1}


def part_lines(parts: Sequence[Any]) -> list[Line]:
    """What a player typed in or switched off stands out, for the GM to check."""
    parts = [one if isinstance(one, Part) else msgspec.convert(one, Part) for one in parts]
    plain: list[str] = []
    flagged: list[str] = []
    for part in parts:
        detail = say(MOVEMENTS[part.detail]).lower() if part.source == "load" else part.detail
        name = detail if part.source == "status" else say(SOURCES[part.source]) + (f" ({detail})" if detail else "")
        text = f"{name} {signed(part.value)}"
        if part.off:
            flagged.append(_("Switched off: {penalty}").format(penalty=text))
        else:
            (flagged if part.source == "player" else plain).append(text)
    if abs(modifiers.ordinary(parts)) > modifiers.CAP:
        plain.append(_("Ordinary modifiers are held to ±{cap}").format(cap=modifiers.CAP))
    return [*([Line(" · ".join(plain))] if plain else []), *(Line(text, flagged=True) for text in flagged)]


def check_fit_to_act(state: TableState, sheet: Sheet) -> None:
    modifiers.check_fit(MARINE.read(sheet), state.group_of(sheet).scene.id)
