"""Confirming a result applies its consequences once, and sends harm to others to the GM."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

from django.template.loader import get_template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message, Stored
from campaign.engine.play import Play
from campaign.engine.rolls import own_roll_at
from campaign.engine.stale_previews import preview_digest, refuse_if_stale
from campaign.log.cards import Card
from campaign.models import Roll
from campaign.road.actions.harm import News, readers_with, with_bonus, with_players
from campaign.road.actions.harm_lines import MARKS, NewsValues, SheetNews, add_news, harm_text
from campaign.road.actions.lasting_fire import Left, leave_statuses
from campaign.road.actions.moves import harm_another
from campaign.road.actions.prices import ammo_text
from campaign.road.actions.result_effects import (
    GROUND_WAYS,
    Following,
    Wishes,
    befall,
    caption,
    ground_to_gain,
    is_only_words,
    outcome_on_the_road,
    status_line,
)
from campaign.road.actions.roll_changes import rolled_move_of
from campaign.road.actions.rolled_move import RolledMove
from campaign.road.actions.sheet_facts import shooter_of
from campaign.road.actions.tracks import DAMAGE, DamageValues
from campaign.road.actions.waiting_harm import DANGERS, PENDING, Danger, Pending
from rules import lists
from rules.catalog.models import in_readers_language
from rules.moves import OUTCOMES, Hold, Words, follow
from rules.refusal import Forbidden, Phrase, Refusal
from rules.road.consequences import has
from rules.road.harm import Harm
from rules.road.shooter import Bonus
from sheets.fields import Choice, Id, Many, Whole
from sheets.models import Sheet, stored
from sheets.road.others import VEHICLE
from sheets.road.shooter import SHOOTER
from sheets.words import say

_BONUS_LASTS = {"bonus-next": "next", "bonus-against": "once", "bonus-ally": "scene", "unawares": "once"}
HARM = Id(gettext_lazy("Harm"))


def _wishes(play: Play, made: RolledMove, ground: str, defect: int | None) -> Wishes:
    """The way that the driver has asked for holds, unless another is named or the roll no longer allows it."""
    return Wishes(ground or (made.ground if made.ground in ground_to_gain(play, made) else ""), defect)


def _preview(play: Play, said: dict[str, Any]) -> str:
    roll, sheet = own_roll_at(play, said.get("entry", 0))
    made = rolled_move_of(roll, with_dice=False)
    following = follow(made.listed, made.roll.outcome, made.picks, said.get("choices", ()), partly=True)
    wishes = _wishes(play, made, said.get("ground", ""), said.get("defect"))
    return get_template("road/foreseen.html").render(caption(play, sheet, made, following, wishes))


class Particulars(SheetNews, total=False):
    """These are for all who know of the roll, and not for someone who only feels its effects."""

    name: Words
    chosen: list[Words]
    target_name: str
    dealt: Stored  # a Harm
    waits: bool  # for the GM to apply it
    place: int | None  # that the vehicle has moved to
    mended: str
    left: list[Left]
    mends: bool  # The move has put some of the target's boxes or a defect right.


class ConsequenceValues(NewsValues, Particulars):
    pass


CONSEQUENCES = Message[ConsequenceValues, Particulars]("road.confirm")


@action(
    "road.confirm",
    {
        "entry": ENTRY,
        "choices": Many(gettext_lazy("Choices"), Id(""), 60),
        "ally": Id(gettext_lazy("For whom"), required=False),
        "outcome": Choice(gettext_lazy("Outcome"), OUTCOMES, required=False),
        "ground": Choice(gettext_lazy("Ground"), GROUND_WAYS, required=False),
        "defect": Id(gettext_lazy("Defect to fix"), required=False),
    },
    sheet="optional",
    preview=_preview,
)
def confirm(
    play: Play,
    sheet: Sheet | None,
    entry: int,
    choices: Sequence[int] = (),
    ally: int | None = None,
    outcome: str = "",
    ground: str = "",
    defect: int | None = None,
) -> Report:
    """`outcome` is the one that the caller saw: help may have changed it since."""
    roll, sheet = own_roll_at(play, entry)
    made, news = rolled_move_of(roll, with_dice=False), News(play)
    if outcome and outcome != made.roll.outcome:
        raise Refusal("outcome_changed", Phrase("The outcome has just changed. Look at the card again."))
    if made.gm_picks and made.picks_needed and not play.seat.is_gm:
        raise Forbidden("gm_picks", Phrase("Here the GM picks."))
    following = follow(made.listed, made.roll.outcome, made.picks, choices)
    roll.open = False

    found = befall(news, sheet, made, following, _wishes(play, made, ground, defect))
    refuse_if_stale(play, found)
    gained = _keep_for_later(play, sheet, made, following, ally)
    if has(following, "danger"):
        DANGERS.add(play, Danger(roll.number, roll.scene), sheet=sheet.number)
    target, harm, waits = play.get(Sheet, made.target), found.dealt, False
    if target and (harm.amount or harm.morale or harm.ignites):
        gunfire = target.kind == VEHICLE.id and not made.rams and harm.kind == "ordinary"
        waits = harm_another(play, news, sheet, target, harm, roll.number, gunfire=gunfire)
    particulars: Particulars = {
        "name": made.texts["name"],
        "chosen": [one.text for one in following if one.mode != "automatic" or is_only_words(one)],
        "left": list(leave_statuses(play, sheet, made, following)),
        "mends": bool(found.cleared or found.mended),
        "target_name": made.target_name,
        "dealt": stored(harm),
        "waits": waits,
        "place": found.place,
        "mended": found.mended,
    }

    report = CONSEQUENCES.report({}, gained, sheet=sheet)
    wider = heard_by(roll, [piece for piece, _before, _changes in play.changed() if isinstance(piece, Sheet)])
    if wider.readers == roll.readers:
        report.roll = roll
        report.public |= particulars
    else:
        report.follows = wider
        report.personal[sheet.number] = dict(particulars)
    return news.add_to(report)


def heard_by(roll: Roll, sheets: Sequence[Sheet]) -> Roll:
    """An entry that follows the roll is heard by these. The roll itself keeps its audience."""
    wider = copy.copy(roll)
    wider.readers = readers_with(roll, sheets)
    return wider


def _keep_for_later(
    play: Play, sheet: Sheet, made: RolledMove, following: Following, ally: int | None
) -> dict[int, Particulars]:
    """The result is what to tell an ally who has gained by the move."""
    scene = play.group_of(sheet).scene.id
    gained: dict[int, Particulars] = {}
    for one in following:
        lasts = _BONUS_LASTS.get(one.effect)
        if lasts is None:
            continue
        holder = sheet
        if one.effect == "bonus-ally":
            if ally is None or ally == sheet.number:
                raise Refusal("not_a_comrade", Phrase("Choose another player's character."))
            holder = play.sheet_in_sight_at(ally)
            told = gained.setdefault(holder.number, {"whose": holder.name, "gained": []})
            told["gained"].append((one.text, one.amount))
        against = None if lasts == "next" else made.target
        bonus = Bonus(0, scene, one.text, one.amount, lasts, against, unawares=one.effect == "unawares")
        SHOOTER.write(holder, with_bonus(shooter_of(holder), bonus))
    if questions := tuple(one.text for one in made.offered("question").values()):
        shooter = SHOOTER.read(sheet)
        hold = Hold(
            lists.next_id(shooter.holds), scene, made.texts["name"], questions, made.picks.get(made.roll.outcome, 1)
        )
        current = tuple(one for one in shooter.holds if one.scene == scene)
        SHOOTER.write(sheet, replace(shooter, holds=lists.put(current, hold)))
    return gained


@CONSEQUENCES.card
def confirm_card(values: ConsequenceValues, game: Game) -> Card:
    if "name" not in values:
        return add_news(Card(_("Consequences")), values)
    written = Card(_("{move}: consequences").format(move=in_readers_language(values["name"])))
    if values.get("mends") and values["target_name"]:
        written.title += f" → {values['target_name']}"
    written.add(" · ".join(in_readers_language(text) for text in values["chosen"]))
    for kind, names in values.get("left", ()):
        written.add(status_line(kind, names))
    written.add(" · ".join(outcome_on_the_road(values.get("place"), values.get("mended", ""))).capitalize())
    if harm := harm_text(values["dealt"]):
        told = f"{values['target_name']}: {harm}" if values["target_name"] else harm
        waiting = {"": _("waiting for the GM"), "dropped": _("never applied")}.get(values.get("ended", ""))
        written.add(f"{told} · {waiting}" if values["waits"] and waiting else told)
    return add_news(written, values)


def _ruled(pending: Pending, amount: int | None) -> Harm:
    return pending.harm if amount is None else replace(pending.harm, amount=amount)


def afterwards(state: TableState, target: Sheet, harm: Harm) -> dict[str, Any]:
    """The harm is inflicted on a copy, to show what it would do."""
    news, rehearsed = News(state), copy.copy(target)
    before = news.watch(rehearsed)
    news.inflict(rehearsed, harm)
    moved = {
        name: f"{before[name]} → {boxes}" for name, boxes in news.watch(rehearsed).items() if boxes != before[name]
    }
    spent, kills = news.spent(rehearsed), rehearsed.retired and not target.retired
    shown = (moved, spent, kills)
    lines = [*moved.values(), ammo_text(spent), *(say(MARKS[one]) for one in news.marked.get(rehearsed, ()))]
    return {"moved": list(filter(None, lines)), "kills": kills, "shown": shown, "promise": preview_digest(shown)}


def _preview_harm(play: Play, said: dict[str, Any]) -> str:
    pending = PENDING.read(PENDING.at(play, said.get("harm", 0)))
    after = afterwards(play, play.sheet_at(pending.target), _ruled(pending, said.get("amount")))
    return get_template("road/board/afterwards.html").render({"after": after})


@action(
    "road.harm.apply",
    {
        "harm": HARM,
        "amount": Whole(gettext_lazy("Damage"), 0, 999, required=False),
        "sheets": Many(gettext_lazy("It also hits"), Id(""), 100),
    },
    roles=GM,
    audience=True,
    preview=_preview_harm,
)
def apply_harm(play: Play, harm: int, amount: int | None = None, sheets: Sequence[int] = ()) -> Report:
    record, news = PENDING.at(play, harm), News(play)
    pending, record.open = PENDING.read(record), False
    target = play.sheet_at(pending.target)
    final = _ruled(pending, amount)
    refuse_if_stale(play, afterwards(play, target, final)["shown"])
    victims = list(dict.fromkeys([target, *(play.sheets_at(sheets) if sheets else ())]))
    for victim in victims:
        news.inflict(victim, final, play.get(Sheet, pending.attacker))
    public: DamageValues = {"harm": stored(replace(final, ammo=sum(boxes for _name, boxes in news.spent(target))))}
    if final != pending.harm:
        public["change"] = "overrule"
    in_sight = next((one for one in victims if not one.hidden), target)
    return news.add_to(DAMAGE.report(public, sheet=in_sight, also_for=with_players(victims)))


NO_HARM = Message[CommonValues]("road.harm.dismiss")


@action("road.harm.dismiss", {"harm": HARM}, roles=GM)
def dismiss_harm(play: Play, harm: int) -> Report:
    record = PENDING.at(play, harm)
    record.open = False
    target = play.get(Sheet, PENDING.read(record).target)
    return NO_HARM.report({}, sheet=target, audience=None if target else BLIND)


@NO_HARM.card
def dismiss_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Comes to no harm"))
