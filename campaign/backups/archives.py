"""A backup is one ZIP file that holds the secret key, and the database as an SQLite file."""

from __future__ import annotations

import logging
import os
import sqlite3
import tempfile
import time
import zipfile
import zlib
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import connection

from campaign.backups.contents import Contents, checked_contents
from campaign.backups.row_copy import copy_to_file
from campaign.core.failures import DAMAGE_FOUND, Damaged, refusal_for
from rules.refusal import Refusal

DATABASE, KEY = "shirma.sqlite3", "secret-key"
KEPT = 5  # of each sort that Shirma makes by itself
UNREADABLE = (zipfile.BadZipFile, KeyError, EOFError, RuntimeError, zlib.error, sqlite3.Error, Damaged)
_MOMENT = "%Y-%m-%d-%H%M%S-%f"
_LATEST_ELSEWHERE = "last-backup"  # in the data folder: the path of the file that `shirma backup` last wrote

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backup:
    file: Path
    made: datetime
    contents: Contents


def database_file() -> Path:
    return Path(settings.DATABASES["default"]["NAME"])


def _copy_sqlite(copy: Path) -> None:
    with closing(sqlite3.connect(database_file(), timeout=30)) as source, closing(sqlite3.connect(copy)) as destination:
        source.backup(destination)
        destination.execute("PRAGMA journal_mode=DELETE")


def back_up(target: Path) -> Contents:
    """A backup is safe while people play. The file appears only once it is whole and has been checked."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            copy, draft = Path(folder, DATABASE), Path(folder, "draft")
            (_copy_sqlite if connection.vendor == "sqlite" else copy_to_file)(copy)
            contents = checked_contents(copy)
            _pack(copy, contents, draft)
            os.replace(draft, target)
    except (OSError, sqlite3.Error) as error:
        raise refusal_for(error) or error from None
    return contents


def _pack(database: Path, contents: Contents, target: Path) -> None:
    with target.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = msgspec.json.encode(contents)  # so that it can be judged later with no room to unpack
            archive.write(database, DATABASE)
            if (settings.SHIRMA_DATA / KEY).exists():
                archive.write(settings.SHIRMA_DATA / KEY, KEY)
        file.flush()
        os.fsync(file.fileno())  # an older backup is about to be dropped for it
    target.chmod(0o600)


def remember_backup(file: Path) -> None:
    with suppress(OSError):  # the data's own disk may be full, and the backup is good all the same
        (settings.SHIRMA_DATA / _LATEST_ELSEWHERE).write_bytes(os.fsencode(file))


def kept_path(sort: str, stamp: str = _MOMENT) -> Path:
    folder: Path = settings.SHIRMA_DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{sort}-{datetime.now(UTC):{stamp}}.zip"


def keep_a_copy(sort: str, stamp: str = _MOMENT) -> Path:
    """Older copies go only when a new one has passed its check."""
    target = kept_path(sort, stamp)
    if not target.exists():
        back_up(target)
        earlier = sorted(set(target.parent.glob(f"{sort}-*.zip")) - {target}, reverse=True)
        for old in earlier[KEPT - 1 :]:
            old.unlink()
    return target


def _contents_of(file: Path) -> Contents | None:
    """A file that could not be restored has no contents."""
    with suppress(*UNREADABLE, OSError, Refusal, msgspec.DecodeError), zipfile.ZipFile(file) as archive:
        if archive.comment:
            return None if archive.testzip() else msgspec.json.decode(archive.comment, type=Contents)
        with tempfile.TemporaryDirectory() as folder:  # Without that note, the file has never been checked.
            return checked_contents(Path(archive.extract(DATABASE, folder)))
    return None


def last_good_backup() -> Backup | None:
    """The candidates are Shirma's own copies and the last `shirma backup`. The newest sound one with any data wins."""
    files = list((settings.SHIRMA_DATA / "backups").glob("*.zip"))
    with suppress(OSError):
        files.append(Path(os.fsdecode((settings.SHIRMA_DATA / _LATEST_ELSEWHERE).read_bytes())))
    dated = [(file.stat().st_mtime, file) for file in files if os.access(file, os.R_OK)]
    for made, file in sorted(dated, reverse=True):
        contents = _contents_of(file)
        if contents and not contents.is_empty:
            return Backup(file, datetime.fromtimestamp(made, UTC), contents)
    return None


def back_up_daily() -> None:
    while connection.vendor == "sqlite":
        try:
            keep_a_copy("daily", "%Y-%m-%d")
        except (OSError, sqlite3.Error, Refusal) as error:
            if isinstance(error, Damaged):
                DAMAGE_FOUND.set()
            logger.error("The daily backup failed, and the earlier ones are kept. %s", error)
        time.sleep(3600)
