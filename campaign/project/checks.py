"""System checks cover what games and actions declare, since a mistake there would fail silently in mid-play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core.checks import Error, register

from campaign.core.games import CHARACTER, GAMES, Game
from campaign.engine.actions import ACTIONS, SHARED_PREFIXES
from campaign.engine.records import RECORD_KINDS
from campaign.engine.rolls import ROLL_KINDS
from campaign.engine.topics import OF_A_SHEET, OF_THE_TABLE
from campaign.log.cards import WRITERS
from campaign.panels.layout import IN_EVERY_GAME, panels_for
from campaign.panels.panel import Panel
from rules.catalog.rows import KINDS
from rules.registry import Registry

TAG = "shirma"


@register(TAG)
def check_declarations(**options: Any) -> list[Error]:
    errors = [*_ids_taken_twice(), *_misnamed_actions(), *_rolls_without_cards()]
    for panel in IN_EVERY_GAME:
        errors += _unknown_topics(panel)
    for game in GAMES.values():
        errors += _mistakes_in(game)
    return errors


def _ids_taken_twice() -> Iterator[Error]:
    registries: dict[str, Registry[Any]] = {
        "actions": ACTIONS,
        "cards": WRITERS,
        "games": GAMES,
        "kinds of roll": ROLL_KINDS,
        "kinds of record": RECORD_KINDS,
        "kinds of catalog row": KINDS,
    }
    for things, registry in registries.items():
        for thing_id in registry.taken_twice:
            yield Error(f"Two {things} have the id “{thing_id}”.", hint="Rename the newer one.", id="shirma.E001")


def _misnamed_actions() -> Iterator[Error]:
    for action in ACTIONS.values():
        module = getattr(action.run, "__module__", "")
        home = next((game.id for game in GAMES.values() if f".{game.id}." in f".{module}."), None)
        allowed = [home] if home else sorted({*GAMES, *SHARED_PREFIXES})
        if action.prefix not in allowed:
            yield Error(
                f"The action “{action.id}” in {module} has the wrong prefix.",
                hint=f"Its id must start with one of these: {', '.join(allowed)}.",
                id="shirma.E002",
            )


def _rolls_without_cards() -> Iterator[Error]:
    for kind_id in sorted(ROLL_KINDS.keys() - WRITERS.keys()):
        yield Error(f"The roll “{kind_id}” has no card.", hint="Give a card the same id.", id="shirma.E003")


def _unknown_topics(panel: Panel) -> Iterator[Error]:
    of_sheets = {*OF_A_SHEET, *RECORD_KINDS}
    for_rows = of_sheets | {f"any {topic}" for topic in of_sheets}
    for_panels = for_rows | {"focus", *OF_THE_TABLE}
    unknown = set(panel.follows) - for_panels
    if panel.rows:
        unknown |= set(panel.rows.follows) - for_rows
    if panel.parts:
        unknown |= set(panel.parts.follows) - for_rows
    for topic in sorted(unknown):
        yield Error(
            f"The panel “{panel.name}” ({panel.template}) follows “{topic}”, which would never redraw it.",
            hint=f"A panel may follow: {', '.join(sorted(for_panels))}.",
            id="shirma.E004",
        )


def _mistakes_in(game: Game) -> Iterator[Error]:
    for panel in panels_for(game):
        yield from _unknown_topics(panel)
    places = Counter((panel.name, role) for panel in (*IN_EVERY_GAME, *panels_for(game)) for role in panel.roles)
    for (name, role), count in places.items():
        if count > 1:
            yield Error(f"In “{game.id}”, the {role}'s page has two panels named “{name}”.", id="shirma.E005")
    if CHARACTER not in [kind.id for kind in game.kinds]:
        yield Error(f"“{game.id}” has no kind of sheet with the id “{CHARACTER}”.", id="shirma.E006")
    for name in game.catalog:
        if name not in KINDS:
            yield Error(f"“{game.id}” plays with the catalog “{name}”, which nobody declares.", id="shirma.E007")
