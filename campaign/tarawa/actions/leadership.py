"""A passed Leadership roll may earn the squad a modifier, or bring in more NPCs."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.viewer import ALL
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.rolls import open_roll_at
from campaign.log.cards import Card
from campaign.tarawa.actions.declaration import MAX_MODIFIER
from campaign.tarawa.actions.platoon import NPC_NAMES
from campaign.tarawa.actions.rolls import ActionRolls, check_earns
from campaign.tarawa.turns.board import TURNS, board_of
from rules import statuses
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fields import Whole
from sheets.tarawa.marine import NPC
from sheets.words import in_every_language


class EarnedValues(CommonValues):
    modifier: int
    names: list[str]  # of the NPCs who join in


EARNED = Message[EarnedValues]("tarawa.lead")


@action(
    "tarawa.lead",
    {
        "entry": ENTRY,
        "modifier": Whole(
            gettext_lazy("The squad's modifier"), -statuses.MAX_MODIFIER, statuses.MAX_MODIFIER, required=False
        ),
        "names": NPC_NAMES,
    },
    roles=GM,
)
def lead(play: Play, entry: int, modifier: int = 0, names: list[str] | None = None) -> Report:
    """The modifier adds to the open turn's. With no turn open, it is a status until the next one ends."""
    roll, leader = open_roll_at(play, entry)
    if roll.kind != ActionRolls.id:
        raise Refusal("not_leadership", Phrase("Only a passed Leadership roll earns this."))
    check_earns(play, leader, ActionRolls().read(roll))
    if not (modifier or names):
        raise Refusal("bad_argument", Phrase("Give a modifier, or the names of NPCs."))
    play.settle(roll)
    roll.state = roll.state | {"rewarded": True}
    group = play.group_of(leader)
    for name in names or ():
        play.add_sheet(name, seat=None, group=group, kind=NPC.id)
    if board := board_of(play, group.number):
        TURNS.update(board.record, modifier=max(-MAX_MODIFIER, min(board.turn.modifier + modifier, MAX_MODIFIER)))
    elif modifier:
        well_led = statuses.Status(0, in_every_language(Phrase("Well led")), modifier, statuses.TURN)
        for sheet in play.in_play(group):
            total = modifier + sum(one.modifier for one in sheet.statuses if one.is_like(well_led))
            sheet.add_status(replace(well_led, modifier=max(-statuses.MAX_MODIFIER, min(total, statuses.MAX_MODIFIER))))
    # The card does not name the leader, whose roll may have been private.
    return EARNED.report({"modifier": modifier, "names": names or []}, audience=ALL, readers=play.in_play(group))


@EARNED.card
def earned_card(values: EarnedValues, game: Game) -> Card:
    written = Card(_("The squad rallies"), banner=True, section="turn")
    if values["modifier"]:
        written.add(_("{modifier} to action rolls until the turn ends").format(modifier=signed(values["modifier"])))
    if values["names"]:
        written.add(_("They join in: {names}").format(names=", ".join(values["names"])))
    return written
