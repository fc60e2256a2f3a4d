import pytest

from tests import dom


@pytest.fixture
def copied():
    """The text behind a page's Copy button."""

    def find(person, name, language="en"):
        path = "reminder" if name.startswith("reminder") else ""
        return dom.only(person.page(path, language), f"textarea#{name}").text

    return find


@pytest.fixture
def ladder(gm):
    """Each marine's score, as the GM's board shows it."""

    def read():
        scores = {}
        for rung in dom.select(gm.page(), ".rung"):
            score = int(dom.text(rung.find("b")).replace("−", "-"))
            scores |= {name: score for line in dom.select(rung, "li > span") for name in line.text.strip().split(", ")}
        return scores

    return read
