"""Search now ignores accents and the shape of an apostrophe, so the stored words are folded the same way."""

from typing import Any

from django.db import migrations

from rules.text import loosely

COLUMNS = ["search_public", "search_personal", "search_secret"]
BATCH = 500


def fold_again(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaign", "Entry").objects.using(schema_editor.connection.alias)
    last = 0
    while batch := list(entries.filter(pk__gt=last).order_by("pk").values_list("pk", *COLUMNS)[:BATCH]):
        for last, *texts in batch:
            if (folded := [loosely(text) for text in texts]) != texts:
                entries.filter(pk=last).update(**dict(zip(COLUMNS, folded, strict=True)))


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
