"""Backups of the whole installation: one ZIP file, with the database as an SQLite file, and the secret key."""

from __future__ import annotations

import logging
import os
import sqlite3
import tempfile
import time
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from campaign.backups.row_copy import copy_to_file

DATABASE, KEY = "shirma.sqlite3", "secret-key"
KEPT = 5  # of each sort that Shirma makes by itself
_MOMENT = "%Y-%m-%d-%H%M%S-%f"


def database_file() -> Path:
    return Path(settings.DATABASES["default"]["NAME"])


def _copy_sqlite(copy: Path) -> None:
    with closing(sqlite3.connect(database_file(), timeout=30)) as source, closing(sqlite3.connect(copy)) as destination:
        source.backup(destination)
        destination.execute("PRAGMA journal_mode=DELETE")


def back_up(target: Path) -> None:
    """Safe while people play. The file appears only once it is whole."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        copy, draft = Path(folder, DATABASE), Path(folder, "draft")
        (_copy_sqlite if connection.vendor == "sqlite" else copy_to_file)(copy)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, DATABASE)
            if (settings.SHIRMA_DATA / KEY).exists():
                archive.write(settings.SHIRMA_DATA / KEY, KEY)
        draft.chmod(0o600)
        os.replace(draft, target)


def kept_path(sort: str, stamp: str = _MOMENT) -> Path:
    folder: Path = settings.SHIRMA_DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{sort}-{datetime.now(UTC):{stamp}}.zip"


def keep_a_copy(sort: str, stamp: str = _MOMENT) -> Path:
    target = kept_path(sort, stamp)
    if not target.exists():
        back_up(target)
    for old in sorted(target.parent.glob(f"{sort}-*.zip"))[:-KEPT]:
        old.unlink()
    return target


def back_up_daily() -> None:
    while connection.vendor == "sqlite":
        try:
            keep_a_copy("daily", "%Y-%m-%d")
        except (OSError, sqlite3.Error):
            logging.getLogger(__name__).exception("The daily backup failed")
        time.sleep(3600)
