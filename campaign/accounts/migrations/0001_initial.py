from django.db import migrations, models

import campaign.accounts.models
import campaign.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("note", models.CharField(blank=True, max_length=80, verbose_name="who it is for")),
                ("makes_admin", models.BooleanField(default=False, verbose_name="makes an admin")),
                (
                    "expires",
                    models.DateTimeField(default=campaign.accounts.models.in_two_weeks, verbose_name="expires"),
                ),
                ("used", models.BooleanField(default=False, editable=False, verbose_name="used")),
                ("first", models.BooleanField(default=False, editable=False)),
                (
                    "token",
                    models.CharField(default=campaign.models.new_token, editable=False, max_length=40, unique=True),
                ),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
            },
        ),
    ]
