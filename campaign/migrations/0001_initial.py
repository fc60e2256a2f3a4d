import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=80)),
                ("day", models.PositiveIntegerField(default=1)),
                ("settings", models.JSONField(default=dict)),
                ("join_token", models.CharField(default=campaign.models.new_token, max_length=40, unique=True)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("last_number", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("archived", models.BooleanField(default=False)),
                ("importing", models.BooleanField(default=False)),
                ("demo", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                ("role", models.CharField(max_length=10)),
                ("owner", models.BooleanField(default=False)),
                ("token", models.CharField(default=campaign.models.new_token, max_length=40, unique=True)),
                ("links", models.PositiveIntegerField(default=1)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                "constraints": [models.UniqueConstraint(fields=("table", "number"), name="seat_number")],
            },
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=40)),
                ("sheet", models.PositiveIntegerField(null=True)),
                ("slot", models.CharField(max_length=40)),
                ("day", models.PositiveIntegerField()),
                ("scene", models.PositiveIntegerField()),
                ("audience", models.CharField(max_length=10)),
                ("readers", models.TextField(blank=True)),
                ("open", models.BooleanField(default=True)),
                ("parent", models.PositiveIntegerField(null=True)),
                ("state", models.JSONField(default=dict)),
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
                "indexes": [
                    models.Index(fields=["table", "open", "sheet"], name="open_rolls"),
                    models.Index(fields=["table", "parent"], name="roll_parent"),
                ],
                "constraints": [models.UniqueConstraint(fields=("table", "number"), name="roll_number")],
            },
        ),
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
                "indexes": [
                    models.Index(fields=["table", "kind", "open"], name="record_kind"),
                    models.Index(fields=["table", "parent"], name="record_parent"),
                ],
                "constraints": [models.UniqueConstraint(fields=("table", "number"), name="record_number")],
            },
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("scene_state", models.JSONField(default=dict)),
                ("state", models.JSONField(default=dict)),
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
                "constraints": [models.UniqueConstraint(fields=("table", "number"), name="group_number")],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seq", models.PositiveIntegerField()),
                ("time", models.DateTimeField(default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=40)),
                ("seat", models.PositiveIntegerField()),
                ("sheet", models.PositiveIntegerField(null=True)),
                ("roll", models.PositiveIntegerField(null=True)),
                ("audience", models.CharField(max_length=10)),
                ("readers", models.TextField(blank=True)),
                ("message", models.CharField(max_length=40)),
                ("public", models.JSONField(default=dict)),
                ("personal", models.JSONField(default=dict)),
                ("secret", models.JSONField(default=dict)),
                ("changes", models.JSONField(default=list)),
                ("topics", models.TextField(blank=True)),
                ("refers", models.JSONField(default=list)),
                ("amends", models.JSONField(default=list)),
                ("revealed", models.BooleanField(default=False)),
                ("undone_by", models.PositiveIntegerField(null=True)),
                ("abandoned_by", models.PositiveIntegerField(null=True)),
                ("search_public", models.TextField(blank=True)),
                ("search_personal", models.TextField(blank=True)),
                ("search_secret", models.TextField(blank=True)),
                ("key", models.CharField(blank=True, max_length=200)),
                ("digest", models.CharField(blank=True, max_length=32)),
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
                "verbose_name_plural": "entries",
                "indexes": [models.Index(fields=["table", "roll"], name="entry_roll")],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "seq"), name="entry_seq"),
                    models.UniqueConstraint(
                        condition=models.Q(("key__gt", "")), fields=("table", "seat", "key"), name="entry_key"
                    ),
                ],
            },
        ),
    ]
