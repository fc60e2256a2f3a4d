"""The GM prepares handouts and then shows them, and can free the room that pictures take."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.groups import ADDRESSED
from campaign.actions.log import TO, spoken_to, whisper_title
from campaign.actions.posts import TEXT, Pin
from campaign.actions.scenes import MAX_TITLE, PICTURE
from campaign.core.games import Game
from campaign.core.viewer import ALL, BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind, keep
from campaign.log.cards import Card
from campaign.log.passages import HANDOUT, PASSAGES, PassageKind
from campaign.pictures.store import MAX_PICTURES, pictures_of
from campaign.prose.pictures import pictures_in, with_pictures_renumbered
from rules.refusal import Phrase, Refusal
from sheets.fields import Id, Many, Text, clean, optional

TITLE = Text(gettext_lazy("Title"), MAX_TITLE)
_HANDOUT = Id(gettext_lazy("Handout"))


class Handout(Struct, frozen=True):
    title: str
    text: str = ""
    picture: int | None = None

    @property
    def pictures(self) -> set[int]:
        return {*filter(None, [self.picture]), *pictures_in(self.text)}

    def with_pictures(self, numbers: Mapping[int, int]) -> Handout:
        return replace(self, text=with_pictures_renumbered(self.text, numbers), picture=numbers.get(self.picture or 0))


HANDOUTS = RecordKind("handout", Handout, Phrase("That handout is gone."))
ON_STAGE = RecordKind("on-stage", Pin, one_at_a_time=True)  # the entry that the shared screen shows


class PreparedValues(CommonValues):
    title: str
    handout: int
    gone: NotRequired[bool]


PREPARED = Message[PreparedValues]("handout.add")


@action(
    "handout.add",
    {"handout": optional(_HANDOUT), "title": optional(TITLE), "text": optional(TEXT), "picture": PICTURE},
    roles=GM,
)
def add(play: Play, handout: int | None = None, **said: Any) -> Report:
    """With a `handout`, only the fields that are sent are changed. Those who have been shown it keep what they saw."""
    if "picture" in play.given:
        said.setdefault("picture", None)
    made = replace(Handout("") if handout is None else HANDOUTS.read(HANDOUTS.at(play, handout)), **said)
    clean({"title": TITLE}, {"title": made.title})
    return PREPARED.report({"handout": keep(play, HANDOUTS, handout, made), "title": made.title}, audience=BLIND)


@action("handout.remove", {"handout": _HANDOUT}, roles=GM)
def remove(play: Play, handout: int) -> Report:
    record = HANDOUTS.at(play, handout)
    record.open = False
    return PREPARED.report({"handout": handout, "title": HANDOUTS.read(record).title, "gone": True}, audience=BLIND)


@PREPARED.card
def add_card(values: PreparedValues, game: Game) -> Card:
    title = _("Discards a handout: {title}") if "gone" in values else _("Prepares a handout: {title}")
    return Card(title.format(title=values["title"]))


class ShownValues(CommonValues):
    title: str
    text: str
    picture: int | None
    to: NotRequired[list[str]]


SHOWN = Message[ShownValues](HANDOUT)
PASSAGES.add(SHOWN.id, PassageKind("event", "text"))


@action("handout.show", {"handout": _HANDOUT, "to": TO, "group": ADDRESSED}, roles=GM)
def show(play: Play, handout: int, **whom: Any) -> Report:
    shown = HANDOUTS.read(HANDOUTS.at(play, handout))
    public: ShownValues = {"title": shown.title, "text": shown.text, "picture": shown.picture}
    if whom.get("to") == []:
        raise Refusal("nobody_chosen", Phrase("Choose at least one character."))
    to, readers = spoken_to(play, None, **whom)
    if to is not None:
        public["to"] = to
    if not whom:
        _clear_the_stage(play)
        ON_STAGE.add(play, Pin(play.seq))
    return SHOWN.report(public, audience=ALL, readers=readers)


@SHOWN.card
def show_card(values: ShownValues, game: Game) -> Card:
    written = Card(values["title"] or _("Handout"), banner=True, prose=values["text"], picture=values["picture"])
    written.add(whisper_title(values.get("to")))
    return written


def _clear_the_stage(play: Play) -> None:
    for record in ON_STAGE.open(play):
        record.open = False


PUT_AWAY = Message[CommonValues]("handout.hide")


@action("handout.hide", roles=GM)
def hide(play: Play) -> Report:
    _clear_the_stage(play)
    return PUT_AWAY.report({})


@PUT_AWAY.card
def hide_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Takes the handout off the shared screen"))


class FreedValues(CommonValues):
    count: int


FREED = Message[FreedValues]("picture.remove")


@action(
    "picture.remove",
    {"pictures": Many(gettext_lazy("Pictures"), Id(gettext_lazy("Picture")), MAX_PICTURES)},
    roles=GM,
    when_archived=True,
)
def free(play: Play, pictures: list[int] | None = None) -> Report:
    """There is no undoing this: keeping the bytes for an undo would free nothing."""
    chosen = pictures_of(play.table).filter(number__in=pictures or ())
    if not (gone := set(chosen.values_list("number", flat=True))):
        raise Refusal("nobody_chosen", Phrase("Choose at least one picture that the table still has."))
    for sheet in (one for one in play.sheets if one.portrait in gone):
        sheet.portrait = None
    for group in (one for one in play.groups if one.scene.picture in gone):
        group.scene = replace(group.scene, picture=None)
    for record in (one for one in HANDOUTS.open(play) if HANDOUTS.read(one).picture in gone):
        HANDOUTS.update(record, picture=None)
    play.on_save.append(lambda: chosen.update(size=0, image=b"", thumbnail=b""))
    return FREED.report({"count": len(gone)}, audience=BLIND)


@FREED.card
def free_card(values: FreedValues, game: Game) -> Card:
    return Card(_("Pictures deleted: {count}").format(count=values["count"]))
