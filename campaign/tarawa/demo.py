from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.engine.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open(_("Red Beach"), real_dice=True)
    miller = demo.player(
        _("Miller"), rank=_("Sgt"), role=_("Squad leader"), combat=3, physics=3, grit=2, leadership=3, luck=2
    )
    ortiz = demo.player(_("Ortiz"), rank=_("Pfc"), role=_("BAR gunner"), combat=4, physics=5, grit=2, luck=1, stress=2)
    doyle = demo.player(
        _("Doyle"), rank=_("Pvt"), role=_("Rifleman"), combat=2, physics=2, intellectual=3, luck=4, stress=4
    )
    for sheet, rows in ((miller, ("thompson", "grenades", "light-pack")), (ortiz, ("bar", "ammo-belt", "light-pack"))):
        for row in rows:
            demo.by(sheet, "gear.pick", row=row)
    demo.gm("tarawa.npc.add", names=_("Hicks, Novak"))
    demo.gm("tarawa.duty", sheet=miller, commander=True)
    demo.gm("scene.start", title=_("The seawall"), danger="dangerous")
    demo.gm("style.award", sheet=miller)
    demo.gm("tarawa.task.add", name=_("Silence the pillbox"), threshold=30, hidden=True, npc_weapon="self-loading")
    options = [
        {
            "text": _("Fire at the slit"),
            "attribute": "combat",
            "movement": "none",
            "weapon": "automatic",
            "mark": "right",
        },
        {"text": _("Rush it with grenades"), "attribute": "physics", "stake": "high", "difficulty": "hard"}
        | {"tag": "dangerous", "exertion": True, "fail_stress": 2},
        {"text": _("Keep your head down"), "kind": "luck", "tag": "careful", "stress": 1},
    ]
    situation = _(
        "The amtrac burns behind you. Thirty yards past the seawall a pillbox sweeps the sand in short bursts."
    )
    demo.gm("tarawa.turn.open", text=situation, options=options, default="C")

    # The first player's marine has yet to answer, so the demo's link opens on a choice.
    demo.by(miller, "tarawa.order", text=_("Ortiz, keep that slit busy!"))
    demo.by(ortiz, "tarawa.turn.answer", option="A")
    demo.by(ortiz, "tarawa.roll", attribute="combat", stake="low")
    demo.by(ortiz, "tarawa.luck", purpose="consequences")
    demo.by(doyle, "tarawa.turn.answer", option="C")
    demo.by(doyle, "tarawa.luck", purpose="consequences", audience="private")
    demo.by(doyle, "tarawa.question.ask", text=_("Is there dead ground on the left?"))
