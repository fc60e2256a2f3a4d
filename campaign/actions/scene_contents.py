"""A prepared scene holds extras, clocks and handouts. One entry brings them in, so one undo takes them out."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions import cast
from campaign.actions.clocks import CLOCK, CLOCKS, Clock
from campaign.actions.handouts import HANDOUTS, TITLE, Handout
from campaign.actions.posts import TEXT
from campaign.actions.preparations import PREPARED, PREPARED_SCENE, PlannedClock, PlannedHandout, Prepared, keep_scene
from campaign.actions.scenes import PICTURE, SCENE, START, start
from campaign.core.games import Game
from campaign.core.viewer import ALL, BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play, numbered_names
from campaign.engine.records import keep
from campaign.engine.stale_previews import refuse_if_stale
from campaign.log.cards import Card
from campaign.models import Entry, Group
from rules import lists
from rules.refusal import Phrase, Refusal
from sheets.fields import MAX_NAME, Choice, Id, optional


@action("scene.play", {"scene": PREPARED_SCENE}, roles=GM, group=True)
def play_prepared(play: Play, group: Group, scene: int) -> Report:
    record = PREPARED.at(play, scene)
    refuse_if_stale(play, PREPARED.read(record).played)  # Two GMs may both press Start.
    prepared = PREPARED.update(record, played=True)
    report = start(
        play, group, prepared.title, prepared.danger, prepared.secret_danger, prepared.notes, prepared.picture
    )
    if prepared.clears:
        cast.clear_away(play, group)
    sheets = cast.bring_on(play, group, cast.with_free_names(play, prepared.cast))
    _lay_out(play, group, prepared)
    told = {"text": prepared.text, "names": [sheet.name for sheet in sheets if not sheet.hidden]}
    report.public |= {name: value for name, value in told.items() if value}
    if hidden := [sheet.name for sheet in sheets if sheet.hidden]:
        report.secret["hidden_names"] = hidden
    report = play.game.staging.begin(play, group, prepared, report)
    report.audience = ALL  # Its preparation was the GM's secret.
    return report


def _lay_out(play: Play, group: Group, prepared: Prepared) -> None:
    """The handouts are put at hand, and not shown. Neither one nor a clock is doubled if its very like is there."""
    at_hand = [HANDOUTS.read(record) for record in HANDOUTS.open(play)]
    for handout in (one.handout for one in prepared.handouts if one.handout not in at_hand):
        keep(play, HANDOUTS, None, handout)
    running = _clocks_of(play, group)
    for clock in (one.clock for one in prepared.clocks if one.clock not in running):
        taken = [one.name for one in _clocks_of(play, group) if clock.secret or not one.secret]
        name = numbered_names(clock.name[: MAX_NAME - 4], 1, taken)[0] if clock.name in taken else clock.name
        keep(play, CLOCKS, None, replace(clock, name=name), group=group.number if play.groups_are_closed else None)


def _clocks_of(play: Play, group: Group) -> list[Clock]:
    near = (one for one in CLOCKS.open(play) if not play.groups_are_closed or one.group in (None, group.number))
    return [CLOCKS.read(record) for record in near]


@action("scene.keep", {"title": optional(SCENE["title"])}, roles=GM, group=True)
def keep_present(play: Play, group: Group, title: str = "") -> Report:
    """The present scene becomes a prepared one, with its extras as they stand, the clocks and the handouts at hand."""
    now = group.scene
    if not (title or now.title):
        raise Refusal("no_scene", Phrase("There is no scene to save. Start one first."))
    opening = Entry.objects.filter(table=play.table, seq=now.id).first()
    prepared = Prepared(
        title or now.title,
        now.danger,
        now.secret_danger,
        notes=opening.secret.get("notes", "") if opening else "",
        picture=now.picture,
        text=opening.public.get("text", "") if opening and opening.message == START.id else "",
        cast=cast.as_cast(play, [sheet for sheet in cast.of_the_scene(play, group) if not sheet.retired]),
        handouts=tuple(PlannedHandout(place, HANDOUTS.read(one)) for place, one in enumerate(HANDOUTS.open(play), 1)),
        clocks=tuple(PlannedClock(place, clock) for place, clock in enumerate(_clocks_of(play, group), 1)),
    )
    return keep_scene(play, None, replace(prepared, **play.game.staging.capture(play, group)))


@action(
    "scene.add_handout", {"scene": PREPARED_SCENE, "title": TITLE, "text": optional(TEXT), "picture": PICTURE}, roles=GM
)
def add_handout(play: Play, scene: int, **said: Any) -> Report:
    prepared = PREPARED.read(PREPARED.at(play, scene))
    added = PlannedHandout(lists.next_id(prepared.handouts), Handout(**said))
    return keep_scene(play, scene, replace(prepared, handouts=lists.put(prepared.handouts, added)), [said["title"]])


@action("scene.add_clock", {"scene": PREPARED_SCENE, **CLOCK}, roles=GM)
def add_clock(play: Play, scene: int, **said: Any) -> Report:
    prepared = PREPARED.read(PREPARED.at(play, scene))
    added = PlannedClock(lists.next_id(prepared.clocks), Clock(**said).within_bounds())
    return keep_scene(play, scene, replace(prepared, clocks=lists.put(prepared.clocks, added)), [said["name"]])


@action(
    "scene.drop",
    {
        "scene": PREPARED_SCENE,
        "part": Choice(gettext_lazy("From where"), dict.fromkeys(("cast", "handouts", "clocks"), "")),
        "item": Id(gettext_lazy("Item")),
    },
    roles=GM,
)
def drop(play: Play, scene: int, part: str, item: int) -> Report:
    prepared = PREPARED.read(PREPARED.at(play, scene))
    left = cast.without(play, prepared.cast, item) if part == "cast" else lists.without(getattr(prepared, part), item)
    return keep_scene(play, scene, replace(prepared, **{part: left}))


CLEARING = Message[CommonValues]("scene.clear")


@action("scene.clear", roles=GM, group=True)
def clear(play: Play, group: Group) -> Report:
    if not (leaving := cast.clear_away(play, group)):
        raise Refusal("nobody_chosen", Phrase("There are no enemies to clear away."))
    return CLEARING.report({}, audience=BLIND if all(sheet.hidden for sheet in leaving) else None)


@CLEARING.card
def clear_card(values: CommonValues, game: Game) -> Card:
    return Card(_("The enemies leave the scene"), banner=True)
