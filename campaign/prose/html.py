from __future__ import annotations

from collections.abc import Callable
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.prose.memory import remembered
from campaign.prose.nodes import Node
from campaign.prose.tree import tree_of

KEPT_CHARACTERS = 16_000_000
DrawPicture = Callable[[int, str], str]  # from its id and its words
DrawLink = Callable[[str, str], str | None]  # from its address and its HTML. With None, it is a link to the web.
_TAGS = {"list_item": "li", "ordered_list": "ol"}  # Any other kind is its own tag.
_EMPTY = {"break": "<br>\n", "hr": "<hr>"}


def picture_link(picture: int, words: str = "") -> SafeString:
    """The address is relative, so it is right under any seat's address and under the chronicle's open link."""
    return format_html(
        '<a class="picture" href="pictures/{0}"><img src="pictures/{0}?small" alt="{1}" loading="lazy"></a>',
        picture,
        words or _("Picture"),
    )


def _draw(node: Node, picture: DrawPicture, link: DrawLink | None) -> str:
    is_one_line = node.kind == "list_item" and [child.kind for child in node.children] == ["paragraph"]
    inside = "".join(_draw(child, picture, link) for child in (node.children[0] if is_one_line else node).children)
    match node.kind:
        case "text":
            return escape(node.text)
        case "paragraph":
            return f'<p dir="auto">{inside}</p>\n'
        case "heading":
            return f'<p class="subhead" dir="auto">{inside}</p>\n'
        case "bullet_list":
            return f'<ul class="dashes">{inside}</ul>' if node.is_dialogue else f"<ul>{inside}</ul>"
        case "ordered_list" if any((item.number or 0) > 99 for item in node.children):
            return f'<ol class="long-numbers">{inside}</ol>'
        case "list_item" if node.number is not None:
            return f'<li value="{node.number}">{inside}</li>'
        case "table":
            return f'<div class="wide" tabindex="0"><table>{inside}</table></div>'
        case "link" if link and (drawn := link(node.text, inside)):
            return drawn
        case "link":
            return f'<a href="{escape(node.text)}" target="_blank" rel="noreferrer nofollow">{inside}</a>'
        case "spoiler":
            return f'<span class="spoiler" tabindex="0">{inside}</span>'
        case "fold":
            return f"<details><summary>{escape(node.text or _('Spoiler'))}</summary>{inside}</details>"
        case "picture":
            return picture(node.number or 0, node.text)
        case "code":
            return f"<code>{escape(node.text)}</code>"
        case "fence":
            return f"<pre>{escape(node.text)}</pre>"
    tag = _TAGS.get(node.kind, node.kind)
    return _EMPTY.get(node.kind) or f"<{tag}>{inside}</{tag}>"


def html_with(text: str, picture: DrawPicture, link: DrawLink | None = None) -> SafeString:
    return SafeString("".join(_draw(node, picture, link) for node in tree_of(text)))


@remembered(KEPT_CHARACTERS, lambda html: 200 + len(html))
def _in_language(text: str, language: str) -> SafeString:
    return html_with(text, picture_link)


def as_html(text: str) -> SafeString:
    return _in_language(text, get_language() or "")
