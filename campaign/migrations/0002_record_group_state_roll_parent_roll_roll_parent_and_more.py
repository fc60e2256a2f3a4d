import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=40)),
                ("group", models.PositiveIntegerField(null=True)),
                ("sheet", models.PositiveIntegerField(null=True)),
                ("parent", models.PositiveIntegerField(null=True)),
                ("open", models.BooleanField(default=True)),
                ("state", models.JSONField(default=dict)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="group",
            name="state",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="roll",
            name="parent",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["table", "parent"], name="roll_parent"),
        ),
        migrations.AddField(
            model_name="record",
            name="table",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.table"
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["table", "kind", "open"], name="record_kind"),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["table", "parent"], name="record_parent"),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="record_number"),
        ),
    ]
