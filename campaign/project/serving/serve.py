from __future__ import annotations

import os
import threading

import django
from django.conf import settings

from campaign.core.database import hold_the_folder
from campaign.project.database import prepare
from campaign.project.serving.listener import listen
from rules.refusal import Refusal

MAX_WORKERS = 64


def serve(host: str, port: int, *, demo: bool, workers: int = 1) -> None:
    django.setup()
    _check_workers(workers)
    from django.db import connection

    from campaign.backups.archives import back_up_daily
    from campaign.backups.ownership import hand_back
    from campaign.core.hosts import remember_url, url_of
    from campaign.project.serving.greeting import greeting
    from campaign.project.serving.static import gather
    from campaign.project.serving.workers import supervise, work

    with listen(host, port) as listener, hold_the_folder(alone=False):
        prepare(demo=demo, thoroughly=True)
        gather()
        threading.Thread(target=back_up_daily, daemon=True).start()
        remember_url(url_of(listener.getsockname()[0], port))
        hand_back(settings.SHIRMA_DATA)
        print(greeting(demo=demo), flush=True)
        connection.close()
        if workers == 1:
            work(listener)
        else:
            supervise(listener, workers)


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MAX_WORKERS:
        raise Refusal("bad_workers", "--workers is a number from 1 to {most}.", most=MAX_WORKERS)
    on_postgres = "postgresql" in settings.DATABASES["default"]["ENGINE"]
    lacking = [
        not on_postgres and "PostgreSQL (set DATABASE_URL), since SQLite has one writer at a time",
        not settings.REDIS_URL and "Redis (set REDIS_URL), to carry a roll to the other workers' sockets",
        os.name != "posix" and "Linux or macOS, to share a port",
    ]
    if workers > 1 and any(lacking):
        needs = "; and ".join(one for one in lacking if one)
        raise Refusal("bad_workers", "More than one worker needs {needs}.", needs=needs)
