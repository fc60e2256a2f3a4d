"""An @name tells its owner once, and only where its writer says it."""

import pytest


@pytest.fixture
def told(telegram, send):
    def whom(*people):
        send()
        return ["mentions you" in telegram.got(person) for person in people]

    return whom


@pytest.mark.parametrize(
    "text", ["> @Bob, run\n\nShe said.", "[quote=Cy]@Bob, run[/quote]", "`@Bob`", "https://x.org/@Bob"]
)
def test_a_quoted_name_tells_nobody(ann, bob, telegram, told, text):
    telegram.link(bob)
    ann.do("story.post", text=text)
    assert told(bob) == [False]
    ann.do("story.post", text=f"{text}\n\nWell, **@Bob**?")
    assert told(bob) == [True]


def test_an_edit_tells_only_those_who_are_newly_named(gm, ann, bob, telegram, told):
    cy = gm.add_player("Cy")
    gm.do("tarawa.turn.open")
    telegram.link(bob, cy)
    first = ann.do("tarawa.turn.post", post="Down, @Bob!")["seq"]
    assert told(bob, cy) == [True, False]
    ann.do("story.edit", entry=first, text="Get down, @Bob!")
    assert told(bob, cy) == [False, False]
    ann.do("tarawa.turn.post", post="Get down, @Bob and @Cy!")
    assert told(bob, cy) == [False, True]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("@John Smith, go", [True, False]),
        ("@john doe!", [False, True]),
        ("@Doe", [False, True]),
        ("@John", [True, True]),
    ],
)
def test_of_two_with_one_first_word_the_named_one_is_told(gm, ann, telegram, told, said, expected):
    smith, doe = gm.add_player("John Smith"), gm.add_player("John Doe")
    telegram.link(smith, doe)
    ann.do("story.post", text=said)
    assert told(smith, doe) == expected


def test_a_whole_name_wins_over_a_part_of_another(gm, ann, telegram, told):
    other = gm.add_player("Ann Lee")
    telegram.link(ann, other)
    gm.do("story.post", text="@Ann, go")
    assert told(ann, other) == [True, False]
