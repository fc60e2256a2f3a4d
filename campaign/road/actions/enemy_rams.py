"""An enemy's vehicle rams with no roll and no choices."""

from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play
from campaign.log.cards import Card
from campaign.road.actions.declaration import DECLARATION
from campaign.road.actions.harm import News, with_players
from campaign.road.actions.harm_lines import NewsValues, SheetNews, add_news
from campaign.road.actions.lasting_fire import draw_fire, warn_if_held
from campaign.road.actions.positions import carrier_of, range_on_the_road, vehicle_of
from rules.refusal import Phrase, Refusal
from rules.road.harm import Harm
from rules.road.vehicle import check_drives, ram_damage
from rules.road.weapons import is_further
from sheets.fields import Id
from sheets.models import Sheet


class RamValues(NewsValues):
    names: list[str]  # the vehicle's and the target's
    damage: int  # to each, before its hull
    head_on: bool


RAM = Message[RamValues, SheetNews]("road.enemy.ram")


@action(
    "road.enemy.ram",
    {"target": Id(gettext_lazy("Target")), "speed": DECLARATION["speed"], "their_speed": DECLARATION["their_speed"]},
    roles=GM,
    sheet="played",
    audience=True,
    rehearsed=True,
)
def ram(play: Play, sheet: Sheet, target: int, speed: int = 1, their_speed: int | None = None) -> Report:
    check_drives(vehicle_of(sheet))
    victim, news = play.sheet_in_sight_at(target), News(play)
    if (victim := carrier_of(play, victim) or victim) is sheet:
        raise Refusal("wrong_target", Phrase("{name} cannot be the target of this."), name=sheet.shown_name)
    distance = range_on_the_road(play, sheet, victim) or play.group_of(sheet).state.get("range") or None
    if is_further(distance, than="close"):
        play.warn(Phrase("{name} is out of reach."), victim)
    warn_if_held(play, sheet, None)
    damage = ram_damage(speed, their_speed)
    news.inflict(victim, Harm(damage, attack=True))
    news.inflict(sheet, Harm(damage))
    draw_fire(play, news, sheet)
    names = ["" if sheet.hidden else sheet.name, victim.name]
    public: RamValues = {"names": names, "damage": damage, "head_on": their_speed is not None}
    return news.add_to(RAM.report(public, sheet=victim, also_for=with_players([victim])))


@RAM.card
def ram_card(values: RamValues, game: Game) -> Card:
    vehicle, target = values["names"]
    title = _("{enemy} rams {target} head-on") if values["head_on"] else _("{enemy} rams {target}")
    written = Card(title.format(enemy=vehicle or _("Someone"), target=target), section="attacks")
    written.add(_("Each takes {damage}, less its hull. The GM says whether those inside are hurt.").format_map(values))
    return add_news(written, values)
