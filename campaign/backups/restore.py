"""A restore replaces the whole installation from a backup."""

from __future__ import annotations

import os
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath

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
LONGEST_KEY = 1000
SQLITE_START = b"SQLite format 3\0"


def _check_room(size: int, folder: Path) -> None:
    if size > min(MAX_UNPACKED_MEGABYTES * MEGABYTE, shutil.disk_usage(folder).free):
        raise Refusal("too_large", "Unpacked, this backup is larger than 50 GB or than the free space.")


def _take_from_zip(source: Path, folder: Path) -> None:
    """A backup that was unpacked and packed again has its files inside a folder."""
    with zipfile.ZipFile(source) as archive:
        (database,) = (one for one in archive.infolist() if PurePosixPath(one.filename).name == DATABASE)
        _check_room(database.file_size, folder)
        with archive.open(database) as packed, (folder / DATABASE).open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        key = database.filename.removesuffix(DATABASE) + KEY
        if key in archive.namelist() and archive.getinfo(key).file_size < LONGEST_KEY:
            _keep_key(archive.read(key), folder)


def _take_unpacked(database: Path, folder: Path) -> None:
    """SQLite makes the copy, so that a log which lies beside the file is in it too."""
    _check_room(database.stat().st_size, folder)
    address = f"{database.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as source, closing(sqlite3.connect(folder / DATABASE)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
    if (key := database.with_name(KEY)).is_file() and key.stat().st_size < LONGEST_KEY:
        _keep_key(key.read_bytes(), folder)


def _keep_key(key: bytes, folder: Path) -> None:
    (folder / KEY).touch(0o600)
    (folder / KEY).write_bytes(key)


def _unpack(source: Path, folder: Path) -> None:
    """Safari and some file managers unpack a backup by themselves, so its folder or its database will do as well."""
    try:
        if source.is_dir():
            (database,) = [*source.glob(DATABASE)] or source.glob(f"*/{DATABASE}")
            _take_unpacked(database, folder)
        else:
            with source.open("rb") as file:
                is_a_database = file.read(len(SQLITE_START)) == SQLITE_START
            (_take_unpacked if is_a_database else _take_from_zip)(source, folder)
        checked_contents(folder / DATABASE)
        with closing(sqlite3.connect(folder / DATABASE)) as unpacked:
            applied = set(unpacked.execute("SELECT app, name FROM django_migrations"))
    except (*UNREADABLE, ValueError):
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
