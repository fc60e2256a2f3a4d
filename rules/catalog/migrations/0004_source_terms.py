"""Shipped Russian texts take their game's own terms. A text that an admin has edited is left alone."""

import secrets
from typing import Any

from django.db import migrations
from django.db.models import TextField, Value
from django.db.models.functions import Replace

from rules.text import loosely

REWORDED = {
    "Присмотритесь к опасному месту. На вопросы из списка мастер отвечает честно, на ваши собственные — по желанию.": "Присмотритесь к опасному месту. На вопросы из списка Ведущий отвечает честно, на ваши собственные — по желанию.",
    "Вышло, но цену назовёт мастер.": "Вышло, но цену назовёт Ведущий.",
    "За 2 боезапаса не дайте врагу высунуться. Каждая клетка сверху даёт +1, до +3.": "За 2 боезапаса не дайте врагу высунуться. Каждая ячейка сверху даёт +1, до +3.",
    "Успех, но мастер пускает в ход один из рисков навыка.": "Успех, но Ведущий пускает в ход один из рисков навыка.",
    "Вас послушали — либо мастер скажет, чего не хватает.": "Вас послушали — либо Ведущий скажет, чего не хватает.",
    "Удалось, а цену выберет мастер.": "Удалось, а цену выберет Ведущий.",
    "Обмен ударами. Пострадали ли те, кто в машине, решает мастер.": "Обмен ударами. Пострадали ли те, кто в машине, решает Ведущий.",
    "Характеристику, модификатор и три исхода мастер объявляет заранее.": "Характеристику, модификатор и три исхода Ведущий объявляет заранее.",
    "На клетку Здоровья больше.": "На ячейку Здоровья больше.",
    "На клетку Энергии больше.": "На ячейку Энергии больше.",
    "Вернуть одну клетку": "Вернуть одну ячейку",
}


def reword(apps: Any, schema_editor: Any) -> None:
    for model in apps.get_app_config("catalog").get_models():
        for column in (field.name for field in model._meta.fields if field.name.endswith("_ru")):
            for old, new in REWORDED.items():
                changes: dict[str, Any] = {column: new}
                if hasattr(model, "search"):
                    changes["search"] = Replace(
                        "search", Value(loosely(old)), Value(loosely(new)), output_field=TextField()
                    )
                rows = model.objects.using(schema_editor.connection.alias).filter(**{column: old})
                if rows.exists():  # PostgreSQL refuses a text that is too long for the column, even for no rows
                    rows.update(**changes)
    revisions = apps.get_model("catalog", "Revision").objects.using(schema_editor.connection.alias)
    revisions.update(stamp=secrets.token_hex(8))


class Migration(migrations.Migration):
    dependencies = [("catalog", "0003_loose_search")]
    operations = [migrations.RunPython(reword, migrations.RunPython.noop)]
