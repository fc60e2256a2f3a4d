"""`runserver`, and any ASGI server other than `shirma serve`, starts here."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
django.setup(set_prefix=False)

from campaign.project.serving.application import application  # noqa: E402

__all__ = ["application"]
