"""The example pistol reaches Medium range, and "End up in danger" gets its effect. What an admin has edited stays."""

import secrets
from typing import Any

from django.db import migrations

PISTOL_AS_SHIPPED = {
    "id": "pistol",
    "name_en": "Pistol",
    "name_ru": "Пистолет",
    "text_en": "",
    "text_ru": "",
    "load": 1,
    "kind": "gun",
    "damage": 2,
    "harm": "ordinary",
    "range_from": "personal",
    "range_to": "close",
    "ammo": 3,
    "burst": False,
    "armour": 0,
}
DANGER_AS_SHIPPED = {
    "row__in": ("rock-n-roll", "dual-wield"),
    "when": "partial",
    "mode": "pick",
    "effect": "",
    "text_en": "End up in danger",
    "text_ru": "Подставиться",
}


def correct(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("catalog", model).objects.using(schema_editor.connection.alias)

    rows("Gear").filter(**PISTOL_AS_SHIPPED).update(range_to="medium")
    rows("MoveConsequence").filter(**DANGER_AS_SHIPPED).update(effect="danger")
    rows("Revision").update(stamp=secrets.token_hex(8))


class Migration(migrations.Migration):
    dependencies = [("catalog", "0005_ready_characters_and_fallout")]
    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
