"""A card is one description of an entry, from which come the page's HTML and the API's text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _

from campaign.core.games import Game
from campaign.core.viewer import Viewer
from campaign.log.translated_names import translated
from campaign.models import Entry
from rules.catalog.models import in_readers_language
from rules.registry import Registry
from rules.text import isolated

Values = dict[str, Any]
GOOD, MIXED, BAD = "good", "mixed", "bad"


@dataclass(frozen=True)
class Die:
    sides: int | str  # "F" for a Fudge die
    face: int
    low_is_good: bool = False


@dataclass(frozen=True)
class Line:
    text: str
    flagged: bool = False  # something that the GM should notice


class Fallen(TypedDict):
    sheet: int
    name: str
    portrait: NotRequired[int | None]
    last_words: NotRequired[str]


@dataclass
class Card:
    title: str
    dice: Sequence[Die] = ()
    sum: str = ""
    verdict: str = ""
    tone: str = ""
    lines: list[Line] = field(default_factory=list)
    befalls_the_reader: bool = False  # The Play tab then keeps room for all of it.
    banner: bool = False  # about the whole table, as a new scene is
    section: str = ""  # of the rules reference
    undrawn: Sequence[Die] = ()  # too many to draw, so a line lists them
    prose: str = ""  # in Markdown
    picture: int | None = None
    fallen: Sequence[Fallen] = ()
    moment: str = ""  # This time follows the title, and a page shows it in its reader's zone.

    def add(self, text: str, *, flagged: bool = False) -> None:
        if text:
            self.lines.append(Line(text, flagged))


SECTIONS = {"scene.start": "danger", "scene.danger": "danger", "style": "style", "status": "statuses"}
HOUSEKEEPING = (
    *("seat.", "table.", "catalog.", "note", "scene.prepare", "group.rename", "gear.add", "gear.edit", "gear.remove"),
    *("sheet.set", "sheet.add", "sheet.assign", "sheet.lock", "sheet.remove"),
    *("story.edit", "story.pin", "story.share", "handout.add", "handout.hide", "picture.", "sheet.last_words"),
    *("scene.picture", "scene.import", "pack.", "sheet.offer"),
)
Writer = Callable[[Any, Game], Card]  # it is given the values that its message declares
WRITERS: Registry[Writer] = Registry()


def card(message: str) -> Callable[[Writer], Writer]:
    """This serves a message whose values have no declared type. `Message.card` is the typed way."""

    def register(writer: Writer) -> Writer:
        WRITERS.add(message, writer)
        return writer

    return register


def personal_parts(entry: Entry, viewer: Viewer) -> tuple[str, ...]:
    """A part is for a sheet's player, or else for one seat."""
    return tuple(one for one in entry.personal if viewer.is_gm or int(one) in (viewer.seat, *viewer.sheets))


def values_for(entry: Entry, viewer: Viewer) -> Values:
    """These values are all that a member of the entry's audience may know of it. Every view of an entry starts here."""
    values = dict(translated(entry.public))
    each = []
    for sheet in sorted(personal_parts(entry, viewer), key=int):  # as PostgreSQL gives them back
        if int(sheet) in (entry.sheet, entry.seat) or "was" in entry.personal[sheet]:
            values |= translated(entry.personal[sheet])
        else:
            each.append({"sheet": int(sheet), **translated(entry.personal[sheet])})
    if each:
        values["each"] = each
    if viewer.is_gm:
        values |= translated(entry.secret)
    return values


def write(message: str, values: Values, game: Game) -> Card:
    written = WRITERS[message](values, game)
    written.fallen = values.get("fallen", ())
    if "groups" in values:
        written.lines.insert(0, Line(", ".join(map(group_name, values["groups"]))))
    if values.get("change") == "reroll":
        lines = {"style": _("Rerolled with a style die"), **game.rerolled_with}
        written.add(str(lines.get(values["paid"], _("Rerolled"))))
    if values.get("change") == "overrule":
        written.add(_("Overruled by the GM"), flagged=True)
    if values.get("typed"):
        written.add(_("Real dice, typed in"))
    if "reveals" in values:
        written.add(_("Revealed by the GM"))
    for loss in map(in_readers_language, (*values.get("warned", ()), *values.get("losses", ()))):
        if Line(loss, flagged=True) not in written.lines:
            written.add(loss, flagged=True)
    return written


def section_for(message: str, game: Game) -> str:
    """A section is found by the message's whole id, or else by the longest start of it."""
    while message:
        if section := game.sections.get(message) or SECTIONS.get(message):
            return section
        message = message.rpartition(".")[0]
    return ""


def is_housekeeping(message: str, game: Game) -> bool:
    return message.startswith((*HOUSEKEEPING, *game.housekeeping))


def group_name(name: str) -> str:
    return name or _("Main group")


def speaker(values: Values) -> str:
    who, by = values.get("who"), values["by"]
    if values.get("for_the_roller"):  # someone else has changed the roll, and its card says how
        return str(who)
    is_its_subject = who in values.get("names", ())  # as when it arrives on the scene
    return f"{who} ({by})" if who and who != by and not is_its_subject else str(by)


def plain_text(written: Card, values: Values) -> str:
    faces = " ".join(f"[{die.face}]" for die in written.dice)
    moment = f" {datetime.fromisoformat(written.moment):%Y-%m-%d %H:%M} UTC" if written.moment else ""
    head = " · ".join(filter(None, (written.title + moment, f"{faces} {written.sum}".strip(), written.verdict)))
    last_words = (f"{one['name']}: {one['last_words']}" for one in written.fallen if one.get("last_words"))
    lines = (line.text for line in written.lines)
    body = filter(None, (head, written.prose, *lines, *last_words, values.get("comment")))
    return isolated(f"{speaker(values)}: " + "\n".join(body))
