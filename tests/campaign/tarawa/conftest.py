import html
import re

import pytest


@pytest.fixture
def copied():
    """The text behind a page's Copy button."""

    def find(person, name, language="en"):
        found = re.search(rf'<textarea id="{name}"[^>]*>(.*?)</textarea>', person.page(language=language), re.S)
        return html.unescape(found[1])

    return find


@pytest.fixture
def ladder(gm):
    """Each marine's score, as the GM's board shows it."""

    def read():
        rungs = re.findall(r'<div class="rung"><b>(.*?)</b>(.*?)</div>', gm.page())
        return {name: int(score.replace("−", "-")) for score, rung in rungs for name in re.findall(r"<li>(\w+)", rung)}

    return read
