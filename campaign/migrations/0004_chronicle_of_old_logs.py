"""A log from the first release gets its chronicle and its discussion."""

from typing import Any

from django.db import migrations

STORY = [
    "fallout.load",
    "day.next",
    "scene.start",
    "tarawa.turn.open",
    "tarawa.turn.apply",
    "tarawa.turn.prose",
    "tarawa.turn.cancel",
]


def sort_into_views(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaign", "Entry").objects.using(schema_editor.connection.alias)
    entries.filter(message="log.say").update(view="talk")
    entries.filter(message__in=STORY).update(view="story")
    for pk, public in list(entries.filter(message="tarawa.turn.answer").values_list("pk", "public")):
        if public.get("post") or public.get("link"):
            entries.filter(pk=pk).update(view="story")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_story")]

    operations = [migrations.RunPython(sort_into_views, migrations.RunPython.noop)]
