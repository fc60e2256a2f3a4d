import pytest
from hypothesis import HealthCheck, settings

from tests.cast import browser, new_gm

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
