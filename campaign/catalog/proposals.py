"""A player proposes an item or a perk, and the GM takes it into the catalog or declines it."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.catalog.editing import KIND, VALUES, RowValues, checked_row, titled, write_row
from campaign.catalog.rows import Checked, kind_at
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.engine.actions import GM, PLAYER, Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play
from campaign.engine.proposed_rows import PROPOSED, Proposed
from campaign.log.cards import Card
from rules.catalog.files.columns import key
from rules.catalog.rows import KINDS, Values
from rules.catalog.snapshot import SECRET
from rules.refusal import Phrase, Refusal
from sheets.fields import Id, optional

MOST_WAITING = 10  # of one seat
_PROPOSAL = Id(gettext_lazy("Proposal"))
_THE_GMS = ("id", SECRET, "order", "retired", "example")
_NO_ID_YET = "proposed-row"


def checked_proposal(state: TableState, kind: str, typed: Values) -> Checked:
    """It has no id of its own until it is accepted, since a free one would tell which are taken by secret rows."""
    if kind not in (kinds := state.kinds_to_propose):
        cause = Phrase("A player may propose only these: {kinds}.")
        raise Refusal("no_such_catalog", cause, kinds=", ".join(kinds) or "—")
    values = {key(name): value for name, value in typed.items() if key(name) not in _THE_GMS}
    return checked_row(state, KINDS[kind], KINDS[kind].filled({}) | values | {"id": _NO_ID_YET})


def _told(row: Checked) -> RowValues:
    return {"kind": row.kind, "row": "", "name": row.name}


class ProposalValues(RowValues):
    proposal: int


PROPOSE = Message[ProposalValues]("catalog.propose")
ACCEPT, DECLINE = Message[RowValues]("catalog.accept"), Message[RowValues]("catalog.decline")


@action("catalog.propose", {"kind": KIND, "values": VALUES}, roles=PLAYER)
def propose(play: Play, kind: str, values: Values) -> Report:
    row, seat = checked_proposal(play, kind, values), play.seat
    if sum(PROPOSED.read(record).seat == seat.number for record in PROPOSED.open(play)) >= MOST_WAITING:
        raise Refusal("too_many", Phrase("{limit} of your proposals wait for the GM already."), limit=MOST_WAITING)
    record = PROPOSED.add(play, Proposed(kind, row.values, seat.number, seat.name))
    return PROPOSE.report({**_told(row), "proposal": record.number}, for_seat=seat.number)


def _close(play: Play, proposal: int) -> Proposed:
    record = PROPOSED.at(play, proposal)
    record.open = False
    return PROPOSED.read(record)


@action("catalog.accept", {"proposal": _PROPOSAL, "values": optional(VALUES)}, roles=GM)
def accept(play: Play, proposal: int, values: Values | None = None) -> Report:
    """`values` are the GM's changes to what was proposed."""
    proposed = _close(play, proposal)
    row = checked_row(play, kind_at(play, proposed.kind), proposed.values | (values or {}) | {"id": "", SECRET: False})
    return ACCEPT.report(write_row(play, row), for_seat=proposed.seat)


@action("catalog.decline", {"proposal": _PROPOSAL}, roles=GM)
def decline(play: Play, proposal: int) -> Report:
    proposed = _close(play, proposal)
    return DECLINE.report(_told(Checked(proposed.kind, proposed.values, False)), for_seat=proposed.seat)


@PROPOSE.card
def propose_card(values: ProposalValues, game: Game) -> Card:
    return titled(_("Proposes for the catalog: {name} ({kind})"), values)


@ACCEPT.card
def accept_card(values: RowValues, game: Game) -> Card:
    card = titled(_("Accepts the proposal: {name} ({kind})"), values)
    card.add(_("It can now be added on the Sheet tab."))
    return card


@DECLINE.card
def decline_card(values: RowValues, game: Game) -> Card:
    return titled(_("Declines the proposal: {name} ({kind})"), values)
