"""Templates are laid out for people to read. The layout is dropped as each loads, so it costs no bytes.

A line break in a template still means what it means in HTML: a space.
"""

from __future__ import annotations

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)
# A line that holds only a comment, or only a tag that draws nothing itself, would leave an empty line behind.
_SILENT_LINE = re.compile(
    r"""^(
        \{\# (?:(?!\#\}).)* \#\}
        | \{%\ (?:if|elif|else|endif|for|empty|endfor|with|endwith)\b (?:(?!%\}).)* %\}
    )\n""",
    re.MULTILINE | re.VERBOSE,
)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return _SILENT_LINE.sub(r"\1", _INDENTATION.sub("", super().get_contents(origin)))
