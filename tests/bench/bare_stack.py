"""Baseline: stock Django, Channels and daphne. It checks a login, stores a row and pushes a 600-byte card."""

import os
import sys

import django
from django.conf import settings

CARD = "x" * 600
settings.configure(
    SECRET_KEY="a benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": os.environ["BENCH_DATABASE"],
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30},
        }
    },
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()

from asgiref.sync import async_to_sync  # noqa: E402
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.layers import get_channel_layer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.contrib.auth.decorators import login_required  # noqa: E402
from django.core.asgi import get_asgi_application  # noqa: E402
from django.db import connection, models  # noqa: E402
from django.http import JsonResponse  # noqa: E402
from django.urls import path  # noqa: E402


class Row(models.Model):
    room = models.IntegerField()
    card = models.TextField()

    class Meta:
        app_label = "bench"

    def __str__(self):
        return self.card


@login_required
def roll(request, room):
    row = Row.objects.create(room=room, card=CARD)
    async_to_sync(get_channel_layer().group_send)(f"room-{room}", {"type": "card", "text": row.card})
    return JsonResponse({"seq": row.pk})


class Socket(AsyncWebsocketConsumer):
    async def connect(self):
        self.room = f"room-{self.scope['url_route']['kwargs']['room']}"
        if self.scope["user"].is_authenticated:
            await self.channel_layer.group_add(self.room, self.channel_name)
            await self.accept()

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.room, self.channel_name)

    async def card(self, event):
        await self.send(event["text"])


urlpatterns = [path("roll/<int:room>", roll)]
application = ProtocolTypeRouter(
    {
        "http": get_asgi_application(),
        "websocket": AuthMiddlewareStack(URLRouter([path("ws/<int:room>", Socket.as_asgi())])),
    }
)

if __name__ == "__main__":  # makes the database, and prints a session
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client

    call_command("migrate", verbosity=0)
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    (client := Client()).force_login(User.objects.create(username="gm"))
    sys.stdout.write(client.cookies["sessionid"].value)
