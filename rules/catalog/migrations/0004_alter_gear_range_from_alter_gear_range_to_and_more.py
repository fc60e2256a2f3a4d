from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0003_perk_revision_skill_vehicletemplate_gear_ammo_and_more"),
    ]

    operations = [
        migrations.AlterField(
            model_name="gear",
            name="range_from",
            field=models.CharField(
                choices=[
                    ("personal", "Personal"),
                    ("close", "Close range"),
                    ("medium", "Medium range"),
                    ("long", "Long"),
                    ("sniper", "Sniper"),
                ],
                default="personal",
                max_length=20,
                verbose_name="range from",
            ),
        ),
        migrations.AlterField(
            model_name="gear",
            name="range_to",
            field=models.CharField(
                choices=[
                    ("personal", "Personal"),
                    ("close", "Close range"),
                    ("medium", "Medium range"),
                    ("long", "Long"),
                    ("sniper", "Sniper"),
                ],
                default="personal",
                max_length=20,
                verbose_name="range to",
            ),
        ),
        migrations.AlterField(
            model_name="skill",
            name="reach",
            field=models.CharField(
                blank=True,
                choices=[
                    ("personal", "Personal"),
                    ("close", "Close range"),
                    ("medium", "Medium range"),
                    ("long", "Long"),
                    ("sniper", "Sniper"),
                ],
                max_length=20,
                verbose_name="reaches as far as",
            ),
        ),
    ]
