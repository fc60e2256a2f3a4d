"""What has been read comes onto the table in one entry. A preview is the same work, left unsaved."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.cast import bring_on
from campaign.actions.handouts import HANDOUTS
from campaign.actions.note_links import Links
from campaign.actions.notes import NOTES, check_room
from campaign.actions.preparations import PREPARED, Prepared
from campaign.actions.ready_characters import READY, offer, ready_rows
from campaign.actions.table import set_table
from campaign.catalog.rows import as_it_is, put, rows_at
from campaign.core.games import Game
from campaign.core.notebook import Note, Page, page_of
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.perform import Done, perform
from campaign.engine.play import Play
from campaign.engine.records import RecordKind, keep
from campaign.engine.stale_previews import Changed, refuse_if_stale
from campaign.log.cards import Card
from campaign.models import Picture, Seat, Table
from campaign.packs.format import MAX_MEGABYTES, as_in_an_adventure, open_pack
from campaign.packs.reading import Contents, Reader, stamps_of
from campaign.pictures.store import new_pictures, pictures_of
from rules.catalog.batches import CatalogChanged
from rules.catalog.files.importer import compared
from rules.catalog.models import in_readers_language
from rules.catalog.rows import CHARACTERS, KINDS
from rules.catalog.snapshot import SECRET
from rules.files import MEGABYTE
from rules.refusal import Phrase, Refusal
from rules.text import fold
from sheets.fields import Flag, Prose, clean
from sheets.models import Sheet, stored
from sheets.settings import secret_rows_offered
from sheets.words import say

NEW, CHANGED, LOST, SAME, LEFT_OUT = "new", "changed", "lost", "same", "left-out"
STATES = {
    NEW: gettext_lazy("New"),
    CHANGED: gettext_lazy("Changed"),
    LOST: gettext_lazy("Lost from the sheets"),
    SAME: gettext_lazy("Already there"),
    LEFT_OUT: gettext_lazy("Left out"),
}
NAMED_ON_THE_CARD = 12


class Line(NamedTuple):
    state: str
    what: str
    name: str
    edits: Sequence[tuple[str, str, str]] = ()  # each a column, as it is now, and as it will be


class NothingNew(Refusal):
    def __init__(self) -> None:
        super().__init__("nothing_new", Phrase("This table has all of that already."))


def _settings(play: Play, contents: Contents) -> list[Line]:
    changed = {name: value for name, value in contents.settings.items() if value != play.settings[name]}
    if changed:
        set_table(play, dict(changed))
    lines = [Line(CHANGED, _("setting"), say(play.game.settings[name].label)) for name in changed]
    return lines + [Line(LOST, "", in_readers_language(warning)) for warning in play.warnings]


def _rows(play: Play, contents: Contents) -> list[Line]:
    lines, written = [], []
    labels = {name: str(kind.model._meta.verbose_name) for name, kind in KINDS.items()}
    for row in contents.rows.values():
        before, what, name = as_it_is(play, *row.key), labels[row.kind], in_readers_language(row.name)
        if before is None:
            lines.append(Line(NEW, what, name))
        else:
            edits = compared(before.values | {SECRET: before.secret}, row.values | {SECRET: row.secret})
            lines.append(Line(CHANGED, what, name, edits.edits()) if edits.changed else Line(SAME, what, name))
        if lines[-1].state != SAME:
            written.append(row)
    put(play, written)
    return lines


def _switched_off(play: Play, contents: Contents) -> list[Line]:
    off, rows = set(play.settings.get("switched_off", ())), play.settings.catalog.rows
    if contents.off - off:
        play.table.settings = play.table.settings | {"switched_off": sorted(off | contents.off)}
    named = (one.split(":") for one in sorted(contents.off - off))
    return [Line(CHANGED, _("off"), in_readers_language(rows[kind][row]["name"])) for kind, row in named]


def _characters(play: Play, contents: Contents) -> Iterator[Line]:
    free = {row["id"] for row in ready_rows(play)} if contents.characters else set()
    offered, what = {READY.read(record).row for record in READY.open(play)}, _("on offer to newcomers")
    for row_id in dict.fromkeys(contents.characters):
        row = rows_at(play, CHARACTERS.name).get(row_id)
        names = {"en": row["name_en"], "ru": row["name_ru"]} if row else {"": row_id[:60]}
        is_here = row_id in offered or any(sheet.name in names.values() for sheet in play.sheets)
        yield Line(NEW if row_id in free else SAME if is_here else LEFT_OUT, what, in_readers_language(names))
    if new := [row_id for row_id in contents.characters if row_id in free]:
        offer(play, None, new)


def _sheets(play: Play, contents: Contents, numbers: Mapping[int, int], shown: set[int]) -> Iterator[Line]:
    for one in contents.sheets:
        extra, state = one.sheet.with_pictures(numbers), SAME
        here = next((sheet for sheet in play.sheets if sheet.name == extra.name), None)
        if here is None:
            offer(play, bring_on(play, play.groups[0], [extra])[0], line=one.line)
            state = NEW
        elif here.seat is None and READY.all(play, open=True, sheet=here.number):  # One that is played stays as it is.
            kind = play.kind_of(here)
            body = stored(kind.at_another_table(kind.read(Sheet(body=extra.body))))
            if (stored(kind.at_another_table(kind.read(here))), here.bio, here.portrait) != (
                body,
                extra.bio,
                extra.portrait,
            ):
                here.body, here.bio, here.portrait, state = body, extra.bio, extra.portrait, CHANGED
        shown.update(extra.pictures if state != SAME else ())
        yield Line(state, _("on offer to newcomers"), extra.name)


def _pages(play: Play, brought: Sequence[Note], shown: set[int]) -> Iterator[Line]:
    """A page takes the place of the GM's own with its title, or if it has none, with its first line."""

    def title_of(note: Note) -> str:
        return fold(note.title or note.text.partition("\n")[0])

    links, what = Links(play, play.actor), _("page")
    notes = {number: page.note for number, page in links.notebook.pages.items()}
    namesakes: dict[str, list[Page]] = defaultdict(list)
    for page in (page for page in links.notebook.pages.values() if page.note.seat is None):
        namesakes[title_of(page.note)].append(page)
    for note in brought:
        here, name = namesakes[title_of(note)], page_of(0, note).whole.title
        same = (one for one in here if (links.text_of(one), one.note.tags) == (note.text, note.tags))
        if old := next(same, None):
            here.remove(old)
            yield Line(SAME, what, name)
            continue
        # A file never shares a page that the GM has kept back, and never puts a private text on a shared one.
        meant = links.meant_by(note.text, {})
        if old := next((one for one in here if note.shared or not one.note.shared), None):
            here.remove(old)
            notes[old.number] = NOTES.update(NOTES.at(play, old.number), text=note.text, tags=note.tags, links=meant)
        else:
            notes[NOTES.add(play, replace(note, links=meant)).number] = note
        shown.update(note.pictures)
        yield Line(CHANGED if old else NEW, _("shared page") if (old.note if old else note).shared else what, name)
    check_room(notes.values(), None)


def _gist(kept: Any) -> Any:
    """The ids of a scene's handouts and clocks do not travel."""
    return as_in_an_adventure(kept) if isinstance(kept, Prepared) else kept


def _records(play: Play, kind: RecordKind[Any], what: str, brought: Sequence[Any], shown: set[int]) -> Iterator[Line]:
    """Each of the table's own stands for one of the pack's at most: its very like, or else one with the same title."""
    here = {record.number: kind.read(record) for record in kind.open(play)} if brought else {}
    is_the_same, gists = [], {number: _gist(held) for number, held in here.items()}
    for gist in map(_gist, brought):
        is_the_same.append(here.pop(next((number for number in here if gists[number] == gist), 0), None))
    for one, same in zip(brought, is_the_same, strict=True):
        name = one.title
        if same:
            yield Line(SAME, what, name)
            continue
        namesake = next((number for number, held in here.items() if held.title == one.title), None)
        here.pop(namesake or 0, None)
        keep(play, kind, namesake, one)
        shown.update(one.pictures)
        yield Line(CHANGED if namesake else NEW, what, name)


def _pictures(play: Play, contents: Contents) -> tuple[dict[int, int], list[Picture]]:
    known = contents.known_pictures
    if pictures_of(play.table).filter(number__in=known.values()).count() < len(set(known.values())):
        raise Changed
    new = {place: one for place, one in enumerate(contents.pictures, 1) if place not in known}
    made = new_pictures(play.table, play.seat.number, list(new.values())) if new else []
    return known | {place: picture.number for place, picture in zip(new, made, strict=True)}, made


def _take(play: Play, contents: Contents) -> list[Line]:
    if stamps_of(play) != contents.stamps:
        raise CatalogChanged
    numbers, pictures = _pictures(play, contents)
    shown: set[int] = set()
    lines = [
        *_settings(play, contents),
        *_rows(play, contents),
        *_switched_off(play, contents),
        *_characters(play, contents),
    ]
    lines += _sheets(play, contents, numbers, shown)
    lines += _pages(play, [one.with_pictures(numbers) for one in contents.notes], shown) if contents.notes else ()
    parts: list[tuple[RecordKind[Any], str, Sequence[Any]]] = [
        (HANDOUTS, _("handout"), contents.handouts),
        (PREPARED, _("prepared scene"), contents.scenes),
    ]
    for kind, what, brought in parts:
        lines += _records(play, kind, what, [one.with_pictures(numbers) for one in brought], shown)
    play.on_save += [picture.save for picture in pictures if picture.number in shown]
    return lines + [Line(LEFT_OUT, "", cause) for cause in contents.left_out]


def preview(gm: Seat, contents: Contents) -> list[Line]:
    with secret_rows_offered(True):
        return _take(Play(Table.objects.get(pk=gm.table_id), gm), contents)


def changes_something(lines: Sequence[Line]) -> bool:
    return any(line.state in (NEW, CHANGED) for line in lines)


def import_contents(gm: Seat, contents: Contents, promise: str = "", key: str = "") -> Done | None:
    """Nothing is logged if the table has it all."""
    try:
        return perform(gm, "pack.import", {"promise": promise}, key, ahead=contents)
    except NothingNew:
        return None


ARGUMENTS = {
    "adventure": Flag(gettext_lazy("The ready adventure")),
    "file": Prose("JSON", MAX_MEGABYTES * MEGABYTE, required=False),
}


def _read(gm: Seat, arguments: Mapping[str, Any]) -> Contents:
    given = clean(ARGUMENTS, {name: arguments[name] for name in ARGUMENTS if name in arguments})
    reader = Reader(gm)
    if given.get("adventure"):
        reader.adventure()
    if given.get("file") or not given.get("adventure"):
        reader.pack(open_pack("", given.get("file", "").encode()))
    return reader.contents


class ImportValues(CommonValues):
    new: int
    changed: int
    names: list[str]  # the first few
    scenes: list[int]


IMPORT = Message[ImportValues]("pack.import")


@action("pack.import", ARGUMENTS, roles=GM, reads_ahead=_read)
def bring_in(play: Play, **given: Any) -> Report:
    before = {record.number for record in PREPARED.open(play)}
    lines = _take(play, play.ahead or _read(play.seat, given))
    if not changes_something(lines):
        raise NothingNew
    refuse_if_stale(play, lines)
    counts = Counter(line.state for line in lines)
    told: ImportValues = {
        "new": counts[NEW],
        "changed": counts[CHANGED],
        "names": [line.name for line in lines if line.state in (NEW, CHANGED)][:NAMED_ON_THE_CARD],
        "scenes": [record.number for record in PREPARED.open(play) if record.number not in before],
    }
    return IMPORT.report(told, audience=BLIND)


@IMPORT.card
def import_card(values: ImportValues, game: Game) -> Card:
    card = Card(_("Imports: new {new}, changed {changed}").format(**values))
    card.add(" · ".join(values["names"]) + "…" * (values["new"] + values["changed"] > len(values["names"])))
    return card
