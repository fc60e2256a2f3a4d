"""A restore replaces the whole installation from a backup."""

from __future__ import annotations

import os
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from campaign.backups.archives import DATABASE, KEY, UNREADABLE, database_file, keep_a_copy, kept_path
from campaign.backups.contents import checked_contents, is_set_up
from campaign.backups.ownership import hand_back
from campaign.backups.row_copy import copy_from_file
from campaign.backups.upgrade import migrate
from campaign.core.database import IN_USE, check_not_newer, connect, hold_the_folder, taking_turns
from campaign.core.failures import Damaged
from rules.files import MEGABYTE
from rules.refusal import Refusal

MAX_UNPACKED_MEGABYTES = 50_000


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
        checked_contents(folder / DATABASE)
        with closing(sqlite3.connect(folder / DATABASE)) as database:
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except UNREADABLE:
        applied = set()
    if not any(app == "campaign" for app, _name in applied):
        raise Refusal("bad_backup", "{file} is not a Shirma backup, or it is damaged or cut off.", file=source)
    check_not_newer(applied)


def restore(source: Path) -> Path | None:
    """The result is where the replaced data is kept."""
    on_sqlite = connection.vendor == "sqlite"
    beside = database_file().parent if on_sqlite else settings.SHIRMA_DATA
    with hold_the_folder(alone=True), tempfile.TemporaryDirectory(dir=beside) as folder:
        _unpack(source, Path(folder))
        kept = (_replace_sqlite if on_sqlite else _replace_postgres)(Path(folder, DATABASE))
        if Path(folder, KEY).exists():
            shutil.move(Path(folder, KEY), settings.SHIRMA_DATA / KEY)
    return kept


def _replace_sqlite(file: Path) -> Path | None:
    database, kept = database_file(), None
    connection.close()
    try:
        kept = keep_a_copy("before-restore") if is_set_up(database) else None
    except (Damaged, sqlite3.DatabaseError):  # which may be why it is being restored
        kept = Path(shutil.copy(database, kept_path("damaged").with_suffix(".sqlite3")))
        with suppress(FileNotFoundError):
            shutil.copy(f"{database}-wal", f"{kept}-wal")
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    os.replace(file, database)
    hand_back(database)
    return kept


def _replace_postgres(file: Path) -> Path:
    connect()
    with taking_turns(), connection.cursor() as cursor:
        # A server on another machine holds no lock on our folder, but its pool always keeps a connection.
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name LIKE 'shirma %%' AND application_name <> current_setting(%s)",
            ["application_name"],
        )
        if cursor.fetchone():
            raise Refusal("in_use", IN_USE)
        migrate()
        kept = keep_a_copy("before-restore")
        copy_from_file(file)
    return kept
