from django.db import migrations, models

import rules.catalog.models.gear


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="gear",
            name="game",
            field=models.CharField(
                choices=rules.catalog.models.gear.games_with_gear, max_length=20, verbose_name="game"
            ),
        ),
    ]
