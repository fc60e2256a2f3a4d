"""The GM undoes an entry, and a player takes back a slip. Either adds an entry and erases nothing."""

from __future__ import annotations

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.engine.actions import ACTIONS, ENTRY, GM, Report, action
from campaign.engine.invariants import reverse_within_invariants
from campaign.engine.messages import CommonValues, Message, Nothing
from campaign.engine.perform import MAX_AMENDED
from campaign.engine.play import Play
from campaign.engine.topics import EVERYTHING
from campaign.engine.undo import resting_on
from campaign.log.cards import Card, Values, speaker, write
from campaign.log.entries import has_something_to_undo, is_final
from campaign.log.passages import HANDOUT, POST
from campaign.models import Entry, Seat
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fields import Flag
from sheets.models import Sheet

MAX_NAMED = 12


def _named(message: str, values: Values, game: Game) -> str:
    written = write(message, values, game)
    return f"{speaker(values)}: {written.title or next((line.text for line in written.lines), '')}"


class Undone(TypedDict):
    seq: int
    message: str
    values: Values  # its public part


class Chain(TypedDict, total=False):
    also: list[Undone]
    in_all: int


class UndoValues(CommonValues, Chain):
    undone: int
    message: str
    values: Values


UNDO = Message[UndoValues, Nothing, Chain]("log.undo")


def _retracted(play: Play, entry: Entry) -> Entry:
    """A post or a handout is undone because it should not be there. Only its author and the GM keep what it had."""
    if entry.message not in (POST, HANDOUT) or entry.undone_by:
        return entry
    held = play.reword(entry)
    blank = {name: value for name, value in (("title", ""), ("text", ""), ("picture", None)) if name in held.public}
    words = {name: held.public[name] for name in blank}
    held.secret, held.personal = held.secret | words, held.personal | {str(held.seat): words}
    return play.reword(held, **blank)


def _report(play: Play, entry: Entry, later: list[Entry]) -> Report:
    seqs = [entry.seq, *(one.seq for one in later)]
    log = Entry.objects.filter(table=play.table)
    in_all = len(seqs)
    # Those who saw a roll only when it was revealed must see it struck through as well.
    if any(one.revealed for one in (entry, *later)):
        reveals = log.filter(seq__gt=entry.seq, action="log.reveal", undone_by=None)
        seqs += [one.seq for one in reveals if set(one.refers).intersection(seqs)]
    amends = [*seqs, *log.filter(abandoned_by__in=seqs).order_by("-seq").values_list("seq", flat=True)[:MAX_AMENDED]]
    play.on_save.append(lambda: log.filter(seq__in=seqs).update(undone_by=play.seq))
    play.on_save.append(lambda: log.filter(abandoned_by__in=seqs).update(abandoned_by=None))
    entry, *later = (_retracted(play, one) for one in (entry, *later))
    # The later ones may have other audiences, so only the GM is told what they were.
    also: list[Undone] = [{"seq": one.seq, "message": one.message, "values": one.public} for one in later[:MAX_NAMED]]
    public: UndoValues = {"undone": entry.seq, "message": entry.message, "values": entry.public}
    secret: Chain = {"also": also, "in_all": in_all} if later else {}
    follows = None if entry.revealed else entry
    redraw = bool(later) or EVERYTHING in entry.topics
    return UNDO.report(
        public,
        secret=secret,
        follows=follows,
        for_every_group=entry.revealed,
        refers=seqs,
        amends=amends,
        redraw=redraw,
    )


@action(
    "log.undo",
    {"entry": ENTRY, "with_later": Flag(gettext_lazy("Undo the entries that build on it too"))},
    roles=GM,
    rehearsed=True,
)
def undo(play: Play, entry: int, with_later: bool = False) -> Report:
    target = play.entry_at(entry)
    if target.undone_by:
        raise Refusal("already_undone", Phrase("Entry {number} has already been undone."), number=entry)
    if is_final(target):
        raise Refusal("cannot_undo", Phrase("Undoing, revealing and seating cannot be undone."))
    if not has_something_to_undo(target):
        raise Refusal("nothing_to_undo", Phrase("Entry {number} changed nothing."), number=entry)
    later = resting_on(play, target)
    _check_may_go(play, later, with_later)
    for_the_invariants = reverse_within_invariants(play, [target, *later])
    _check_may_go(play, for_the_invariants, with_later)
    return _report(play, target, sorted([*later, *for_the_invariants], key=lambda one: one.seq))


def _check_may_go(play: Play, later: list[Entry], with_later: bool) -> None:
    if blocker := next((one for one in later if is_final(one) or not with_later), None):
        cause = Phrase("Entry {number} ({what}) came later and builds on this one, and it cannot be undone.")
        if not is_final(blocker):
            cause = Phrase(
                "Entry {number} ({what}) came later and builds on this one. Undo it first, or both with “with_later”."
            )
        raise Refusal("built_upon", cause, number=blocker.seq, what=_named(blocker.message, blocker.public, play.game))


@action("log.take_back", roles=(Seat.PLAYER,), rehearsed=True)
def take_back(play: Play) -> Report:
    """A player may take back their own latest sheet edit or counter change, and none before it."""
    edits = [one.id for one in ACTIONS.values() if one.is_edit]
    entry = Entry.objects.filter(table=play.table, seat=play.seat.number, action__in=edits).order_by("-seq").first()
    sheet = play.get(Sheet, entry.sheet) if entry else None
    if entry is None or sheet is None or entry.undone_by or not entry.changes or not play.actor.controls(sheet):
        raise Refusal("nothing_to_undo", Phrase("You have no edit to take back."))
    if resting_on(play, entry) or reverse_within_invariants(play, [entry]):
        raise Refusal("built_upon", Phrase("That value has been changed again since. Ask the GM."))
    build = play.kind_of(sheet).build
    if sheet.locked and any(path[0] == "body" and path[1] in build for _kind, _number, path, *_values in entry.changes):
        raise Forbidden("build_locked", Phrase("The GM has locked this sheet's build."))
    return _report(play, entry, [])


@UNDO.card
def undo_card(values: UndoValues, game: Game) -> Card:
    written = Card("↶ " + _("Undo: {what}").format(what=_named(values["message"], values["values"], game)))
    if "also" in values:
        written.add(
            _("With what was built on it. Entries in all: {count}").format(count=values["in_all"]), flagged=True
        )
        for one in values["also"]:
            written.add(_named(one["message"], one["values"], game))
    return written
