"""The GM starts scenes, sets their danger and begins new days."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec.structs import replace

from campaign.core.games import Game
from campaign.core.table_settings import MAX_DAY
from campaign.core.viewer import ALL, BLIND, GROUP
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message, Nothing
from campaign.engine.play import Play
from campaign.log.cards import Card, Line
from campaign.log.passages import PASSAGES, PassageKind
from campaign.models import Entry, Group
from rules import statuses
from rules.refusal import Phrase, Refusal
from rules.scene import DANGERS, UNKNOWN, Scene, check_danger
from rules.style import Style
from sheets.fields import Choice, Fields, PictureId, Text
from sheets.words import say

MAX_TITLE = 120
KNOWN_DANGERS = {danger: name for danger, name in DANGERS.items() if danger != UNKNOWN}
SECRET_DANGER = Choice(gettext_lazy("Secret danger"), KNOWN_DANGERS, required=False)
PICTURE = PictureId(gettext_lazy("Picture"))
SCENE: Fields = {
    "title": Text(gettext_lazy("Scene title"), MAX_TITLE),
    "danger": Choice(gettext_lazy("Danger"), DANGERS, required=False),
    "secret_danger": SECRET_DANGER,
    "picture": PICTURE,
}


class SceneSecrets(TypedDict, total=False):
    secret_danger: str
    notes: str
    hidden_names: list[str]


class DangerValues(CommonValues, SceneSecrets):
    danger: str


class SceneValues(DangerValues):
    title: str
    picture: NotRequired[int | None]
    text: NotRequired[str]  # to read aloud
    names: NotRequired[list[str]]  # of those who come with it


START = Message[SceneValues, Nothing, SceneSecrets]("scene.start")
PASSAGES.add(START.id, PassageKind("chapter", "text", with_lines=False))


@action("scene.start", SCENE, roles=GM, group=True)
def start(
    play: Play,
    group: Group,
    title: str,
    danger: str = UNKNOWN,
    secret_danger: str | None = None,
    notes: str = "",
    picture: int | None = None,
) -> Report:
    check_danger(danger, secret_danger)
    play.game.end_scene(play, group)
    play.end_statuses((one for one in play.sheets if one.group == group.number), statuses.SCENE, statuses.TURN)
    group.scene = Scene(play.seq, group.scene.id, title, danger, secret_danger, picture)
    secret = _secret(secret_danger)
    if notes:
        secret["notes"] = notes
    public: SceneValues = {"title": title, "danger": danger}
    if picture:
        public["picture"] = picture
    return START.report(public, secret=secret, audience=ALL)


@START.card
def start_card(values: SceneValues, game: Game) -> Card:
    written = Card(_("Scene: {title}").format(title=values["title"]), banner=True, picture=values.get("picture"))
    written.prose = values.get("text", "")
    written.lines = scene_lines(values, game)
    return written


def scene_lines(values: SceneValues, game: Game) -> list[Line]:
    lines = [Line(_danger_line(values))] if game.shows_danger(values["danger"]) else []
    lines.append(Line(_secret_line(values)))
    if values.get("names"):
        lines.append(Line(_("On the scene: {names}").format(names=", ".join(values["names"]))))
    if values.get("hidden_names"):
        lines.append(Line(_("Hidden: {names}").format(names=", ".join(values["hidden_names"])), flagged=True))
    if "notes" in values:
        lines.append(Line(_("Your notes: {notes}").format(notes=values["notes"]), flagged=True))
    return [line for line in lines if line.text]


NEW_PICTURE = Message[CommonValues]("scene.picture")


@action("scene.picture", {"picture": PICTURE}, roles=GM, group=True)
def change_picture(play: Play, group: Group, picture: int | None = None) -> Report:
    group.scene = replace(group.scene, picture=picture)
    opening = Entry.objects.filter(table=play.table, seq=group.scene.id, message=START.id).first()
    # The chronicle shows it on the scene's own entry, but a closed group's picture must not reach others by that.
    hearers = play.address(ALL, None, group)
    if opening and hearers in ({"audience": ALL, "readers": ""}, {"audience": GROUP, "readers": opening.readers}):
        play.reword(opening, picture=picture)
    return NEW_PICTURE.report({})


@NEW_PICTURE.card
def picture_card(values: CommonValues, game: Game) -> Card:
    return Card(_("Changes the scene's picture"))


DANGER = Message[DangerValues, Nothing, SceneSecrets]("scene.danger")


@action(
    "scene.danger",
    {"danger": Choice(gettext_lazy("Danger"), DANGERS), "secret_danger": SECRET_DANGER},
    roles=GM,
    group=True,
)
def change_danger(play: Play, group: Group, danger: str, secret_danger: str | None = None) -> Report:
    check_danger(danger, secret_danger)
    # A card that repeated "Unknown" would tell the players that something changed behind it.
    audience = BLIND if danger == group.scene.danger else None
    group.scene = replace(group.scene, danger=danger, secret_danger=secret_danger)
    return DANGER.report({"danger": danger}, secret=_secret(secret_danger), audience=audience)


@DANGER.card
def danger_card(values: DangerValues, game: Game) -> Card:
    written = Card(_danger_line(values), banner=True)
    written.add(_secret_line(values))
    return written


class Morning(TypedDict):
    name: str
    kind: str
    style: int  # dice that expire
    notes: Mapping[str, Any]  # which the kind of sheet writes and tells


class LooseEnds(TypedDict, total=False):
    unfinished: list[Any]  # which the game finds and tells


class DayValues(CommonValues, LooseEnds):
    day: int
    each: NotRequired[list[Morning]]


NEW_DAY = Message[DayValues, Morning, LooseEnds]("day.next")
PASSAGES.add(NEW_DAY.id, PassageKind("day", with_lines=False))


@action("day.next", roles=GM, rehearsed=True)
def next_day(play: Play) -> Report:
    if play.table.day >= MAX_DAY:
        raise Refusal("last_day", Phrase("The day counter stops at {limit}."), limit=MAX_DAY)
    play.table.day += 1
    unfinished = play.game.unfinished.find(play) if play.game.unfinished else []
    overnight = play.game.at_dawn(play) or {}
    personal: dict[int, Morning] = {}
    for sheet in play.sheets:
        kind, expired = play.kind_of(sheet), sheet.style.dice
        morning, notes = kind.new_day(kind.read(sheet), play.settings)
        kind.write(sheet, morning)
        notes |= overnight.get(sheet.number, {})
        sheet.style = Style()
        if not sheet.retired and (expired or notes):
            personal[sheet.number] = {"name": sheet.name, "kind": sheet.kind, "style": expired, "notes": notes}
    loose_ends: LooseEnds = {"unfinished": unfinished} if unfinished else {}
    return NEW_DAY.report({"day": play.table.day}, personal, loose_ends)


@NEW_DAY.card
def day_card(values: DayValues, game: Game) -> Card:
    written = Card(_("Day {day} begins").format(day=values["day"]), banner=True)
    if game.unfinished:
        written.lines += [Line(game.unfinished.tell(one), flagged=True) for one in values.get("unfinished", ())]
    for one in values.get("each", ()):
        news = game.kind(one["kind"]).tell(one["notes"])
        if one["style"]:
            expired = ngettext("{count} style die expires", "{count} style dice expire", one["style"])
            news.append(expired.format(count=one["style"]))
        written.add(f"{one['name']}: {'; '.join(news)}")
    return written


def _secret(secret_danger: str | None) -> SceneSecrets:
    return {"secret_danger": secret_danger} if secret_danger else {}


def _danger_line(values: DangerValues) -> str:
    return _("Danger: {level}").format(level=say(DANGERS[values["danger"]]))


def _secret_line(values: DangerValues) -> str:
    level = values.get("secret_danger")
    return _("In secret: {level}").format(level=say(DANGERS[level])) if level else ""
