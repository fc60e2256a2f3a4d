from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NotRequired, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.dice import FreeRoll, FreeRolls, FreeRollValues, roll_card
from campaign.actions.gear import ITEM
from campaign.actions.several_sheets import Named, about, with_names
from campaign.core.games import Game
from campaign.core.viewer import ALL
from campaign.engine.actions import GM, SHEETS, Report, action
from campaign.engine.messages import CommonValues, Message, Words
from campaign.engine.play import Play, check_in_play
from campaign.engine.stale_previews import refuse_if_stale
from campaign.fallout.actions.action_points import ALLOW, PointsLeft, pay, with_points_left
from campaign.fallout.actions.saves import SAVES, party, run_the_window_out
from campaign.fallout.actions.sheet_facts import check_base_game, dweller_of
from campaign.log.cards import Card
from campaign.models import Entry, Roll
from rules import lists, stacks
from rules.catalog.models import in_readers_language
from rules.dice.notation import read
from rules.fallout import derived, fight
from rules.fallout.dweller import Dweller
from rules.refusal import Phrase, Refusal
from rules.text import signed
from sheets.fallout.dweller import DWELLER
from sheets.fallout.gear import has_base_game
from sheets.fields import Id, Whole
from sheets.models import Sheet

_MAY_SET_HIT_POINTS = (
    "sheet.set",
    "sheet.adjust",
    "sheet.build",
    "fallout.hit",
    "fallout.strike",
    "fallout.blast",
    "fallout.cure",
)


class Recovery(PointsLeft, total=False):
    name: str
    hp: tuple[int, int]  # before and after
    healed: tuple[int, int]  # before a reroll and after it


def _recover(sheet: Sheet, after: Dweller) -> Recovery:
    before = sheet.body["hp"]
    DWELLER.write(sheet, after)
    return {"name": sheet.name, "hp": (before, after.hp)}


def _with_recoveries(written: Card, values: Mapping[str, Any]) -> Card:
    for one in (values, *values.get("each", ())):
        whose = "" if one is values else f"{one.get('name')}: "
        if "healed" in one:
            written.add(whose + _("Healed: {0} → {1}").format(*one["healed"]))
        if "hp" in one:
            written.add(f"{whose}{_('Hit points')} {one['hp'][0]} → {one['hp'][1]}")
    return written


class Dose(FreeRoll, frozen=True):
    item: dict[str, str] = {}  # its name
    patient: int = 0
    patient_name: str = ""  # empty if it is the user
    room: int = 0  # the hit points that the patient lacked

    def healing(self, total: int) -> int:
        return max(0, min(total, self.room))


class MedicineValues(FreeRollValues, Recovery):
    item: Words
    patient: str
    each: NotRequired[list[Recovery]]


MEDICINE = Message[MedicineValues, Recovery]("fallout.heal")


class MedicineRolls(FreeRolls):
    id = MEDICINE.id
    state_type = Dose

    def public(self, state: Any) -> MedicineValues:
        return cast(MedicineValues, {**super().public(state), "item": state.item, "patient": state.patient_name})

    def changed(self, play: Play, sheet: Sheet, state: Any) -> None:
        """The patient gains or loses the difference, so whatever has happened to him since still counts."""
        if (patient := play.get(Sheet, state.patient)) is None or patient.retired:
            raise Refusal("roll_closed", Phrase("This roll is closed: play has moved on since it was made."))
        by, dweller = state.healing(state.total) - state.healing(state.earlier[-1]), dweller_of(patient)
        DWELLER.write(patient, fight.healed(dweller, by) if by > 0 else replace(dweller, hp=max(0, dweller.hp + by)))

    def change(self, roll: Roll, sheet: Sheet, state: Any, **how: Any) -> Report:
        report = super().change(roll, sheet, state, **how)
        healed = state.healing(state.earlier[-1]), state.healing(state.total)
        report.personal[state.patient] = {"name": state.patient_name, "healed": healed}
        return report


@action(
    "fallout.heal",
    {"item": ITEM, "target": Id(gettext_lazy("For whom"), required=False), "allow": ALLOW},
    sheet="played",
    dice=True,
)
def heal(play: Play, sheet: Sheet, item: int, target: int | None = None, allow: bool = False) -> Report:
    check_base_game(play)
    dweller, patient = dweller_of(sheet), sheet if target is None else play.sheet_in_sight_at(target)
    medicine = lists.item_at(dweller.gear, item)
    refuse_if_stale(play, medicine.name)
    if not medicine.heals:
        raise Refusal("not_medicine", Phrase("This item heals nothing."))
    DWELLER.write(sheet, replace(dweller, gear=stacks.with_one_used(dweller.gear, item)))
    personal = {sheet.number: cast(Recovery, pay(play, sheet, medicine.cost or fight.USUAL_MEDICINE, allow))}
    formula, before = read(medicine.heals), dweller_of(patient)
    dose = Dose(
        str(formula),
        tuple(formula.roll(play.dice)),
        item=medicine.name,
        patient=patient.number,
        patient_name="" if patient is sheet else patient.name,
        room=fight.healed(before, fight.MAX_HP).hp - before.hp,
    )
    personal.setdefault(patient.number, {}).update(_recover(patient, fight.healed(before, dose.total)))
    report = MedicineRolls().start(play, sheet, dose)
    report.personal = {number: dict(part) for number, part in personal.items()}
    return report


@MEDICINE.card
def medicine_card(values: MedicineValues, game: Game) -> Card:
    written = roll_card(values, game)
    written.title = " → ".join(filter(None, (in_readers_language(values["item"]), values["patient"])))
    return with_points_left(_with_recoveries(written, values), values)


class CureValues(CommonValues, Named):
    points: int
    each: NotRequired[list[Recovery]]


CURE = Message[CureValues, Recovery]("fallout.cure")


@action("fallout.cure", {"sheets": SHEETS, "amount": Whole(gettext_lazy("Hit points"), 1, fight.MAX_HP)}, roles=GM)
def cure(play: Play, amount: int, sheets: list[int] | None = None) -> Report:
    patients, personal = play.sheets_at(sheets or ()), dict[int, Recovery]()
    for patient in patients:
        kind, before = play.kind_of(patient), patient.body["hp"]
        kind.write(patient, kind.adjust(kind.read(patient), "hp", amount, play.settings)[0])
        personal[patient.number] = {"name": patient.name, "hp": (before, patient.body["hp"])}
    return about(play, CURE.report({"points": amount}, personal, audience=ALL), patients)


@CURE.card
def cure_card(values: CureValues, game: Game) -> Card:
    written = Card(f"{_('Hit points')} {signed(values['points'])}")
    return _with_recoveries(with_names(written, values), values)


class RestValues(CommonValues, Recovery):
    hours: int
    ends_the_save: bool
    each: NotRequired[list[Recovery]]


REST = Message[RestValues, Recovery]("fallout.rest")


@action("fallout.rest", {"hours": Whole(gettext_lazy("Hours"), 1, 9999)}, roles=GM, sheet="optional", rehearsed=True)
def rest(play: Play, sheet: Sheet | None, hours: int) -> Report:
    """One character rests, or else the party does, and then the hours also run a save's window out."""
    check_base_game(play)
    resting = [check_in_play(sheet)] if sheet else party(play)
    personal = {one.number: _recover(one, fight.rested(dweller_of(one), hours)) for one in resting}
    ends_the_save = sheet is None and any(SAVES.read(record).window.left for record in SAVES.open(play))
    if ends_the_save:
        run_the_window_out(play)
    return REST.report({"hours": hours, "ends_the_save": ends_the_save}, personal)


@REST.card
def rest_card(values: RestValues, game: Game) -> Card:
    written = Card(_("Rest: {length}").format(length=_("{} h").format(values["hours"])), banner="who" not in values)
    if values["ends_the_save"]:
        written.add(_("The window has run out: this save can no longer be loaded."), flagged=True)
    return _with_recoveries(written, values)


def fill_hit_points(play: Play, before: Mapping[str, Any]) -> None:
    """Switching the base game on fills hit points that were never set. Only the log tells those from spent ones."""
    if has_base_game(before) or not has_base_game(play.settings):
        return
    empty = {sheet.number: sheet for sheet in play.sheets if sheet.kind == DWELLER.id and not sheet.body["hp"]}
    edits = Entry.objects.filter(table=play.table, action__in=_MAY_SET_HIT_POINTS, undone_by=None)
    for changes in edits.values_list("changes", flat=True).iterator() if empty else ():
        for _kind, number, path, _before, _after in changes:
            if path == ["body", "hp"]:
                empty.pop(number, None)
    for sheet in empty.values():
        dweller = DWELLER.read(sheet)
        DWELLER.write(sheet, fight.healed(dweller, derived.value_of(dweller, "max_hp")))
    for record in SAVES.open(play) if empty else ():  # or a load would take them away again
        saved = dict(SAVES.read(record).sheets)
        for number in (one for one in empty if str(one) in saved):
            one = saved[str(number)]
            saved[str(number)] = one | {"body": one["body"] | {"hp": empty[number].body["hp"]}}
        SAVES.update(record, sheets=saved)
