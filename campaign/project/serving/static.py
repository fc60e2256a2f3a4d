"""The static files are gathered and compressed here, so that nobody has to run `collectstatic`."""

from __future__ import annotations

import gzip
import re
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders

_COMPRESSIBLE = {".css", ".js", ".json", ".svg", ".webmanifest"}
_IMPORT = re.compile(rb'^@import "(\w+\.css)";$', re.MULTILINE)


def _with_its_imports(stylesheet: Path) -> bytes:
    """Each request costs a slow phone a round trip before anything is painted."""
    return _IMPORT.sub(lambda found: stylesheet.with_name(found[1].decode()).read_bytes(), stylesheet.read_bytes())


def gather() -> Path:
    root = Path(settings.STATIC_ROOT)
    if root.is_dir():
        return root
    root.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent, prefix=".draft"))
    for finder in get_finders():
        for name, storage in finder.list([]):
            target, content = draft / name, Path(storage.path(name)).read_bytes()
            if target.suffix == ".css":
                content = _with_its_imports(Path(storage.path(name)))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
            if target.suffix in _COMPRESSIBLE:
                target.with_name(f"{target.name}.gz").write_bytes(gzip.compress(content))
    try:
        draft.rename(root)
    except OSError:  # another process got there first
        shutil.rmtree(draft)
    for old in root.parent.iterdir():
        if old != root and not old.name.startswith("."):
            shutil.rmtree(old, ignore_errors=True)
    return root
