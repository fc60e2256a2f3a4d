"""Last words stand on the card that told of the death, and in the roll of the fallen."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.core import queries
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import PRIVATE, Viewer
from campaign.engine.actions import Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.models import Entry
from rules.refusal import Phrase, Refusal
from sheets.fields import Text, check_no_private_tag
from sheets.models import Farewell, Sheet

LAST_WORDS = Text(gettext_lazy("Last words"), required=False)


def the_fallen(state: TableState, viewer: Viewer) -> list[Sheet]:
    """The sheets come in the order in which they fell."""
    out = (sheet for sheet in state.sheets if sheet.retired and viewer.knows(sheet) and viewer.sees(sheet))
    dead = (sheet for sheet in out if sheet.farewell.dead and state.kind_of(sheet).is_ally)
    return sorted(dead, key=lambda sheet: sheet.farewell.entry or 0)


def farewell_for(state: TableState, viewer: Viewer, sheet: Sheet) -> Farewell:
    """Whoever was not there learns of a death, and not where it was or what was said."""
    told = queries.first(Entry, table_id=state.table.pk, seq=sheet.farewell.entry or 0)
    return sheet.farewell if told is None or viewer.hears(told) else Farewell()


class LastWordsValues(CommonValues):
    text: str


SPOKEN = Message[LastWordsValues]("sheet.last_words")


@action("sheet.last_words", {"text": LAST_WORDS}, sheet="any")
def say_last_words(play: Play, sheet: Sheet, text: str | None = None) -> Report:
    if not (sheet.retired and sheet.farewell.dead):
        raise Refusal("still_alive", Phrase("{name} is not dead."), name=sheet.shown_name)
    text = sheet.farewell.last_words if text is None else text
    check_no_private_tag(text)
    sheet.farewell = replace(sheet.farewell, last_words=text)
    told = Entry.objects.filter(table=play.table, seq=sheet.farewell.entry or 0).first()
    if told and "fallen" in told.public:
        fallen = [one | {"last_words": text} if one["sheet"] == sheet.number else one for one in told.public["fallen"]]
        play.note(play.reword(told, fallen=fallen))
    return SPOKEN.report({"text": text}, audience=PRIVATE)


@SPOKEN.card
def last_words_card(values: LastWordsValues, game: Game) -> Card:
    written = Card(_("Last words"))
    written.add(values["text"])
    written.add(_("Everyone who saw the death can read them on its card."))
    return written
