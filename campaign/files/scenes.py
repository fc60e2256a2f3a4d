"""Prepared scenes go into a file with their pictures, to be carried to another table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.actions.preparations import PREPARED, Prepared
from campaign.core import queries
from campaign.core.games import GAMES, Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.perform import Done, Unseated, perform, permitted, writing
from campaign.engine.play import Play
from campaign.engine.records import MAX_KEPT, keep
from campaign.files import format as shapes
from campaign.files.checks import check_scene_at, checking, require
from campaign.log.cards import Card
from campaign.models import Seat, Table
from campaign.pictures.decoding import as_exported
from campaign.pictures.store import new_picture, pictures_of
from campaign.prose.pictures import with_pictures_renumbered
from rules.files import MEGABYTE, FileTooLarge, check_size
from rules.refusal import Phrase, Refusal
from sheets.fields import Prose
from sheets.models import stored

MAX_PICTURES = 300


def _with_pictures(prepared: Prepared, numbers: Mapping[int, int]) -> Prepared:
    def text(written: str) -> str:
        return with_pictures_renumbered(written, numbers)

    def picture(number: int | None) -> int | None:
        return numbers.get(number or 0)

    handouts = (
        replace(one, handout=replace(one.handout, text=text(one.handout.text), picture=picture(one.handout.picture)))
        for one in prepared.handouts
    )
    cast = (
        replace(one, bio=text(one.bio), notes=text(one.notes), portrait=picture(one.portrait)) for one in prepared.cast
    )
    own = {"text": text(prepared.text), "picture": picture(prepared.picture)}
    return replace(prepared, handouts=tuple(handouts), cast=tuple(cast), **own)


def _as_file(game: Game, scenes: Sequence[Prepared], pictures: dict[int, bytes]) -> bytes:
    file = shapes.ScenesFile(
        format=shapes.SCENES, version=shapes.VERSION, game=game.id, scenes=stored(scenes), pictures=pictures
    )
    return msgspec.json.format(msgspec.json.encode(file))


def export_scenes(state: TableState, only: int | None = None) -> bytes:
    records = PREPARED.open(state) if only is None else [PREPARED.at(state, only)]
    scenes = [PREPARED.read(record) for record in records]
    scenes = [replace(one, setup=state.game.staging.at_another_table(one.setup)) for one in scenes]
    shown = pictures_of(state.table).filter(number__in=set().union(*(one.pictures for one in scenes)))
    data = _as_file(
        state.game, scenes, {number: bytes(image) for number, image in shown.values_list("number", "image")}
    )
    if len(data) > shapes.MAX_SCENES_MEGABYTES * MEGABYTE or shown.count() > MAX_PICTURES:
        cause = Phrase("A file of scenes holds {limit} MB and {count} pictures at most. Export fewer at a time.")
        raise FileTooLarge("too_large", cause, limit=shapes.MAX_SCENES_MEGABYTES, count=MAX_PICTURES)
    return data


def _opened(data: bytes, game: Game) -> tuple[list[Prepared], dict[int, bytes]]:
    file: shapes.ScenesFile = shapes.open_file(data, shapes.SCENES, shapes.ScenesFile)
    if file.game != game.id:
        raise Refusal("foreign_file", Phrase("These scenes belong to another game: {game}."), game=file.game)
    if not file.scenes:
        raise Refusal("empty_file", Phrase("This file has no scenes in it."))
    require(len(file.scenes) <= MAX_KEPT, "scenes")
    require(len(file.pictures) <= MAX_PICTURES, "pictures")
    scenes = []
    for place, values in enumerate(file.scenes, 1):
        with checking(f"scenes {place}"):
            scenes.append(msgspec.convert(values, Prepared))
    return scenes, file.pictures


def import_scenes(seat: Seat, data: bytes) -> Done:
    """The pictures are decoded before the table is locked, and are kept only if the scenes are."""
    permitted(seat, seat.table, "scene.import")
    check_size(len(data), shapes.MAX_SCENES_MEGABYTES)
    game = GAMES[seat.table.game]
    scenes, pictures = _opened(data, game)
    decoded = {}
    for number in sorted(pictures.keys() & set().union(*(one.pictures for one in scenes))):
        with checking(f"pictures {number}"):
            decoded[number] = as_exported(pictures[number])
    with writing():
        if (table := queries.first(Table, id=seat.table_id, for_update=True)) is None:
            raise Unseated
        numbers = {}
        for number, encoded in decoded.items():
            (picture := new_picture(table, seat.number, encoded)).save()
            numbers[number] = picture.number
        file = _as_file(game, [_with_pictures(one, numbers) for one in scenes], {})
        return perform(seat, "scene.import", {"file": file.decode()})


class ImportValues(CommonValues):
    scenes: list[int]
    titles: list[str]


IMPORT = Message[ImportValues]("scene.import")


@action("scene.import", {"file": Prose("JSON", shapes.MAX_SCENES_MEGABYTES * MEGABYTE)}, roles=GM)
def bring_in(play: Play, file: str) -> Report:
    """Here the scenes name pictures that this table has already."""
    scenes, pictures = _opened(file.encode(), play.game)
    if pictures:
        raise Refusal("has_pictures", Phrase("Send a file that holds pictures to /api/v1/scenes."))
    here = {number: number for number in pictures_of(play.table).values_list("number", flat=True)}
    numbers = []
    for place, scene in enumerate(scenes, 1):
        with checking(f"scenes {place}"):
            check_scene_at(scene, play.game, play.settings)
            scene = replace(_with_pictures(scene, here), setup=play.game.staging.at_another_table(scene.setup))
        numbers.append(keep(play, PREPARED, None, scene))
    return IMPORT.report({"scenes": numbers, "titles": [scene.title for scene in scenes]}, audience=BLIND)


@IMPORT.card
def import_card(values: ImportValues, game: Game) -> Card:
    written = Card(_("Imports prepared scenes"))
    written.add(" · ".join(values["titles"]))
    return written
