import pytest
from hypothesis import HealthCheck, settings

from campaign.engine import perform
from tests.cast import browser, new_gm
from tests.message_types import check_values

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def declared_values(monkeypatch):
    """Every entry that any test writes is held to its message's type."""
    index = perform.index

    def check_and_index(entry, game):
        check_values(entry)
        index(entry, game)

    monkeypatch.setattr(perform, "index", check_and_index)


@pytest.fixture
def gm(db):
    return new_gm()


@pytest.fixture
def ann(gm):
    return gm.add_player("Ann")


@pytest.fixture
def bob(gm):
    return gm.add_player("Bob")


@pytest.fixture
def stranger(db):
    return browser()
