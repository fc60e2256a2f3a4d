"""These checks must hold of a Fallout table after an undo, and of one that has come from a file."""

from __future__ import annotations

from collections.abc import Iterator

import msgspec

from campaign.actions.clocks import CLOCKS
from campaign.core.state import TableState
from campaign.core.table_settings import MAX_DAY
from campaign.engine.invariants import FaultIn
from campaign.fallout.actions.action_points import MAX_GIVEN
from campaign.fallout.actions.damage import DamageRolls, read_damage
from campaign.fallout.actions.rolls import Tests
from campaign.fallout.actions.saves import SAVED_FIELDS, SAVES, Save
from campaign.files.checks import check_piece, check_sheet, checking, require
from campaign.models import Group, Record, Roll
from rules.dice.notation import read
from rules.fallout import fate
from rules.fallout.body_parts import PARTS
from rules.fallout.derived import MAX_TAGS, SKILLS, points_left, xp_for
from rules.fallout.dweller import HARMS, STATS, Dweller
from rules.fallout.saves import LONGEST_WINDOW
from rules.fallout.tests import Test
from rules.lists import MAX_ITEMS
from rules.refusal import Phrase, Refusal
from sheets.fallout.dweller import DWELLER, MAX_LEVEL
from sheets.fallout.traits import CORRECTABLE
from sheets.fields import MAX_NAME
from sheets.models import Sheet, stored

MAX_LINE_POINTS = 9999


def invariants(state: TableState) -> Iterator[Refusal]:
    for sheet in state.sheets:
        body = state.kind_of(sheet).read(sheet)
        if any(len(getattr(body, name, ())) > MAX_ITEMS for name in ("gear", "skills", "counters", "perks", "traits")):
            cause = Phrase("{name} would have a list of more than {limit} items.")
            yield Refusal("list_full", cause, name=sheet.name, limit=MAX_ITEMS)
        if isinstance(body, Dweller):
            yield from _faults_in_the_ledger(sheet.name, body)
            if body.xp < xp_for(body.earned_level):
                yield FaultIn(sheet, "earned_level", Phrase("{name} would keep a level without its experience."))
            if points_left(body) < 0:
                yield FaultIn(
                    sheet, "skill_points", Phrase("{name} would keep skill points that no level has brought.")
                )


def _faults_in_the_ledger(name: str, dweller: Dweller) -> Iterator[Refusal]:
    if fate.owed(dweller):
        yield Refusal("fate_owed", Phrase("{name} would have used more fate points than there were."), name=name)
    if fate.uses(dweller) > dweller.level + 1:
        yield Refusal("fate_limit", Phrase("{name} would be past the limit for one game session."), name=name)
    if any(line.session > dweller.fate.session for line in dweller.fate.ledger):
        cause = Phrase("{name} would have fate points on record from a game session that has not begun.")
        yield Refusal("later_session", cause, name=name)


def check_imported(state: TableState) -> None:
    """Only ranges are checked: an undo could once break an invariant, and such a table must still open."""
    for removed in (False, True):
        for sheet in state.find(Sheet, removed=removed):
            with checking(f"sheets {sheet.number} ({sheet.name})"):
                _check_hidden_values(sheet)
        for roll in state.each(Roll, kind=Tests.id, removed=removed):
            with checking(f"rolls {roll.number}"):
                _check_test(Tests().read(roll))
        for roll in state.each(Roll, kind=DamageRolls.id, removed=removed):
            with checking(f"rolls {roll.number}"):
                require(read_damage(roll).harm in HARMS, "harm")
                require(read_damage(roll).part in ("", *PARTS), "part")
        for record in SAVES.all(state, removed=removed):
            with checking(f"records {record.number}"):
                _check_save(state, SAVES.read(record))
    for group in state.groups:
        with checking(f"groups {group.number}"):
            msgspec.convert(group.state, _Fight)


class _Fight(msgspec.Struct):
    order: list[int] = []
    acted: list[int] | None = None
    acting: int | None = None
    round: int = 0

    def __post_init__(self) -> None:
        require(self.acting is None or self.acted is not None, "acted")


def _check_hidden_values(sheet: Sheet) -> None:
    """No form writes these values."""
    if sheet.kind != DWELLER.id:
        return
    dweller = DWELLER.read(sheet)
    ledger = dweller.fate.ledger
    require(len({line.id for line in ledger}) == len(ledger), "fate.ledger.id")
    require(all(abs(line.points) <= MAX_LINE_POINTS for line in ledger), "fate.ledger.points")
    require(1 <= dweller.earned_level <= MAX_LEVEL, "earned_level")
    require(1 <= dweller.fate.highest_level <= MAX_LEVEL, "fate.highest_level")
    require(all(1 <= luck <= 10 for luck in dweller.fate.settled_luck or ()), "fate.settled_luck")
    require(dweller.check_due is None or 0 <= dweller.check_due <= LONGEST_WINDOW, "check_due")
    require(dweller.aftermath in (-1, 0, 1), "aftermath")
    require(len({item.id for item in dweller.gear}) == len(dweller.gear), "gear.id")
    require(len(set(dweller.tags)) == len(dweller.tags) <= MAX_TAGS and set(dweller.tags) <= SKILLS.keys(), "tags")
    require(len({one.id for one in dweller.traits}) == len(dweller.traits), "traits.id")
    for trait in dweller.traits:
        require(trait.corrections.keys() <= CORRECTABLE.keys(), "traits.corrections")
    require(dweller.recent.keys() <= SKILLS.keys(), "recent")
    require(-MAX_GIVEN <= dweller.points_spent <= MAX_LINE_POINTS, "points_spent")


def _check_test(test: Test) -> None:
    require(len(test.subject) <= MAX_NAME if test.is_skill else test.subject in STATS, "subject")
    require(test.die is not None or test.burned, "die")
    require(all(1 <= die <= test.sides for die in (*test.earlier, 1 if test.die is None else test.die)), "die")
    require(not test.is_standard or test.subject in SKILLS, "subject")
    if test.attack:
        require(test.is_skill and test.difficulty is None and test.attack.harm in HARMS, "attack")
        require(test.attack.part in ("", *PARTS), "attack.part")
        read(test.attack.damage)


def _check_save(state: TableState, save: Save) -> None:
    """A load will put all this on the table, so it is held to what the table itself is held to."""
    require(1 <= save.window.rounds <= LONGEST_WINDOW and save.window.elapsed >= 0, "window")
    require(all(0 < seq <= state.table.seq for seq in save.on_stage), "on_stage")
    require(1 <= save.day <= MAX_DAY, "day")
    with checking("scene"):
        check_piece(Group(scene_state=save.scene, state=save.fight))
    for clock in save.clocks.values():
        with checking("clocks"):
            check_piece(Record(kind=CLOCKS.id, state=stored(clock)))
    with checking("fight"):
        msgspec.convert(save.fight, _Fight)
    kinds = {str(sheet.number): sheet.kind for sheet in (*state.find(Sheet), *state.find(Sheet, removed=True))}
    for number, saved in save.sheets.items():
        with checking(f"sheets.{number}"):
            require(saved.keys() == set(SAVED_FIELDS), "fields")
            require(all(isinstance(saved[flag], bool) for flag in ("retired", "hidden")), "retired, hidden")
            require(isinstance(saved["name"], str) and 0 < len(saved["name"]) <= MAX_NAME, "name")
            sheet = Sheet(number=int(number), kind=kinds[number], **saved)
            check_sheet(sheet, state.game, state.settings, overfull=True)
            _check_hidden_values(sheet)
