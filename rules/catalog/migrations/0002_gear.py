import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Gear",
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
                ("text_en", models.TextField(blank=True, max_length=2000, verbose_name="description in English")),
                ("text_ru", models.TextField(blank=True, max_length=2000, verbose_name="description in Russian")),
                (
                    "order",
                    models.PositiveSmallIntegerField(
                        default=1000, help_text="Lower numbers come first.", verbose_name="order"
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered at any table.", verbose_name="retired"
                    ),
                ),
                ("search", models.TextField(editable=False)),
                (
                    "game",
                    models.CharField(
                        choices=[("tarawa", "Tarawa"), ("road", "Road Shooters")], max_length=20, verbose_name="game"
                    ),
                ),
                (
                    "load",
                    models.PositiveSmallIntegerField(
                        default=1, validators=[django.core.validators.MaxValueValidator(99)], verbose_name="load"
                    ),
                ),
                (
                    "pack",
                    models.BooleanField(
                        default=False, help_text="Tarawa: Physics never cancels its load.", verbose_name="is a pack"
                    ),
                ),
                (
                    "example",
                    models.BooleanField(
                        default=False,
                        help_text="Made up for Shirma: the game itself lists no such thing.",
                        verbose_name="example",
                    ),
                ),
            ],
            options={
                "verbose_name": "item of gear",
                "verbose_name_plural": "gear",
                "ordering": ["order", "id"],
                "abstract": False,
            },
        ),
    ]
