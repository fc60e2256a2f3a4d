"""Seats post to the chronicle and edit its prose, and the GM pins the recap that a newcomer reads first."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from campaign.actions.groups import ADDRESSED
from campaign.actions.log import TO, spoken_to, whisper_title
from campaign.core.games import Game
from campaign.core.links import chronicle_link
from campaign.core.state import TableState
from campaign.core.viewer import ALL
from campaign.engine.actions import ENTRY, GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log import passages
from campaign.log.cards import Card
from campaign.log.passages import PASSAGES, PassageKind, passage_kind
from campaign.models import Entry, new_token
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import fold
from sheets.fields import MAX_NAME, Flag, Markdown, Text, optional
from sheets.models import Sheet

TEXT = Markdown(gettext_lazy("Text"))


class Pin(Struct, frozen=True):
    entry: int


RECAPS = RecordKind("recap", Pin, one_at_a_time=True)


class PostValues(CommonValues):
    text: str
    to: NotRequired[list[str]]


POST = Message[PostValues](passages.POST)
PASSAGES.add(POST.id, PassageKind("post", "text"))


@action(
    POST.id,
    {
        "text": TEXT,
        "to": TO,
        "group": ADDRESSED,
        "speaker": Text(gettext_lazy("Post as"), MAX_NAME, required=False),
        "recap": Flag(gettext_lazy("Pin it as the recap")),
    },
    sheet="optional",
    audience=True,
)
def post(play: Play, sheet: Sheet | None, text: str, speaker: str = "", recap: bool = False, **whom: Any) -> Report:
    if (speaker or recap) and not play.seat.is_gm:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))
    public: PostValues = {"text": text}
    if speaker and not sheet:
        named = (one for one in play.sheets if not one.hidden and fold(speaker) in map(fold, _names(one)))
        sheet = next(named, None)
        public["who"] = sheet.name if sheet else speaker
    to, readers = spoken_to(play, sheet, **whom)
    if to is not None:
        public["to"] = to
    if recap:
        pin_recap(play, play.seq, play.address(play.audience or ALL, sheet)["audience"])
    return POST.report(public, sheet=sheet, readers=readers)


def _names(sheet: Sheet) -> list[str]:
    return [sheet.name, *sheet.translations.values()]


@POST.card
def post_card(values: PostValues, game: Game) -> Card:
    return Card(whisper_title(values.get("to")), prose=values["text"])


def editable_text(play: Play, entry: Entry) -> str:
    """The result is the key of the prose that this seat may edit in the entry."""
    kind = passage_kind(entry)
    if kind is None or not kind.text:
        raise Refusal(
            "cannot_edit",
            Phrase("Only a post, a handout, a scene's text, or a turn's opening or outcome can be edited."),
        )
    if not (play.seat.is_gm or entry.seat == play.seat.number):
        raise Forbidden("not_yours", Phrase("Only its author or the GM can edit this."))
    if entry.undone_by:
        raise Refusal("already_undone", Phrase("Entry {number} has already been undone."), number=entry.seq)
    return kind.text


def rewrite(play: Play, entry: Entry, text: str) -> None:
    """The text goes into the entry and into every copy of it, so that the old text is left nowhere."""
    kind = PASSAGES[entry.message]
    kind.copy_edit(play, entry, text)
    was_written = bool(entry.public.get(kind.text))
    play.reword(entry, **{kind.text: text}, **({"edited": True} if was_written else {}))
    quote_anew(play)


def quote_anew(play: Play) -> None:
    """An undo's entry quotes the one that it undid."""
    for entry in [one for one in play.reworded.values() if one.undone_by]:
        undoing = Entry.objects.get(table=play.table, seq=entry.undone_by or 0)
        if undoing.public.get("undone") == entry.seq:
            play.reword(undoing, values=entry.public)


class EditValues(CommonValues):
    entry: int
    was: str


EDIT = Message[EditValues]("story.edit")


@action("story.edit", {"entry": ENTRY, "text": TEXT})
def edit(play: Play, entry: int, text: str) -> Report:
    target = play.entry_at(entry)
    was = target.public.get(editable_text(play, target), "")
    refuse_if_stale(play, was)
    if text != was:
        rewrite(play, target, text)
    return EDIT.report({"entry": entry, "was": was}, for_seat=target.seat)


@EDIT.card
def edit_card(values: EditValues, game: Game) -> Card:
    return Card(_("Edits a text. It was:") if values["was"] else _("Adds a text"), prose=values["was"])


def pin_recap(play: Play, seq: int | None, audience: str = ALL) -> None:
    if audience != ALL:
        raise Refusal("not_open", Phrase("A recap must be open to the whole table."))
    for earlier in RECAPS.open(play):
        earlier.open = False
    if seq is not None:
        RECAPS.add(play, Pin(seq))


class PinValues(CommonValues):
    entry: int | None


PIN = Message[PinValues]("story.pin")


@action("story.pin", {"entry": optional(ENTRY)}, roles=GM)
def pin(play: Play, entry: int | None = None) -> Report:
    """With no entry, the recap is unpinned."""
    target = None if entry is None else play.entry_at(entry)
    if target:
        editable_text(play, target)
    pin_recap(play, entry, target.audience if target else ALL)
    return PIN.report({"entry": entry}, amends=[target.seq] if target else [])


@PIN.card
def pin_card(values: PinValues, game: Game) -> Card:
    return Card(_("Pins a recap") if values["entry"] else _("Unpins the recap"))


class SharingValues(CommonValues):
    shared: bool


SHARING = Message[SharingValues]("story.share")


def _link(state: TableState, entry: Entry) -> dict[str, Any]:
    return {"link": chronicle_link(state.table)} if state.table.chronicle_token else {}


@action("story.share", {"shared": Flag(gettext_lazy("Shared"))}, roles=GM, answer=_link, when_archived=True)
def share(play: Play, shared: bool = True) -> Report:
    """Each new link ends the one before it."""
    play.table.chronicle_token = new_token() if shared else ""
    return SHARING.report({"shared": shared})


@SHARING.card
def share_card(values: SharingValues, game: Game) -> Card:
    if values["shared"]:
        return Card(_("Makes a link by which anyone can read the open part of the chronicle"))
    return Card(_("Switches off the chronicle's link"))
