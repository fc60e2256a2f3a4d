from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.engine.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open(_("Route 50"), real_dice=True)
    june = demo.player(_("June"), aim=2, expertise=1, personality=1, luck=-1, skills=["stealth", "first-aid"])
    hollis = demo.player(_("Hollis"), might=1, expertise=2, personality=-1, luck=1, skills=["repair"])
    for sheet, rows in ((june, ("smg", "pistol", "vest")), (hollis, ("shotgun", "toolbox"))):
        for row in rows:
            demo.by(sheet, "gear.pick", row=row)
    demo.gm("scene.start", title=_("Out of the last gas station"), danger="dangerous")
    raiders = demo.gm("road.enemy.add", template="raider", count=2).public["sheets"]
    ours = demo.gm("road.vehicle.add", template="pickup", name=_("Old Blue")).public["sheet"]
    theirs = demo.gm("road.vehicle.add", template="sedan", name=_("Black sedan"), shown="seen").public["sheet"]
    for vehicle, driver, passenger in ((ours, hollis, june), (theirs, *raiders)):
        demo.gm("road.board", sheet=driver, vehicle=vehicle, place="driver")
        demo.gm("road.board", sheet=passenger, vehicle=vehicle)
    demo.gm("gear.pick", sheet=ours, row="jerrycan")
    demo.gm("road.chase", range="medium")
    demo.gm("road.damage", sheet=ours, amount=2)
    demo.gm("road.defect", sheet=ours, defect="tyre")
    demo.by(hollis, "road.move", move="extreme-driving", comment=_("Hold on to something!"))
