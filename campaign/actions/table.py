"""The GM changes the table's name, day and settings."""

from __future__ import annotations

from typing import Any, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.table_settings import TABLE_FIELDS, table_fields, without_lists
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Edits, Message, Nothing, Words
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.log.edits import edit_lines
from campaign.models import new_token
from rules.catalog.models import in_readers_language
from rules.catalog.rows import KINDS
from sheets.changes import CHANGES, with_changes
from sheets.fields import MAX_NAME, Choice, Flag, Text


class SettingsEdits(TypedDict):
    edits: Edits  # the GM's take the place of the public ones


class SettingsValues(CommonValues, SettingsEdits):
    pass


SETTINGS_EDIT = Message[SettingsValues, Nothing, SettingsEdits]("table.set")


@action("table.set", {"changes": CHANGES}, roles=GM, writes=table_fields)
def set_table(play: Play, values: dict[str, Any], changes: dict[str, Any] | None = None) -> Report:
    table = play.table
    before = play.settings | {"name": table.name, "day": table.day}
    values |= with_changes(table_fields(play.game), before | values, changes or {})
    edits = {name: (before[name], value) for name, value in values.items() if value != before[name]}
    for name, (_old, value) in edits.items():
        if name in TABLE_FIELDS:
            setattr(table, name, value)
        else:
            table.settings = {**table.settings, name: value}
    play.game.settings_changed(play, before)
    for sheet in play.sheets:
        kind = play.kind_of(sheet)
        kind.write(sheet, kind.correct(kind.read(sheet), {}, play.settings))
    shown = {name: edit for name, edit in edits.items() if name in without_lists(before)}
    return SETTINGS_EDIT.report({"edits": shown}, secret={"edits": edits}, audience=None if shown else BLIND)


@SETTINGS_EDIT.card
def set_card(values: SettingsValues, game: Game) -> Card:
    return Card(_("Changes the settings"), lines=edit_lines(values["edits"], table_fields(game)))


NEW_JOIN_LINK = Message[CommonValues]("table.new_join_link")


@action("table.new_join_link", roles=GM)
def new_join_link(play: Play) -> Report:
    play.table.join_token = new_token()
    return NEW_JOIN_LINK.report({}, audience=BLIND)


@NEW_JOIN_LINK.card
def join_link_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Replaces the join link"))


class SwitchValues(CommonValues):
    row: Words
    on: bool


SWITCH = Message[SwitchValues]("catalog.switch")


@action(
    "catalog.switch",
    {
        "kind": Choice(gettext_lazy("Catalog"), KINDS),
        "row": Text(gettext_lazy("Item"), MAX_NAME),
        "on": Flag(gettext_lazy("on"), required=True),
    },
    roles=GM,
)
def switch(play: Play, kind: str, row: str, on: bool) -> Report:
    found = play.settings.row(kind, row, list(play.settings.catalog.rows[kind].values()))
    off, key = set(play.settings.get("switched_off", ())), f"{kind}:{found['id']}"
    if on:
        off.discard(key)
    else:
        off.add(key)
    play.table.settings = {**play.table.settings, "switched_off": sorted(off)}
    return SWITCH.report({"row": found["name"], "on": on}, audience=BLIND)


@SWITCH.card
def switch_card(values: SwitchValues, game: Game) -> Card:
    return Card(f"{in_readers_language(values['row'])}: {_('on') if values['on'] else _('off')}")


class ArchiveValues(CommonValues):
    archived: bool


ARCHIVE = Message[ArchiveValues]("table.archive")


@action("table.archive", {"archived": Flag(gettext_lazy("Archived"))}, roles=GM, when_archived=True)
def archive(play: Play, archived: bool = True) -> Report:
    play.table.archived = archived
    return ARCHIVE.report({"archived": archived})


@ARCHIVE.card
def archive_card(values: ArchiveValues, game: Game) -> Card:
    return Card(_("The table is archived") if values["archived"] else _("The table is open again"), banner=True)
