from __future__ import annotations

from campaign.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open("Red Beach", real_dice=True)
    miller = demo.player("Miller", rank="Sgt", role="Squad leader", combat=3, physics=3, grit=2, leadership=3, luck=2)
    ortiz = demo.player("Ortiz", rank="Pfc", role="BAR gunner", combat=4, physics=5, grit=2, luck=1, stress=2)
    demo.player("Doyle", rank="Pvt", role="Rifleman", combat=2, physics=2, intellectual=3, luck=4, stress=4)
    for sheet, rows in ((miller, ("thompson", "grenades", "light-pack")), (ortiz, ("bar", "ammo-belt", "light-pack"))):
        for row in rows:
            demo.by(sheet, "tarawa.gear.pick", row=row)
    demo.gm("scene.start", title="The seawall", danger="dangerous")
    demo.gm("style.award", sheet=miller)
    demo.by(ortiz, "tarawa.roll", attribute="physics", stake="low", comment="Across the sand to the wall")
    demo.by(miller, "tarawa.roll", attribute="combat", stake="high", comment="At the slit of the pillbox")
