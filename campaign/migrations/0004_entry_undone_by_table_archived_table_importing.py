from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_entry_abandoned_by"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="undone_by",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="importing",
            field=models.BooleanField(default=False),
        ),
    ]
