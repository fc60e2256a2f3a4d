from typing import Any

import django.core.validators
from django.db import migrations, models

PRICES = {
    "gear": {
        "pistol": 100,
        "revolver": 120,
        "smg": 250,
        "shotgun": 180,
        "assault-rifle": 400,
        "hunting-rifle": 300,
        "knife": 10,
        "bat": 10,
        "axe": 30,
        "grenade": 60,
        "molotov": 10,
        "vest": 150,
        "heavy-armour": 400,
        "toolbox": 60,
        "first-aid-kit": 40,
        "lockpicks": 30,
        "jerrycan": 40,
        "spare-wheel": 50,
    },
    "medicine": {"bandage": 10, "root-salve": 25, "injector": 100},
    "weapon": {
        "scrap-pistol": 120,
        "service-revolver": 250,
        "varmint-rifle": 300,
        "sawn-off": 280,
        "belt-gun": 900,
        "cutting-laser": 1200,
        "weed-burner": 600,
        "shiv": 15,
        "rebar-club": 25,
        "knuckles": 30,
        "pipe-bombs": 80,
    },
    "armour": {"road-coat": 100, "tyre-armour": 250, "sign-plate": 500, "riot-suit": 1200},
}


def price_the_shipped_rows(apps: Any, schema_editor: Any) -> None:
    for model, prices in PRICES.items():
        rows = apps.get_model("catalog", model).objects.using(schema_editor.connection.alias)
        for row, price in prices.items():
            rows.filter(id=row).update(price=price)


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0009_own_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="armour",
            name="price",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999999),
                ],
                verbose_name="Price of one",
            ),
        ),
        migrations.AddField(
            model_name="gear",
            name="price",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999999),
                ],
                verbose_name="Price of one",
            ),
        ),
        migrations.AddField(
            model_name="medicine",
            name="price",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999999),
                ],
                verbose_name="Price of one",
            ),
        ),
        migrations.AddField(
            model_name="weapon",
            name="price",
            field=models.IntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(9999999),
                ],
                verbose_name="Price of one",
            ),
        ),
        migrations.RunPython(price_the_shipped_rows, migrations.RunPython.noop),
    ]
