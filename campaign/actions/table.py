"""The table's name, day and settings."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.table_settings import TABLE_FIELDS, table_fields, without_lists
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.play import Play
from campaign.log.cards import Card, Values, card
from campaign.log.edits import edit_lines
from campaign.models import new_token
from rules.catalog.models import in_readers_language
from rules.catalog.rows import KINDS
from sheets.fields import MAX_NAME, Choice, Flag, Text


@action("table.set", roles=GM, writes=table_fields)
def set_table(play: Play, values: dict[str, Any]) -> Report:
    table = play.table
    before = play.settings | {"name": table.name, "day": table.day}
    edits = {name: [before[name], value] for name, value in values.items() if value != before[name]}
    for name, (_old, value) in edits.items():
        if name in TABLE_FIELDS:
            setattr(table, name, value)
        else:
            table.settings = {**table.settings, name: value}
    for sheet in play.sheets:
        kind = play.kind_of(sheet)
        kind.write(sheet, kind.correct(kind.read(sheet), {}, play.settings))
    shown = {name: edit for name, edit in edits.items() if name in without_lists(before)}
    return Report("table.set", {"edits": shown}, secret={"edits": edits}, audience=None if shown else BLIND)


@card("table.set")
def set_card(values: Values, game: Game) -> Card:
    return Card(_("Changes the settings"), lines=edit_lines(values["edits"], table_fields(game)))


@action("table.new_join_link", roles=GM)
def new_join_link(play: Play) -> Report:
    play.table.join_token = new_token()
    return Report("table.new_join_link", audience=BLIND)


@card("table.new_join_link")
def join_link_card(values: Values, game: Game) -> Card:
    return Card(_("Replaces the join link"))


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
    off = set(play.settings.get("switched_off", ())) - {f"{kind}:{found['id']}"} | (
        {f"{kind}:{found['id']}"} if not on else set()
    )
    play.table.settings = {**play.table.settings, "switched_off": sorted(off)}
    return Report("catalog.switch", {"row": found["name"], "on": on}, audience=BLIND)


@card("catalog.switch")
def switch_card(values: Values, game: Game) -> Card:
    return Card(f"{in_readers_language(values['row'])}: {_('on') if values['on'] else _('off')}")


@action("table.archive", {"archived": Flag(gettext_lazy("Archived"))}, roles=GM, when_archived=True)
def archive(play: Play, archived: bool = True) -> Report:
    play.table.archived = archived
    return Report("table.archive", {"archived": archived})


@card("table.archive")
def archive_card(values: Values, game: Game) -> Card:
    return Card(_("The table is archived") if values["archived"] else _("The table is open again"), banner=True)
