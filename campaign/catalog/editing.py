"""The GM writes one row, or drops the table's version of it."""

from __future__ import annotations

from typing import Any, NotRequired

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.catalog.fitting import check_fit
from campaign.catalog.rows import OWN, Checked, as_it_is, checked, free_id, kind_at, origins, put, rows_at
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play
from campaign.engine.row_users import uses
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from campaign.models import Record
from rules.catalog.files.columns import key, row_id
from rules.catalog.files.importer import compared
from rules.catalog.models import in_readers_language
from rules.catalog.rows import KINDS, Kind, Values, own_fields
from rules.catalog.snapshot import SECRET
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, AnyObject, Choice, Flag, Text

KIND = Choice(gettext_lazy("Catalog"), KINDS)
VALUES = AnyObject(gettext_lazy("The row"))
IS_SECRET = Flag(gettext_lazy("Secret"))
MOST_NAMED = 10


def label_of(kind: Kind, column: str) -> str:
    """A column such as `effects.2.amount` is named as the form names it."""
    *line, name = column.split(".")
    model: Any = kind.detail_model if line and kind.detail_model else kind.model
    labels = {field.name: model.label_of(field.name) for field in own_fields(model)} | {SECRET: IS_SECRET.label}
    if kind.detail_model:
        labels[kind.details] = kind.detail_model._meta.verbose_name_plural
    label = str(capfirst(labels[name])) if name in labels else column
    return f"{capfirst(model._meta.verbose_name)} {line[-1]}. {label}" if line and name in labels else label


def checked_row(state: TableState, kind: Kind, typed: Values) -> Checked:
    """A row with no id is a new one, and gets its id from its name."""
    values = {key(name): value for name, value in typed.items()}
    if isinstance(lines := values.get(kind.details), list):
        values[kind.details] = [line for line in lines if line != ""]  # A form sends this for a list with no lines.
    try:
        return checked(state, kind, [(1, values | {"id": values.get("id") or free_id(state, values)})])[0]
    except Refusal as refusal:
        if refusal.code != "bad_row":
            raise
        label = label_of(kind, str(refusal.values["column"]))
        raise Refusal("bad_argument", "{label}: {cause}", label=label, cause=refusal.values["cause"]) from None


class RowValues(CommonValues):
    kind: str
    row: str
    name: Words
    changed: NotRequired[list[str]]  # the columns, unless the row is new
    secret: NotRequired[bool]
    removed: NotRequired[bool]


WRITE = Message[RowValues]("catalog.write")


def write_row(play: Play, row: Checked) -> RowValues:
    before = as_it_is(play, *row.key)
    put(play, [row])
    check_fit(play, {row.key})
    told: RowValues = {"kind": row.kind, "row": row.values["id"], "name": row.name, "secret": row.secret}
    if before:
        told["changed"] = compared(before.values | {SECRET: before.secret}, row.values | {SECRET: row.secret}).changed
    return told


@action("catalog.write", {"kind": KIND, "values": VALUES, "secret": IS_SECRET}, roles=GM)
def write(play: Play, kind: str, values: Values, secret: bool | None = None) -> Report:
    """What is left out stays as it is, or gets its default. The id of a server's row makes this table's version."""
    row = checked_row(play, kind_at(play, kind), values if secret is None else values | {SECRET: secret})
    refuse_if_stale(play, as_it_is(play, *row.key))
    return WRITE.report(write_row(play, row), audience=BLIND)


def titled(title: str, values: RowValues) -> Card:
    kind = KINDS[values["kind"]].model._meta.verbose_name
    return Card(title.format(name=in_readers_language(values["name"]), kind=kind))


@WRITE.card
def write_card(values: RowValues, game: Game) -> Card:
    if "changed" not in values:
        card = titled(_("Adds to the catalog: {name} ({kind})"), values)
        card.add(str(IS_SECRET.label) if values.get("secret") else "")
        return card
    card = titled(_("Changes in the catalog: {name} ({kind})"), values)
    card.add(", ".join(dict.fromkeys(label_of(KINDS[values["kind"]], column) for column in values["changed"])))
    return card


RESTORE = Message[RowValues]("catalog.restore")


@action("catalog.restore", {"kind": KIND, "row": Text(gettext_lazy("The row"), MAX_NAME)}, roles=GM)
def restore(play: Play, kind: str, row: str) -> Report:
    """The server's row comes back. A row that only this table has is removed."""
    known = [play.settings.catalog.rows[kind][one] for one in rows_at(play, kind_at(play, kind).name)]
    found = play.settings.row(kind, row_id(row), known)
    own = play.settings.catalog.own.get((kind, found["id"]))
    record = own and play.get(Record, own.number)
    if not (own and record):
        raise Refusal("not_changed", Phrase("This table plays with the server's version of that row already."))
    name, is_removed = own.by_language["name"], origins(play, kind)[found["id"]] == OWN
    if is_removed and (users := [*dict.fromkeys(user for *used, user in uses(play) if tuple(used) == own.key)]):
        cause = Phrase("“{name}” is in use, so it can only be retired. It is used by: {users}.")
        named = ", ".join(users[:MOST_NAMED]) + "…" * (len(users) > MOST_NAMED)
        raise Refusal("in_use", cause, name=in_readers_language(name), users=named)
    record.open = False
    play.forget_catalog()
    check_fit(play, {own.key})
    if is_removed and play.settings.is_off(*own.key):  # A later row with this id must not be born switched off.
        off = [one for one in play.settings["switched_off"] if one != ":".join(own.key)]
        play.table.settings = play.table.settings | {"switched_off": off}
    return RESTORE.report({"kind": kind, "row": found["id"], "name": name, "removed": is_removed}, audience=BLIND)


@RESTORE.card
def restore_card(values: RowValues, game: Game) -> Card:
    if values.get("removed"):
        return titled(_("Removes from the catalog: {name} ({kind})"), values)
    return titled(_("Goes back to the server's version: {name} ({kind})"), values)
