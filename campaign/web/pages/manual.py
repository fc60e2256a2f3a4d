"""The manual is drawn from the same files as in the repository, so that it is at hand with no internet."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from campaign.core.dialects import plain_language

AT_THE_TABLE = {
    "playing.md": gettext_lazy("Playing"),
    "running-a-game.md": gettext_lazy("Running a game"),
    "tarawa.md": gettext_lazy("Tarawa"),
    "road-shooters.md": gettext_lazy("Road Shooters"),
    "fallout.md": gettext_lazy("Fallout PnP"),
    "own-game.md": gettext_lazy("Your own game"),
}
_AS_THEY_ARE = {".png": "image/png", ".py": "text/plain; charset=utf-8"}


@cache
def _files() -> dict[str, Path]:
    folder: Path = settings.ASSETS / "docs"
    wanted = (file for file in folder.rglob("*") if file.suffix in (".md", *_AS_THEY_ARE))
    return {file.relative_to(folder).as_posix(): file for file in wanted}


def _in_readers_language(name: str) -> str:
    translated = f"{plain_language()}/{name.rpartition('/')[2]}"
    return translated if translated in _files() else name.rpartition("/")[2]


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    file = _files().get(name)
    if file is None:
        raise Http404
    if file.suffix in _AS_THEY_ARE:
        headers = {"Cache-Control": "public, max-age=3600"}
        return HttpResponse(file.read_bytes(), content_type=_AS_THEY_ARE[file.suffix], headers=headers)
    if name != _in_readers_language(name):
        return redirect("manual", _in_readers_language(name))
    text = file.read_text(encoding="utf-8")
    context = {
        "title": text.partition("\n")[0].lstrip("# "),
        "text": mark_safe(MarkdownIt().enable("table").use(anchors_plugin, max_level=3).render(text)),  # our own
        "language": name.rpartition("/")[0] or "en",
        "pages": AT_THE_TABLE,
        "shown": file.name,
    }
    return render(request, "manual.html", context)
