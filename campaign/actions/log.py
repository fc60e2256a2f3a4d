"""Messages, and revealing what was hidden."""

from __future__ import annotations

from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.core.viewer import ALL
from campaign.engine.actions import ENTRY, GM, MAX_COMMENT, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.log.entries import MESSAGE, can_be_revealed
from campaign.models import Entry, Roll
from rules.refusal import Phrase, Refusal
from sheets.fields import Prose
from sheets.models import Sheet

SAY = Message[CommonValues](MESSAGE)  # its text is the entry's comment


@action(MESSAGE, {"text": Prose(gettext_lazy("Message"), MAX_COMMENT)}, sheet="optional", audience=True)
def say(play: Play, sheet: Sheet | None, text: str) -> Report:
    play.add_comment(text)
    return SAY.report({})


@SAY.card
def say_card(values: CommonValues, game: Game) -> Card:
    return Card("")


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
    sheet = play.get(Sheet, latest.sheet)
    return Report(latest.message, public, personal, latest.secret, sheet=sheet, roll=roll, refers=seqs, amends=seqs)
