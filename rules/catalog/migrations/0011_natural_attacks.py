from typing import Any

from django.db import migrations, models

BEASTS = ("tunnel-rat", "feral-dog", "salt-crawler", "yard-robot")


def mark_the_shipped_rows(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("catalog", "creature").objects.using(schema_editor.connection.alias)
    rows.filter(id__in=BEASTS).update(natural=True)


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0010_prices"),
    ]

    operations = [
        migrations.AddField(
            model_name="creature",
            name="natural",
            field=models.BooleanField(default=False, verbose_name="Its attacks are parts of its body, and not loot"),
        ),
        migrations.RunPython(mark_the_shipped_rows, migrations.RunPython.noop),
    ]
