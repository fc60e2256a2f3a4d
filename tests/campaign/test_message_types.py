from pathlib import Path

import msgspec
import pytest

from campaign.core.games import GAMES
from campaign.files.table_import import import_table
from campaign.log.cards import WRITERS
from campaign.models import Entry
from tests.message_types import check_values, declared_type

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_every_shipped_card_declares_its_values():
    assert [message for message in WRITERS if declared_type(message) == (None, None)] == []


@pytest.mark.parametrize("game", [game for game in GAMES if any(FIXTURES.glob(f"*/{game}.json"))])
def test_the_entries_of_every_release_fit_todays_types(db, game):
    for file in FIXTURES.glob(f"*/{game}.json"):
        import_table(file.read_bytes())
    assert Entry.objects.count() > 50
    for entry in Entry.objects.all():
        check_values(entry)


def test_the_check_finds_a_stray_key_and_a_wrong_type():
    with pytest.raises(AssertionError, match="does not declare"):
        check_values(Entry(message="sheet.lock", public={"locked": True, "lock": True}))
    with pytest.raises(msgspec.ValidationError):
        check_values(Entry(message="sheet.lock", public={"locked": "yes"}))
