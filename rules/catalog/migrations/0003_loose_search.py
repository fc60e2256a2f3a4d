"""Search now ignores accents and the shape of an apostrophe, so the stored words are folded the same way."""

from typing import Any

from django.db import migrations

from rules.text import loosely


def fold_again(apps: Any, schema_editor: Any) -> None:
    for name in ("Move", "Skill", "Perk", "Gear", "EnemyTemplate", "VehicleTemplate"):
        rows = apps.get_model("catalog", name).objects.using(schema_editor.connection.alias)
        for row_id, search in list(rows.values_list("id", "search")):
            if loosely(search) != search:
                rows.filter(id=row_id).update(search=loosely(search))


class Migration(migrations.Migration):
    dependencies = [("catalog", "0002_games_with_gear")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
