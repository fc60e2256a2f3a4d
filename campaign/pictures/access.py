"""A seat may fetch a picture that it uploaded, or one in something that it may see."""

from __future__ import annotations

from collections.abc import Iterator

from campaign.core.notebook import notebook_of
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.models import Entry, Picture
from campaign.prose.pictures import pictures_in


def may_fetch(state: TableState, viewer: Viewer, number: int) -> bool:
    uploader = Picture.objects.filter(table_id=state.table.pk, number=number).values_list("seat", flat=True).first()
    if uploader is None:
        return False
    if viewer.is_gm or uploader == viewer.seat:
        return True
    with_pictures = Entry.objects.filter(viewer.heard(), table_id=state.table.pk, pictures__gt="", undone_by=None)
    return with_pictures.filter(pictures__contains=f" {number} ").exists() or number in on_the_table(state, viewer)


def on_the_table(state: TableState, viewer: Viewer) -> Iterator[int | None]:
    """Sheets, scenes, pages and the game's own panels show these pictures now."""
    known = [sheet for sheet in state.sheets if viewer.knows(sheet)]
    yield from (sheet.portrait for sheet in known)
    yield from (group.scene.picture for group in state.groups if viewer.groups is None or group.number in viewer.groups)
    yield from state.game.pictures(state, viewer)
    for page in notebook_of(state.table).read_by(viewer):
        yield from page.as_read_by(viewer).pictures
    for sheet in known:
        yield from pictures_in(sheet.bio)
        if viewer.controls(sheet):
            yield from pictures_in(sheet.notes)
