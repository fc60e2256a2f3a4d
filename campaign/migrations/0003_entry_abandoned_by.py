from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_record_group_state_roll_parent_roll_roll_parent_and_more"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="abandoned_by",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
