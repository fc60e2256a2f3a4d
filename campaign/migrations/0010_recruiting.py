from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0009_notebook"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="pitch_token",
            field=models.CharField(blank=True, db_index=True, max_length=40),
        ),
    ]
