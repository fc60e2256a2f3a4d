from __future__ import annotations

from functools import partial

from django.utils.translation import gettext

from campaign.actions.sheets import NEW_SHEET
from campaign.catalog.rows import Checked, as_it_is, put
from campaign.engine.actions import GM, Report, action
from campaign.engine.play import Play
from campaign.files import format as shapes
from campaign.files.catalog_rows import check_kinds, only_those_used, own_rows_among
from campaign.files.checks import alone_at_a_table, check_sheet, checking, require
from campaign.models import Group
from campaign.pictures.decoding import as_exported
from campaign.pictures.store import new_picture
from campaign.prose.pictures import without_pictures
from rules.catalog.models import in_readers_language
from rules.catalog.rows import KINDS
from rules.files import MEGABYTE, damaged_at
from rules.lists import MAX_ITEMS
from rules.refusal import Phrase, Refusal
from sheets.fields import Prose
from sheets.stash import STASH
from sheets.words import each_language, say

MOST_ROWS = 4 * MAX_ITEMS


def _changed_for_all(row: Checked) -> str:
    told = gettext("The character has brought another version of “{row}”, which now holds for the whole table.")
    return told.format(row=in_readers_language(row.name))


def _take_rows(play: Play, character: shapes.CharacterFile) -> None:
    with checking("body"):
        used = play.game.kind(character.kind).rows_used(character.body)
        require(len(used) <= MOST_ROWS, "skills, perks")
    check_kinds(catalog := only_those_used(character.catalog, used))
    for name in (name for name in KINDS if name in catalog and name in play.game.catalog):
        rows = own_rows_among(play, KINDS[name], catalog[name])
        play.warnings += [each_language(partial(_changed_for_all, row)) for row in rows if as_it_is(play, *row.key)]
        put(play, rows)


@action("sheet.import", {"file": Prose("JSON", shapes.MAX_CHARACTER_MEGABYTES * MEGABYTE)}, roles=GM, group=True)
def bring_in(play: Play, group: Group, file: str) -> Report:
    """An imported character comes with no player, and the GM then assigns one."""
    character: shapes.CharacterFile = shapes.open_file(file.encode(), shapes.CHARACTER, shapes.CharacterFile)
    if character.game != play.game.id or character.kind not in {kind.id for kind in play.game.kinds} - {STASH}:
        raise Refusal("foreign_file", Phrase("This character belongs to another game: {game}."), game=character.game)
    if not character.name.strip():
        raise damaged_at("name", gettext("it is empty."))
    _take_rows(play, character)
    settings = play.settings
    sheet = play.add_sheet(character.name, seat=None, group=group, kind=character.kind)
    sheet.notes, sheet.bio = without_pictures(character.notes), without_pictures(character.bio)
    sheet.body, sheet.status_state = character.body, character.statuses
    if character.portrait:
        with checking("portrait"):
            portrait = new_picture(play.table, play.seat.number, as_exported(character.portrait))
        sheet.portrait = portrait.number
        play.on_save.append(portrait.save)
    with checking("body"):
        check_sheet(sheet, play.game, settings)
        play.game.check_imported(alone_at_a_table(sheet, play.game, settings))
    kind = play.kind_of(sheet)
    kind.write(sheet, kind.at_another_table(kind.read(sheet)))
    if misfits := ", ".join(kind.misfits(kind.read(sheet), settings))[:300]:
        cause = Phrase("This table's rules have no place for these, so they are kept out of sight: {names}")
        play.warnings.append(each_language(lambda: say(cause).format(names=misfits)))
    sheet.hidden = character.hidden and kind.can_hide
    return NEW_SHEET.report({"holder": None}, sheet=sheet)
