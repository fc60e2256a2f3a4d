"""After a critical hit on a part of the body, the GM picks the status that it leaves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from campaign.actions.statuses import MODIFIER, put_on
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_in_play
from campaign.engine.records import RecordKind
from campaign.log.cards import Card
from campaign.models import Record
from rules.fallout.body_parts import INJURIES, PARTS
from rules.refusal import Phrase
from rules.statuses import Status
from rules.text import one_of
from sheets.fields import Choice, Id
from sheets.models import Sheet
from sheets.words import in_every_language


class Critical(Struct, frozen=True):
    part: Annotated[str, one_of(PARTS)]
    scene: int


CRITICALS = RecordKind("critical", Critical, Phrase("That critical hit no longer waits."))


def waiting_criticals(state: TableState) -> Iterator[tuple[Record, Sheet]]:
    for record in CRITICALS.open(state):
        victim = state.get(Sheet, record.sheet)
        if victim and not victim.retired and CRITICALS.read(record).scene == state.group_of(victim).scene.id:
            yield record, victim


NO_INJURY = Message[CommonValues]("fallout.injure")


@action(
    "fallout.injure",
    {
        "critical": Id(gettext_lazy("Critical hit")),
        "injury": Choice(gettext_lazy("Status"), {name: one[0] for name, one in INJURIES.items()}, required=False),
        "modifier": MODIFIER,
    },
    roles=GM,
)
def injure(play: Play, critical: int, injury: str = "", modifier: int = 0) -> Report:
    """With no `injury`, the hit leaves nothing but its damage."""
    record = CRITICALS.at(play, critical)
    record.open, victim = False, check_in_play(play.sheet_at(record.sheet or 0))
    if not injury:
        return NO_INJURY.report({}, sheet=victim, audience=BLIND)
    name, until = INJURIES[injury]
    return put_on(play, [victim], Status(0, in_every_language(name), modifier, until))


@NO_INJURY.card
def no_injury_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The critical hit leaves no injury"))
