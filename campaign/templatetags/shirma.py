"""Every template may use these tags and filters."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any
from urllib.parse import quote, urlencode

from django import forms, template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from campaign.core.dialects import plain_language, with_terms
from campaign.core.drawing import draw, draw_small_part
from campaign.core.games import Game
from campaign.core.modules import with_imports
from campaign.engine.rolls import Control
from campaign.log.cards import Die
from campaign.log.drawn_signs import drawn
from campaign.panels.common import FieldSpec
from campaign.panels.layout import panels_of
from campaign.panels.tallies import times
from campaign.prose.html import as_html, picture_link
from rules import text
from rules.catalog.models import in_readers_language
from rules.statuses import ENDS, TURN
from sheets import words
from sheets.changes import digest, is_count, keyed
from sheets.fields import MAX_POST, Choice, Many, Row

SPARE_ROWS = 10
PartContext = Callable[..., dict[str, Any]]

register = template.Library()
register.filter("say", words.say)
register.filter("signed", text.signed)
register.filter("minus", text.minus)
register.filter("times", times)
register.filter("is_count", is_count)
register.filter("drawn", drawn)
register.filter("isolated", text.isolated)
register.filter("prose", as_html)
register.simple_tag(picture_link, name="picture")


def small_part(name: str) -> Callable[[PartContext], PartContext]:
    """This works as an inclusion tag does, but what it has drawn lately is not drawn again."""

    def add_tag(context_for: PartContext) -> PartContext:
        @wraps(context_for)
        def tag(*arguments: Any, **named: Any) -> SafeString:
            return draw_small_part(name, context_for(*arguments, **named))

        register.simple_tag(tag)
        return context_for

    return add_tag


@small_part("parts/control.html")
def control(button: Control) -> dict[str, Any]:
    return {
        name: getattr(button, name)
        for name in ("label", "action", "query", "note", "why_not", "confirm", "dice", "leads")
    }


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str) -> str:
    """A game that has no panel of this name leaves the place empty."""
    page = context["page"]
    return next((one.draw(page) for one in panels_of(page) if one.name == name), "")


@register.simple_tag
def die(rolled: Die) -> SafeString:
    return format_html('<b class="die d{0} f{1}" title="d{0}"><span>{1}</span></b>', rolled.sides, rolled.face)


@register.simple_tag
def portrait(name: str, picture: int | None = None) -> SafeString:
    """A portrait is the character's picture, or else initials, in the game's own frame."""
    initials = "".join(word[0] for word in re.findall(r"\w+", name)[:2]).upper()
    image = format_html('<img src="pictures/{}?small" alt="" loading="lazy">', picture) if picture else ""
    return format_html('<i class="portrait" data-initials="{}" aria-hidden="true">{}</i>', initials or "?", image)


@small_part("parts/editor.html")
def editor(name: str, label: str, *, id: str, value: str = "", limit: int = MAX_POST, **options: Any) -> dict[str, Any]:
    """`rows`, `required` and `placeholder` are the text area's."""
    return {"name": name, "label": label, "id": id, "value": value or "", "limit": limit, "rows": 5, **options}


@small_part("parts/picture_field.html")
def picture_field(name: str, label: str, *, id: str, value: int | None = None) -> dict[str, Any]:
    return {"name": name, "label": label, "id": id, "value": value or ""}


@small_part("parts/odds_bar.html")
def odds_bar(good: int, bad: int | None = None) -> dict[str, Any]:
    """`good` and `bad` are the best and worst outcomes' chances, in percent. The bar names all but the worst."""
    bad = 100 - good if bad is None else bad
    return {"good": good, "mixed": max(0, 100 - good - bad), "bad": bad, "number": 100 - bad}


@register.simple_tag
def chips(statuses: Sequence[Mapping[str, Any]] | None, marks: Sequence[str] = (), *, in_full: bool = False) -> str:
    """Most sheets have no status, and then no template is drawn."""
    context = {"statuses": statuses or (), "marks": marks, "in_full": in_full}
    return draw("parts/statuses.html", context) if statuses or marks else ""


@register.filter
def lasts(until: str) -> str:
    return words.say(ENDS[until])


@register.simple_tag
def status_ends(has_turns: bool) -> SafeString:
    return options({end: name for end, name in ENDS.items() if has_turns or end != TURN})


@register.simple_tag
def modules(*names: str) -> SafeString:
    imported = with_imports(*names)[len(names) :]
    return format_html(
        "{}{}",
        format_html_join("", '<script type="module" src="{}"></script>', ((static(f"js/{one}.js"),) for one in names)),
        format_html_join("", '<link rel="modulepreload" href="{}">', ((static(f"js/{one}.js"),) for one in imported)),
    )


@register.simple_tag
def preloaded_fonts(game: Game) -> SafeString:
    scripts = ("latin", "cyrillic") if plain_language() == "ru" else ("latin",)
    files = ((static(f"vendor/fonts/{font}-{script}.woff2"),) for font in game.fonts for script in scripts)
    return format_html_join("", '<link rel="preload" href="{}" as="font" type="font/woff2" crossorigin>', files)


@register.filter
def spokes(segments: int) -> list[int]:
    """These angles cut a circle into that many segments."""
    return [round(360 * place / segments) for place in range(segments)]


@register.filter
def item(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key, "") if mapping else ""


@register.filter
def attribute(holder: object, name: str) -> Any:
    """A template that draws several kinds of rows or fields reads, with this, what only some of them have."""
    found = getattr(holder, name, "")
    return found() if callable(found) else found


@register.simple_tag
def args(**values: object) -> SafeString:
    """`{% args sheet=sheet.id by=-1 %}` gives an action's fixed arguments for `data-args`, or an address's query."""
    # Once quoted, a value has nothing left in it for HTML to escape.
    return SafeString("&amp;".join(f"{name}={quote(str(value), safe='')}" for name, value in values.items()))


@register.simple_tag
def classes(*always: str, **sometimes: object) -> str:
    """`{% classes "card" undone=undone %}` gives class names, with the second one only while its value is true."""
    chosen = [name for name, wanted in sometimes.items() if wanted]
    return " ".join(filter(None, (*always, *chosen)))


@register.simple_tag
def disabled_by(cause: str) -> str:
    """A button with a cause looks disabled, and a press on it says why."""
    return format_html('aria-disabled="true" title="{}"', cause) if cause else ""


@register.simple_tag
def options(labels: Mapping[Any, Any], chosen: object = None) -> SafeString:
    rows = ((value, " selected" if value == chosen else "", words.say(label)) for value, label in labels.items())
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@register.simple_tag
def previewed(action: str, without: str = "", also_on: str = "", **query: object) -> SafeString:
    """An element with these attributes shows the action's preview, and fetches it again when its form has changed."""
    return format_html(
        'data-previewed hx-get="preview/{}" hx-trigger="{}" hx-params="{}" hx-include="closest form" hx-swap="morph"'
        ' hx-sync="this:replace"',
        f"{action}?{urlencode(query)}" if query else action,
        f"stale, {also_on}" if also_on else "stale",
        f"not {without}" if without else "*",
    )


@register.simple_tag
def stylesheet_of(game: Game) -> str:
    return static(f"css/{game.id}.css")


@register.filter
def dashed(prefix: object, suffix: object) -> str:
    """`"task"|dashed:7` gives `task-7`, as an id for one of several like elements."""
    return f"{prefix}-{suffix}"


@register.filter(name="words")
def words_of(texts: Any, name: str = "") -> str:
    """A catalog's text is taken in the reader's language, from {language: text}, or from a row by the text's name."""
    if name:
        return str(texts.words(name)) if hasattr(texts, f"{name}_en") else ""
    return in_readers_language(texts) if isinstance(texts, dict) else str(texts)


@register.filter
def linked(line: str) -> SafeString:
    """A line that is nothing but an address on the web leads there."""
    if re.fullmatch(r"https?://\S+", line):
        return format_html('<a href="{0}" target="_blank" rel="noreferrer nofollow">{0}</a>', line)
    return drawn(text.isolated(line))


@register.filter
def one_line(lines: str) -> str:
    return " · ".join(lines.splitlines())


@register.filter
def first_sentence(text: str) -> str:
    return re.split(r"(?<=[.!?])\s", text, maxsplit=1)[0]


@register.filter(is_safe=True)
def in_terms_of(text: str, game: Game) -> str:
    """Shirma's own text, written once for every game, gets this game's words."""
    return with_terms(text, game.terms.get(plain_language(), {}))


@register.filter
def padded(items: Any, length: int) -> list[Any]:
    """The list gets blanks after it, for a row of inputs."""
    return [*(items or ()), *[None] * length][:length]


@register.filter
def with_keys(items: Any) -> list[tuple[str, Any]]:
    """Each item of a padded list comes with the name by which a change finds it. A blank has no name."""
    return [("" if item is None else key, item) for key, item in keyed(items).items()]


@small_part("parts/stepper.html")
def stepper(
    name: str,
    label: str,
    *,
    id: str,
    value: int = 0,
    least: int | None = None,
    most: int = 999,
    step: int = 1,
    caption: str = "",
) -> dict[str, Any]:
    """A number stands between − and + buttons. Unless `least` is given, it goes as far below zero as above."""
    return {
        "id": id,
        "name": name,
        "label": label,
        "value": value,
        "min": -most if least is None else least,
        "max": most,
        "step": step,
        "caption": caption,
    }


@register.filter
def help_of(spec: tuple[Any, ...]) -> str:
    """`spec` is what the `field` tag takes."""
    return words.say(FieldSpec(*spec).field.help_text)


@small_part("parts/field.html")
def field(spec: tuple[Any, ...], prefix: str, *, show_default: bool = False, explained: bool = False) -> dict[str, Any]:
    """`spec` is (name, field, value) for a labelled input, with a fourth item if the input may be disabled."""
    name, described, value, *disabled = spec
    return {
        "id": f"{prefix}-{name}",
        "name": name,
        "field": described,
        "value": value,
        "help": "" if explained else described.help_text,
        "disabled": any(disabled),
        "default": in_words(described, described.initial) if show_default else "",
    }


@register.inclusion_tag("parts/grid.html")
def grid(name: str, described: Many, rows: Any, prefix: str, spare: int = 0, shown: int = 0) -> dict[str, Any]:
    """A grid is a list of rows to edit. Empty rows are ignored, and appear one by one as the last is filled in.

    A row's inputs take their ids from its name, so a redraw keeps what is typed in them with that row.
    """
    assert isinstance(described.item, Row)
    columns = described.item.fields
    slots = [(f"r{digest(key)}", key, row) for key, row in keyed(described.prepare_value(rows) or ()).items()]
    # Always as many, or a redraw could take away one that is being typed in. The list's limit is checked on saving.
    slots += [(str(place), "", {}) for place in range(spare or SPARE_ROWS)]
    return {
        "id": f"{prefix}-{name}",
        "name": name,
        "columns": columns.values(),
        "shown": shown,
        "rows": [
            [
                {"id": f"{prefix}-{name}-{slot}-{part}", "name": f"{name}.{slot}.{part}", "field": column, "row": key}
                | {"value": column.prepare_value(row.get(part))}
                for part, column in columns.items()
            ]
            for slot, key, row in slots
        ],
    }


@register.filter
def in_words(described: forms.Field, value: Any) -> str:
    """A setting's value is put in a few words. A list of rows has no short form."""
    if isinstance(value, bool):
        return gettext("on") if value else gettext("off")
    if isinstance(described, Many):
        item = described.item
        return (", ".join(words.say(item.options[one]) for one in value) or "—") if isinstance(item, Choice) else ""
    if isinstance(described, Choice):
        return words.say(described.options.get(value))
    return text.minus(value) if isinstance(value, int) else words.say(value)
