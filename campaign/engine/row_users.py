"""A catalog row that something at the table uses cannot vanish."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from campaign.core.games import CHARACTER
from campaign.core.state import TableState
from campaign.engine.records import RECORD_KINDS, Use
from rules.catalog.models import in_readers_language
from rules.catalog.rows import CHARACTERS, KINDS
from rules.catalog.snapshot import OwnRow


def used_by_build(state: TableState, build: Mapping[str, Any]) -> list[tuple[str, str]]:
    """An item of a kit may be in any of the game's catalogs of gear, so it counts for the one that has it, if any."""
    kind, rows = state.game.kind(CHARACTER), state.settings.catalog.rows
    used, kit = kind.rows_used(build), build.get("kit")
    for typed in kit if isinstance(kit, list) else ():
        ways = [(name, one) for name in kind.gear_kinds for one in (str(typed), str(typed).removeprefix(f"{name}-"))]
        used.append(next(((name, one) for name, one in ways if one in rows[name]), ways[0]))
    return used


def used_by_row(state: TableState, kind: str, row: Mapping[str, Any]) -> list[tuple[str, str]]:
    if kind == CHARACTERS.name:
        return used_by_build(state, tomllib.loads(row["build"]))
    return KINDS[kind].named_in(dict(row))


def used_in_play(state: TableState) -> Iterator[Use]:
    for sheet in state.sheets:
        yield from ((*one, sheet.name) for one in state.kind_of(sheet).rows_used(sheet.body))
    for kind in RECORD_KINDS.values():
        if kind.rows_used:
            for record in kind.open(state):
                yield from kind.rows_used(state, kind.read(record))


def used_by_own_rows(state: TableState) -> list[tuple[tuple[str, str], OwnRow]]:
    own = state.settings.catalog.own.values()
    return state.settings.remembered(
        "links", lambda: [(named, row) for row in own for named in used_by_row(state, row.kind, row.plain)]
    )


def uses(state: TableState) -> Iterator[Use]:
    yield from used_in_play(state)
    for named, row in used_by_own_rows(state):
        if named != row.key:
            yield *named, in_readers_language(row.by_language["name"])


def missing(state: TableState) -> list[Use]:
    """Another game's item does not count as there."""
    rows = state.settings.catalog.rows
    return [one for one in uses(state) if one[1] not in rows[one[0]] or not state.game.owns(rows[one[0]][one[1]])]
