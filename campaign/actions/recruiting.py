"""The GM publishes a pitch, strangers apply, and the GM answers them. `seat.admit` accepts one."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.seats import SEAT, NamedSeatValues, new_seat
from campaign.core.games import Game
from campaign.core.links import pitch_link
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.applications import (
    APPLICATIONS,
    PITCHES,
    STAGES,
    Application,
    Pitch,
    applications,
    body_applied_with,
    build_fields,
    is_recruiting,
)
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.rates import APPLYING
from campaign.log.cards import Card
from campaign.models import Entry, Record, Seat, new_token
from campaign.prose.pictures import pictures_in
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fields import MAX_NAME, AnyObject, Choice, Fields, Flag, Markdown, Prose, Text, Whole, clean
from sheets.models import stored

MAX_UNANSWERED = 30
MAX_APPLICATIONS = 100
PITCH_FIELDS: Fields = {
    "text": Markdown(gettext_lazy("The pitch"), 5000, required=False),
    "pace": Text(
        gettext_lazy("Pace"), 200, required=False, help_text=gettext_lazy("Such as a turn every two days, or Fridays.")
    ),
    "places": Whole(gettext_lazy("Free places"), 0, 400, required=False),
    "shown": Flag(gettext_lazy("Anyone with the link can read this and apply")),
}
APPLICATION_FIELDS: Fields = {
    "name": Text(gettext_lazy("Your name"), MAX_NAME - 4),  # A namesake gets a number.
    "contact": Text(gettext_lazy("Where the GM can reach you"), 200, required=False),
    "words": Prose(gettext_lazy("A few words to the GM"), 2000, required=False),
    "character": Text(gettext_lazy("Your character's name"), MAX_NAME),
    "bio": Prose(gettext_lazy("Who they are"), 4000, required=False),
}
REPLY = Prose(gettext_lazy("Your answer"), 2000, required=False)


class PitchValues(CommonValues):
    shown: bool


PITCH = Message[PitchValues]("table.pitch")


def _link(state: TableState, entry: Entry) -> dict[str, Any]:
    return {"link": pitch_link(state.table)} if is_recruiting(state) else {}


@action("table.pitch", PITCH_FIELDS, roles=GM, answer=_link)
def set_pitch(play: Play, **values: Any) -> Report:
    """A page that is published anew gets a new link."""
    was_recruiting = is_recruiting(play)
    record = next(iter(PITCHES.open(play)), None) or PITCHES.add(play, Pitch())
    pitch = PITCHES.update(record, **values)
    if pitch.shown and not pitch.text:
        raise Refusal("no_pitch", Phrase("Write the pitch before you publish it."))
    if pictures_in(pitch.text):
        raise Refusal("no_pictures", Phrase("The pitch cannot show pictures."))
    if pitch.shown and not was_recruiting:
        play.table.pitch_token = new_token()
    return PITCH.report({"shown": pitch.shown}, audience=BLIND)


@PITCH.card
def pitch_card(values: PitchValues, game: Game) -> Card:
    return Card(_("The page for applicants is open") if values["shown"] else _("The page for applicants is closed"))


class ApplicationValues(NamedSeatValues):
    words: str


SENT = Message[ApplicationValues]("seat.apply")


def _application_of(play: Play, seat: int) -> Record:
    if record := applications(play).get(seat):
        return record
    raise Refusal("no_application", Phrase("There is no such application."))


def _check_there_is_room(play: Play) -> None:
    if not is_recruiting(play):
        raise Forbidden("joining_closed", Phrase("This table is not taking new players. Ask the GM."))
    stages = [APPLICATIONS.read(record).stage for record in applications(play).values()]
    if stages.count("new") >= MAX_UNANSWERED or len(stages) >= MAX_APPLICATIONS:
        raise Refusal("too_many", Phrase("The GM has too many applications to answer. Try again in a few days."))


@action(
    "seat.apply",
    {**APPLICATION_FIELDS, "build": AnyObject(gettext_lazy("Sheet"), required=False)},
    roles=(Seat.GUEST, Seat.WAITING),
)
def apply(play: Play, name: str, build: dict[str, Any] | None = None, **told: Any) -> Report:
    """An applicant may send a new version until they are declined. One in reserve stays there."""
    build = stored(clean(build_fields(play), build or {}, partial=True))
    body_applied_with(play, build)
    if play.seat.role == Seat.GUEST:
        _check_there_is_room(play)
        seat = new_seat(play, name, Seat.WAITING)
        record = APPLICATIONS.add(play, Application(seat.number, told["character"]))
    else:
        APPLYING.count(play.seat.token)
        record = _application_of(play, play.seat.number)
        seat = play.get(Seat, play.seat.number) or play.seat
    if (stage := APPLICATIONS.read(record).stage) == "declined":
        raise Forbidden("declined", Phrase("The GM has declined this application."))
    seat.name = play.seat.name = name
    sent = APPLICATIONS.update(record, build=build, stage="new" if stage == "changes" else stage, **told)
    return SENT.report({"seat": seat.number, "name": sent.character, "words": sent.words}, audience=BLIND)


@SENT.card
def apply_card(values: ApplicationValues, game: Game) -> Card:
    written = Card(_("Applies to play {name}").format(name=values["name"]))
    written.add(values["words"])
    return written


class AnswerValues(NamedSeatValues):
    stage: str
    reply: str


ANSWER = Message[AnswerValues]("seat.answer")
ANSWERS = {stage: name for stage, name in STAGES.items() if stage != "new"}


@action("seat.answer", {"seat": SEAT, "stage": Choice(gettext_lazy("Answer"), ANSWERS), "reply": REPLY}, roles=GM)
def answer(play: Play, seat: int, stage: str, reply: str | None = None) -> Report:
    record = _application_of(play, seat)
    before = APPLICATIONS.read(record)
    if reply is None:
        reply = before.reply if before.stage == stage else ""
    if stage == "changes" and not reply:
        raise Refusal("no_reply", Phrase("Say what should change."))
    APPLICATIONS.update(record, stage=stage, reply=reply, answered=play.seq)
    applicant = play.get(Seat, seat)
    assert applicant
    return ANSWER.report({"seat": seat, "name": applicant.name, "stage": stage, "reply": reply}, audience=BLIND)


@ANSWER.card
def answer_card(values: AnswerValues, game: Game) -> Card:
    written = Card(f"{values['name']}: {STAGES[values['stage']]}")
    written.add(values["reply"])
    return written


WITHDRAWAL = Message[CommonValues]("seat.withdraw")


@action("seat.withdraw", roles=(Seat.WAITING,), when_archived=True)
def withdraw(play: Play) -> Report:
    _application_of(play, play.seat.number).open = False
    (play.get(Seat, play.seat.number) or play.seat).removed = True
    return WITHDRAWAL.report({}, audience=BLIND)


@WITHDRAWAL.card
def withdrawal_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Withdraws the application"))
