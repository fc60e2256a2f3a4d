from __future__ import annotations

from campaign.demo import Demo

SITUATION = (
    "The amtrac burns behind you. Thirty yards past the seawall a pillbox sweeps the sand in short, patient bursts."
)
OPTIONS = [
    {"text": "Fire at the slit", "attribute": "combat", "movement": "none", "weapon": "automatic", "mark": "right"},
    {"text": "Rush it with grenades", "attribute": "physics", "stake": "high", "difficulty": "hard"}
    | {"tag": "dangerous", "exertion": True, "fail_stress": 2},
    {"text": "Keep your head down", "kind": "luck", "tag": "careful", "stress": 1},
]


def play_demo(demo: Demo) -> None:
    demo.open("Red Beach", real_dice=True)
    miller = demo.player("Miller", rank="Sgt", role="Squad leader", combat=3, physics=3, grit=2, leadership=3, luck=2)
    ortiz = demo.player("Ortiz", rank="Pfc", role="BAR gunner", combat=4, physics=5, grit=2, luck=1, stress=2)
    doyle = demo.player("Doyle", rank="Pvt", role="Rifleman", combat=2, physics=2, intellectual=3, luck=4, stress=4)
    for sheet, rows in ((miller, ("thompson", "grenades", "light-pack")), (ortiz, ("bar", "ammo-belt", "light-pack"))):
        for row in rows:
            demo.by(sheet, "gear.pick", row=row)
    demo.gm("tarawa.npc.add", names="Hicks, Novak")
    demo.gm("tarawa.duty", sheet=miller, commander=True)
    demo.gm("scene.start", title="The seawall", danger="dangerous")
    demo.gm("style.award", sheet=miller)
    demo.gm("tarawa.task.add", name="Silence the pillbox", threshold=30, hidden=True, npc_weapon="self-loading")
    demo.gm("tarawa.turn.open", text=SITUATION, options=OPTIONS, default="C")

    # The first player's marine has yet to answer, so the demo's link opens on a choice.
    demo.by(miller, "tarawa.order", text="Ortiz, keep that slit busy!")
    demo.by(ortiz, "tarawa.turn.answer", option="A")
    demo.by(ortiz, "tarawa.roll", attribute="combat", stake="low")
    demo.by(ortiz, "tarawa.luck", purpose="consequences")
    demo.by(doyle, "tarawa.turn.answer", option="C")
    demo.by(doyle, "tarawa.luck", purpose="consequences", audience="private")
    demo.by(doyle, "tarawa.question.ask", text="Is there dead ground on the left?")
