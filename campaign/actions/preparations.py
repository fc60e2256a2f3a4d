"""What the GM writes down for themselves: notes, and scenes to come."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.scenes import SCENE, start
from campaign.core.games import Game
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind, State
from campaign.log.cards import Card
from campaign.models import Group
from rules.refusal import Phrase, Refusal
from rules.scene import UNKNOWN, check_danger
from sheets.fields import MAX_PROSE, Id, Markdown, Prose, clean, optional
from sheets.models import stored

MAX_KEPT = 100


class Note(Struct, frozen=True):
    text: str


class Prepared(Struct, frozen=True):
    title: str
    danger: str = UNKNOWN
    secret_danger: str | None = None
    notes: str = ""
    picture: int | None = None


NOTES = RecordKind("note", Note, Phrase("That note is gone."))
PREPARED = RecordKind("prepared", Prepared, Phrase("That scene has been played or discarded."))
_NOTE, _PREPARED = Id(gettext_lazy("Note")), Id(gettext_lazy("Prepared scene"))


def keep(play: Play, kind: RecordKind[State], number: int | None, state: State) -> int:
    if number is not None:
        kind.at(play, number).state = stored(state)
        return number
    if len(kind.open(play)) >= MAX_KEPT:
        raise Refusal("too_many", Phrase("A table keeps {limit} of these at most. Remove one first."), limit=MAX_KEPT)
    return kind.add(play, state).number


class NoteValues(CommonValues):
    text: str
    note: NotRequired[int]
    gone: NotRequired[bool]


NOTE = Message[NoteValues]("note")


@action(
    "note.write", {"note": optional(_NOTE), "text": Markdown(gettext_lazy("Note"), MAX_PROSE, secret=True)}, roles=GM
)
def write_note(play: Play, text: str, note: int | None = None) -> Report:
    number = keep(play, NOTES, note, Note(text))
    return NOTE.report({"note": number, "text": text}, audience=BLIND)


@action("note.remove", {"note": _NOTE}, roles=GM)
def remove_note(play: Play, note: int) -> Report:
    record = NOTES.at(play, note)
    record.open = False
    return NOTE.report({"text": NOTES.read(record).text, "gone": True}, audience=BLIND)


@NOTE.card
def note_card(values: NoteValues, game: Game) -> Card:
    return Card(_("Removes a note") if "gone" in values else _("Writes a note"), prose=values["text"])


class PreparationValues(CommonValues):
    title: str
    scene: NotRequired[int]
    gone: NotRequired[bool]


PREPARATION = Message[PreparationValues]("scene.prepare")


@action(
    "scene.prepare",
    {
        "scene": optional(_PREPARED),
        **SCENE,
        "title": optional(SCENE["title"]),
        "notes": Prose(gettext_lazy("Notes"), required=False),
    },
    roles=GM,
)
def prepare(play: Play, scene: int | None = None, **said: Any) -> Report:
    """With a `scene`, it changes only what is sent."""
    if "secret_danger" in play.given or said.get("danger", UNKNOWN) != UNKNOWN:
        said.setdefault("secret_danger", None)
    if "picture" in play.given:
        said.setdefault("picture", None)
    prepared = replace(Prepared("") if scene is None else PREPARED.read(PREPARED.at(play, scene)), **said)
    clean(SCENE, {"title": prepared.title})
    check_danger(prepared.danger, prepared.secret_danger)
    number = keep(play, PREPARED, scene, prepared)
    return PREPARATION.report({"scene": number, "title": prepared.title}, audience=BLIND)


@action("scene.discard", {"scene": _PREPARED}, roles=GM)
def discard(play: Play, scene: int) -> Report:
    record = PREPARED.at(play, scene)
    record.open = False
    return PREPARATION.report({"title": PREPARED.read(record).title, "gone": True}, audience=BLIND)


@PREPARATION.card
def prepare_card(values: PreparationValues, game: Game) -> Card:
    title = _("Discards a prepared scene: {title}") if "gone" in values else _("Prepares a scene: {title}")
    return Card(title.format(title=values["title"]))


@action("scene.play", {"scene": _PREPARED}, roles=GM, group=True)
def play_prepared(play: Play, group: Group, scene: int) -> Report:
    record = PREPARED.at(play, scene)
    record.open, prepared = False, PREPARED.read(record)
    return start(play, group, prepared.title, prepared.danger, prepared.secret_danger, prepared.notes, prepared.picture)
