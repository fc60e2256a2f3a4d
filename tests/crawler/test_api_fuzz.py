"""Schemathesis makes seeded requests from the API's description, and holds each answer to it."""

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from campaign.core.games import GAMES
from campaign.engine.demo import Demo
from campaign.models import Seat
from tests.cast import Person

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
ACTIONS = "/api/v1/actions/"


@pytest.fixture
def application(db):
    """As Django's test client does, this keeps the test's connection open between requests."""
    both = (signals.request_started, signals.request_finished)
    for signal in both:
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in both:
        signal.connect(close_old_connections)


def headers_of(person):
    """The host is set, since a made-up one is refused before the request reaches the API."""
    return {"Authorization": f"Bearer {person.seat.token}", "Accept-Encoding": "identity", "Host": "localhost"}


def hold_to_the_description(operation, person, examples):
    """Each request meets the table as it was, or the first to revoke the link or to archive would end the run."""

    def check(case):
        with transaction.atomic():
            case.call_and_validate(headers=headers_of(person), checks=CHECKS)
            transaction.set_rollback(True)

    for mode in schemathesis.GenerationMode if examples > 5 else [schemathesis.GenerationMode.POSITIVE]:
        has_input = operation.body or operation.query or operation.path_parameters
        if has_input or mode is schemathesis.GenerationMode.POSITIVE:
            cases = given(operation.as_strategy(generation_mode=mode))(check)
            settings(max_examples=examples, phases=[Phase.generate])(cases)()


@pytest.mark.parametrize("examples", [3, pytest.param(25, marks=pytest.mark.soak)])
@pytest.mark.parametrize(("game", "role"), [*((game, Seat.GM) for game in GAMES), ("road", Seat.PLAYER)])
def test_no_answer_is_a_failure_or_outside_the_description(application, game, role, examples):
    GAMES[game].demo(demo := Demo(game))
    person = Person(demo.seat if role == Seat.GM else next(iter(demo.seats.values())))
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application, headers=headers_of(person))
    schema.validate()
    operations = [found.ok() for found in schema.get_all_operations()]
    if game != "tarawa":  # What all games share is tried only once.
        operations = [one for one in operations if f"{ACTIONS}{game}." in one.path or one.method == "get"]
    assert len(operations) > 10
    for operation in operations:
        hold_to_the_description(operation, person, examples)
