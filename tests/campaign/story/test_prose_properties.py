"""Random posts keep their words and their secrets in every format, and cost no more than their size."""

import random
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.prose.forums import writer_for
from campaign.prose.html import html_with, picture_link
from campaign.prose.tree import tree_of
from tests import dom

WORD = re.compile(r"(?:open|hidden)\d+|\b\d+\b")


def drawn(text):
    return html_with(text, picture_link)


def words_on_a_page(html):
    """Each word and number comes with whether it is hidden. A list shows its items' numbers."""
    found = []

    def read(element, is_hidden):
        if element.tag == "summary":
            is_hidden = any(one.tag == "details" for one in element.getparent().iterancestors())
        is_hidden = is_hidden or element.tag == "details" or "spoiler" in element.classes
        found.extend((word, is_hidden) for word in WORD.findall(f"{element.get('value', '')} {element.text or ''}"))
        for child in element:
            read(child, is_hidden)
            found.extend((word, is_hidden) for word in WORD.findall(child.tail or ""))

    read(dom.parse(html), False)
    return found


def words_on_a_forum(bbcode):
    found, hiding, counts = [], 0, []
    for end, tag, text in re.findall(r"\[(/?)([^\[\]]+)\]|([^\[\]]+)", bbcode):
        if tag in ("spoiler", "color", "color=transparent"):
            hiding += -1 if end else 1
        elif tag in ("ul", "ol", "list", "list=1"):
            counts = counts[:-1] if end else [*counts, 0 if tag in ("ol", "list=1") else None]
        elif tag in ("li", "*") and not end and counts[-1] is not None:
            counts[-1] += 1
            text = str(counts[-1])
        found += [(word, hiding > 0) for word in WORD.findall(text)]
    return found


class Author:
    """It writes a post, and calls each word by whether it is meant to be hidden."""

    def __init__(self, seed):
        self.random, self.written = random.Random(seed), []

    def word(self, hidden):
        self.written.append((word := f"{'hidden' if hidden else 'open'}{len(self.written)}", hidden))
        return word

    def line(self, hidden, depth=0, barred=False):
        shapes = [
            "{}",
            "{}",
            "**{}**",
            "*{}*",
            "~~{}~~",
            "[b]{}[/b]",
            "[i][s]{}[/i][/s]",
            "[url=https://x.org]{}[/url]",
        ]
        parts = []
        for _part in range(self.random.randint(1, 3)):
            chance = self.random.random()
            if chance < 0.2 and not barred:
                shape = self.random.choice(["||{}||", "[spoiler]{}[/spoiler]"])
                parts.append(shape.format(self.line(True, depth + 1, barred=True)))
            elif chance < 0.5 and depth < 3:
                parts.append(self.random.choice(shapes).format(self.line(hidden, depth + 1, barred)))
            else:
                shape = self.random.choice(["{}", "{},", "https://x.org/{}", "`{}`", "[{}](https://x.org)", "“{}”"])
                parts.append(shape.format(self.word(hidden)))
        return " ".join(parts)

    def blocks(self, hidden, depth=0, tags=True):
        return "\n\n".join(self.block(hidden, depth, tags) for _block in range(self.random.randint(1, 3)))

    def block(self, hidden, depth, tags):
        shapes = ["line", "line", "numbers", "table", "code"]
        shapes += ["quote", "item", "fold", *(["tags"] * 2 * tags)] if depth < 4 else []
        match self.random.choice(shapes):
            case "numbers":
                numbers = self.random.choice([(1, 2), (1943,), (4, 12, 27)])
                return "\n".join(f"{number}. {self.line(hidden)}" for number in numbers)
            case "table":
                head, row = (f"| {self.line(hidden)} | {self.line(hidden)} |" for _row in range(2))
                return f"{head}\n|---|---|\n{row}"
            case "code":
                return f"```\n{self.word(hidden)}\n```"
            case "quote":
                marks = "> " * self.random.choice([1, 1, 30] if depth == 0 else [1])
                return "\n".join(
                    marks + line for line in self.blocks(hidden, depth + 1 if len(marks) == 2 else 4, False).split("\n")
                )
            case "item":
                return "+ " + self.blocks(hidden, depth + 1, False).replace("\n", "\n  ")
            case "fold":
                return f"::: spoiler {self.word(hidden)}\n{self.blocks(True, depth + 1, tags)}\n:::"
            case "tags":
                shape = self.random.choice(
                    ["[quote]\n{}\n[/quote]", "[list][*]\n{}\n[/list]", "[spoiler]\n{}\n[/spoiler]"]
                )
                return shape.format(self.blocks(hidden or "spoiler" in shape, depth + 1))
        return self.line(hidden)


@settings(max_examples=150)
@given(st.integers())
def test_the_words_and_which_are_hidden_are_the_same_everywhere(seed):
    author = Author(seed)
    typed = author.blocks(False)
    on_the_page = words_on_a_page(drawn(typed))
    assert [one for one in on_the_page if not one[0].isdecimal()] == author.written
    assert [word for word, _hidden in on_the_page] == WORD.findall(typed)
    assert words_on_a_page(drawn(writer_for("markdown").prose(typed))) == on_the_page
    assert words_on_a_forum(writer_for("bbcode", "dungeonmaster").prose(typed)) == on_the_page
    # phpBB has no way to hide the numbers that it gives to a list's items.
    on_phpbb = words_on_a_forum(writer_for("bbcode", "phpbb").prose(typed))
    assert [(word, hidden or word in "12") for word, hidden in on_phpbb] == [
        (word, hidden or word in "12") for word, hidden in on_the_page
    ]


PIECES = [
    *(
        "[b]",
        "[/b]",
        "[i]",
        "[/i]",
        "[s]",
        "[url]",
        "[/url]",
        "[url=https://x.org/" + "a" * 40 + "]",
        "[img]",
        "[/img]",
    ),
    *("[quote]", "[/quote]", "[quote=Ann]", "[list]", "[/list]", "[*]", "[spoiler]", "[/spoiler]", "[code]", "[/code]"),
    *("*", "**", "_", "~~", "||", "`", "```", "[", "]", "](", "![", "(", ")", "<", "\\", "&", "https://", "x.org/"),
    *("\n", "\n", "\n\n", "> ", "- ", "1. ", "  ", "# ", "|", "|-", "::: spoiler\n", ":::\n", "x", "x ", "2"),
]


def costly_shape(seed):
    """Some marks are repeated, then some words, and then some marks again."""
    chance = random.Random(seed)
    return ["".join(chance.choices(PIECES, k=chance.randint(1, 4))) for _part in range(3)]


def of_size(shape, size):
    return "".join(part * (size // 3 // len(part) + 1) for part in shape)


def cost_of(text):
    """The cost is the number of calls that reading and writing make, and the longest of the outputs."""
    steps = 0

    def count(_frame, event, _argument):
        nonlocal steps
        steps += event == "call"

    tree_of.cache_clear()
    sys.setprofile(count)
    try:
        written = [drawn(text), writer_for("markdown").prose(text), writer_for("bbcode", "phpbb").prose(text)]
    finally:
        sys.setprofile(None)
    return steps, max(map(len, written))


KNOWN_SHAPES = [
    ["[url]", "x", "[/url]"],
    ["[b][i][s]", "x\n", "[/s][/i][/b]"],
    ["[quote]", "x\n", "[/quote]"],
    ["> # x\nx\n"] * 3,
    ["|a", "|-", "|\n"],
    ["[list][*]", "x\n\n", "[/list]"],
]


@pytest.mark.parametrize("shape", [*KNOWN_SHAPES, *map(costly_shape, range(40))], ids=repr)
def test_no_text_costs_more_than_its_size(shape):
    (few, _short), (steps, size) = (cost_of(of_size(shape, length)) for length in (1500, 4500))
    assert steps < 4.5 * few + 1000
    assert (steps < 400 * 4500, size < 40 * 4500) == (True, True)


def test_an_address_is_not_repeated_for_every_paragraph():
    text = f"[url=https://x.org/{'a' * 5000}]" + "x\n\n" * 1000 + "[/url]"
    assert len(drawn(text)) < 20 * len(text)


def test_a_wide_table_is_not_padded_for_every_line():
    text = "|a" * 300 + "|\n" + "|-" * 300 + "|\n" + "a|\n" * 300
    assert len(drawn(text)) < 20 * len(text)
