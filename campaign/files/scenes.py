"""Prepared scenes go into a file with their pictures, to be carried to another table."""

from __future__ import annotations

from collections.abc import Sequence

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
from campaign.engine.records import keep
from campaign.files import format as shapes
from campaign.files.checks import check_scene_at, checking, require
from campaign.log.cards import Card
from campaign.models import Seat, Table
from campaign.pictures.decoding import as_exported
from campaign.pictures.store import new_picture, pictures_of
from rules.files import MEGABYTE, FileTooLarge, check_size
from rules.refusal import Phrase, Refusal
from sheets.fields import Prose
from sheets.models import stored

MAX_PICTURES = 300


def _as_file(game: Game, scenes: Sequence[Prepared], pictures: dict[int, bytes]) -> bytes:
    file = shapes.ScenesFile(
        format=shapes.SCENES, version=shapes.VERSION, game=game.id, scenes=stored(scenes), pictures=pictures
    )
    return msgspec.json.format(msgspec.json.encode(file))


def export_scenes(state: TableState, only: int | None = None) -> bytes:
    records = PREPARED.open(state) if only is None else [PREPARED.at(state, only)]
    scenes = [PREPARED.read(record) for record in records]
    scenes = [replace(one, played=False, setup=state.game.staging.at_another_table(one.setup)) for one in scenes]
    shown = pictures_of(state.table).filter(number__in=set().union(*(one.pictures for one in scenes)))
    data = _as_file(
        state.game, scenes, {number: bytes(image) for number, image in shown.values_list("number", "image")}
    )
    if len(data) > shapes.MAX_SCENES_MEGABYTES * MEGABYTE or shown.count() > MAX_PICTURES:
        cause = Phrase("A file of scenes holds {limit} MB and {count} pictures at most. Export fewer at a time.")
        raise FileTooLarge("too_large", cause, limit=shapes.MAX_SCENES_MEGABYTES, count=MAX_PICTURES)
    return data


def open_scenes(data: bytes, game: Game) -> tuple[list[Prepared], dict[int, bytes]]:
    file: shapes.ScenesFile = shapes.open_file(data, shapes.SCENES, shapes.ScenesFile)
    if file.game != game.id:
        raise Refusal("foreign_file", Phrase("These scenes belong to another game: {game}."), game=file.game)
    return prepared_in(file), file.pictures


def prepared_in(file: shapes.ScenesFile) -> list[Prepared]:
    if not file.scenes:
        raise Refusal("empty_file", Phrase("This file has no scenes in it."))
    require(len(file.scenes) <= PREPARED.most, "scenes")
    require(len(file.pictures) <= MAX_PICTURES, "pictures")
    scenes = []
    for place, values in enumerate(file.scenes, 1):
        with checking(f"scenes {place}"):
            scenes.append(msgspec.convert(values, Prepared))
    return scenes


def import_scenes(seat: Seat, data: bytes) -> Done:
    """The pictures are decoded before the table is locked, and are kept only if the scenes are."""
    permitted(seat, seat.table, "scene.import")
    check_size(len(data), shapes.MAX_SCENES_MEGABYTES)
    game = GAMES[seat.table.game]
    scenes, pictures = open_scenes(data, game)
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
        file = _as_file(game, [one.with_pictures(numbers) for one in scenes], {})
        return perform(seat, "scene.import", {"file": file.decode()})


class ImportValues(CommonValues):
    scenes: list[int]
    titles: list[str]


IMPORT = Message[ImportValues]("scene.import")


@action("scene.import", {"file": Prose("JSON", shapes.MAX_SCENES_MEGABYTES * MEGABYTE)}, roles=GM)
def bring_in(play: Play, file: str) -> Report:
    """Here the scenes name pictures that this table has already."""
    scenes, pictures = open_scenes(file.encode(), play.game)
    if pictures:
        raise Refusal("has_pictures", Phrase("Send a file that holds pictures to /api/v1/scenes."))
    here = {number: number for number in pictures_of(play.table).values_list("number", flat=True)}
    numbers = []
    for place, scene in enumerate(scenes, 1):
        with checking(f"scenes {place}"):
            check_scene_at(scene, play.game, play.settings)
            scene = replace(scene.with_pictures(here), setup=play.game.staging.at_another_table(scene.setup))
        numbers.append(keep(play, PREPARED, None, scene))
    return IMPORT.report({"scenes": numbers, "titles": [scene.title for scene in scenes]}, audience=BLIND)


@IMPORT.card
def import_card(values: ImportValues, game: Game) -> Card:
    written = Card(_("Imports prepared scenes"))
    written.add(" · ".join(values["titles"]))
    return written
