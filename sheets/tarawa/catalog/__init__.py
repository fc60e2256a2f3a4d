from __future__ import annotations

from importlib.resources import files

from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.gear import Gear, GearColumns
from rules.catalog.rows import CHARACTERS, GEAR

_PACK: models.BooleanField[bool, bool] = models.BooleanField(
    gettext_lazy("is a pack"), default=False, help_text=gettext_lazy("Tarawa: Physics never cancels its load.")
)

Gear.add_columns(GearColumns("tarawa", {"pack": _PACK}, layout=["pack"]))
GEAR.shipped.append(files(__name__) / "gear.toml")
CHARACTERS.shipped.append(files(__name__) / "characters.toml")

CATALOG = (GEAR.name, CHARACTERS.name)
