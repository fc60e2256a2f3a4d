import gc
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.template import Template
from django.test.utils import _TestState
from hypothesis import HealthCheck, settings

from campaign.engine import perform
from tests import strict_templates
from tests.cast import browser, new_gm
from tests.message_types import check_values

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("soak"):
            item.add_marker(pytest.mark.timeout(300))


@pytest.fixture(scope="session", autouse=True)
def quick_and_strict(django_test_environment):
    strict_templates.install()
    # Django's test client would copy the context of every template that a page includes, and no test reads those.
    Template._render = _TestState.saved_data.template_render
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture(scope="session", autouse=True)
def declared_values():
    """Every entry that any test writes is held to its message's type."""
    index = perform.index

    def check_and_index(entry, game):
        check_values(entry)
        index(entry, game)

    perform.index = check_and_index


@pytest.fixture(scope="session")
def shared_rows(django_db_setup, django_db_blocker):
    """A module's tests all find what its fixture writes inside this. Each test's own writes are still rolled back."""

    @contextmanager
    def held():
        with django_db_blocker.unblock(), transaction.atomic():
            yield
            transaction.set_rollback(True)

    return held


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
