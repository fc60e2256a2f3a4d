import json
from pathlib import Path

import msgspec
import pytest

from campaign.core.games import GAMES
from campaign.log.cards import WRITERS
from campaign.models import Entry
from tests.message_types import check_values, declared_type

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_every_shipped_card_declares_its_values():
    assert [message for message in WRITERS if declared_type(message) == (None, None)] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_entries_of_every_release_fit_todays_types(game):
    rows = [row for file in FIXTURES.glob(f"*/{game}.json") for row in json.loads(file.read_bytes())["entries"]]
    assert len(rows) > 50
    for row in rows:
        check_values(Entry(**row))


def test_the_check_finds_a_stray_key_and_a_wrong_type():
    with pytest.raises(AssertionError, match="does not declare"):
        check_values(Entry(message="sheet.lock", public={"locked": True, "lock": True}))
    with pytest.raises(msgspec.ValidationError):
        check_values(Entry(message="sheet.lock", public={"locked": "yes"}))
