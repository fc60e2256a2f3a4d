"""The host's page and `shirma doctor` show these findings on the installation."""

from __future__ import annotations

import platform
import sqlite3
from dataclasses import dataclass
from datetime import timedelta
from importlib.metadata import version

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.backups.archives import database_file, last_good_backup
from campaign.backups.contents import Contents
from campaign.backups.database_health import NoData, check_in_full, describe
from campaign.backups.upgrade import needs_migrating
from campaign.core.database import connect
from campaign.core.failures import free_bytes
from campaign.core.hosts import is_local, is_loopback, offered_urls, public_url
from campaign.live.change_signals import layer_answers
from campaign.models import Entry, Table
from campaign.notices.report import channel_reports
from rules.files import MEGABYTE
from rules.refusal import Refusal
from sheets.words import explain

LEAST_FREE = 200 * MEGABYTE
OLDEST_BACKUP = timedelta(days=2)


@dataclass(frozen=True)
class Finding:
    about: str
    title: str
    text: str
    is_trouble: bool = False


def findings() -> list[Finding]:
    """Nothing here changes the data, or makes a database where there is none."""
    found = [
        Finding("version", _("Version"), f"Shirma {version('shirma')}, Python {platform.python_version()}"),
        _addresses(),
        _database(),
        _disk(),
        _backup(),
    ]
    if settings.REDIS_URL:
        answers = layer_answers()
        found.append(Finding("redis", "Redis", _("It answers.") if answers else _("It does not answer."), not answers))
    return found


def _addresses() -> Finding:
    urls = list(offered_urls()) or [public_url()]
    reach = ""
    if is_loopback(urls[0]):
        reach = _("This address works on this computer only. Phones and remote players cannot use it.")
    elif is_local(urls[0]):
        reach = _("This address works on your own network only. Remote players cannot use it.")
    return Finding("addresses", _("Address"), f"{', '.join(urls)}\n{reach}".strip())


def _postgres_contents() -> Contents:
    connect()
    if Table._meta.db_table not in connection.introspection.table_names():
        raise NoData("PostgreSQL")
    return Contents(Table.objects.count(), Entry.objects.count(), User.objects.count())


def _database() -> Finding:
    try:
        if connection.vendor == "sqlite":
            text = _("SQLite, checked and sound ({contents}).").format(contents=check_in_full())
        else:
            text = f"PostgreSQL ({_postgres_contents()})."
    except Refusal as refusal:
        return Finding("database", _("Database"), explain(refusal), is_trouble=True)
    except (DatabaseError, sqlite3.Error) as error:
        return Finding("database", _("Database"), str(error).strip(), is_trouble=True)
    return Finding("database", _("Database"), text)


def _disk() -> Finding:
    free = free_bytes()
    size = database_file().stat().st_size if connection.vendor == "sqlite" and database_file().exists() else 0
    text = _("{size} free for {folder}.").format(size=filesizeformat(free), folder=settings.SHIRMA_DATA)
    is_low = free < LEAST_FREE + 2 * size  # a backup takes a copy, and then packs it
    if is_low:
        text += " " + _("That is too little: backups, and then rolls, will fail.")
    return Finding("disk", _("Disk"), text, is_low)


def _backup() -> Finding:
    title, backup = _("The last good backup"), last_good_backup()
    if backup is None:
        return Finding("backup", title, _("There is none with any data yet."), is_trouble=True)
    is_old = timezone.now() - backup.made > OLDEST_BACKUP
    lines = [f"{describe(backup)}.", str(backup.file), _("It is more than two days old.") if is_old else ""]
    return Finding("backup", title, "\n".join(lines).strip(), is_old)


def findings_about_notices(others: list[Finding]) -> list[Finding]:
    """Each channel gets a line, where the host's page has a section with buttons."""
    if any(one.about == "database" and one.is_trouble for one in others) or needs_migrating():
        return []
    title, found = _("Notices"), []
    for report in channel_reports():
        counts = _("linked: {linked}, dropped: {dropped}, waiting: {waiting}").format(**vars(report))
        text = "; ".join([counts, *report.failures])
        found.append(Finding("notices", f"{title}, {report.channel}", text, bool(report.failures)))
    return found
