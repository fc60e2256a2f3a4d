"""Pages come and go as Markdown files: one, several, or a zip such as that of an Obsidian folder."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import unquote

import yaml
from django.utils.translation import gettext as _

from campaign.actions.note_links import Links
from campaign.actions.notes import LONGEST_TAG, MOST_TAGS
from campaign.actions.scenes import MAX_TITLE
from campaign.core.notebook import Page
from campaign.packs.format import MAX_MEGABYTES, MAX_PICTURES
from campaign.pictures.decoding import Encoded, encode
from campaign.pictures.store import pictures_of
from rules.archives import is_a_zip, members_of, names_in_zip
from rules.encodings import read_text
from rules.files import check_size
from rules.refusal import Refusal
from rules.text import fold
from sheets.words import explain, naming_the_file

TEXTS, PICTURES = (".md", ".markdown"), (".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic")
MOST_FILES = 5000
_OF_OTHER_PACKS = (".toml", ".json", ".yml", ".yaml", ".db")
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)", re.DOTALL)
_PROPERTIES = re.compile(r"\A---[ \t]*\n(.{0,5000}?)\n---[ \t]*(?:\n|\Z)", re.S)
_EMBEDDED = re.compile(
    r"!\[\[([^\[\]|\n]{1,300}+)(?:\|[^\[\]\n]{0,99}+)?\]\]|!\[([^\[\]\n]{0,300}+)\]\(([^()\n]{1,400}+)\)"
)
_IN_A_FOLDER = re.compile(r"\[\[(?:[^\[\]|/\n]{1,120}+/){1,9}+(?=[^\[\]\n]{1,200}\]\])")
_PICTURE = re.compile(r"\]\(picture:([0-9]{1,9})\)", re.I)
_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
File = tuple[str, bytes]


def _extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def are_pages(name: str, data: bytes, *, among_others: bool) -> bool:
    """If the game takes zips of its own, one is a notebook only when it has none of their files."""
    if not is_a_zip(data):
        return _extension(name) in TEXTS
    return not among_others or not any(_extension(one) in _OF_OTHER_PACKS for one in names_in_zip(data))


def _properties(text: str) -> tuple[dict[str, Any], str]:
    """The block leaves the text only if Shirma has a place for all of it."""
    found = _PROPERTIES.match(text)
    try:
        given = yaml.load(found[1], yaml.BaseLoader) if found and "*" not in found[1] else None
    except (yaml.YAMLError, OverflowError, RecursionError, ValueError):
        given = None
    if not (found and isinstance(given, dict)):
        return {}, text
    others = {name: value for name, value in given.items() if name not in ("title", "tags", "shared") and value}
    listed = (
        f"- {name}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
        for name, value in others.items()
    )
    return given, "\n\n".join(filter(None, ("\n".join(listed), text[found.end() :].strip())))


def _as_a_gms_block(comment: re.Match[str]) -> str:
    """Obsidian shows a comment to no reader, so its writer takes it for hidden."""
    return f"\n:::: gm\n{comment[1].strip()}\n::::\n"


class Folder:
    def __init__(self, files: Iterable[File], tell: Callable[[str], None]) -> None:
        self.tell, self.files = tell, list[File]()
        for name, data in files:
            self.files += (
                members_of(data, (*TEXTS, *PICTURES), 2 * MAX_MEGABYTES, MOST_FILES)
                if is_a_zip(data)
                else [(name, data)]
            )
        self.by_name = {
            fold(PurePosixPath(name).name): data for name, data in self.files if _extension(name) in PICTURES
        }
        self.numbers: dict[str, int] = {}
        self.pictures: dict[int, Encoded] = {}

    def pages(self, encoding: str) -> list[tuple[str, dict[str, Any]]]:
        """Each file's name comes with the arguments of `note.write`."""
        if others := [name for name, _data in self.files if _extension(name) not in (*TEXTS, *PICTURES)]:
            self.tell(_("Files that are neither Markdown nor pictures: {names}").format(names=", ".join(others)[:500]))
        return [(name, self._page(name, data, encoding)) for name, data in self.files if _extension(name) in TEXTS]

    def _page(self, name: str, data: bytes, encoding: str) -> dict[str, Any]:
        with naming_the_file(name):
            check_size(len(data), 1)
            given, text = _properties("\n".join(read_text(data, encoding).text.splitlines()) if data.strip() else "")
        tags = given.get("tags") or []
        tags = re.split(r"[,\s]+", tags) if isinstance(tags, str) else tags if isinstance(tags, list) else []
        title = given["title"] if isinstance(given.get("title"), str) else PurePosixPath(name).stem
        return {
            "title": title[:MAX_TITLE],
            "text": _IN_A_FOLDER.sub("[[", _EMBEDDED.sub(self._embedded, _COMMENT.sub(_as_a_gms_block, text))),
            "tags": [tag[:LONGEST_TAG] for tag in tags if isinstance(tag, str)][:MOST_TAGS],
            "pinned": False,
        } | ({"shared": given["shared"]} if isinstance(given.get("shared"), str) else {})

    def _embedded(self, found: re.Match[str]) -> str:
        address = found[1] or unquote(found[3].strip("<> "))
        if _extension(address) not in PICTURES or "://" in address:
            return found[0].removeprefix("!") if found[1] else found[0]
        name = PurePosixPath(address).name
        if fold(name) not in self.numbers:
            self.numbers[fold(name)] = self._picture(name)
        return f"![{found[2] or ''}](picture:{number})" if (number := self.numbers[fold(name)]) else found[2] or name

    def _picture(self, name: str) -> int:
        if fold(name) not in self.by_name or len(self.pictures) >= MAX_PICTURES:
            self.tell(_("The picture {name}: it is not among the files, or they have too many.").format(name=name))
            return 0
        try:
            self.pictures[len(self.pictures) + 1] = encode(self.by_name[fold(name)])
        except Refusal as refusal:
            self.tell(f"{name}: {explain(refusal)}")
            return 0
        return len(self.pictures)


def file_name(page: Page, links: Links) -> str:
    return _UNFIT_FOR_A_NAME.sub("_", page.as_read_by(links.viewer).title).strip(". ")[:100] or "_"


def as_markdown(page: Page, links: Links, name: str) -> str:
    note = page.note
    given: Mapping[str, Any] = {"title": note.title != name and note.title, "tags": [*note.tags], "shared": note.shared}
    properties = {name: value for name, value in given.items() if value}
    text = _PICTURE.sub(r"](pictures/\1.webp)", links.text_of(page))
    if not properties and not text.startswith("---"):
        return f"{text}\n"
    return f"---\n{yaml.safe_dump(properties, allow_unicode=True, sort_keys=False)}---\n\n{text}\n"


def as_zip(pages: Sequence[Page], links: Links, file: IO[bytes]) -> None:
    taken = set[str]()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for page in pages:
            stem = file_name(page, links)
            name = next(one for one in (stem + f" {n}" * (n > 1) for n in count(1)) if fold(one) not in taken)
            taken.add(fold(name))
            archive.writestr(f"{name}.md", as_markdown(page, links, name))
        shown = set().union(*(page.as_read_by(links.viewer).pictures for page in pages))
        stored = pictures_of(links.state.table).filter(number__in=shown).values_list("number", "image")
        for number, image in stored.iterator(10):
            archive.writestr(f"pictures/{number}.webp", bytes(image), zipfile.ZIP_STORED)
