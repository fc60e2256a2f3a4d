"""The manual, as the product serves it."""

from urllib.parse import unquote, urldefrag, urljoin

import pytest
from django.conf import settings

from tests import dom
from tests.cast import browser

DOCS = settings.ASSETS / "docs"


@pytest.mark.parametrize("name", sorted(file.relative_to(DOCS).as_posix() for file in DOCS.rglob("*.md")))
def test_every_link_and_picture_of_a_page_leads_somewhere(db, name):
    reader, address = browser("ru" if name.startswith("ru/") else "en"), f"/manual/{name}"
    page = reader.get(address)
    assert (page.status_code, len(dom.select(page.text, ".manual h1"))) == (200, 1)
    for part in dom.select(page.text, ".manual :is(a, img)"):
        target, heading = urldefrag(urljoin(address, part.get("href") or part.get("src")))
        if target.startswith("/"):
            answer = reader.get(target)
            assert answer.status_code == 200, target
            assert not heading or f'id="{unquote(heading)}"' in answer.text, (target, heading)


def test_each_seat_is_led_to_its_own_page_in_its_own_language(gm, ann):
    for person, language, title in (
        (gm, "en", "Running a game"),
        (gm, "ru", "Как вести игру"),
        (ann, "ru", "Как играть"),
    ):
        link = dom.only(person.page(language=language), "#menu a[href^='/manual/']").get("href")
        assert dom.only(browser(language).get(link, follow=True).text, "h1").text == title


@pytest.mark.parametrize("name", sorted(file.name for file in (DOCS / "ru").glob("*.md")))
def test_a_translation_has_the_sections_rows_and_points_of_its_page(name):
    def outline(file):
        starts = (line.partition(" ")[0] for line in file.read_text(encoding="utf-8").splitlines())
        return [start for start in starts if start in ("#", "##", "###", "|", "-")]

    assert outline(DOCS / "ru" / name) == outline(DOCS / name)


def test_nothing_else_is_served(stranger):
    assert stranger.get("/manual/../pyproject.toml").status_code == 404
