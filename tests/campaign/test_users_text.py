"""Names as people write them: found however they are typed, and never upsetting the text beside them."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaign.models import Entry
from rules.text import isolated
from tests import dom


def found(who, query):
    return len(dom.select(who.page(f"log?q={query}"), ".card"))


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("José", "jose"),
        ("Jose", "JOSÉ"),
        ("O’Hara", "o'hara"),
        ("O'Hara", "o’hara"),
        ("Łukasz Søren", "lukasz soren"),
        ("за́мок", "замок"),
    ],
)
def test_search_ignores_accents_and_the_shape_of_an_apostrophe(ann, written, typed):
    ann.do("log.say", text=written)
    assert found(ann, typed) == 1


def test_short_i_stays_a_letter_of_its_own(ann):
    ann.do("log.say", text="бой")
    assert (found(ann, "бой"), found(ann, "бои")) == (1, 0)


def test_what_an_earlier_release_indexed_is_found_after_the_upgrade(ann):
    Entry.objects.update(search_public="josé o’hara")
    import_module("campaign.migrations.0002_loose_search").fold_again(apps, SimpleNamespace(connection=connection))
    assert found(ann, "jose o'hara") == found(ann, "josé") == 1


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("דן כהן: 5 → 3", "\u2068דן כהן\u2069: 5 → 3"),
        ("علي, דן 2", "\u2068علي\u2069, \u2068דן\u2069 2"),
        ("Eve\u202e: 2d10+15", "Eve: 2d10+15"),
        ("Алёша: 5", "Алёша: 5"),
    ],
)
def test_right_to_left_text_is_isolated(text, shown):
    assert isolated(text) == isolated(shown) == shown


def test_on_a_card_and_in_its_text(gm, ann):
    dan = gm.add_player("דן\u202e")
    rolled = dan.do("dice.roll", formula="2d10+15", dice=[1, 2])
    assert rolled["text"].startswith("\u2068דן\u2069: 2d10+15")
    assert dom.texts(ann.update(rolled["seq"] - 1)["cards"][0], ".who") == ["\u2068דן\u2069"]
