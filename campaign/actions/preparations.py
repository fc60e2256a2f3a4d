"""The GM prepares scenes to come."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from campaign.actions.clocks import Clock
from campaign.actions.handouts import Handout
from campaign.actions.scenes import MAX_TITLE, SCENE
from campaign.core.games import Game
from campaign.core.state import TableState
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, numbered_names
from campaign.engine.records import RecordKind, Use, keep
from campaign.log.cards import Card
from campaign.models import Record
from campaign.prose.pictures import pictures_in, with_pictures_renumbered
from rules.refusal import Phrase
from rules.scene import UNKNOWN, check_danger
from sheets.fields import Flag, Id, Markdown, Prose, clean, optional


class Extra(Struct, frozen=True):
    """An extra is a sheet that a prepared scene brings in. Its body names other extras by their ids in the scene."""

    id: int
    name: str
    kind: str
    body: dict[str, Any]
    hidden: bool = False
    notes: str = ""
    bio: str = ""
    portrait: int | None = None

    @property
    def pictures(self) -> set[int]:
        return {*filter(None, [self.portrait]), *pictures_in(self.bio), *pictures_in(self.notes)}

    def with_pictures(self, numbers: Mapping[int, int]) -> Extra:
        bio, notes = (with_pictures_renumbered(text, numbers) for text in (self.bio, self.notes))
        return replace(self, bio=bio, notes=notes, portrait=numbers.get(self.portrait or 0))


class PlannedHandout(Struct, frozen=True):
    id: int
    handout: Handout


class PlannedClock(Struct, frozen=True):
    id: int
    clock: Clock


class Prepared(Struct, frozen=True):
    title: str
    danger: str = UNKNOWN
    secret_danger: str | None = None
    notes: str = ""
    picture: int | None = None
    text: str = ""  # to read aloud
    clears: bool = False  # the last scene's enemies leave as it starts
    cast: tuple[Extra, ...] = ()
    handouts: tuple[PlannedHandout, ...] = ()
    clocks: tuple[PlannedClock, ...] = ()
    setup: dict[str, Any] = {}  # the game's own: see `Staging`
    played: bool = False

    @property
    def pictures(self) -> set[int]:
        inside = (*(one.handout.pictures for one in self.handouts), *(one.pictures for one in self.cast))
        return {*filter(None, [self.picture]), *pictures_in(self.text)}.union(*inside)

    def with_pictures(self, numbers: Mapping[int, int]) -> Prepared:
        """At another table, the pictures have other numbers."""
        return replace(
            self,
            text=with_pictures_renumbered(self.text, numbers),
            picture=numbers.get(self.picture or 0),
            handouts=tuple(replace(one, handout=one.handout.with_pictures(numbers)) for one in self.handouts),
            cast=tuple(one.with_pictures(numbers) for one in self.cast),
        )


def _used_by_cast(state: TableState, prepared: Prepared) -> list[Use]:
    return [
        (*one, prepared.title) for extra in prepared.cast for one in state.game.kind(extra.kind).rows_used(extra.body)
    ]


MOST_SCENES = 300  # A campaign keeps those that it has played.
PREPARED = RecordKind(
    "prepared", Prepared, Phrase("That scene has been discarded."), rows_used=_used_by_cast, most=MOST_SCENES
)
PREPARED_SCENE = Id(gettext_lazy("Prepared scene"))
READ_ALOUD = Markdown(gettext_lazy("Text to read aloud"), required=False)


def yet_to_play(state: TableState) -> list[Record]:
    return [record for record in PREPARED.open(state) if not record.state.get("played")]


class PreparationValues(CommonValues):
    title: str
    scene: NotRequired[int]
    gone: NotRequired[bool]
    added: NotRequired[list[str]]


PREPARATION = Message[PreparationValues]("scene.prepare")


@action(
    "scene.prepare",
    {
        "scene": optional(PREPARED_SCENE),
        **SCENE,
        "title": optional(SCENE["title"]),
        "notes": Prose(gettext_lazy("Notes"), required=False),
        "text": READ_ALOUD,
        "clears": Flag(gettext_lazy("The last scene's enemies leave")),
    },
    roles=GM,
    writes=lambda game, sheet: game.staging.fields,
)
def prepare(play: Play, scene: int | None = None, values: dict[str, Any] | None = None, **said: Any) -> Report:
    """With a `scene`, only the fields that are sent are changed."""
    if "secret_danger" in play.given or said.get("danger", UNKNOWN) != UNKNOWN:
        said.setdefault("secret_danger", None)
    if "picture" in play.given:
        said.setdefault("picture", None)
    before = Prepared("") if scene is None else PREPARED.read(PREPARED.at(play, scene))
    setup = {name: value for name, value in (before.setup | (values or {})).items() if value is not None}
    return keep_scene(play, scene, replace(before, setup=setup, **said))


def keep_scene(play: Play, scene: int | None, prepared: Prepared, added: Sequence[str] = ()) -> Report:
    """`added` names the parts that are new in the scene."""
    clean(SCENE, {"title": prepared.title})
    check_danger(prepared.danger, prepared.secret_danger)
    number = keep(play, PREPARED, scene, prepared)
    return PREPARATION.report({"scene": number, "title": prepared.title, "added": list(added)}, audience=BLIND)


@action("scene.duplicate", {"scene": PREPARED_SCENE}, roles=GM)
def duplicate(play: Play, scene: int) -> Report:
    model, taken = PREPARED.read(PREPARED.at(play, scene)), {one.state["title"] for one in PREPARED.open(play)}
    [title] = numbered_names(model.title[: MAX_TITLE - 4], 1, taken)
    return keep_scene(play, None, replace(model, title=title, played=False))


@action("scene.discard", {"scene": PREPARED_SCENE}, roles=GM)
def discard(play: Play, scene: int) -> Report:
    record = PREPARED.at(play, scene)
    record.open = False
    return PREPARATION.report({"title": PREPARED.read(record).title, "gone": True}, audience=BLIND)


@PREPARATION.card
def prepare_card(values: PreparationValues, game: Game) -> Card:
    if added := values.get("added"):
        return Card(_("Adds to the scene {title}: {parts}").format(title=values["title"], parts=", ".join(added)))
    title = _("Discards a prepared scene: {title}") if "gone" in values else _("Prepares a scene: {title}")
    return Card(title.format(title=values["title"]))
