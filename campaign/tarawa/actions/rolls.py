from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NotRequired, cast

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import earlier_line
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.asks import terms_for
from campaign.engine.messages import Message, Stored
from campaign.engine.play import Play
from campaign.engine.rolls import ROLL_KINDS, Control, RollKind, RollValues, own_roll_at, reroll_with_style
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.log.cards import BAD, GOOD, MIXED, Card, Die
from campaign.models import Roll
from campaign.tarawa.actions.declaration import DECLARATION, SOURCES, as_asked, declare, odds, part_lines, parts_for
from campaign.tarawa.actions.marine_changes import MarineNews, NewsValues, add_news, change, has_news
from campaign.tarawa.turns.board import Board, board_of
from campaign.tarawa.turns.counted_rolls import (
    TURN,
    board_for,
    check_action,
    count_action,
    count_luck,
    fixed_stake,
    under_the_turn,
    why_not_in_turn,
)
from campaign.tarawa.turns.phrases import luck_name, words_line
from rules import style
from rules.dice.odds import percent
from rules.dice.source import Dice
from rules.refusal import Phrase, Refusal
from rules.tarawa import modifiers, pools, rolls
from rules.tarawa.marine import ACTION_ATTRIBUTES, ATTRIBUTES
from rules.tarawa.mind import Suppression
from rules.tarawa.modifiers import Declared, Part
from rules.tarawa.rolls import BANDS, NEEDED, PURPOSES, STAKES, ActionRoll, LuckRoll
from rules.tarawa.turn import TANK_TASKS
from rules.tarawa.words import INSPIRE
from rules.text import addition, signed
from sheets.fields import Choice, Flag
from sheets.models import Sheet, stored
from sheets.tarawa.marine import MARINE
from sheets.words import say, why_not

LUCK_TONES = {"unlucky": BAD, "so-so": MIXED, "lucky": GOOD}
PAYMENTS = {"attribute": gettext_lazy("An attribute point"), "style": gettext_lazy("A style die")}
PAY = Choice(gettext_lazy("Pay with"), PAYMENTS, required=False)


def _reroll_controls(sheet: Sheet, roll: Roll, attribute: str, chance: int, **more: str) -> Iterator[Control]:
    left, name = pools.points_left(MARINE.read(sheet), attribute), ATTRIBUTES[attribute]
    yield Control(
        _("Reroll"),
        "tarawa.reroll",
        {"entry": roll.number, **more},
        note=_("{chance}% · {left} left").format(chance=chance, left=left),
        why_not="" if left else _("no {attribute} points").format(attribute=name),
        dice="d100",
    )


def _chance(roll: ActionRoll) -> int:
    return percent(rolls.chance(roll.stake, roll.modifier))


class Modifiers(MarineNews, total=False):
    parts: list[Stored]  # each a Part


class ActionValues(RollValues, NewsValues, Modifiers):
    attribute: str
    stake: str
    die: int
    earlier: Sequence[int]
    modifier: int
    total: int
    success: bool
    words: NotRequired[int]  # the record of what he says to inspire
    inspires: NotRequired[str]  # a comrade's name, or nothing for the whole group


ACTION_ROLL = Message[ActionValues, Modifiers]("tarawa.roll")


def check_earns(table: TableState, leader: Sheet, made: ActionRoll) -> None:
    if made.attribute != "leadership" or not made.success:
        raise Refusal("not_leadership", Phrase("Only a passed Leadership roll earns this."))
    if made.rewarded:
        raise Refusal("rewarded", Phrase("The squad has already had what this roll earns."))
    if (board := board_of(table, leader.group)) and board.turn.proposal:
        raise Refusal("answers_closed", Phrase("Answers are closed: the GM is resolving this turn."))


class ActionRolls(RollKind[ActionRoll]):
    id = ACTION_ROLL.id
    state_type = ActionRoll

    def dice(self, state: ActionRoll) -> str:
        return "d100"

    def reroll(self, state: ActionRoll, dice: Dice) -> ActionRoll:
        return rolls.reroll(state, dice)

    def public(self, state: ActionRoll) -> ActionValues:
        return {
            "attribute": state.attribute,
            "stake": state.stake,
            "die": state.die,
            "earlier": state.earlier,
            "modifier": state.modifier,
            "total": state.total,
            "success": state.success,
        }

    def personal(self, state: ActionRoll) -> Modifiers:
        return {"parts": stored(state.parts)} if state.parts else {}

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        state = self.read(roll)
        chance = _chance(state)
        yield from _reroll_controls(sheet, roll, state.attribute, chance, promise=preview_digest(chance))
        yield from super().controls(table, sheet, roll)

    def rulings(self, roll: Roll) -> Iterator[Control]:
        state, entry = self.read(roll), {"entry": roll.number}
        verdict = _("Rule it failed") if state.success else _("Rule it passed")
        yield Control(verdict, "tarawa.overrule", entry | {"success": not state.success})
        by_source: Counter[str] = Counter()
        for part in (one for one in state.parts if one.value and not one.off):
            by_source[part.source] += part.value
        for source, value in by_source.items():
            label = _("Without: {modifier}").format(modifier=say(SOURCES[source]))
            yield Control(label, "tarawa.overrule", entry | {"without": source}, signed(value))

    def form(self, table: TableState, sheet: Sheet, roll: Roll, *, gm: bool) -> str:
        """The GM is offered what a passed Leadership roll may earn."""
        state = self.read(roll)
        if gm and state.attribute == "leadership" and not why_not(check_earns, table, sheet, state):
            return get_template("tarawa/leadership.html").render({"entry": roll.number})
        return ""


class LuckValues(RollValues):
    purpose: str
    task: NotRequired[str]  # which of a tank commander's two
    earlier: Sequence[int]
    total: int
    band: str


LUCK_ROLL = Message[LuckValues]("tarawa.luck")


class LuckRolls(RollKind[LuckRoll]):
    id = LUCK_ROLL.id
    state_type = LuckRoll

    def slot(self, state: LuckRoll) -> str:
        return f"{state.purpose} {state.task}".strip()

    def dice(self, state: LuckRoll) -> str:
        return "d100"

    def reroll(self, state: LuckRoll, dice: Dice) -> LuckRoll:
        return rolls.reroll(state, dice)

    def public(self, state: LuckRoll) -> LuckValues:
        values: LuckValues = {
            "purpose": state.purpose,
            "earlier": state.earlier,
            "total": state.die,
            "band": state.band,
        }
        if state.task:
            values["task"] = state.task
        return values

    def controls(self, table: TableState, sheet: Sheet, roll: Roll) -> Iterator[Control]:
        state, bands = self.read(roll), rolls.luck_odds()
        better = 1 - bands["unlucky"] if state.band == "unlucky" else bands["lucky"]
        yield from _reroll_controls(sheet, roll, "luck", percent(better))
        yield from super().controls(table, sheet, roll)
        if sheet.style.dice and state.band != "lucky":
            lifted = rolls.lift(state)
            arguments = {"entry": roll.number, "promise": preview_digest(lifted.band)}
            yield Control("◆ " + _("Lift"), "tarawa.lift", arguments, _("to {total}").format(total=lifted.die))

    def rulings(self, roll: Roll) -> Iterator[Control]:
        for band, name in BANDS.items():
            if band != self.read(roll).band:
                yield Control(say(name), "tarawa.overrule", {"entry": roll.number, "band": band})


def _parts(table: TableState, sheet: Sheet, declared: Declared, board: Board | None) -> tuple[Part, ...]:
    return parts_for(table, sheet, (under_the_turn if board else as_asked)(table, sheet, declared))


def _standing_terms(table: TableState, sheet: Sheet, board: Board | None) -> object:
    """The odds and the price rest on these terms. The form's fields are left out: changing them breaks no promise."""
    scene = table.group_of(sheet).scene.id
    totals = [modifiers.total(_parts(table, sheet, Declared(name, scene), board)) for name in ACTION_ATTRIBUTES]
    option = board.place(sheet).option if board else None
    return totals, replace(option, mark=None) if option else None


def outlook(table: TableState, sheet: Sheet, declared: Declared, *, gm: bool, aside: bool = False) -> dict[str, Any]:
    """The outlook is the parts and odds that a roll would have now, and what an open turn has settled about it."""
    board = None if aside else board_of(table, sheet.group)
    place = board.place(sheet).as_seen(by_player=True) if board else None
    attribute = place.option.attribute if place and place.option else None
    declared = replace(declared, attribute=attribute or declared.attribute)
    return odds(_parts(table, sheet, declared, board)) | {
        "no_action": bool(place and not place.needs_action),
        "cannot_roll": why_not_in_turn(board, sheet, check_action, None, None, gm),  # The GM may roll blind.
        "fixed_attribute": attribute,
        "fixed_movement": bool(place and place.option and place.option.movement),
        "fixed_stake": fixed_stake(place) if place else None,
        "unfit": why_not(modifiers.check_fit, MARINE.read(sheet), declared.scene),
        "promise": preview_digest(_standing_terms(table, sheet, board)),
    }


def _preview(play: Play, said: dict[str, Any]) -> str:
    sheet = said["sheet"]
    aside = board_of(play, sheet.group) is not None and terms_for(play, sheet, "tarawa.roll", said) is not None
    seen = outlook(Play.looking_at(play, play.seat), sheet, declare(play, sheet, said), gm=play.seat.is_gm, aside=aside)
    return get_template("tarawa/odds.html").render(seen | {"gm": play.seat.is_gm})


def take_action(
    play: Play, sheet: Sheet, board: Board | None, attribute: str, stake: str, buy_off_shock: int = 0, **answer: Any
) -> MarineNews:
    """Any action costs its marine, rolled or not. A blind one costs nothing: his sheet would give it away."""
    marine, suppressions = MARINE.read(sheet), cast(Sequence[Suppression], ())
    if not play.seat.is_gm:
        modifiers.check_fit(marine, play.group_of(sheet).scene.id)
    if play.audience == BLIND and buy_off_shock:
        raise Refusal("blind_is_free", Phrase("Shock cannot be bought off in a blind roll."))
    marine = modifiers.act(marine, buy_off_shock)
    if board:
        marine, suppressions = count_action(play, board, sheet, marine, attribute, stake, **answer)
    return {} if play.audience == BLIND else change(sheet, marine, suppressions)


def _counts_for(play: Play, sheet: Sheet, action_id: str, said: dict[str, Any]) -> tuple[Board | None, bool]:
    """A roll counts for a turn, or else may be an extra one, which the GM asked for during a turn."""
    if terms_for(play, sheet, action_id, said):
        return None, board_of(play, sheet.group) is not None
    return board_for(play, sheet, said["turn"]), False


@action("tarawa.roll", {**DECLARATION, "turn": TURN}, sheet="played", audience=True, dice=True, preview=_preview)
def roll_action(play: Play, sheet: Sheet, stake: str, turn: int | None = None, **said: Any) -> Report:
    board, aside = _counts_for(play, sheet, "tarawa.roll", said | {"turn": turn})
    declared = declare(play, sheet, said)
    parts = _parts(play, sheet, declared, board)
    if play.promise:
        refuse_if_stale(play, _standing_terms(Play.looking_at(play, play.seat), sheet, board))
    news = take_action(play, sheet, board, declared.attribute, stake, declared.buy_off_shock, watch=said.get("watch"))
    roll = ActionRoll(declared.attribute, stake, play.dice.roll(100), parts)
    report = ActionRolls().start(play, sheet, roll, board.record.number if board else None, aside=aside)
    if has_news(news):
        report.personal.setdefault(sheet.number, {}).update(news)
    return report


@ACTION_ROLL.card
def action_card(values: ActionValues, game: Game) -> Card:
    written = Card(
        f"{ATTRIBUTES[values['attribute']]} · {say(STAKES[values['stake']])} {NEEDED[values['stake']]}+",
        dice=[Die(100, values["die"])],
        sum=addition(values["die"], values["modifier"]) if values["modifier"] else "",
        verdict=_("Passed") if values["success"] else _("Failed"),
        tone=GOOD if values["success"] else BAD,
    )
    if "inspires" in values:
        written.add(words_line(INSPIRE, values["inspires"]))
    written.lines += part_lines(values.get("parts", ()))
    written.add(earlier_line(values["earlier"]))
    return add_news(written, values)


@action(
    "tarawa.luck",
    {
        "purpose": Choice(gettext_lazy("Purpose"), PURPOSES),
        "task": Choice(gettext_lazy("The commander's tasks"), TANK_TASKS, required=False),
        "turn": TURN,
    },
    sheet="played",
    audience=True,
    dice=True,
)
def roll_luck(play: Play, sheet: Sheet, purpose: str, task: str | None = None, turn: int | None = None) -> Report:
    board, aside = _counts_for(play, sheet, "tarawa.luck", {"purpose": purpose, "turn": turn})
    task = count_luck(play, board, sheet, purpose, task) if board else ""
    roll = LuckRoll(purpose, play.dice.roll(100), task=task)
    return LuckRolls().start(play, sheet, roll, board.record.number if board else None, aside=aside)


@LUCK_ROLL.card
def luck_card(values: LuckValues, game: Game) -> Card:
    written = Card(
        luck_name(f"{values['purpose']} {values.get('task', '')}"),
        dice=[Die(100, values["total"])],
        verdict=say(BANDS[values["band"]]),
        tone=LUCK_TONES[values["band"]],
    )
    written.add(earlier_line(values["earlier"]))
    if values.get("change") == "lift":
        written.add(_("Lifted with a style die"))
    return written


@action("tarawa.reroll", {"entry": ENTRY, "pay": PAY}, sheet="optional", dice=True)
def reroll(play: Play, sheet: Sheet | None, entry: int, pay: str = "attribute") -> Report:
    roll, sheet = own_roll_at(play, entry)
    if pay == "style":
        return reroll_with_style(play, roll, sheet)
    kind = ROLL_KINDS[roll.kind]
    state = kind.read(roll)
    if not isinstance(state, ActionRoll | LuckRoll):
        raise Refusal("no_attribute", Phrase("This roll has no attribute, so only a style die can reroll it."))
    if isinstance(state, ActionRoll):
        refuse_if_stale(play, _chance(state))
    attribute = state.attribute if isinstance(state, ActionRoll) else "luck"
    MARINE.write(sheet, pools.spend(MARINE.read(sheet), attribute))
    return kind.change(roll, sheet, kind.reroll(state, play.dice), change="reroll", paid=attribute)


@action("tarawa.lift", {"entry": ENTRY}, sheet="optional")
def lift(play: Play, sheet: Sheet | None, entry: int) -> Report:
    roll, sheet = own_roll_at(play, entry)
    if roll.kind != LuckRolls.id:
        raise Refusal("not_luck", Phrase("Only a luck roll can be lifted."))
    lifted = rolls.lift(LuckRolls().read(roll))
    refuse_if_stale(play, lifted.band)
    sheet.style = style.spend(sheet.style)
    return LuckRolls().change(roll, sheet, lifted, change="lift")


@action(
    "tarawa.overrule",
    {
        "entry": ENTRY,
        "success": Flag(gettext_lazy("Passed")),
        "band": Choice(gettext_lazy("Luck"), BANDS, required=False),
        "without": Choice(gettext_lazy("Modifier"), SOURCES, required=False),
    },
    roles=GM,
)
def overrule(play: Play, entry: int, success: bool | None = None, band: str = "", without: str = "") -> Report:
    roll, sheet = own_roll_at(play, entry)
    kind = ROLL_KINDS[roll.kind]
    state = kind.read(roll)
    if isinstance(state, LuckRoll) and band:
        state = rolls.rule_band(state, band)
    elif isinstance(state, ActionRoll) and (without or success is not None):
        parts = tuple(replace(part, off=True) if part.source == without else part for part in state.parts)
        state = replace(state, parts=parts, ruled=success)
    else:
        raise Refusal(
            "bad_argument", Phrase("Give a luck roll a band; give an action a result, or a modifier to drop.")
        )
    return kind.change(roll, sheet, state, change="overrule")
