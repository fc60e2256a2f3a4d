"""Rows name each other, so a change to one must leave those that name it working."""

from __future__ import annotations

import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from campaign.actions.ready_characters import READY
from campaign.catalog.rows import checked
from campaign.core.games import CHARACTER
from campaign.core.state import TableState
from campaign.engine.row_users import used_by_build, used_by_own_rows
from rules.catalog.models import in_readers_language
from rules.catalog.rows import CHARACTERS, KINDS, links
from rules.catalog.snapshot import SECRET, OwnRow
from rules.refusal import Phrase, Refusal
from sheets.builds import built
from sheets.words import explain


@contextmanager
def _blaming(name: Mapping[str, str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        cause = refusal.values["cause"] if refusal.code == "bad_row" else explain(refusal)
        template = Phrase("“{name}” would not work: {cause}")
        raise Refusal("does_not_fit", template, name=in_readers_language(name), cause=cause) from None


def _try_build(state: TableState, build: Mapping[str, Any]) -> None:
    kind = state.game.kind(CHARACTER)
    built(kind, kind.new(state.settings), build, state.settings, state.game.id)


def _check_secrecy(state: TableState, row: OwnRow) -> None:
    """A line of a row acts only once a sheet has it. A link of the row itself is shown with it."""
    kind, every = KINDS[row.kind], state.settings.catalog.rows
    named = (every[linked.name].get(row.plain[field.name], {}) for field, linked in links(kind.model))
    if not (row.secret or kind.for_the_gm) and any(one.get(SECRET) for one in named):
        raise Refusal("names_a_secret", Phrase("players can read it, and it names a secret row."))


def check_fit(state: TableState, changed: Collection[tuple[str, str]]) -> None:
    """This follows the change. The changed rows have passed their own checks already."""
    own = state.settings.catalog.own
    naming = {row.key for named, row in used_by_own_rows(state) if named in changed}
    for row in (row for key, row in own.items() if key in changed or key in naming):
        with _blaming(row.by_language["name"]):
            _check_secrecy(state, row)
            if row.kind == CHARACTERS.name:
                _try_build(state, tomllib.loads(row.plain["build"]))
            elif row.key not in changed:
                checked(state, KINDS[row.kind], [(1, row.plain)])
    for ready in map(READY.read, READY.open(state)):
        if any(one in changed for one in used_by_build(state, ready.build)):
            with _blaming(ready.name):
                _try_build(state, ready.build)
