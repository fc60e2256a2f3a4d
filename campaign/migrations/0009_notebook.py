from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_own_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="notes_stamp",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
