"""Fate points are gained and corrected here, by game sessions. A player's named counters move here too."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.sessions import END
from campaign.core.games import Game
from campaign.core.viewer import PRIVATE
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.fallout.actions.roll_card import Balance
from campaign.fallout.actions.sheet_facts import dweller_of
from campaign.log.cards import Card, Die
from campaign.models import Entry
from rules import lists
from rules.fallout import fate
from rules.fallout.dweller import LINE_KINDS, Dweller, Fate
from rules.refusal import Phrase, Refusal
from rules.text import fold, signed
from sheets.fallout.dweller import DWELLER, MAX_LEVEL
from sheets.fields import MAX_NAME, Flag, Id, Text, Whole
from sheets.models import Sheet
from sheets.words import say


def _write(sheet: Sheet, dweller: Dweller) -> dict[int, Balance]:
    DWELLER.write(sheet, dweller)
    balance: Balance = {"available": fate.available(dweller)}
    if fate.owed(dweller):
        balance["owed"] = fate.owed(dweller)
    return {sheet.number: balance}


def _with_balance(written: Card, values: Balance) -> Card:
    if "available" in values:
        written.add(_("Fate points available: {points}").format(points=values["available"]))
    if "owed" in values:
        written.add(
            _("More were used than are now due. Still owed: {points}").format(points=values["owed"]), flagged=True
        )
    return written


class AwardValues(CommonValues, Balance):
    points: int
    deed: str


AWARD = Message[AwardValues, Balance]("fallout.award")


@action("fallout.award", {"deed": Text(gettext_lazy("The deed"))}, roles=GM, sheet="played", dice=True)
def award(play: Play, sheet: Sheet, deed: str) -> Report:
    points = play.dice.roll(3)
    return AWARD.report(
        {"points": points, "deed": deed},
        _write(sheet, fate.note(dweller_of(sheet), "deed", points, deed)),
    )


@AWARD.card
def award_card(values: AwardValues, game: Game) -> Card:
    written = Card(_("Fate points for a deed"), dice=[Die(3, values["points"])], sum=signed(values["points"]))
    written.add(values["deed"])
    return _with_balance(written, values)


class LevelValues(CommonValues, Balance):
    pass


LEVEL_UP = Message[LevelValues, Balance]("fallout.level_up")


@action("fallout.level_up", roles=GM, sheet="played")
def level_up(play: Play, sheet: Sheet) -> Report:
    dweller = dweller_of(sheet)
    if dweller.level >= MAX_LEVEL:
        raise Refusal("top_level", Phrase("There is no level above {level}."), level=MAX_LEVEL)
    return LEVEL_UP.report(
        {}, personal=_write(sheet, DWELLER.correct(dweller, {"level": dweller.level + 1}, play.settings))
    )


@LEVEL_UP.card
def level_card(values: LevelValues, game: Game) -> Card:
    return _with_balance(Card(_("Gains a level")), values)


class CorrectionValues(CommonValues, Balance):
    kind: str
    points: int
    text: str
    struck: NotRequired[bool]


CORRECTION = Message[CorrectionValues, Balance]("fallout.correct")


@action(
    "fallout.correct",
    {
        "by": Whole(gettext_lazy("By how much"), -99, 99),
        "reason": Text(gettext_lazy("Reason, for the log"), required=False),
    },
    roles=GM,
    sheet="any",
)
def correct(play: Play, sheet: Sheet, by: int, reason: str = "") -> Report:
    personal = _write(sheet, fate.correct(dweller_of(sheet), by, reason))
    return CORRECTION.report({"kind": "correction", "points": by, "text": reason}, personal, audience=PRIVATE)


@action("fallout.strike_out", {"line": Id(gettext_lazy("Entry"))}, roles=GM, sheet="any")
def strike_out(play: Play, sheet: Sheet, line: int) -> Report:
    gone = lists.item_at(dweller_of(sheet).fate.ledger, line)
    public: CorrectionValues = {"kind": gone.kind, "points": gone.points, "text": gone.text, "struck": True}
    return CORRECTION.report(public, _write(sheet, fate.strike_out(dweller_of(sheet), line)), audience=PRIVATE)


@CORRECTION.card
def correction_card(values: CorrectionValues, game: Game) -> Card:
    written = Card(_("Struck from the ledger") if "struck" in values else _("Fate points"))
    written.add(f"{say(LINE_KINDS[values['kind']])} {signed(values['points'])} {values['text']}")
    return _with_balance(written, values)


class Returned(TypedDict):
    name: str
    returned: int


class SessionValues(CommonValues):
    each: NotRequired[list[Returned]]


NEW_SESSION = Message[SessionValues, Returned]("fallout.new_session")


def session_now(play: Play) -> int:
    return 1 + Entry.objects.filter(table=play.table, action__in=(NEW_SESSION.id, END.id), undone_by=None).count()


def welcome(play: Play, sheet: Sheet) -> None:
    """A character who joins later keeps his ledger by the table's count of game sessions."""
    if sheet.kind == DWELLER.id:
        DWELLER.write(sheet, replace(DWELLER.read(sheet), fate=Fate(session=session_now(play))))


def return_spent_points(play: Play) -> dict[int, Returned]:
    personal: dict[int, Returned] = {}
    ending = session_now(play)
    for sheet in (one for one in play.sheets if one.kind == DWELLER.id):
        dweller = DWELLER.read(sheet)
        if spent := fate.count(dweller, "spent"):
            personal[sheet.number] = {"name": sheet.name, "returned": spent}
        kept = dweller.aftermath if play.settings["aftermath_lasts"] == "scene" else 0
        DWELLER.write(sheet, replace(fate.new_session(dweller, ending), aftermath=kept))
    return personal


@action("fallout.new_session", roles=GM, rehearsed=True)
def new_session(play: Play) -> Report:
    return NEW_SESSION.report({}, personal=return_spent_points(play))


@NEW_SESSION.card
def session_card(values: SessionValues, game: Game) -> Card:
    written = Card(_("A new game session begins"), banner=True)
    for one in values.get("each", ()):
        written.add(_("{name}: spent points return, {returned}").format(**one))
    return written


class AwayValues(CommonValues):
    away: bool


AWAY = Message[AwayValues]("fallout.away")


@action("fallout.away", {"away": Flag(gettext_lazy("Away from the party"))}, roles=GM, sheet="played")
def set_away(play: Play, sheet: Sheet, away: bool = True) -> Report:
    DWELLER.write(sheet, replace(dweller_of(sheet), away=away))
    return AWAY.report({"away": away})


@AWAY.card
def away_card(values: AwayValues, game: Game) -> Card:
    return Card(_("Away from the party") if values["away"] else _("With the party"))


class CountValues(CommonValues):
    counter: str
    before: int
    after: int


COUNT = Message[CountValues]("fallout.count")


@action(
    "fallout.count",
    {"counter": Text(gettext_lazy("Counter"), MAX_NAME), "by": Whole(gettext_lazy("By how much"), -999_999, 999_999)},
    sheet="played",
    is_edit=True,
)
def count(play: Play, sheet: Sheet, counter: str, by: int) -> Report:
    dweller = dweller_of(sheet)
    name = next((name for name in dweller.counters if fold(name) == fold(counter)), None)
    if name is None:
        raise Refusal("no_such_counter", Phrase("There is no counter “{name}” on this sheet."), name=counter)
    after = max(0, min(dweller.counters[name] + by, 999_999))
    DWELLER.write(sheet, replace(dweller, counters=dweller.counters | {name: after}))
    return COUNT.report({"counter": name, "before": dweller.counters[name], "after": after}, audience=PRIVATE)


@COUNT.card
def count_card(values: CountValues, game: Game) -> Card:
    return Card(f"{values['counter']}: {values['before']} → {values['after']}")
