"""A page names its scripts' imports at once, or a browser would spend a round trip on finding each level of them."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from django.conf import settings

_IMPORT = re.compile(r'^import [^;]*?"\./(\w+)\.js";', re.MULTILINE)


@cache
def with_imports(*names: str) -> tuple[str, ...]:
    found = list(names)
    for name in found:
        source = Path(settings.ASSETS, f"static/js/{name}.js").read_text(encoding="utf-8")
        found += [one for one in _IMPORT.findall(source) if one not in found]
    return tuple(found)
