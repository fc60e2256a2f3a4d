"""These checks say whether the SQLite database can be trusted, and which backup to restore if it cannot."""

from __future__ import annotations

import shlex
import sqlite3
import subprocess
import sys

from django.utils.translation import gettext

from campaign.backups.archives import Backup, database_file, last_good_backup
from campaign.backups.contents import Contents, checked_contents, is_set_up
from campaign.core.failures import DAMAGE_FOUND, Damaged, refusal_for
from rules.refusal import Phrase, Refusal


class NoData(Refusal):
    def __init__(self, place: object) -> None:
        cause = Phrase(
            "There is no Shirma database in {place}. "
            "Run this as the server's user, and with the server's SHIRMA_DATA and DATABASE_URL."
        )
        super().__init__("no_data", cause, place=place)


def describe(backup: Backup) -> str:
    return f"{backup.made:%Y-%m-%d %H:%M} UTC; {backup.contents}"


def _how_to_restore(backup: Backup) -> str:
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    advice = gettext("Stop the server, and restore the last good backup ({facts}):").format(facts=describe(backup))
    return f"{advice}\n  {quote(['shirma', 'restore', str(backup.file)])}"


def damage_report() -> Refusal:
    backup = last_good_backup()
    without_one = gettext(
        "There is no good backup here. Use `shirma restore` with a copy from elsewhere, "
        "or try to save each table with `shirma export`."
    )
    advice = _how_to_restore(backup) if backup else without_one
    return Refusal("damaged", Phrase("The database {file} is damaged. {advice}"), file=database_file(), advice=advice)


def has_data() -> bool:
    """A new installation has no data. A database that is gone while its backups remain is not new, and is refused."""
    try:
        if is_set_up(database_file()):
            return True
    except sqlite3.Error as error:
        refusal = refusal_for(error) or Refusal("no_database", "Cannot open the database: {cause}", cause=error)
        raise damage_report() if isinstance(refusal, Damaged) else refusal from None
    backup = last_good_backup()
    if backup is None:
        return False
    cause = Phrase(
        "The database {file} is missing or empty, though there are backups of it. {advice}\n"
        "To start with no data instead, name another data folder in SHIRMA_DATA."
    )
    raise Refusal("emptied", cause, file=database_file(), advice=_how_to_restore(backup))


def check_in_full() -> Contents:
    if not has_data():
        raise NoData(database_file().parent)
    try:
        return checked_contents(database_file())
    except Damaged:
        DAMAGE_FOUND.set()
        raise damage_report() from None
