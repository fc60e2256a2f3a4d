import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.prose.forums import writer_for
from campaign.prose.html import as_html
from campaign.prose.pictures import pictures_in, without_pictures
from tests import dom


@pytest.mark.parametrize(
    ("typed", "selector", "text"),
    [
        ("**bold** words", "strong", "bold"),
        ("a ||twist|| here", ".spoiler", "twist"),
        ("||a **b** c||", ".spoiler strong", "b"),
        ("::: spoiler The end\none\n\ntwo\n:::", "details summary", "The end"),
        ("- Привет, - сказал он.", "ul.dashes li", "Привет, - сказал он."),
        ("    An indented line.", "p", "An indented line."),
        ("[Ann]: hello", "p", "[Ann]: hello"),
        ("see https://example.org/map.", "a", "https://example.org/map"),
        ("[B]bold [/b]text", "strong", "bold"),
        ("[b]one [b]two[/b] three[/b]", "strong", "one two three"),
        ("[b]one\ntwo[/b]", "strong", "one two"),
        ("[b]one\n- two[/b]", "li strong", "two"),
        ("[b][spoiler=Map]one\ntwo[/spoiler][/b]", "details strong", "one two"),
        ("[url]" * 19 + "a.org" + "[/url]" * 19, "a[href='https://a.org']", "a.org"),
        ("[b][i]both[/i][/b]", "strong em", "both"),
        ("[i]one\n\ntwo[/i]", "p:last-child em", "two"),
        ('[quote="Ann"]Run.[/quote]', "blockquote", "Ann: Run."),
        ("[spoiler]hidden[/spoiler]", ".spoiler", "hidden"),
        ("[spoiler=Map]one[/spoiler]", "details", "Map one"),
        ("[list][*]one\n[*]two[/list]", "ul li:last-child", "two"),
        ("[ol][li]one[/li][li]two[/li][/ol]", "ol li:last-child", "two"),
        ('[link="https://example.org"]here[/link]', "a[href='https://example.org']", "here"),
        ("[url=https://example.org]here[/url]", "a[href='https://example.org']", "here"),
        ("[code][b]as typed[/b][/code]", "pre", "[b]as typed[/b]"),
        ("[color=red]plain[/color]", "p", "plain"),
        ("[b]Сержант:[/b]Вперёд!", "strong", "Сержант:"),
        ("[i]a[/i][i]b[/i]", "em", "ab"),
        ('[quote="Ann" post_id=3 time=5]Run.[/quote]', "blockquote", "Ann: Run."),
        ("[url=https://a.org][img]https://b.org/c.png[/img][/url]", "a[href='https://a.org']", "https://b.org/c.png"),
        ("[url=www.a.org]here[/url]", "a[href='https://www.a.org']", "here"),
        ("~~~ Глава первая ~~~\n\nУтро.", "p:last-child", "Утро."),
        ("1. one\n7. seven", "li[value='7']", "seven"),
        ("a[i] and [wave]b[/wave]", "p", "a[i] and [wave]b[/wave]"),
        ("![a map](https://example.org/a.png)", "a", "a map"),
        ("||the map is at https://example.org/map||", ".spoiler a[href$='/map']", "https://example.org/map"),
        ("~~https://example.org/map~~", "a[href$='/map'] s", "https://example.org/map"),
        ("[b]https://example.org[/b]", "strong", "https://example.org"),
        ("::: spoiler A\n::: spoiler B\nb\n:::\nrest\n:::", "div > details > p", "rest"),
        ("> ::: spoiler\n> one\n\ntwo\n:::", "div > details p", "two"),
        ("||one *two|| three*", ".spoiler", "one two"),
        ("||one\n\ntwo||", "p:last-child .spoiler", "two"),
        ("a || b\n\nc || d", "p:first-child", "a || b"),
        ("`||` and \\||", "p", "|| and ||"),
        ("[b][spoiler]one[/b] two[/spoiler]", ".spoiler", "one two"),
        ("[quote][spoiler=A]one[/quote]two[/spoiler]", "div > details p", "two"),
        ("2d6*10 caps and 1d6*5 rounds", "p", "2d6*10 caps and 1d6*5 rounds"),
        ("(1d4+1)*10 and STR*2 and 3*(d6)", "p", "(1d4+1)*10 and STR*2 and 3*(d6)"),
        ("*roll 2d6* now", "em", "roll 2d6"),
        ("> " * 40 + "deep", "p", "deep"),
        ("[quote]" * 40 + "deep" + "[/quote]" * 40, "p", "deep"),
        ("> quoted\nreply", "div > p", "reply"),
        ("| Name | HP |\n|---|---|\n| Ann | ||7|| |", "td .spoiler", "7"),
        ("a | b\n-|-\n1 | 2 | three", "p", "1 | 2 | three"),
        ('[spoiler="Turn [3]"]one[/spoiler]', "details", "Turn [3] one"),
        ('[spoiler title="Map"]one[/spoiler]', "details", "Map one"),
        ("[spoiler = [b]Map[/b]]one[/spoiler]", "details", "Map one"),
        ("[spoiler alert] one", "div > p", "[spoiler alert] one"),
        ("I don`t know ||he`s here|| or [spoiler]`tis[/spoiler]", ".spoiler:first-child", "he`s here"),
        ("a || b and ||secret||", ".spoiler", "secret"),
        ("|| one\n\ntwo ||", "p:last-child .spoiler", "two"),
        ("|Who|Role|\n|-|-|\n|Ann|||traitor|||", "td .spoiler", "traitor"),
        ("|a|b|c|\n|-|-|-|\n|x||z|\n|p||q|", "tr:last-child td:last-child", "q"),
        ('[link="Fig. 1"]https://x.org/map[/link]', "a[href='https://x.org/map']", "Fig. 1"),
        ("[url=ftp://x.org/1943]file[/url]", "p", "(ftp://x.org/1943) file"),
        ("```password\n1234\n```", "pre", "password 1234"),
        ("[i]- Стой![/i] - крикнул он.\n- Свои.", ".dashes li:first-child em", "Стой!"),
        ("*1943*г.", "em", "1943"),
        ("(2d6+1)*(3) and (1d6)*(4)", "p", "(2d6+1)*(3) and (1d6)*(4)"),
        ("007. Bond", "p", "007. Bond"),
        ('[map](https://x.org "the old one")', "p", "map (the old one)"),
        ("\u2e00 and \u2e01", "p", "\u2e00 and \u2e01"),
    ],
)
def test_what_is_understood(typed, selector, text):
    assert dom.texts(as_html(typed).replace("><", "> <"), selector) == [text]


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("dungeonmaster", '[ul][li][b]a[/b][/li][li][link="https://x.org"]b[/link] [spoiler]c[/spoiler][/li][/ul]'),
        ("phpbb", "[list][*][b]a[/b][*][url=https://x.org]b[/url] [color=transparent]c[/color][/list]"),
    ],
)
def test_each_forum_gets_its_own_tags(dialect, expected):
    assert writer_for("bbcode", dialect).prose("* **a**\n* [b](https://x.org) ||c||") == expected


PIECES = [
    *("<script>", "<img src=x onerror=y>", "javascript:alert(1)", "JaVaScRiPt&colon;", "data:text/html,", "//x.org"),
    *(
        "[",
        "]",
        "(",
        ")",
        "![",
        "](",
        "<",
        ">",
        '"',
        "[url=",
        "[/url]",
        "[img]",
        "[/img]",
        "https://x.org",
        "[youtube]",
    ),
    *("*", "||", "`", "\n", "\n\n", " ", "\\", "!", "::: spoiler ", "picture:1", "&lt;", "[b]", "[/b]", "- ", "a"),
]
HOSTILE = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
TAGS = {"div", "p", "br", "hr", "a", "img", "em", "strong", "s", "span", "code", "pre", "blockquote"}


def check_harmless(html):
    for element in dom.select(f"<div>{html}</div>", "*"):
        assert element.tag in TAGS | {"ul", "ol", "li", "details", "summary", "table", "tr", "th", "td"}
        assert not [name for name in element.attrib if name.startswith("on") or name == "style"]
        assert re.match(r"https?://|mailto:|pictures/\d+$", element.get("href", "https://"))
        assert re.match(r"pictures/\d+\?small$", element.get("src", "pictures/1?small"))


@given(HOSTILE)
def test_text_stays_text(typed):
    check_harmless(as_html(typed))
    assert "[youtube" not in writer_for("bbcode").prose(typed)


@given(HOSTILE)
def test_the_markdown_that_is_given_out_is_safe_in_a_reader_that_trusts_it(typed):
    from markdown_it import MarkdownIt

    trusting = MarkdownIt("commonmark")
    trusting.validateLink = lambda address: True
    html = trusting.render(writer_for("markdown").prose(typed))
    check_harmless(re.sub(r'src="picture:(\d+)"', r'src="pictures/\1?small"', html))


@pytest.mark.parametrize("piece", ["[", "*a ", "> ", "[b]", "||", "![a](", "`a", "[quote]x[/quote]", "**", "- "])
def test_the_longest_post_of_one_mark_is_drawn(piece):
    text = piece * (50_000 // len(piece)) + "end" + "*" * 2000
    drawn, written = as_html(text), writer_for("bbcode").prose(text)
    assert len(drawn) < 20 * len(text) > len(written)
    assert "end" in drawn and "end" in written


@pytest.mark.parametrize(("markup", "dialect"), [("markdown", ""), ("bbcode", "dungeonmaster"), ("bbcode", "phpbb")])
def test_typed_numbers_survive_a_download(markup, dialect):
    written = writer_for(markup, dialect or "phpbb").prose("1943. Betio\n\nRoster:\n\n4. Ann\n12. Bob\n27. Cy")
    assert re.findall(r"\d+", written) == ["1943", "4", "12", "27"]


def test_pictures_are_found_however_they_are_spelt():
    text = "![a](picture:1) ![b](<PICTURE:2>) ![c](picture&#58;3) `![d](picture:4)` [![e](picture:5)](https://x.org)"
    assert pictures_in(text) == {1, 2, 3, 5}
    assert pictures_in(without_pictures(text)) == set()


def test_markdown_that_is_given_out_has_no_marks_that_would_be_read_as_text():
    assert (
        writer_for("markdown").prose("[b]Ann:[/b]hi [i]Turn[/i]5 за[i]мо[/i]к [b]Bob:[/b] hi")
        == "Ann:hi Turn5 за*мо*к **Bob:** hi"
    )


def test_dialogue_is_no_list_on_a_forum():
    assert writer_for("bbcode").prose("- Лежать!\n- Есть.") == "— Лежать!\n— Есть."
    assert writer_for("bbcode").prose("- rope\n- wire") == "[ul][li]rope[/li][li]wire[/li][/ul]"
