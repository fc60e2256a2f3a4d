from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.engine.demo import Demo
from sheets.models import Sheet


def play_demo(demo: Demo) -> None:
    demo.open(_("Tin Roof"), real_dice=True)
    *_on_the_way, pump_room = demo.adventure()
    nora, _boone = demo.ready(0), demo.ready(1)
    demo.by(nora, "sheet.set", counters={_("Caps"): 110})
    demo.gm("fallout.xp", points=700)
    robot = demo.gm("scene.play", scene=pump_room).public["names"][0]
    demo.gm("fallout.save")
    demo.gm("fallout.initiative.next")
    demo.by(nora, "fallout.attack", target=Sheet.objects.get(table=demo.seat.table_id, name=robot).number)
