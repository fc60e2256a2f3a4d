"""Loading the game: the party, the enemies and the scene go back, and fate points and the log do not."""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.sheets import logged_view, sheet_fields
from campaign.core.games import Game
from campaign.engine.actions import GM, Report, action
from campaign.engine.asks import ASKS
from campaign.engine.messages import CommonValues, Edits, Message
from campaign.engine.play import Play
from campaign.fallout.actions.saves import PROPOSALS, SAVES, current_save
from campaign.log.cards import Card
from campaign.log.edits import edit_lines
from campaign.models import Roll
from rules.fallout import saves
from rules.fallout.dweller import Dweller
from rules.fallout.saves import Window
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import DWELLER
from sheets.fields import Id
from sheets.kinds import COMMON_FIELDS
from sheets.models import Sheet


class Restored(TypedDict):
    name: str
    kind: str
    edits: Edits
    back: bool  # in the game, after a death or a removal


class LoadValues(CommonValues):
    elapsed: int
    gone: list[str]
    scene: str  # empty if it is the same
    each: NotRequired[list[Restored]]


LOAD = Message[LoadValues, Restored]("fallout.load")


def _restore(play: Play, sheet: Sheet, saved: dict[str, Any], elapsed: int) -> Restored | None:
    before, was_out = logged_view(play, sheet), sheet.retired or sheet.removed
    now = DWELLER.read(sheet) if sheet.kind == DWELLER.id else None
    sheet.removed = False
    for name, value in saved.items():
        setattr(sheet, name, value)
    if now:
        DWELLER.write(
            sheet, saves.load(now, msgspec.convert(saved["body"], Dweller), None if sheet.retired else elapsed)
        )
    after = logged_view(play, sheet)
    edits = {
        name: (before[name], after[name]) for name in sheet_fields(play.game, sheet) if before[name] != after[name]
    }
    back = was_out and not sheet.retired
    return {"name": sheet.name, "kind": sheet.kind, "edits": edits, "back": back} if edits or back else None


@action("fallout.load", {"loads": Id("loads", required=False)}, roles=GM, rehearsed=True)
def load(play: Play, loads: int | None = None) -> Report:
    """`loads` is how often the caller knew the save to have been loaded, so that a second tap loads nothing."""
    record, group = current_save(play), play.groups[0]
    save = SAVES.read(record)
    saves.check_open(save.window)
    if loads not in (None, save.loads):
        raise Refusal("already_loaded", Phrase("The game has just been loaded."))

    personal, gone = {}, []
    for sheet in [*play.sheets, *play.find(Sheet, removed=True)]:
        if saved := save.sheets.get(str(sheet.number)):
            if news := _restore(play, sheet, saved, save.window.elapsed):
                personal[sheet.number] = news
        elif sheet.kind != DWELLER.id and not sheet.removed:
            sheet.removed = True
            gone.append(sheet.name)
    moved = group.scene_state != save.scene
    group.scene_state, group.state = save.scene, save.fight
    for closed in (*play.find(Roll, open=True), *ASKS.open(play), *PROPOSALS.open(play)):
        closed.open = False  # type: ignore[attr-defined]

    SAVES.update(record, window=replace(Window(save.window.rounds), is_final=True), loads=save.loads + 1)
    record.open = play.settings["load_again"]
    public: LoadValues = {"elapsed": save.window.elapsed, "gone": gone, "scene": group.scene.title if moved else ""}
    return LOAD.report(public, personal, redraw=True, abandons_after=save.seq)


@LOAD.card
def load_card(values: LoadValues, game: Game) -> Card:
    written = Card(_("The game is loaded"), banner=True)
    if values["scene"]:
        written.add(_("Scene: {title}").format(title=values["scene"]))
    if values["gone"]:
        written.add(_("No longer here: {names}").format(names=", ".join(values["gone"])))
    for one in values.get("each", ()):
        lines = [line.text for line in edit_lines(one["edits"], {**COMMON_FIELDS, **game.kind(one["kind"]).fields})]
        if one["back"]:
            lines.insert(0, _("Back in the game"))
        written.add(f"{one['name']} — {'; '.join(lines)}")
    written.add(
        _("Each rolls d20 + Luck + {rounds} against 20. Fate points stay as they are.").format(rounds=values["elapsed"])
    )
    return written
