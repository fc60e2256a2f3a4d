"""A load takes the party, the enemies and the scene back. Fate points and the log stay as they are."""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.clocks import CLOCKS
from campaign.actions.handouts import ON_STAGE
from campaign.actions.money import money_of
from campaign.actions.preparations import PREPARED
from campaign.actions.sheets import logged_view, sheet_fields
from campaign.core.games import Game
from campaign.core.withheld import show_what_has_changed
from campaign.engine.actions import GM, Report, action
from campaign.engine.asks import ASKS
from campaign.engine.messages import CommonValues, Edits, Message, Words
from campaign.engine.play import Play
from campaign.fallout.actions.injuries import CRITICALS
from campaign.fallout.actions.saves import PROPOSALS, SAVES, Save, current_save
from campaign.fallout.actions.since_the_save import (
    deposits_of,
    gear_steps,
    in_transfers,
    paid_to_outsiders,
    scenes_played,
    standing_entries,
    stretch_since,
    style_from_outside,
)
from campaign.log.cards import Card
from campaign.log.edits import edit_lines
from campaign.log.passages import PASSAGES, PassageKind
from campaign.models import Entry, Record, Roll
from rules.catalog.models import in_readers_language
from rules.fallout import belongings, saves
from rules.fallout.belongings import Gear
from rules.fallout.dweller import Dweller
from rules.fallout.saves import Window
from rules.refusal import Phrase, Refusal
from rules.style import MAX_DICE
from sheets.fallout.dweller import DWELLER
from sheets.fields import Id
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet, stored


class Restored(TypedDict):
    name: str
    kind: str
    edits: Edits
    back: bool  # in the game, after a death or a removal
    statuses: NotRequired[list[Words]]  # as they are again, if they have changed


class LoadValues(CommonValues):
    elapsed: int
    gone: list[str]
    scene: str  # empty if it is the same
    day: NotRequired[int]  # if it is another
    each: NotRequired[list[Restored]]


LOAD = Message[LoadValues, Restored]("fallout.load")
PASSAGES.add(LOAD.id, PassageKind("event", with_lines=False))


def _restore(play: Play, sheet: Sheet, save: Save) -> Restored | None:
    saved, elapsed = save.sheets[str(sheet.number)], save.window.elapsed
    before, was_out = logged_view(play, sheet), sheet.retired or sheet.removed
    now = DWELLER.read(sheet) if sheet.kind == DWELLER.id else None
    sheet.removed = False
    for name, value in saved.items():
        setattr(sheet, name, value)
    had, sheet.status_state = sheet.statuses, stored(save.statuses.get(str(sheet.number), ()))
    if now:
        DWELLER.write(
            sheet, saves.load(now, msgspec.convert(saved["body"], Dweller), None if sheet.retired else elapsed)
        )
    show_what_has_changed(sheet, play.earlier(sheet))
    after = logged_view(play, sheet)
    edits = {
        name: (before[name], after[name]) for name in sheet_fields(play.game, sheet) if before[name] != after[name]
    }
    back = was_out and not sheet.retired
    restored: Restored = {"name": sheet.name, "kind": sheet.kind, "edits": edits, "back": back}
    if had != sheet.statuses:
        restored["statuses"] = [one.name for one in sheet.statuses]
    return restored if edits or back or "statuses" in restored else None


def _with_gifts_settled(play: Play, save: Save, stretch: list[Entry], outsiders: set[int]) -> dict[str, dict[str, Any]]:
    """The saved sheets lose what they have given to outsiders, and keep what they have got from them."""
    saved = {int(number): msgspec.convert(one["body"].get("gear", []), Gear) for number, one in save.sheets.items()}
    every_sheet = [*play.find(Sheet), *play.find(Sheet, removed=True)]
    now = {sheet.number: play.kind_of(sheet).read(sheet).gear for sheet in every_sheet}
    gear = belongings.after_a_load(saved, now, outsiders, gear_steps(stretch, now, saved))
    outside = [sheet for sheet in play.sheets if sheet.number in outsiders]
    money = belongings.money_after_a_load(
        {int(number): one["body"].get("money", 0) for number, one in save.sheets.items()},
        {sheet.number: money_of(sheet) for sheet in outside},
        paid_to_outsiders(stretch, outsiders),
        deposits_of(stretch, outsiders),
    )
    for sheet in (one for one in outside if (gear[one.number], money[one.number]) != (now[one.number], money_of(one))):
        DWELLER.write(sheet, replace(DWELLER.read(sheet), gear=gear[sheet.number], money=money[sheet.number]))
    gained, settled = style_from_outside(stretch, outsiders), {}
    for number, one in save.sheets.items():
        dice = min(max(0, one["style_state"].get("dice", 0) + gained[int(number)]), MAX_DICE)
        body = one["body"] | {"gear": stored(gear[int(number)]), "money": money[int(number)]}
        settled[number] = one | {"body": body, "style_state": one["style_state"] | {"dice": dice}}
    return settled


@action("fallout.load", {"loads": Id("loads", required=False)}, roles=GM, rehearsed=True)
def load(play: Play, loads: int | None = None) -> Report:
    """`loads` is how often the caller knew the save to have been loaded, so that a second tap loads nothing."""
    record, group = current_save(play), play.groups[0]
    save = SAVES.read(record)
    saves.check_open(save.window)
    if loads not in (None, save.loads):
        raise Refusal("already_loaded", Phrase("The game has just been loaded."))

    outsiders = {one.number for one in play.sheets if one.kind == DWELLER.id and str(one.number) not in save.sheets}
    stretch = stretch_since(play, save, outsiders)
    save = SAVES.update(record, sheets=_with_gifts_settled(play, save, stretch, outsiders))
    # A stash that the GM has made since, and that is still hidden, is preparation and not play.
    kept_back = {one.number for one in play.stashes if one.hidden and str(one.number) not in save.sheets}
    kept_back -= in_transfers(stretch)
    personal, gone = {}, []
    for sheet in [*play.find(Sheet), *play.find(Sheet, removed=True)]:
        if str(sheet.number) in save.sheets:
            if news := _restore(play, sheet, save):
                personal[sheet.number] = news
        elif sheet.kind != DWELLER.id and not sheet.removed and sheet.number not in kept_back:
            sheet.removed = True
            gone += [] if sheet.hidden else [sheet.name]
    moved = group.scene_state != save.scene
    group.scene_state, group.state = save.scene, save.fight
    play.leave_behind(play.find(Roll, open=True))
    for closed in (*ASKS.open(play), *PROPOSALS.open(play), *CRITICALS.open(play)):
        closed.open = False
    for pin in ON_STAGE.all(play):
        pin.open = ON_STAGE.read(pin).entry in save.on_stage
    for number in scenes_played(stretch):
        if (prepared := play.get(Record, number)) and prepared.kind == PREPARED.id:
            prepared.open, prepared.state = True, prepared.state | {"played": False}
    for clock in CLOCKS.all(play):
        clock.open = str(clock.number) in save.clocks
        clock.state = stored(save.clocks[str(clock.number)]) if clock.open else clock.state

    SAVES.update(record, window=replace(Window(save.window.rounds), is_final=True), loads=save.loads + 1)
    record.open = play.settings["load_again"]
    public: LoadValues = {"elapsed": save.window.elapsed, "gone": gone, "scene": group.scene.title if moved else ""}
    if save.day != play.table.day:
        public["day"] = play.table.day = save.day
    standing = standing_entries(play, save, stretch, outsiders | kept_back)
    return LOAD.report(public, personal, redraw=True, abandons_after=save.seq, still_standing=standing)


@LOAD.card
def load_card(values: LoadValues, game: Game) -> Card:
    written = Card(_("The game is loaded"), banner=True)
    if "day" in values:
        written.add(_("Day {day}").format(day=values["day"]))
    if values["scene"]:
        written.add(_("Scene: {title}").format(title=values["scene"]))
    if values["gone"]:
        written.add(_("No longer here: {names}").format(names=", ".join(values["gone"])))
    for one in values.get("each", ()):
        lines = [line.text for line in edit_lines(one["edits"], {**COMMON_FIELDS, **game.kind(one["kind"]).fields})]
        if "statuses" in one:
            lines.append(f"{_('Statuses')}: {', '.join(map(in_readers_language, one['statuses'])) or '—'}")
        if one["back"]:
            lines.insert(0, _("Back in the game"))
        written.add(f"{one['name']} — {'; '.join(lines)}")
    written.add(
        _("Each rolls d20 + Luck + {rounds} against 20. Fate points stay as they are.").format(rounds=values["elapsed"])
    )
    return written
