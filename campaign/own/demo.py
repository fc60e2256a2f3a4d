from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.engine.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open(_("The Last Light"), real_dice=True)
    landing = demo.adventure()[0]
    agnes, tom = demo.player(_("Agnes"), bio=""), demo.player(_("Tom"), bio="")
    demo.by(agnes, "own.playbook", playbook="keeper")
    demo.by(tom, "own.playbook", playbook="diver")
    demo.gm("scene.play", scene=landing)
    demo.by(tom, "own.change", value="harm", by=1)
    demo.by(tom, "own.move", move="read-the-fog", comment=_("Whose boat is that?"))
