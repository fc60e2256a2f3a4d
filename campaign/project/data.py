"""The data folder also keeps the secret key."""

from __future__ import annotations

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_folder() -> Path:
    folder = Path(os.environ.get("SHIRMA_DATA") or platformdirs.user_data_dir("shirma", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("SHIRMA_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        try:
            os.link(draft, path)  # of several processes starting together, the first one wins
        except FileExistsError:
            pass
        except OSError:  # a disk without hard links
            os.replace(draft, path)
        Path(draft).unlink(missing_ok=True)
    return path.read_text().strip()
