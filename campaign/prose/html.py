from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.prose.parser import spoiler_title
from campaign.prose.tree import Node, tree_of

DrawPicture = Callable[[int, str], str]  # from its id and its words
_TAGS = {"strong": "strong", "em": "em", "s": "s", "blockquote": "blockquote", "list_item": "li"}
_EMPTY = {"softbreak": "<br>\n", "hardbreak": "<br>\n", "hr": "<hr>"}


def picture_link(picture: int, words: str = "") -> SafeString:
    """The address is relative, so it is right under any seat's address and under the chronicle's open link."""
    return format_html(
        '<a class="picture" href="pictures/{0}"><img src="pictures/{0}?small" alt="{1}" loading="lazy"></a>',
        picture,
        words or _("Picture"),
    )


def _draw(node: Node, picture: DrawPicture) -> str:
    token, inside = node.token, "".join(_draw(child, picture) for child in node.children)
    match node.kind:
        case "paragraph":
            return inside if token.hidden else f'<p dir="auto">{inside}</p>\n'
        case "heading":
            return f'<p class="subhead" dir="auto">{inside}</p>\n'
        case "bullet_list":
            return f'<ul class="dashes">{inside}</ul>' if node.is_dialogue else f"<ul>{inside}</ul>"
        case "ordered_list":
            return f"<ol>{inside}</ol>"
        case "list_item" if token.info.isdecimal():  # the numbers stay as they were typed
            return f'<li value="{int(token.info)}">{inside}</li>'
        case "link" if token.attrs:
            return f'<a href="{escape(token.attrs["href"])}" target="_blank" rel="noreferrer nofollow">{inside}</a>'
        case "spoiler":
            return f'<span class="spoiler" tabindex="0">{inside}</span>'
        case "container_spoiler":
            return f"<details><summary>{escape(spoiler_title(token) or _('Spoiler'))}</summary>{inside}</details>"
        case "picture":
            return picture(token.meta["id"], token.content)
        case "code_inline":
            return f"<code>{escape(token.content)}</code>"
        case "fence":
            return f"<pre>{escape(token.content)}</pre>"
    if tag := _TAGS.get(node.kind):
        return f"<{tag}>{inside}</{tag}>"
    return _EMPTY.get(node.kind) or inside or escape(token.content)


def html_with(text: str, picture: DrawPicture) -> SafeString:
    return SafeString("".join(_draw(node, picture) for node in tree_of(text)))


@lru_cache(maxsize=128)
def _cached(text: str, language: str) -> SafeString:
    return html_with(text, picture_link)


def as_html(text: str) -> SafeString:
    return _cached(text, get_language())
