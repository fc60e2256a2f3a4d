from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_story")]

    operations = [migrations.AddField("sheet", "withheld", models.JSONField(default=list))]
