"""Keeps every import path of an earlier release working.

A program may import any public name from where a release had it. Modules have since been moved and split, and this
table says where to look. Shirma's own code uses the new paths. The table lies in `rules` because the other two
packages import that one, and it names the others only as text.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, TypeVar, cast

# A released module, and the modules that hold its names now. It may still exist, and have lost only some of them.
MOVED: dict[str, list[str]] = {
    "campaign.access": ["campaign.web.access", "campaign.core.held_seats"],
    "campaign.accounts.views": ["campaign.web.pages.accounts"],
    "campaign.actions.asking": ["campaign.actions.asked_rolls"],
    "campaign.actions.bringing": ["campaign.files.character_import"],
    "campaign.actions.preparing": [
        "campaign.engine.records",
        "campaign.actions.preparations",
        "campaign.actions.encounters",
        "campaign.engine.records",
    ],
    "campaign.actions.table": ["campaign.core.table_settings"],
    "campaign.actions.undo": ["campaign.engine.undo"],
    "campaign.api": ["campaign.web.api"],
    "campaign.demo": ["campaign.engine.demo"],
    "campaign.engine.undo": ["campaign.log.entries"],
    "campaign.fallout.dashboard": ["campaign.fallout.panels.dashboard"],
    "campaign.fallout.enemies": ["campaign.fallout.actions.enemies", "campaign.fallout.actions.damage"],
    "campaign.fallout.initiative": ["campaign.fallout.actions.initiative"],
    "campaign.fallout.ledger": ["campaign.fallout.actions.ledger"],
    "campaign.fallout.loading": ["campaign.fallout.actions.loads"],
    "campaign.fallout.panels": ["campaign.fallout.panels.player"],
    "campaign.fallout.rolls": ["campaign.fallout.actions.rolls", "campaign.fallout.actions.fate_points"],
    "campaign.fallout.saving": ["campaign.fallout.actions.saves"],
    "campaign.files.checking": ["campaign.files.checks"],
    "campaign.files.exporting": ["campaign.files.exports"],
    "campaign.files.importing": ["campaign.files.table_import"],
    "campaign.games": ["campaign.core.games"],
    "campaign.links": ["campaign.core.links"],
    "campaign.live.common_panels": ["campaign.panels.common"],
    "campaign.live.dashboard": ["campaign.panels.dashboard"],
    "campaign.live.layout": ["campaign.panels.layout"],
    "campaign.live.panels": ["campaign.panels.panel"],
    "campaign.live.screen": ["campaign.panels.open_page"],
    "campaign.live.shared_screen": ["campaign.panels.shared_screen"],
    "campaign.live.updates": ["campaign.panels.updates"],
    "campaign.log.reading": ["campaign.log.entries", "campaign.log.card_html"],
    "campaign.markup": ["campaign.story.markup"],
    "campaign.named_rolls": ["campaign.core.named_rolls"],
    "campaign.pages": [],
    "campaign.pages.acting": ["campaign.web.pages.actions", "campaign.web.pages.line"],
    "campaign.pages.entering": ["campaign.web.pages.lobby"],
    "campaign.pages.errors": ["campaign.web.errors"],
    "campaign.pages.files": ["campaign.web.pages.files"],
    "campaign.pages.health": ["campaign.web.pages.health"],
    "campaign.pages.people": ["campaign.web.pages.people"],
    "campaign.pages.reference": ["campaign.web.pages.reference"],
    "campaign.pages.table": ["campaign.web.pages.table"],
    "campaign.project.backups": ["campaign.backups.archives", "campaign.backups.restore"],
    "campaign.project.copying": ["campaign.backups.row_copy"],
    "campaign.project.database": ["campaign.core.database", "campaign.backups.upgrade"],
    "campaign.project.hosts": ["campaign.core.hosts"],
    "campaign.project.serving.serve": ["campaign.project.serving.listener"],
    "campaign.queries": ["campaign.core.queries"],
    "campaign.road.changing": ["campaign.road.actions.roll_changes"],
    "campaign.road.confirming": ["campaign.road.actions.consequences"],
    "campaign.road.dashboard": ["campaign.road.panels.dashboard"],
    "campaign.road.declaring": ["campaign.road.actions.declaration"],
    "campaign.road.enemies": ["campaign.road.actions.enemies", "campaign.actions.cast"],
    "campaign.road.figures": ["campaign.road.panels.figures"],
    "campaign.road.harming": ["campaign.road.actions.harm"],
    "campaign.road.kept": [
        "campaign.road.actions.ammo",
        "campaign.road.actions.holds",
        "campaign.road.actions.traps",
        "campaign.road.actions.bonuses",
    ],
    "campaign.road.made": ["campaign.road.actions.move_card"],
    "campaign.road.move_form": ["campaign.road.actions.move_preview", "campaign.road.panels.move_form"],
    "campaign.road.moves": ["campaign.road.actions.moves"],
    "campaign.road.panels": ["campaign.road.panels.player"],
    "campaign.road.tracks": ["campaign.road.actions.tracks"],
    "campaign.road.vehicles": ["campaign.road.actions.vehicles"],
    "campaign.state": ["campaign.core.state"],
    "campaign.tables": ["campaign.engine.tables", "campaign.engine.deletion"],
    "campaign.tarawa": ["campaign.tarawa.turns"],
    "campaign.tarawa.body_and_mind": ["campaign.tarawa.actions.body_and_mind"],
    "campaign.tarawa.clock": ["campaign.tarawa.actions.clock"],
    "campaign.tarawa.dashboard": ["campaign.tarawa.panels.dashboard"],
    "campaign.tarawa.declaring": ["campaign.tarawa.actions.declaration"],
    "campaign.tarawa.deeds": ["campaign.tarawa.panels.deeds"],
    "campaign.tarawa.figures": ["campaign.tarawa.panels.figures"],
    "campaign.tarawa.news": ["campaign.tarawa.actions.news"],
    "campaign.tarawa.panels": ["campaign.tarawa.panels.player"],
    "campaign.tarawa.platoon": ["campaign.tarawa.actions.platoon"],
    "campaign.tarawa.points": ["campaign.tarawa.actions.points"],
    "campaign.tarawa.rolls": ["campaign.tarawa.actions.rolls"],
    "campaign.tarawa.roster": ["campaign.tarawa.actions.roster"],
    "campaign.tarawa.squad": ["campaign.tarawa.actions.squad"],
    "campaign.tarawa.turns.answering": ["campaign.tarawa.actions.turns.answers"],
    "campaign.tarawa.turns.counting": ["campaign.tarawa.turns.counted_rolls"],
    "campaign.tarawa.turns.dashboard": ["campaign.tarawa.panels.turn_board"],
    "campaign.tarawa.turns.opening": ["campaign.tarawa.actions.turns.opening"],
    "campaign.tarawa.turns.panels": ["campaign.tarawa.panels.turn_tab", "campaign.tarawa.panels.turn_story"],
    "campaign.tarawa.turns.questions": ["campaign.tarawa.actions.turns.questions"],
    "campaign.tarawa.turns.refereeing": ["campaign.tarawa.actions.turns.referee"],
    "campaign.tarawa.turns.resolving": [
        "campaign.tarawa.actions.turns.resolution",
        "campaign.tarawa.actions.turns.edits",
    ],
    "campaign.tarawa.turns.tasks": ["campaign.tarawa.actions.turns.tasks"],
    "campaign.tarawa.turns.telling": ["campaign.tarawa.turns.phrases"],
    "campaign.typed_commands": ["campaign.web.line.intents", "campaign.web.line.flags", "campaign.web.line.names"],
    "campaign.viewer": ["campaign.core.viewer"],
    "rules.catalog.admin": ["sheets.road.catalog.admin"],
    "rules.catalog.files.importing": ["rules.catalog.files.importer"],
    "rules.catalog.forms": ["sheets.road.catalog.forms"],
    "rules.catalog.models": ["sheets.road.catalog.moves", "sheets.road.catalog.perks", "sheets.road.catalog.templates"],
    "rules.catalog.models.gear": ["sheets.road.catalog.templates"],
    "rules.catalog.models.moves": ["sheets.road.catalog.moves"],
    "rules.catalog.models.perks": ["sheets.road.catalog.perks"],
    "rules.files": ["rules.encodings"],
    "sheets.fallout.dweller": ["sheets.fallout.fields", "sheets.fallout.gear"],
}
RENAMED = {"Made": "RolledMove", "Page": "GamePage", "Screen": "OpenPage", "made_by": "rolled_move_of"}

Function = TypeVar("Function", bound=Callable[..., Any])


def takes_screen_too(function: Function) -> Function:
    """The argument `page` was released as `screen`, and a caller may still name it so."""

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if "screen" in named:
            named["page"] = named.pop("screen")
        return function(*arguments, **named)

    return cast(Function, call)


@cache
def _find(old_module: str, name: str) -> Any:
    homes = MOVED.get(old_module, [])
    if name == "__all__" and homes:
        modules = [sys.modules[old_module], *map(import_module, homes)]
        names = {one for module in modules for one in vars(module) if not one.startswith("_")}
        return sorted(names | {old for old, new in RENAMED.items() if new in names})
    for package in (old_module, *homes):
        if f"{package}.{name}" in MOVED:
            return import_module(f"{package}.{name}")
    for home in homes if not name.startswith("_") else ():
        names_there = vars(import_module(home))
        if (new_name := RENAMED.get(name, name)) in names_there:
            found = names_there[new_name]
            takes_page = inspect.isfunction(found) and "page" in inspect.signature(found).parameters
            return takes_screen_too(found) if takes_page else found
    raise AttributeError(f"module {old_module!r} has no attribute {name!r}")


class _Importer:
    """Gives each old module a `__getattr__` that looks in its new homes. One that is gone is made up as empty."""

    affected = {*MOVED, *(name.rpartition(".")[0] for name in MOVED)}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self.affected:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:  # a folder that an upgrade left with only `__pycache__` has no loader
            return ModuleSpec(name, cast(Any, self), is_package=True)
        run = spec.loader.exec_module

        def run_and_extend(module: ModuleType) -> None:
            run(module)
            self.exec_module(module)

        spec.loader.exec_module = run_and_extend  # type: ignore[method-assign]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an ordinary one."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_find, module.__name__)


def install(package: str) -> None:
    """Each top package that has lost a name calls this as it loads."""
    if not any(isinstance(finder, _Importer) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Importer())
    _Importer().exec_module(sys.modules[package])
