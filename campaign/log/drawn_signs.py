"""Text uses a few signs for boxes, points and style dice. A page draws them, whatever a phone's font has."""

from __future__ import annotations

import re

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

_CLASSES = {
    "☐": "box-mark",
    "☒": "box-mark crossed",
    "■": "box-mark lost",
    "●": "point-mark",
    "○": "point-mark used",
    "◆": "sign icon-diamond",
    "↶": "sign icon-undo-2",
    "★": "sign icon-star",
}
_SIGN = re.compile(f"[{''.join(_CLASSES)}]")


def drawn(text: object) -> SafeString:
    """The sign stays inside its drawing, for copying and for screen readers."""
    escaped = conditional_escape(text if isinstance(text, str) else str(text))
    return SafeString(_SIGN.sub(lambda sign: f'<i class="{_CLASSES[sign[0]]}">{sign[0]}</i>', escaped))
