"""Seats send messages, and the GM reveals entries that were hidden."""

from __future__ import annotations

from typing import NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.actions.groups import ADDRESSED, addressed
from campaign.core.games import Game
from campaign.core.viewer import ALL, BLIND, PRIVATE
from campaign.core.withheld import show_roll
from campaign.engine.actions import ENTRY, GM, MAX_COMMENT, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import MAX_SHEETS, Play
from campaign.log.cards import Card
from campaign.log.entries import can_be_revealed
from campaign.log.passages import SPEECH
from campaign.models import Entry, Roll
from rules.refusal import Phrase, Refusal
from sheets.fields import Id, Many, Prose, check_no_private_tag
from sheets.models import Sheet


class SpeechValues(CommonValues):
    """What is said is the entry's comment."""

    to: NotRequired[list[str]]  # for a whisper, whom it was meant for besides the GM


SAY = Message[SpeechValues](SPEECH)


TO = Many(gettext_lazy("To whom"), Id(gettext_lazy("Sheet")), MAX_SHEETS)


def spoken_to(
    play: Play, sheet: Sheet | None, to: list[int] | None = None, group: int | None = None
) -> tuple[list[str] | None, list[Sheet] | None]:
    """This sets the audience of a message or a post. For a whisper, it returns the hearers' names and all readers."""
    if to is None and play.audience != PRIVATE:
        addressed(play, group, sheet)
        return None, None
    if play.audience == BLIND or group is not None:
        raise Refusal(
            "bad_argument", Phrase("A whisper goes to those whom it names. It is not blind, and has no group.")
        )

    play.audience = PRIVATE
    hearers = [play.sheet_at(number) for number in dict.fromkeys(to or ())]
    if sheet and play.seat.is_gm and sheet not in hearers:  # the GM's word for a character reaches its player
        hearers.append(sheet)
    return [hearer.name for hearer in hearers], [*hearers, sheet] if sheet else hearers


def whisper_title(to: list[str] | None) -> str:
    return "" if to is None else "→ " + (", ".join(to) or _("GM"))


@action(
    SPEECH,
    {"text": Prose(gettext_lazy("Message"), MAX_COMMENT), "to": TO, "group": ADDRESSED},
    sheet="optional",
    audience=True,
)
def say(play: Play, sheet: Sheet | None, text: str, to: list[int] | None = None, group: int | None = None) -> Report:
    play.add_comment(text)
    hearers, readers = spoken_to(play, sheet, to, group)
    if hearers is not None:
        return SAY.report({"to": hearers}, readers=readers)
    check_no_private_tag(text)
    return SAY.report({})


@SAY.card
def say_card(values: SpeechValues, game: Game) -> Card:
    return Card(whisper_title(values.get("to")))


@action("log.reveal", {"entry": ENTRY}, roles=GM)
def reveal(play: Play, entry: int) -> Report:
    hidden = play.entry_at(entry)
    if hidden.audience == ALL or hidden.revealed:
        raise Refusal("already_open", Phrase("Everyone can already see this."))
    if not can_be_revealed(hidden):
        raise Refusal("cannot_reveal", Phrase("Only rolls and messages can be revealed."))
    roll = play.get(Roll, hidden.roll)
    chain = [hidden]
    if roll:
        roll.audience = ALL
        for sheet in play.sheets:
            show_roll(sheet, roll.number)
        chain = list(Entry.objects.filter(table=play.table, roll=roll.number, undone_by=None).order_by("seq"))
    seqs = [one.seq for one in chain]
    play.on_save.append(lambda: Entry.objects.filter(table=play.table, seq__in=seqs).update(revealed=True))

    # A roll's latest card tells its whole story, bar what was said along the way.
    latest = chain[-1]
    public = {**latest.public, "reveals": seqs[0]}
    if comments := list(filter(None, [*(one.public.get("comment") for one in chain), play.comment])):
        public["comment"] = "\n".join(comments)
    if any(one.public.get("typed") for one in chain):
        public["typed"] = True
    personal = {int(sheet): part for sheet, part in latest.personal.items()}
    secret = {name: value for name, value in latest.secret.items() if name != "losses"}
    whose = play.get(Sheet, latest.sheet)
    return Report(latest.message, public, personal, secret, whose, ALL, roll, refers=seqs, amends=seqs)
