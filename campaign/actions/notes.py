"""A page of the notebook is the GM's, one player's, or shared."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from msgspec.structs import replace

from campaign.actions.note_links import Links
from campaign.actions.scenes import MAX_TITLE
from campaign.core.games import Game
from campaign.core.notebook import NOTE, Note, Page, notebook_of, page_of
from campaign.core.viewer import BLIND
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message, Nothing
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from campaign.models import Record
from campaign.prose.gm_blocks import has_gm_blocks, with_gm_blocks_of, without_gm_blocks
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import fold
from sheets.fields import MAX_POST, Fields, Flag, Id, Many, Markdown, Text, check_no_private_tag, optional
from sheets.models import stored

MOST_PAGES, MOST_TEXT = 2000, 5_000_000  # of the GM's. Each player has a tenth of that.
MOST_FORMER = 10
MOST_TAGS, LONGEST_TAG = 20, 40
TAGS = {
    "person": pgettext_lazy("a page's tag", "Person"),
    "place": pgettext_lazy("a page's tag", "Place"),
    "faction": pgettext_lazy("a page's tag", "Faction"),
    "clue": pgettext_lazy("a page's tag", "Clue"),
}
PAGE: Fields = {
    "title": Text(gettext_lazy("Title"), MAX_TITLE, required=False),
    "text": Markdown(gettext_lazy("Text"), secret=True, required=False),
    "tags": Many(gettext_lazy("Tags"), Text("", LONGEST_TAG), MOST_TAGS),
    "shared": Flag(gettext_lazy("Everyone at the table can read it")),
    "pinned": Flag(gettext_lazy("Pin it on the dashboard")),
}
# The GM's blocks are put back after a player's text has been checked.
STORED_PAGE: Fields = {**PAGE, "text": Markdown(PAGE["text"].label, 3 * MAX_POST, secret=True, required=False)}
NOTES = RecordKind(NOTE, Note, Phrase("That note is gone."))
_NOTE = Id(gettext_lazy("Note"))


class Untitled(TypedDict, total=False):
    text: str


class NoteValues(CommonValues, Untitled):
    note: NotRequired[int]
    title: NotRequired[str]
    gone: NotRequired[bool]


WRITTEN = Message[NoteValues, Nothing, Untitled](NOTE)


def changed(before: Note | None, said: Mapping[str, Any]) -> Note:
    """A new page with no title is a jotting, and so is pinned."""
    said = dict(said)
    if "tags" in said:
        said["tags"] = tuple(dict.fromkeys(fold(tag).lstrip("#")[:LONGEST_TAG] for tag in said["tags"] if tag != "#"))
    note = replace(before or Note("", pinned=not said.get("title")), **said)
    if not (note.title or note.text):
        raise Refusal("bad_argument", Phrase("Give the page a title or a text."))
    if note.shared:
        check_no_private_tag(without_gm_blocks(note.text))
    if before and before.title and fold(before.title) != fold(note.title):
        note = replace(note, former=((fold(before.title), before.shared), *before.former)[:MOST_FORMER])
    return note


def check_room(notes: Iterable[Note], seat: int | None) -> None:
    """Only the owner's own pages count, so that a refusal tells nothing of anyone else's."""
    part = 1 if seat is None else 10
    lengths = [len(without_gm_blocks(one.text) if seat else one.text) for one in notes if one.seat == seat]
    if len(lengths) > MOST_PAGES // part or sum(lengths) > MOST_TEXT // part:
        cause = Phrase("One person's pages may be {pages} at most, with {length} characters in all.")
        raise Refusal("too_many", cause, pages=MOST_PAGES // part, length=MOST_TEXT // part)


def as_promised(page: Page, links: Links) -> object:
    return page.note.title, page.as_read_by(links.viewer).text, page.note.shared, page.note.tags


def _record(play: Play, number: int) -> Record:
    """An edit is not built on the entry that made the page, whose audience may have been another."""
    record = play.get(Record, number)
    if record is None or record.kind != NOTE or not record.open or not NOTES.read(record).is_read_by(play.actor):
        raise Refusal("no_such_record", NOTES.missing)
    return record


def _by_a_player(play: Play, before: Note | None, said: dict[str, Any]) -> dict[str, Any]:
    if before and not before.is_written_by(play.actor):
        raise Forbidden("not_yours", Phrase("Only the GM can change this page."))
    if before and not before.is_owned_by(play.actor) and not said.get("shared", True):
        raise Forbidden("not_yours", Phrase("Only its author or the GM can edit this."))
    if has_gm_blocks(said.get("text", "")):
        raise Refusal(
            "gm_block", Phrase("Only the GM can write a “::: gm” block. Keep a page of your own for secrets.")
        )
    kept = {"text": with_gm_blocks_of(before.text, said["text"])} if before and "text" in said else {}
    return said | kept | ({"pinned": before.pinned} if before else {"pinned": False, "seat": play.seat.number})


def _report(play: Play, number: int, before: Note | None, after: Note | None) -> Report:
    """Players are told only of what they can see to have changed, and by a title that they know."""
    note = after or before
    assert note
    was, now = (one and (one.title, one.tags, one.shared, without_gm_blocks(one.text)) for one in (before, after))
    known = next((one for one in (after, before) if one and one.shared), None) if was != now else None
    values: NoteValues = {"note": number} if after else {"gone": True}
    if known or note.seat is not None or note.title:
        values["title"] = page_of(number, known or note).for_players.title
    report = WRITTEN.report(values, secret={} if "title" in values else {"text": note.text}, audience=BLIND)
    report.for_every_group = known is not None
    if known is None and note.seat is not None and (was != now or not play.seat.is_gm):
        report.for_seat = note.seat
    if known is None and not play.seat.is_gm:
        report.for_seat = play.seat.number
    return report


@action("note.write", {"note": optional(_NOTE), **PAGE})
def write_note(play: Play, note: int | None = None, **said: Any) -> Report:
    """An edit leaves what it does not name."""
    record, links = None if note is None else _record(play, note), Links(play, play.actor)
    before = NOTES.read(record) if record else None
    said = {name: value for name, value in said.items() if name in play.given}
    if record and before:
        refuse_if_stale(play, as_promised(page_of(record.number, before), links))
    after = changed(before, said if play.seat.is_gm else _by_a_player(play, before, said))
    if "text" in said:
        unseen = {} if play.seat.is_gm or not has_gm_blocks(after.text) else after.links
        after = replace(after, links=unseen | links.meant_by(said["text"], after.links))
    if before is None or len(after.text) > len(before.text):
        others = (page.note for page in notebook_of(play.table).pages.values() if page.number != note)
        check_room([*others, after], after.seat)
    record = record or NOTES.add(play, after)
    record.state = stored(after)
    return _report(play, record.number, before, after)


@action("note.remove", {"note": _NOTE})
def remove_note(play: Play, note: int) -> Report:
    record = _record(play, note)
    if not (gone := NOTES.read(record)).is_owned_by(play.actor):
        raise Forbidden("not_yours", Phrase("Only its author or the GM can edit this."))
    record.open = False
    return _report(play, note, gone, None)


@WRITTEN.card
def note_card(values: NoteValues, game: Game) -> Card:
    if "title" not in values:
        return Card(_("Removes a note") if "gone" in values else _("Writes a note"), prose=values.get("text", ""))
    told = _("Removes the page “{title}”") if "gone" in values else _("Writes on the page “{title}”")
    return Card(told.format(title=values["title"]))
