"""`perform` locks the table, checks who may act, drops a repeat, runs the rule, saves, logs, and tells the pages."""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction

from campaign.core import queries
from campaign.core.games import GAMES
from campaign.core.notebook import NOTE
from campaign.core.own_rows import ROW, new_stamp
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import ACTIONS, Action
from campaign.engine.arguments import bind, read_ahead
from campaign.engine.asks import ASKS, answered_by
from campaign.engine.audiences import address_of, keep_words_with_seats, withhold_private_costs
from campaign.engine.dropping import WouldDrop, drop_what_has_left
from campaign.engine.hooks import IN_THE_TRANSACTION, Committed, run_after_commit
from campaign.engine.play import Play
from campaign.engine.rates import ACTING
from campaign.engine.stale_previews import as_rehearsed, refuse_if_stale
from campaign.engine.text_share import count_text
from campaign.engine.topics import EVERYTHING, UNSEEN, topics
from campaign.log.search import index
from campaign.log.translated_names import add_translations
from campaign.models import Entry, Record, Seat, Table
from rules.catalog.models import in_readers_language
from rules.dice.source import TypedDice
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fields import check_no_private_tag
from sheets.models import stored
from sheets.settings import secret_rows_offered

MAX_KEY = 200
MAX_AMENDED = 600  # more cards than a page holds

# SQLite has one writer, and makes the others poll with growing sleeps. Threads that queue here take turns at once.
_sqlite_writer = threading.RLock()


class Unseated(Refusal):
    status = 401

    def __init__(self) -> None:
        super().__init__("bad_token", Phrase("You have no seat here, or its link was revoked. Ask the GM for a link."))


class NotAdmitted(Forbidden):
    def __init__(self) -> None:
        super().__init__("not_admitted", Phrase("The GM has not let you in yet."))


class UnknownAction(Refusal):
    status = 404


class KeyReused(Refusal):
    status = 409


@dataclass(frozen=True)
class Done:
    entry: Entry
    play: Play

    def as_committed(self) -> Committed:
        """What has not been read yet would come as it is now, so only a change to sheets alone has an earlier state."""
        entry = self.entry
        is_plain = all(kind == "sheet" and path != ["removed"] for kind, _number, path, *_values in entry.changes)
        is_told = entry.changes and is_plain and not (entry.view or entry.amends)
        return Committed(entry, self.play.copy(), self.play.earlier_state() if is_told else None)


@contextmanager
def writing() -> Iterator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def perform(seat: Seat, action: str, arguments: Mapping[str, Any], key: str = "", *, ahead: Any = None) -> Done:
    """`ahead` is what the action `reads_ahead`, if the caller has that already."""
    if len(key) > MAX_KEY or not key.isprintable():
        raise Refusal("bad_key", Phrase("An idempotency key is up to {limit} printable characters."), limit=MAX_KEY)
    if seat.role != Seat.GUEST:
        ACTING.count(seat.token)
    digest = hashlib.md5(json.dumps([action, arguments], sort_keys=True).encode(), usedforsecurity=False).hexdigest()
    read_ahead(arguments)
    if ahead is None and action in ACTIONS and (read := ACTIONS[action].reads_ahead):
        permitted(seat, seat.table, action)
        ahead = read(seat, arguments)
    with writing():
        table = queries.first(Table, id=seat.table_id, for_update=True)
        if table is None:
            raise Unseated
        play = Play(table, _seat_as_it_is_now(seat, table))
        chosen, play.ahead = permitted(play.seat, table, action), ahead
        if key and (first := queries.first(Entry, table_id=table.pk, seat=seat.number, key=key, key__gt="")):
            if first.digest != digest:
                raise KeyReused("key_reused", Phrase("This idempotency key was already used for a different request."))
            return Done(first, play)
        entry = run(play, chosen, arguments)
        has_seen_its_card = bool(play.promise and chosen.rehearsed)
        if has_seen_its_card:
            refuse_if_stale(play, as_rehearsed(play, entry))
        if "dropping" in arguments and not (has_seen_its_card and play.seat.is_gm):
            _ask_before_dropping(play, chosen, arguments)
        if chosen.is_a_choice and (same := _same_choice(play, entry)):
            return Done(same, play)
        count_text(play)
        entry.key, entry.digest = key, digest if key else ""
        _save(play, entry)
    transaction.on_commit(lambda: run_after_commit(Done(entry, play).as_committed()), robust=True)
    return Done(entry, play)


def permitted(seat: Seat, table: Table, action_id: str) -> Action:
    action = ACTIONS.get(action_id)
    if action is None:
        raise UnknownAction("unknown_action", Phrase("There is no action “{action}”."), action=action_id[:40])
    if seat.role == Seat.WAITING and seat.role not in action.roles:
        raise NotAdmitted
    if not action.belongs_to(GAMES[table.game]):
        raise UnknownAction("unknown_action", Phrase("“{action}” belongs to another game."), action=action_id)
    if table.archived and not action.when_archived:
        raise Refusal("archived", Phrase("This table is archived. The GM can bring it back in Settings."))
    if seat.role not in action.roles:
        cause = Phrase("Only the GM can do this.") if Seat.GM in action.roles else Phrase("This seat cannot do this.")
        raise Forbidden("not_allowed", cause)
    return action


def run(play: Play, action: Action, arguments: Mapping[str, Any]) -> Entry:
    """The action runs in memory and nothing is saved, so this alone is a rehearsal."""
    with secret_rows_offered(play.seat.is_gm):
        return _run(play, action, arguments)


def _run(play: Play, action: Action, arguments: Mapping[str, Any]) -> Entry:
    values = bind(play, action, arguments)
    roller = values.get("sheet") if action.audience and not action.is_edit else None
    asked = answered_by(play, roller, action.id, values) if roller else None
    if asked and ASKS.read(asked).private:
        play.audience = PRIVATE
    report = action.run(play, **values)
    sheet = report.sheet or (None if report.roll and not report.roll.sheet else values.get("sheet"))

    public: dict[str, Any] = {"by": play.seat.name}
    if sheet:
        public |= {"sheet": sheet.number, "who": sheet.name}
    group = values.get("group")
    if isinstance(group, int):  # an argument of the action's own, which only some calls give
        group = play.group_at(group)
    if group and len(play.groups) > 1:
        public["groups"] = [group.name]
    if play.comment:
        check_no_private_tag(play.comment)
        public["comment"] = play.comment
    if play.fallen:
        public["fallen"] = [{"sheet": one.number, "name": one.name, "portrait": one.portrait} for one in play.fallen]
    if isinstance(play.dice, TypedDice):
        play.dice.check_all_used()
        public["typed"] = True

    if report.abandons_after is not None:
        since = Entry.objects.filter(table=play.table, seq__gt=report.abandons_after, abandoned_by=None)
        since = since.exclude(seq__in=report.still_standing)
        report.amends += since.order_by("-seq").values_list("seq", flat=True)[:MAX_AMENDED]
        play.on_save.append(lambda: since.update(abandoned_by=play.seq))
    entry = Entry(
        table=play.table,
        seq=play.seq,
        action=action.id,
        seat=play.seat.number,
        sheet=sheet.number if sheet else None,
        roll=report.roll.number if report.roll else None,
        message=report.message,
        public=stored(public | report.public),
        personal=stored(report.personal),
        secret=stored(report.secret),
        topics=EVERYTHING if report.redraw else UNSEEN if report.is_unseen else "",
        **address_of(play, report, sheet, group),
    )
    keep_words_with_seats(play, entry)
    withhold_private_costs(play, entry)
    if asked:
        asked.open = False
        play.note(asked)
    built_on = {one.made_by if isinstance(one, Record) else one.number for one in play.built_on()}
    entry.refers = sorted((built_on | play.also_built_on) - {0, play.seq}) if report.refers is None else report.refers
    drop_what_has_left(play, entry)
    if play.warnings:
        entry.secret["warned"] = play.warnings
    entry.amends = [*report.amends, *play.reworded]
    if any(kind.is_named_by_template for kind in play.game.kinds):
        add_translations(entry, [*play.sheets, sheet] if sheet else play.sheets)
    return entry


@dataclass(frozen=True)
class _LoadedDice:
    high: bool

    def roll(self, sides: int) -> int:
        return sides if self.high else 1


def _ask_before_dropping(play: Play, action: Action, arguments: Mapping[str, Any]) -> None:
    """A question throws the server's dice away, so it is asked only about what goes however they fall."""
    losses = play.dropped
    for high in (False, True) if losses and action.dice and not isinstance(play.dice, TypedDice) else ():
        rehearsal = Play(Table.objects.get(pk=play.table.pk), play.seat)
        rehearsal.dice = _LoadedDice(high)
        with suppress(Refusal):
            run(rehearsal, action, arguments)
        losses = [one for one in losses if one in rehearsal.dropped]
    warnings = [*map(in_readers_language, play.warnings)]
    if (losses or warnings) and arguments["dropping"] != (refusal := WouldDrop(losses, warnings)).digest:
        raise refusal


def _same_choice(play: Play, entry: Entry) -> Entry | None:
    if play.comment or play.changed():
        return None
    earlier = Entry.objects.filter(table=play.table, seat=entry.seat, sheet=entry.sheet, undone_by=None)
    return earlier.filter(action=entry.action).order_by("-seq").first()


def _seat_as_it_is_now(seat: Seat, table: Table) -> Seat:
    """The link may have been revoked while this request waited for the lock."""
    if seat.role == Seat.GUEST:
        return seat
    if not Seat.table.is_cached(seat) or seat.table.seq != table.seq:  # a socket may have held this one for hours
        current = queries.first(Seat, id=seat.pk, token=seat.token)
        if current is None:
            raise Unseated
        seat = current
    if seat.removed:
        raise Unseated
    return seat


def _save(play: Play, entry: Entry) -> None:
    changed = play.changed()
    for piece, _before, _changes in changed:
        if isinstance(piece, Entry):
            index(piece, play.game)
        if not isinstance(piece, Table):
            queries.save(piece)
    for write in play.on_save:
        write()
    play.table.seq = entry.seq
    kinds = {piece.kind for piece, _before, _changes in changed if isinstance(piece, Record)}
    if ROW in kinds:
        play.table.rows_stamp = new_stamp()
    if NOTE in kinds:
        play.table.notes_stamp = new_stamp()
    queries.save(play.table)
    entry.changes = [change for _piece, _before, changes in changed for change in changes]
    entry.topics = topics(play, changed, entry)
    index(entry, play.game)
    queries.save(entry)
    for hook in IN_THE_TRANSACTION:
        hook(play.table, entry)
