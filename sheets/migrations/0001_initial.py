import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=80)),
                ("notes", models.TextField(blank=True)),
                ("group", models.PositiveIntegerField()),
                ("seat", models.PositiveIntegerField(null=True)),
                ("locked", models.BooleanField(default=False)),
                ("retired", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("style_state", models.JSONField(default=dict)),
                ("body", models.JSONField(default=dict)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("table", "number"), name="sheet_number")],
            },
        ),
    ]
