from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.engine.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open(_("Red Beach"), real_dice=True)
    reef, seawall, _airstrip = demo.adventure()
    miller, ortiz, doyle = demo.ready(0), demo.ready(1), demo.ready(2)
    demo.by(ortiz, "sheet.set", stress=2)
    demo.by(doyle, "sheet.set", stress=4)
    demo.gm("tarawa.npc.add", names=_("Hicks, Novak"))
    demo.gm("tarawa.duty", sheet=miller, commander=True)
    demo.gm("tarawa.task.add", name=_("Silence the pillbox"), threshold=30, hidden=True, npc_weapon="self-loading")
    demo.gm("scene.discard", scene=reef)
    demo.gm("scene.play", scene=seawall)
    demo.gm("style.award", sheet=miller)

    # The first player's marine has yet to answer, so the demo's link opens on a choice.
    demo.by(miller, "tarawa.order", text=_("Ortiz, keep that slit busy!"))
    demo.by(ortiz, "tarawa.turn.answer", option="A")
    demo.by(ortiz, "tarawa.roll", attribute="combat", stake="low")
    demo.by(ortiz, "tarawa.luck", purpose="consequences")
    demo.by(doyle, "tarawa.turn.answer", option="C")
    demo.by(doyle, "tarawa.luck", purpose="consequences", audience="private")
    demo.by(doyle, "tarawa.question.ask", text=_("Is there dead ground on the left?"))
