"""Every page, dialog and control of each game is tried in several states, by the GM and by players."""

import re
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from django.conf import settings
from django.template import Engine

from campaign.core import drawing
from campaign.project.template_loader import Loader
from tests.crawler.crawl import Crawl, rolled_back
from tests.crawler.states import STATES
from tests.random_play import SeededDice

pytestmark = pytest.mark.timeout(400)
FOLDER = Path(settings.TEMPLATES[0]["DIRS"][0])
# An enabled control may be refused for these reasons alone, each of which its page cannot know.
UNKNOWN_TO_THE_PAGE = {
    ("gm", "log.undo", "built_upon"): "It depends on the later log, and the confirmation says so before the tap.",
    ("player", "log.take_back", "built_upon"): "It depends on the later log, and the confirmation says so too.",
    ("player", "log.take_back", "nothing_to_undo"): "It depends on the log, and the confirmation says so too.",
    ("player", "fallout.propose", "no_fate"): "The others' fate points are on their closed sheets.",
    (
        "gm",
        "catalog.write",
        "bad_argument",
    ): "The form says what a row lacks as it is typed, and the crawler types words.",
    ("player", "catalog.propose", "bad_argument"): "It is the same form.",
    ("gm", "catalog.restore", "in_use"): "The refusal names who uses the row, which its form does not look up.",
    ("gm", "seat.nudge", "nobody_chosen"): "The stylesheet hides the button then, and the crawler reads no styles.",
}


def with_sites(name, source):
    """Each `data-do` gets an attribute that says where it was written."""
    numbers = count(1)
    return re.sub(r'data-do="', lambda found: f'data-site="{name} #{next(numbers)}" {found[0]}', source)


@pytest.fixture(scope="module", autouse=True)
def marked_templates():
    def forget_templates():
        Engine.get_default().template_loaders[0].reset()
        drawing._remembered.cache_clear()

    plain = Loader.get_contents
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Loader, "get_contents", lambda self, origin: with_sites(origin.template_name, plain(self, origin))
        )
        forget_templates()
        yield
    forget_templates()


@cache
def crawled(game, thorough):
    crawl = Crawl(game, thorough=thorough)
    for state in STATES[game]:
        with rolled_back(), SeededDice(1).in_use():
            people = state(game)
            for person in people:
                person.client.raise_request_exception = False
            crawl.table(state.__name__, people)
    return crawl


def listed(found):
    return "\n".join(f"{what} ({where})" for what, where in found.items())


@pytest.mark.parametrize("thorough", [False, pytest.param(True, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", STATES)
def test_nothing_fails_and_no_enabled_control_is_refused_for_a_reason_that_its_page_knew(db, game, thorough):
    assert not (problems := listed(crawled(game, thorough).problems)), problems
    refusals = crawled(game, thorough).refusals.items()
    found = "\n".join(f"{cause}: {listed(places)}" for cause, places in refusals if cause not in UNKNOWN_TO_THE_PAGE)
    assert not found, found


def test_every_control_in_the_templates_has_worked(db):
    sources = (
        with_sites(file.relative_to(FOLDER).as_posix(), file.read_text("utf-8")) for file in FOLDER.rglob("*.html")
    )
    written = set(re.findall(r'data-site="([^"]+)" data-do="([^"]+)"', "".join(sources)))
    pressed = {site for game in STATES for site, _action in crawled(game, False).pressed}
    assert len(written) > 200
    assert not (missed := "\n".join(sorted(f"{site} {action}" for site, action in written if site not in pressed))), (
        missed
    )
