"""Shipped rows get their statuses, task dice, perks and fuller texts. What an admin has edited stays."""

import secrets
from typing import Any

from django.db import migrations

STATUSES = {"Stop them: half damage": "stopped", "Disarm them: half damage": "disarmed"}
UNDER_FIRE = {"full": "pinned", "partial": "halted"}
WEAPONS = {
    "garand": ("M1 Garand rifle", "self-loading"),
    "springfield": ("Springfield rifle", "bolt"),
    "carbine": ("M1 carbine", "self-loading"),
    "bar": ("BAR", "automatic"),
    "thompson": ("Thompson submachine gun", "automatic"),
    "colt": ("Pistol", "self-loading"),
    "browning": ("Machine gun, without tripod", "heavy"),
}
# Each text is given as it was shipped, and as it is now.
SKILL_TEXTS = {
    "acrobatics": {
        "text_en": (
            "Leap, climb and keep your balance. After the roll, 1 Energy buys +1.",
            (
                "For getting up, over and across: walls, ledges, beams, and a grab at something as you fall. After "
                "the roll, 1 Energy buys +1."
            ),
        ),
        "text_ru": (
            "Прыжки, лазанье, равновесие. После броска можно купить +1 за 1 Энергию.",
            (
                "Когда нужно наверх, через или по краю: стены, карнизы, балки, попытка зацепиться в падении. После "
                "броска можно купить +1 за 1 Энергию."
            ),
        ),
    },
    "investigation": {
        "text_en": (
            "Find clues and make sense of them.",
            (
                "For working out what happened. Search a place for clues and hiding spots, or get the point out of "
                "what witnesses say."
            ),
        ),
        "text_ru": (
            "Поиск улик и выводы из них.",
            (
                "Чтобы понять, что здесь было. Обыщите место в поисках следов и тайников или выудите главное из "
                "рассказов свидетелей."
            ),
        ),
    },
    "lockpicking": {
        "text_en": (
            "Needs picks, or something to stand in for them.",
            (
                "For doors and boxes whose key you lack. It works on mechanical locks only, and needs picks or "
                "something to stand in for them."
            ),
        ),
        "text_ru": (
            "Нужны отмычки или что-то взамен.",
            (
                "Для дверей и ящиков, от которых у вас нет ключа. Поддаются только механические замки, и нужны "
                "отмычки или что-то взамен."
            ),
        ),
    },
    "pickpocketing": {
        "text_en": (
            "Take it without their noticing.",
            (
                "For other people's pockets, both ways: lift something, or leave something there. Their owner feels "
                "nothing."
            ),
        ),
        "text_ru": (
            "Взять так, чтобы не заметили.",
            "Для чужих карманов, в обе стороны: можно и забрать, и подложить. Хозяин ничего не почувствует.",
        ),
    },
    "sleight-of-hand": {
        "text_en": (
            "Palm, swap and plant things.",
            (
                "For anything that takes quick fingers: a swap, a trick, a crooked deal, or keeping a thing through a "
                "search."
            ),
        ),
        "text_ru": (
            "Спрятать, подменить, подбросить.",
            (
                "Для всего, где нужны быстрые пальцы: подмена, фокус, шулерство или вещь, которую надо пронести через "
                "обыск."
            ),
        ),
    },
    "stealth": {
        "text_en": (
            "Move unseen. Against an enemy caught unawares, one action needs no roll.",
            (
                "For creeping up, slipping by, lying low and leaving no trail. Against an enemy caught unawares, one "
                "action needs no roll."
            ),
        ),
        "text_ru": (
            "Двигайтесь незаметно. Против застигнутого врасплох одно действие не требует броска.",
            (
                "Чтобы подобраться, прошмыгнуть, затаиться и не наследить. Против застигнутого врасплох одно действие "
                "не требует броска."
            ),
        ),
    },
    "traps": {
        "text_en": (
            "Set it now, and roll when it matters.",
            (
                "For spotting other people's traps and making them safe, and for your own. Set one now, and roll when "
                "it matters."
            ),
        ),
        "text_ru": (
            "Ставьте сейчас, а бросайте, когда до неё дойдёт.",
            "Чтобы замечать и снимать чужие ловушки и ставить свои. Ставьте сейчас, а бросайте, когда до неё дойдёт.",
        ),
    },
    "computers": {
        "text_en": (
            "May call for a device or a program.",
            (
                "For passwords, viruses, data, and switching off whatever runs on a chip. The GM may call for a "
                "device or a program."
            ),
        ),
        "text_ru": (
            "Может понадобиться устройство или программа.",
            (
                "Пароли, вирусы, поиск данных и отключение всего, что работает на электронике. Ведущий может "
                "потребовать устройство или программу."
            ),
        ),
    },
    "repair": {
        "text_en": (
            "Takes 1 Energy, tools, supplies and time. A destroyed vehicle is past it.",
            (
                "For one box of a vehicle's damage, or one minor defect. It takes 1 Energy, tools, supplies and time. "
                "A destroyed vehicle is past it."
            ),
        ),
        "text_ru": (
            "Нужны 1 Энергия, инструмент, запчасти и время. Уничтоженную машину не починить.",
            (
                "Убирает у машины одно повреждение или одну мелкую поломку. Нужны 1 Энергия, инструмент, запчасти и "
                "время. Уничтоженную машину не починить."
            ),
        ),
    },
    "throwing": {
        "text_en": (
            "Up to Medium range. An awkward missile takes a penalty.",
            (
                "For hitting the mark with a knife, a grenade or whatever is at hand, up to Medium range. A heavy or "
                "awkward missile may take a penalty."
            ),
        ),
        "text_ru": (
            "Не дальше средней дистанции. Неудобный снаряд даёт штраф.",
            (
                "Чтобы попасть ножом, гранатой или чем придётся, не дальше Средней дистанции. Тяжёлый или неудобный "
                "снаряд может дать штраф."
            ),
        ),
    },
    "first-aid": {
        "text_en": (
            "Gets someone with no clean Health back on their feet, unless they were finished off.",
            (
                "For someone with no clean Health who has not been finished off. They get one box back, and can act "
                "again."
            ),
        ),
        "text_ru": (
            "Поднимает на ноги оставшегося без Здоровья, если его не добили.",
            (
                "Для того, кто остался без Здоровья, пока его не добили. Он получает назад одну ячейку и снова может "
                "действовать."
            ),
        ),
    },
}


def correct(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("catalog", model).objects.using(schema_editor.connection.alias)

    consequences = rows("MoveConsequence")
    for text, status in STATUSES.items():
        consequences.filter(row="aimed-shot", text_en=text, effect="half").update(status=status)
    if rows("Move").filter(id="suppressive-fire").exists() and not consequences.filter(row="suppressive-fire").exists():
        for when, status in UNDER_FIRE.items():
            consequences.create(row_id="suppressive-fire", when=when, mode="automatic", status=status)
    for row, (name, weapon) in WEAPONS.items():
        rows("Gear").filter(id=row, game="tarawa", name_en=name).update(weapon=weapon)
    if rows("Perk").filter(id="quick-draw").exists():
        rows("EnemyTemplate").filter(id="gang-boss", name_en="Gang boss").update(perk="quick-draw")
    for row, texts in SKILL_TEXTS.items():
        for column, (shipped, now) in texts.items():
            rows("Skill").filter(id=row, **{column: shipped}).update(**{column: now})
    rows("Revision").update(stamp=secrets.token_hex(8))


class Migration(migrations.Migration):
    dependencies = [("catalog", "0007_statuses_weapons_and_traits")]
    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
