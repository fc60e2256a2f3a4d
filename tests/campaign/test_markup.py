import re

from hypothesis import given
from hypothesis import strategies as st

from campaign.prose.forums import escape_markdown
from campaign.story.markup import Bold, Heading, Items, Paragraph, Quote, render


def post(text):
    return [Heading(text), Paragraph(text), Quote(text), Quote(text, folded_as=text), Items([(Bold(text), f" {text}")])]


@given(st.text("[]/bquote=url\n x", min_size=1))
def test_words_never_open_or_close_a_tag(text):
    tags = re.compile(r"\[[^\[]*?\]|[\[\]]")
    assert tags.findall(render(post(text), "bbcode")) == tags.findall(render(post("x"), "bbcode"))


def test_only_the_forums_own_tags_are_used():
    assert set(re.findall(r"\[(\w+)", render(post("x"), "bbcode"))) == {"b", "u", "quote", "spoiler", "ul", "li"}


def test_markdown_stays_text():
    typed = "# one\n    - *two* [a](b) <i>\n3. `x`"
    assert escape_markdown(typed) == "\\# one\n\\- \\*two\\* \\[a\\](b) \\<i\\>\n3\\. \\`x\\`"


def test_plain_text_is_left_as_it_is():
    assert render([Paragraph(""), Items([(Bold("A."), " [b]go*")])], "plain") == "• A. [b]go*"
