from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.engine.demo import Demo
from sheets.models import Sheet
from sheets.road.others import VEHICLE


def play_demo(demo: Demo) -> None:
    demo.open(_("Route 50"), real_dice=True)
    station, canyon, _bridge = demo.adventure()
    june, hollis = demo.ready(0), demo.ready(1)
    demo.gm("scene.play", scene=station)
    ours = Sheet.objects.get(table=demo.seat.table_id, kind=VEHICLE.id).number
    demo.by(hollis, "road.board", vehicle=ours, place="driver")
    demo.by(june, "road.board", vehicle=ours)
    demo.gm("gear.pick", sheet=ours, row="jerrycan")
    demo.gm("scene.play", scene=canyon)
    demo.gm("road.damage", sheet=ours, amount=2)
    demo.gm("road.defect", sheet=ours, defect="tyre")
    demo.by(hollis, "road.move", move="extreme-driving", comment=_("Hold on to something!"))
