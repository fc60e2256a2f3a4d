"""What a command makes under `sudo` belongs to root, and the service could not read it."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path


def hand_back(place: Path) -> None:
    """Root's files in a folder go to the folder's owner, and a single file to the owner of the folder that it is in."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    owner = (place if place.is_dir() else place.parent).stat()
    if owner.st_uid == 0:
        return
    if not place.is_dir():
        os.chown(place, owner.st_uid, owner.st_gid, follow_symlinks=False)
        return
    # The service's user can put links there, and must not be given what they lead to.
    for _path, folders, files, handle in os.fwalk(place):
        for name in (*folders, *files):
            with suppress(FileNotFoundError):  # a running server makes and drops files of its own
                found = os.stat(name, dir_fd=handle, follow_symlinks=False)
                if found.st_uid == 0 and (name in folders or found.st_nlink == 1):
                    os.chown(name, owner.st_uid, owner.st_gid, dir_fd=handle, follow_symlinks=False)
