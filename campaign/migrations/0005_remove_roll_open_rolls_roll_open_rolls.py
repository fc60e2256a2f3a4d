from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_entry_undone_by_table_archived_table_importing"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="roll",
            name="open_rolls",
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["table", "open", "sheet"], name="open_rolls"),
        ),
    ]
