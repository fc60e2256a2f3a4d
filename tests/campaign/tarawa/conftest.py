import pytest

from tests import dom


@pytest.fixture
def copied():
    """The text behind a page's Copy button."""

    def find(person, name, language="en"):
        return dom.only(person.page(language=language), f"textarea#{name}").text

    return find


@pytest.fixture
def ladder(gm):
    """Each marine's score, as the GM's board shows it."""

    def read():
        scores = {}
        for rung in dom.select(gm.page(), ".rung"):
            score = int(dom.text(rung.find("b")).replace("−", "-"))
            scores |= {marine.split()[0]: score for marine in dom.texts(rung, "li")}
        return scores

    return read
