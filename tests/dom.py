"""HTML as a tree, so that tests ask what a page means and not how its markup is spelt."""

from lxml import html


def parse(markup):
    """A whole page, or a fragment under one parent."""
    if markup.lstrip().lower().startswith("<!doctype"):
        return html.document_fromstring(markup)
    return html.fragment_fromstring(markup, create_parent="div")


def select(markup, selector):
    return (parse(markup) if isinstance(markup, str) else markup).cssselect(selector)


def only(markup, selector):
    (found,) = select(markup, selector)
    return found


def values(markup, selector, attribute):
    return [element.get(attribute) for element in select(markup, selector)]


def attributes(markup):
    """Every attribute of every element, as (name, value)."""
    return [pair for element in select(markup, "*") for pair in element.items()]


def card_numbers(markup):
    """The `seq` of each card, in order."""
    return [int(seq) for seq in values(markup, "article.card", "data-seq")]


def text(markup):
    """The words that a reader gets, with one space between them."""
    return " ".join((parse(markup) if isinstance(markup, str) else markup).text_content().split())


def texts(markup, selector):
    return [text(element) for element in select(markup, selector)]


def outline(element):
    """A line for each tag and each run of words, for comparing two trees and reading the difference."""
    attributes = {name: " ".join(value.split()) for name, value in sorted(element.attrib.items())}
    lines = [f"<{element.tag} {attributes}>", " ".join((element.text or "").split())]
    for child in element:
        lines += [*outline(child), " ".join((child.tail or "").split())]
    return [line for line in [*lines, f"</{element.tag}>"] if line]


def compact(element):
    """Trees that are equal by this have equal outlines, and it takes a tenth of the time."""
    return html.tostring(element).split()
