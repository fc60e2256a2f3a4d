"""What releases 0.1.0 and 0.2.0 stored takes today's shapes."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations, models

from campaign.upgrades.version_3 import NEW_PROSE, OUTCOME, conversion_for
from rules.text import loosely

BATCH = 500


def convert(apps: Any, schema_editor: Any) -> None:
    def rows_of(model: str, **conditions: Any) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias).filter(**conditions)

    def log_of(table: Any, order: str) -> Iterator[Any]:
        starts = range(0, table.seq, BATCH)
        for start in starts if order == "seq" else reversed(starts):
            yield from rows_of("campaign.Entry", table=table, seq__gt=start, seq__lte=start + BATCH).order_by(order)

    for table in list(rows_of("campaign.Table", importing=False)):
        labels = {"group": "campaign.Group", "sheet": "sheets.Sheet", "record": "campaign.Record"}
        rows = {kind: list(rows_of(model, table_id=table.pk)) for kind, model in labels.items()}
        conversion = conversion_for(table.game)(rows | {"table": [table]})
        for row in conversion.run(log_of(table, "seq"), log_of(table, "-seq")):
            if getattr(row, "message", "") == OUTCOME:
                row.search_public += " " + loosely(row.public["prose"])
            if getattr(row, "seq", 0) in conversion.retracted:
                row.search_public = ""
            row.save()
    rows_of("campaign.Entry", message=NEW_PROSE).update(view="")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_notices"), ("sheets", "0002_story")]

    operations = [
        migrations.AddField("record", "made_by", models.PositiveIntegerField(default=0)),
        migrations.RunPython(convert, migrations.RunPython.noop),
    ]
