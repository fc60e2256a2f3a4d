"""A failure of the database or the disk is put in words that the host can act on."""

from __future__ import annotations

import errno
import shutil
import threading

from django.conf import settings

from rules.files import MEGABYTE
from rules.refusal import Phrase, Refusal

# Set once this process has met damage, wherever that was. Only a restore mends it, and that needs a restart.
DAMAGE_FOUND = threading.Event()
_POSTGRES_DISK_FULL, _POSTGRES_NOT_PERMITTED = "53100", "42501"


class DiskFull(Refusal):
    status = 503

    def __init__(self) -> None:
        super().__init__(
            "disk_full", Phrase("The disk is full, so this was not saved. Free some space, and try again.")
        )


class Damaged(Refusal):
    status = 503

    def __init__(self) -> None:
        super().__init__("damaged", Phrase("The database is damaged. The host must restore a backup."))


def free_bytes() -> int:
    return shutil.disk_usage(settings.SHIRMA_DATA).free


def refusal_for(error: BaseException | None) -> Refusal | None:
    """No refusal is made if there is nothing better to say than the error itself."""
    while error is not None:
        if refusal := _refusal_for_one(error):
            return refusal
        error = error.__cause__ or error.__context__  # Django wraps the driver's error, and a rollback may fail too
    return None


def _refusal_for_one(error: BaseException) -> Refusal | None:
    in_sqlite, in_postgres = getattr(error, "sqlite_errorname", ""), getattr(error, "sqlstate", "")
    if in_sqlite.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return Damaged()
    if in_sqlite == "SQLITE_FULL" or in_postgres == _POSTGRES_DISK_FULL:
        return DiskFull()
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DiskFull()
    # With no room for its index of the write-ahead log, SQLite reports a plain failure to write or to open.
    if in_sqlite.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and free_bytes() < MEGABYTE:
        return DiskFull()
    if in_postgres == _POSTGRES_NOT_PERMITTED:
        database = settings.DATABASES["default"]
        return Refusal(
            "not_permitted",
            "PostgreSQL says: {cause}.\nShirma's user must own its database. As the postgres user, run:\n"
            '  ALTER DATABASE "{name}" OWNER TO "{user}";',
            cause=str(error).partition("\n")[0],
            name=database["NAME"],
            user=database["USER"],
        )
    return None
