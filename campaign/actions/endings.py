"""Players write their epilogues, and the GM closes the book with the roll of the living and the fallen."""

from __future__ import annotations

from typing import TypedDict

from django.utils.translation import gettext as _

from campaign.actions.deaths import farewell_for, the_fallen
from campaign.actions.posts import TEXT
from campaign.core.games import CHARACTER, Game
from campaign.core.viewer import ALL
from campaign.engine.actions import GM, Report, action
from campaign.engine.breaks import BREAKS, EPILOGUES, Epilogue, break_record
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, check_character
from campaign.log.cards import Card
from campaign.log.passages import PASSAGES, PassageKind
from campaign.models import Record
from rules.refusal import Phrase, Refusal
from sheets.models import Sheet


def _the_end(play: Play) -> Record:
    record = break_record(play)
    if record is None or not BREAKS.read(record).is_the_end:
        raise Refusal("not_the_end", Phrase("The GM has not ended the last session yet."))
    return record


class EpilogueValues(CommonValues):
    text: str


EPILOGUE = Message[EpilogueValues]("story.epilogue")
PASSAGES.add(EPILOGUE.id, PassageKind("event", "text"))


@action(EPILOGUE.id, {"text": TEXT}, sheet="any")
def write_epilogue(play: Play, sheet: Sheet, text: str) -> Report:
    ending = _the_end(play)
    if EPILOGUES.all(play, parent=ending.number, sheet=check_character(sheet).number):
        cause = Phrase("{name} has an epilogue already. Edit it in the chronicle.")
        raise Refusal("already_written", cause, name=sheet.name)
    EPILOGUES.add(play, Epilogue(), sheet=sheet.number, parent=ending.number)
    return EPILOGUE.report({"text": text}, audience=ALL, for_every_group=True)


@EPILOGUE.card
def epilogue_card(values: EpilogueValues, game: Game) -> Card:
    return Card(_("Epilogue: {name}").format(name=values["who"]), banner=True, prose=values["text"])


class Dead(TypedDict):
    name: str
    day: int | None
    scene: str
    last_words: str


class ClosingValues(CommonValues):
    living: list[str]
    dead: list[Dead]


CLOSING = Message[ClosingValues]("session.close")
PASSAGES.add(CLOSING.id, PassageKind("day"))


def _remembered(play: Play, sheet: Sheet) -> Dead:
    """The roll is for everyone, so it tells of a death only what was open to everyone."""
    farewell = farewell_for(play, play.onlooker(), sheet)
    return {"name": sheet.name, "day": farewell.day, "scene": farewell.scene, "last_words": farewell.last_words}


@action(CLOSING.id, roles=GM, rehearsed=True)
def close(play: Play) -> Report:
    """The roll names the characters of closed groups too. The table is then archived."""
    _the_end(play).open = False
    shown = [sheet for sheet in play.sheets if sheet.kind == CHARACTER]
    fallen = [sheet for sheet in the_fallen(play, play.actor) if sheet in shown]
    living = [sheet.name for sheet in shown if sheet not in fallen]
    play.table.archived = True
    public: ClosingValues = {"living": living, "dead": [_remembered(play, sheet) for sheet in fallen]}
    return CLOSING.report(public, audience=ALL, for_every_group=True)


@CLOSING.card
def closing_card(values: ClosingValues, game: Game) -> Card:
    written = Card(_("The end"), banner=True)
    if values["living"]:
        written.add(_("The living: {names}").format(names=", ".join(values["living"])))
    for one in values["dead"]:
        day = _("Day {day}").format(day=one["day"]) if one["day"] else ""
        words = _("“{words}”").format(words=one["last_words"]) if one["last_words"] else ""
        written.add(" · ".join(filter(None, (_("Fallen: {name}").format(name=one["name"]), day, one["scene"], words))))
    return written
