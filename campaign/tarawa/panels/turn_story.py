"""Before he answers, a player reads how the last turn ended, the opening, and what his comrades have said."""

from __future__ import annotations

from collections.abc import Iterator

from django.db.models import Q
from django.utils.html import format_html
from django.utils.translation import get_language

from campaign.core.drawing import draw
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.actions import PLAYER
from campaign.engine.topics import PASSAGE
from campaign.log.cards import Fallen, values_for
from campaign.log.entries import entries
from campaign.log.passages import PASSAGES
from campaign.models import Entry, Group, Record
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel, Parts, Rows
from campaign.prose.pictures import pictures_in
from campaign.story.chronicle import Chronicle, Passage
from campaign.tarawa.actions.turns.edits import entry_that
from campaign.tarawa.actions.turns.outcome import OUTCOME, private_lines
from campaign.tarawa.turns.board import TURNS, Turn, board_of
from campaign.tarawa.turns.phrases import changes_lines, hit_line, open_deeds_line
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE

ANY_PASSAGE = (f"any {PASSAGE}",)


def last_turn(page: OpenPage) -> tuple[int, Turn] | None:
    record = _last_turn_known(page.state, page.viewer, page.group)
    return (record.number, TURNS.read(record)) if record else None


def _last_turn_known(state: TableState, viewer: Viewer, group: Group) -> Record | None:
    """A marine who joins a group does not learn how its last turn ended, unless he was told at the time."""
    record = state.get(Record, group.state.get("last_turn"))
    if record is None or not record.state["outcome"]:
        return None
    if viewer.is_gm:
        return record
    if (key := ("outcome", record.number)) not in state.memo:
        state.memo[key] = entry_that(state, OUTCOME.id, record)
    return record if state.memo[key] and viewer.hears(state.memo[key]) else None


def outcome_context(turn: Turn) -> Context:
    outcome = turn.outcome or {}
    return {
        "count": turn.count,
        "prose": outcome["prose"],
        "edited": outcome.get("edited"),
        "hits": [hit_line(hit) for hit in outcome["hits"]],
        "changes": changes_lines(outcome.get("changes", {})),
    }


def _killed_in(page: OpenPage, turn: Turn) -> Iterator[Fallen]:
    for hit in (turn.outcome or {})["hits"]:
        sheet = page.state.get(Sheet, hit["sheet"])
        if hit["grade"] == "killed" and sheet and page.viewer.knows(sheet):
            words = sheet.farewell.last_words if page.viewer.sees(sheet) else ""
            yield {"sheet": sheet.number, "name": hit["name"], "portrait": sheet.portrait, "last_words": words}


def situation(page: OpenPage) -> Context:
    board, last = board_of(page.state, page.group.number), last_turn(page)
    context: Context = {}
    if last:
        context["last"] = outcome_context(last[1]) | {"fallen": list(_killed_in(page, last[1]))}
        context["last"]["lines"] = private_lines(values_for(page.state.memo["outcome", last[0]], page.viewer))
    if board:
        turn, default = board.turn, board.option(board.turn.default)
        context["turn"] = {name: getattr(turn, name) for name in ("count", "text", "picture", "deadline", "edited")}
        context["default"] = default.letter if default else None
        if turn.order and not (page.sheet and page.sheet.number in turn.unheard):
            context["order"] = {"commander": turn.commander, "text": turn.order}
    return context


def _is_a_comrade(page: OpenPage, sheet: Sheet) -> bool:
    is_near = sheet.kind == MARINE.id and sheet.group == page.group.number and not page.viewer.controls(sheet)
    return is_near and page.viewer.sees(sheet) and board_of(page.state, sheet.group) is not None


def _open_deeds(page: OpenPage, sheet: Sheet) -> Context:
    """A marine's option and dice are shown as far as everyone may know them."""
    key = ("open deeds", sheet.number, get_language())
    if key not in page.state.memo:
        board = board_of(page.state, sheet.group)
        assert board
        line = open_deeds_line(board.place(sheet))
        page.state.memo[key] = {"name": sheet.name, "line": line}
    deeds: Context = page.state.memo[key]
    return deeds


def _is_on_the_tab(page: OpenPage, passage: Passage) -> bool:
    sheet = page.state.get(Sheet, passage.entry.sheet)
    is_own_answer = sheet is page.sheet and "turn" in passage.values and not page.viewer.is_gm
    return passage.role == "post" and not is_own_answer and not (sheet and sheet.group != page.group.number)


def posts(page: OpenPage) -> Context:
    board = board_of(page.state, page.group.number)
    written = Chronicle(page.state, page.viewer).since(board.turn.since) if board else []
    return {"posts": [passage for passage in written if _is_on_the_tab(page, passage)]}


def _changed_entries(state: TableState, seqs: set[int]) -> list[Entry]:
    if (key := ("passages", *sorted(seqs))) not in state.memo:
        state.memo[key] = list(entries(state.table).filter(seq__in=seqs))
    changed: list[Entry] = state.memo[key]
    return changed


def _changed_posts(page: OpenPage, seqs: set[int]) -> dict[str, str]:
    """A turn may have hundreds of posts, so a page gets only those that have come, changed or gone."""
    if (board := board_of(page.state, page.group.number)) is None:
        return {}
    # A marine's later answer is shown in the place of his first.
    answering = {one.sheet for one in _changed_entries(page.state, seqs) if "turn" in one.public}
    concerned = Q(seq__in=seqs) | Q(sheet__in=answering, public__has_key="turn")
    drawn = {seq: format_html('<p id="turn-post-{}" data-gone></p>', seq) for seq in seqs}
    for passage in Chronicle(page.state, page.viewer).since(board.turn.since, concerned):
        if _is_on_the_tab(page, passage):
            drawn[passage.seq] = draw("tarawa/turn/posted.html", page.context() | {"passage": passage})
    return {f"turn-post-{seq}": html for seq, html in drawn.items()}


def _changed_situation(page: OpenPage, seqs: set[int]) -> dict[str, str] | None:
    """A post leaves the opening and the last outcome as they were."""
    kinds = (PASSAGES.get(entry.message) for entry in _changed_entries(page.state, seqs))
    return {} if all(kind and kind.role == "post" for kind in kinds) else None


def pictures_on_the_turn_tab(state: TableState, viewer: Viewer) -> Iterator[int]:
    for group in state.groups:
        if viewer.groups is not None and group.number not in viewer.groups:
            continue
        if board := board_of(state, group.number):
            yield from filter(None, (board.turn.picture, *pictures_in(board.turn.text)))
        if last := _last_turn_known(state, viewer, group):
            yield from pictures_in(last.state["outcome"]["prose"])


STORY_PANELS = [
    Panel(
        "game-story",
        "tarawa/turn/situation.html",
        situation,
        PLAYER,
        ("turn",),
        parts=Parts(_changed_situation, ANY_PASSAGE),
    ),
    Panel("game-posts", "tarawa/turn/posts.html", posts, follows=("turn",), parts=Parts(_changed_posts, ANY_PASSAGE)),
    Panel(
        "game-deeds",
        "tarawa/turn/deeds.html",
        roles=PLAYER,
        follows=("turn",),
        rows=Rows("tarawa/turn/deeds_row.html", _is_a_comrade, _open_deeds, ("any answer", "any counted-roll")),
    ),
]
