from __future__ import annotations

from importlib.resources import files

from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import choices
from rules.catalog.models.gear import Gear, GearColumns
from rules.catalog.rows import CHARACTERS, GEAR
from rules.tarawa.effect import WEAPONS

_PACK: models.BooleanField[bool, bool] = models.BooleanField(
    gettext_lazy("is a pack"), default=False, help_text=gettext_lazy("Tarawa: Physics never cancels its load.")
)

_WEAPON: models.CharField[str, str] = models.CharField(
    gettext_lazy("Task dice"),
    max_length=20,
    choices=choices(WEAPONS),
    blank=True,
    default="",
    help_text=gettext_lazy("Tarawa: what it adds to a group task."),
)

Gear.add_columns(GearColumns("tarawa", {"pack": _PACK, "weapon": _WEAPON}, layout=["pack", "weapon"]))
GEAR.shipped.append(files(__name__) / "gear.toml")
CHARACTERS.shipped.append(files(__name__) / "characters.toml")

CATALOG = (GEAR.name, CHARACTERS.name)
