from __future__ import annotations

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.engine.demo import Demo


def play_demo(demo: Demo) -> None:
    demo.open(_("Vault 31"), real_dice=True)
    nora = demo.player(
        _("Nora"),
        level=2,
        perception=7,
        agility=7,
        luck=8,
        hp=32,
        skills={_("Small guns"): 65, _("Sneak"): 48, _("Lockpick"): 40},
        counters={_("Ammo"): 24, _("Caps"): 110},
        gear=[{"name": _("10mm pistol"), "damage": "1d8+2"}],
    )
    demo.player(
        _("Boone"),
        level=2,
        strength=8,
        endurance=7,
        luck=4,
        hp=41,
        skills={_("Melee"): 70, pgettext("skill", "Repair"): 35},
        gear=[{"name": _("Sledgehammer"), "damage": "2d6+3"}],
    )
    demo.gm("scene.start", title=_("The pump room"), danger="dangerous")
    demo.gm("fallout.enemy.add", name=_("Radscorpion"), hp=18, count=2, damage="1d10")
    demo.gm("fallout.save")
    demo.gm("fallout.initiative.next")
    demo.by(nora, "fallout.test", skill=_("Small guns"), comment=_("At the tail"))
