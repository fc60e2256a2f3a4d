"""Backups of the whole installation: one ZIP file, with the SQLite database and the secret key."""

from __future__ import annotations

import logging
import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from rules.files import MEGABYTE
from rules.refusal import Refusal

DATABASE, KEY = "shirma.sqlite3", "secret-key"
KEPT = 5  # of each sort that Shirma makes by itself
MAX_UNPACKED_MEGABYTES = 50_000


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise Refusal("not_sqlite", "Backups work on SQLite only.")
    return Path(settings.DATABASES["default"]["NAME"])


def back_up(target: Path) -> None:
    """Safe while people play. The file appears only once it is whole."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        copy, draft = Path(folder, DATABASE), Path(folder, "draft")
        with closing(sqlite3.connect(_database(), timeout=30)) as source, closing(sqlite3.connect(copy)) as destination:
            source.backup(destination)
            destination.execute("PRAGMA journal_mode=DELETE")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, DATABASE)
            if (settings.SHIRMA_DATA / KEY).exists():
                archive.write(settings.SHIRMA_DATA / KEY, KEY)
        draft.chmod(0o600)
        os.replace(draft, target)


def _kept(sort: str, stamp: str = "%Y-%m-%d-%H%M%S") -> Path:
    folder: Path = settings.SHIRMA_DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{sort}-{datetime.now(UTC):{stamp}}.zip"


def keep_a_copy(sort: str, stamp: str = "%Y-%m-%d-%H%M%S") -> Path:
    target = _kept(sort, stamp)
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


def hold_the_folder(*, alone: bool) -> IO[str]:
    """Servers share this lock for as long as they run, and a restore needs it alone."""
    file: IO[str] = (settings.SHIRMA_DATA / "server.lock").open("a")
    if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
        file.close()
        raise Refusal(
            "in_use", "A server is running on this data. Stop it first." if alone else "A restore is under way."
        )
    return file


def check_not_newer(applied: set[tuple[str, str]]) -> None:
    loader = MigrationLoader(None)
    if unknown := sorted(
        one
        for one in applied - loader.disk_migrations.keys()
        if one[0] in ("accounts", "campaign", "catalog", "sheets")
    ):
        cause = "This data comes from a newer Shirma (it has the migration {name}). Upgrade Shirma to open it."
        raise Refusal("newer_data", cause, name=".".join(unknown[0]))


def _unpack(source: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            if archive.getinfo(DATABASE).file_size > min(
                MAX_UNPACKED_MEGABYTES * MEGABYTE, shutil.disk_usage(folder).free
            ):
                raise Refusal("too_large", "Unpacked, this backup is larger than 50 GB or than the free space.")
            archive.extract(DATABASE, folder)
            if KEY in archive.namelist() and archive.getinfo(KEY).file_size < 1000:
                Path(archive.extract(KEY, folder)).chmod(0o600)
        with closing(sqlite3.connect(folder / DATABASE)) as database:
            sound = database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except (zipfile.BadZipFile, KeyError, EOFError, RuntimeError, zlib.error, sqlite3.Error):
        sound, applied = False, set()
    if not sound or not any(app == "campaign" for app, _name in applied):
        raise Refusal("bad_backup", "{file} is not a Shirma backup, or it is damaged or cut off.", file=source)
    check_not_newer(applied)


def restore(source: Path) -> Path | None:
    """Returns where what it replaced is kept."""
    database = _database()
    with hold_the_folder(alone=True), tempfile.TemporaryDirectory(dir=database.parent) as folder:
        _unpack(source, Path(folder))
        connection.close()
        kept = None
        if database.exists():
            try:
                kept = keep_a_copy("before-restore", "%Y-%m-%d-%H%M%S-%f")
            except sqlite3.DatabaseError:  # too damaged to be read, which may be why it is being restored
                kept = Path(shutil.copy(database, _kept("damaged").with_suffix(".sqlite3")))
        for suffix in ("-wal", "-shm"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        os.replace(Path(folder, DATABASE), database)
        if Path(folder, KEY).exists():
            shutil.move(Path(folder, KEY), settings.SHIRMA_DATA / KEY)
    return kept
