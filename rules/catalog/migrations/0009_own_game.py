"""A table's own game has moves and playbooks, each with its lines."""

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0008_what_shots_leave"),
    ]

    operations = [
        migrations.CreateModel(
            name="OwnMove",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
                ("text_en", models.TextField(blank=True, max_length=10000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=10000, verbose_name="description in Russian")),
                ("stat", models.CharField(default="ask", max_length=130, verbose_name="stat")),
                (
                    "access",
                    models.CharField(
                        choices=[
                            ("basic", "Everyone has it"),
                            ("start", "Its playbook starts with it"),
                            ("later", "It is taken later"),
                        ],
                        default="basic",
                        max_length=20,
                        verbose_name="who has it",
                    ),
                ),
                ("group_en", models.CharField(blank=True, max_length=80, verbose_name="group in English")),
                ("group_ru", models.CharField(blank=True, max_length=80, verbose_name="group in Russian")),
                (
                    "modifier",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="Modifier",
                    ),
                ),
                (
                    "formula",
                    models.CharField(
                        blank=True,
                        help_text="With none, it rolls the game's.",
                        max_length=130,
                        verbose_name="dice of its own",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "verbose_name_plural": "moves",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Playbook",
            fields=[
                (
                    "id",
                    models.SlugField(
                        help_text="Latin letters, digits and dashes. It never changes.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name_en", models.CharField(blank=True, max_length=80, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=80, verbose_name="name in Russian")),
                (
                    "order",
                    models.SmallIntegerField(
                        default=1000,
                        help_text="Lower numbers come first.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="order",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered at any table. Sheets that have it keep it.",
                        verbose_name="retired",
                    ),
                ),
                ("search", models.TextField(editable=False)),
                ("text_en", models.TextField(blank=True, max_length=10000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=10000, verbose_name="description in Russian")),
            ],
            options={
                "verbose_name": "playbook",
                "verbose_name_plural": "playbooks",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="OwnMoveLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text_en", models.TextField(blank=True, max_length=3000, verbose_name="text in English")),
                ("text_ru", models.TextField(blank=True, max_length=3000, verbose_name="text in Russian")),
                ("when", models.CharField(default="hit", max_length=130, verbose_name="when")),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("automatic", "Always happens"),
                            ("pick", "A choice to pick"),
                            ("optional", "Happens if ticked"),
                            ("hold", "What hold is spent on"),
                        ],
                        default="pick",
                        max_length=20,
                        verbose_name="how",
                    ),
                ),
                (
                    "picks",
                    models.SmallIntegerField(
                        default=0,
                        help_text="If this outcome has choices.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="choices to pick",
                    ),
                ),
                (
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("change", "Change a value"),
                            ("hold", "Give hold"),
                            ("forward", "A bonus to the next roll"),
                            ("ongoing", "A lasting bonus"),
                            ("dice", "Roll dice"),
                            ("status", "Set a status"),
                        ],
                        max_length=20,
                        verbose_name="effect",
                    ),
                ),
                ("value", models.CharField(blank=True, max_length=130, verbose_name="value")),
                (
                    "amount",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="amount",
                    ),
                ),
                ("dice", models.CharField(blank=True, max_length=130, verbose_name="Dice")),
                ("status_en", models.CharField(blank=True, max_length=80, verbose_name="status in English")),
                ("status_ru", models.CharField(blank=True, max_length=80, verbose_name="status in Russian")),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="catalog.ownmove"
                    ),
                ),
            ],
            options={
                "verbose_name": "outcome or choice",
                "verbose_name_plural": "outcomes and choices",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="ownmove",
            name="playbook",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalog.playbook",
                verbose_name="playbook",
            ),
        ),
        migrations.CreateModel(
            name="PlaybookLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text_en", models.TextField(blank=True, max_length=3000, verbose_name="text in English")),
                ("text_ru", models.TextField(blank=True, max_length=3000, verbose_name="text in Russian")),
                (
                    "gives",
                    models.CharField(
                        choices=[("stat", "A stat"), ("value", "A value"), ("gear", "An item")],
                        default="stat",
                        max_length=20,
                        verbose_name="it gives",
                    ),
                ),
                ("stat", models.CharField(blank=True, max_length=130, verbose_name="stat")),
                ("value", models.CharField(blank=True, max_length=130, verbose_name="value")),
                (
                    "amount",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="amount",
                    ),
                ),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="starts", to="catalog.playbook"
                    ),
                ),
            ],
            options={
                "verbose_name": "starting stat, value or item",
                "verbose_name_plural": "starting stats, values and gear",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
    ]
