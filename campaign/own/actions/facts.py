"""These say what a sheet has to play with, by the table's rules and its catalog."""

from __future__ import annotations

from campaign.core.state import TableState
from rules.catalog.models import in_readers_language
from rules.catalog.snapshot import SECRET
from rules.moves import Words
from rules.own.game_rules import TONES, Band, Rules
from rules.own.moves import BASIC, START, Move
from rules.own.sheets import Hero
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet
from sheets.own.catalog import MOVES, PLAYBOOKS, every_move
from sheets.own.kinds import HERO
from sheets.words import say


def hero_of(sheet: Sheet) -> Hero:
    if sheet.kind != HERO.id:
        raise Refusal("not_a_character", Phrase("{name} is not a character."), name=sheet.shown_name)
    return HERO.read(sheet)


def offered_moves(state: TableState) -> list[Move]:
    settings = state.settings
    return settings.remembered(
        "offered own moves", lambda: [every_move(settings)[row["id"]] for row in settings.offered(MOVES.name)]
    )


def moves_of(state: TableState, hero: Hero) -> list[Move]:
    """The character's own moves come first. A secret one is theirs if they have taken it, or its secret playbook."""
    settings = state.settings

    def found() -> list[Move]:
        every, offered = every_move(settings), offered_moves(state)
        is_secret = settings.catalog.rows[PLAYBOOKS.name].get(hero.playbook, {}).get(SECRET)
        known = [move for move in every.values() if not move.retired] if is_secret else offered
        own = [move.id for move in known if move.access == START and move.playbook == hero.playbook]
        ids = dict.fromkeys((*own, *hero.moves, *(move.id for move in offered if move.access == BASIC)))
        return [every[one] for one in ids if one in every and not settings.is_off(MOVES.name, one)]

    return settings.remembered(("moves of", hero.playbook, hero.moves), found)


def band_name(band: Band) -> str:
    return in_readers_language(band.name) or say(TONES[band.tone])


def group_of(rules: Rules, move: Move) -> Words:
    """An imported move names its group by an id, and the sheet that names that id may have yet to come."""
    named = (rules.move_groups[one] for one in move.group.values() if one in rules.move_groups)
    return next(named, {} if BASIC in move.group.values() else move.group)
