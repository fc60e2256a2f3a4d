"""Seats are taken, given and lost."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.ready_characters import READY, READY_ID, free_record, hand_over, held_record
from campaign.core.account_names import account_named
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL, BLIND
from campaign.engine.actions import GM, SEATED, Report, action
from campaign.engine.applications import accept, applications
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, numbered_names
from campaign.log.cards import Card
from campaign.models import Entry, Group, Seat, new_token
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import fold
from sheets.fields import Id, Text, optional
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet

MAX_SEATS = 400
NAME = COMMON_FIELDS["name"]
SEAT = Id(gettext_lazy("Seat"))


def _token(state: TableState, entry: Entry) -> dict[str, Any]:
    seat = state.get(Seat, entry.public["seat"])
    return {"token": seat.token} if seat else {}


def may_manage(actor: Seat, seat: Seat) -> bool:
    """Whoever sees a link can sit there, so a co-GM is kept from the other GMs' links."""
    return actor.is_gm and (actor.owner or not seat.is_gm or actor.number == seat.number)


def _seat_at(play: Play, number: int) -> Seat:
    seat = play.get(Seat, number)
    if seat is None:
        raise Refusal("no_such_seat", Phrase("There is no seat {number} at this table."), number=number)
    if not may_manage(play.seat, seat):
        raise _owner_only()
    return seat


def own_or_managed(play: Play, number: int | None) -> Seat:
    """A seat means itself unless it names another, which only a GM may."""
    if number is None or number == play.seat.number:
        return play.get(Seat, play.seat.number) or play.seat
    if not play.seat.is_gm:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))
    return _seat_at(play, number)


def _owner_only() -> Refusal:
    return Forbidden("owner_only", Phrase("Only the GM who made this table can manage its other GMs."))


def new_seat(play: Play, name: str, role: str) -> Seat:
    if len(play.seats) >= MAX_SEATS:
        raise Refusal("too_many_seats", Phrase("A table has {limit} seats at most."), limit=MAX_SEATS)
    return play.add(Seat(name=name, role=role))


def _without_applicants(state: TableState) -> list[Seat]:
    """A stranger must not hold a name, nor be found by it."""
    applicants = applications(state)
    return [seat for seat in state.seats if seat.number not in applicants]


def _check_name_is_free(play: Play, name: str, own: int | None = None) -> None:
    if any(fold(seat.name) == fold(name) and seat.number != own for seat in _without_applicants(play)):
        cause = Phrase("{name} already sits here. If that is not you, add an initial.")
        raise Refusal("name_taken", cause, name=name)


def seats_known_as(state: TableState, name: str) -> list[Seat]:
    """A player who comes back may give their own name, or their character's."""
    playing = {sheet.seat for sheet in state.sheets if fold(sheet.name) == fold(name) and not sheet.hidden}
    return [seat for seat in _without_applicants(state) if fold(seat.name) == fold(name) or seat.number in playing]


def seat_player(play: Play, name: str, group: Group) -> Sheet:
    return play.add_sheet(name, seat=new_seat(play, name, Seat.PLAYER), group=group)


class SeatValues(CommonValues):
    seat: int | None


class NamedSeatValues(SeatValues):
    name: str


SEATING = Message[SeatValues]("seat.add")


def _admitted(play: Play, seat: Seat, group: Group | None = None) -> Report:
    if application := applications(play).get(seat.number):
        (seat.name,) = numbered_names(seat.name, 1, [one.name for one in _without_applicants(play)])
        sheet = accept(play, application, seat, group)
    elif picked := held_record(play, seat):
        sheet = hand_over(play, picked, seat, group=group)
    else:
        sheet = play.add_sheet(seat.name, seat=seat, group=group)
    seat.role = Seat.PLAYER
    return SEATING.report({"seat": seat.number}, sheet=sheet, audience=ALL)


@action("seat.add", {"name": NAME}, roles=GM, group=True, answer=_token)
def add(play: Play, group: Group, name: str) -> Report:
    sheet = seat_player(play, name, group)
    return SEATING.report({"seat": sheet.seat}, sheet=sheet)


@SEATING.card
def add_card(values: SeatValues, game: Game) -> Card:
    return Card(_("Takes a seat"))


KNOCK = Message[SeatValues]("seat.knock")


@action("seat.join", {"name": NAME, "ready": optional(READY_ID)}, roles=(Seat.GUEST,))
def join(play: Play, name: str, ready: int | None = None) -> Report:
    if play.settings["joining"] == "closed":
        raise Forbidden("joining_closed", Phrase("This table is not taking new players. Ask the GM."))
    _check_name_is_free(play, name)
    if seats_known_as(play, name):
        cause = Phrase("{name} is a character who already has a player here. If that is not you, add an initial.")
        raise Refusal("name_taken", cause, name=name)
    seat = new_seat(play, name, Seat.WAITING)
    play.seat.name = name
    if ready is not None:
        READY.update(free_record(play, ready), held_for=seat.number)
    if play.settings["joining"] == "admit":
        return KNOCK.report({"seat": seat.number}, audience=BLIND)
    return _admitted(play, seat)


@KNOCK.card
def knock_card(values: SeatValues, game: Game) -> Card:
    return Card(_("Asks to join"))


@action("seat.admit", {"seat": SEAT}, roles=GM, group=True)
def admit(play: Play, group: Group, seat: int) -> Report:
    newcomer = _seat_at(play, seat)
    if newcomer.role != Seat.WAITING:
        raise Refusal("not_waiting", Phrase("{name} is already seated."), name=newcomer.name)
    return _admitted(play, newcomer, group)


CO_GM = Message[NamedSeatValues]("seat.add_gm")


@action(
    "seat.add_gm",
    {"name": NAME, "account": Text(gettext_lazy("Account"), 150, required=False)},
    roles=GM,
    answer=_token,
)
def add_gm(play: Play, name: str, account: str = "") -> Report:
    if not play.seat.owner:
        raise _owner_only()
    seat = new_seat(play, name, Seat.GM)
    if account:
        seat.user = account_named(account)
        if seat.user is None:
            raise Refusal("no_such_account", Phrase("There is no account named “{name}”."), name=account)
    return CO_GM.report({"seat": seat.number, "name": name})


@CO_GM.card
def add_gm_card(values: NamedSeatValues, game: Game) -> Card:
    return Card(_("{name} is now a co-GM").format(name=values["name"]))


SHARED_SCREEN = Message[SeatValues]("seat.add_screen")


@action("seat.add_screen", roles=GM, answer=_token)
def add_screen(play: Play) -> Report:
    """A screen is a seat that holds no sheet and can do nothing, so it sees only what is open."""
    if play.find(Seat, role=Seat.SCREEN):
        raise Refusal("has_screen", Phrase("This table already has a shared screen. One link serves any number."))
    return SHARED_SCREEN.report({"seat": new_seat(play, _("Shared screen"), Seat.SCREEN).number}, audience=BLIND)


@SHARED_SCREEN.card
def add_screen_card(values: SeatValues, game: Game) -> Card:
    return Card(_("Makes a link for the shared screen"))


RENAMING = Message[NamedSeatValues]("seat.rename")


@action("seat.rename", {"name": NAME, "seat": optional(SEAT)})
def rename(play: Play, name: str, seat: int | None = None) -> Report:
    """What the seat has signed so far keeps the old name."""
    renamed = own_or_managed(play, seat)
    _check_name_is_free(play, name, renamed.number)
    public: NamedSeatValues = {"seat": renamed.number, "name": name, "by": renamed.name}
    renamed.name = name
    return RENAMING.report(public, audience=None if renamed.role in SEATED else BLIND)


@RENAMING.card
def rename_card(values: NamedSeatValues, game: Game) -> Card:
    return Card(_("Now signs as {name}").format(name=values["name"]))


REVOCATION = Message[NamedSeatValues]("seat.revoke")


@action("seat.revoke", {"seat": SEAT}, roles=GM, answer=_token, when_archived=True)
def revoke(play: Play, seat: int) -> Report:
    """The old link, every browser that used it and another GM's account stop working. The seat gets a new link."""
    revoked = _seat_at(play, seat)
    revoked.token = new_token()
    revoked.links += 1
    if not revoked.owner and revoked.number != play.seat.number:
        revoked.user = None
    return REVOCATION.report({"seat": seat, "name": revoked.name}, audience=BLIND)


@REVOCATION.card
def revoke_card(values: NamedSeatValues, game: Game) -> Card:
    return Card(_("Revokes the link of {name}").format(name=values["name"]))


REMOVAL = Message[NamedSeatValues]("seat.remove")


@action("seat.remove", {"seat": SEAT}, roles=GM, when_archived=True)
def remove(play: Play, seat: int) -> Report:
    leaving = _seat_at(play, seat)
    if leaving.owner:
        raise Refusal("owner_stays", Phrase("The GM who made the table cannot be removed from it."))
    leaving.removed = True
    for sheet in play.find(Sheet, seat=seat):
        sheet.seat = None
    audience = BLIND if leaving.role in (Seat.WAITING, Seat.SCREEN) else None
    return REMOVAL.report({"seat": seat, "name": leaving.name}, audience=audience)


@REMOVAL.card
def remove_card(values: NamedSeatValues, game: Game) -> Card:
    return Card(_("{name} leaves the table").format(name=values["name"]))
