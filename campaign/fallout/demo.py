from __future__ import annotations

from campaign.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open("Vault 31", real_dice=True)
    nora = demo.player(
        "Nora",
        level=2,
        perception=7,
        agility=7,
        luck=8,
        hp=32,
        skills={"Small guns": 65, "Sneak": 48, "Lockpick": 40},
        counters={"Ammo": 24, "Caps": 110},
        gear=[{"name": "10mm pistol", "damage": "1d8+2"}],
    )
    demo.player(
        "Boone",
        level=2,
        strength=8,
        endurance=7,
        luck=4,
        hp=41,
        skills={"Melee": 70, "Repair": 35},
        gear=[{"name": "Sledgehammer", "damage": "2d6+3"}],
    )
    demo.gm("scene.start", title="The pump room", danger="dangerous")
    demo.gm("fallout.enemy.add", name="Radscorpion", hp=18, count=2, damage="1d10")
    demo.gm("fallout.save")
    demo.gm("fallout.initiative.next")
    demo.by(nora, "fallout.test", skill="Small guns", comment="At the tail")
