import pytest

from campaign.core.games import GAMES
from campaign.engine import rates
from campaign.engine.actions import ACTIONS
from sheets.fields import Many, Row, Text
from tests.cast import browser


@pytest.fixture
def one_minute(monkeypatch):
    monkeypatch.setattr(rates, "monotonic", lambda: 0)


def parts(field):
    inner = [field.item] if isinstance(field, Many) else field.fields.values() if isinstance(field, Row) else []
    return [field, *(part for one in inner for part in parts(one))]


def test_every_text_and_list_has_a_limit():
    fields = [field for action in ACTIONS.values() for field in action.fields.values()]
    for game in GAMES.values():
        fields += [*game.settings.values(), *(field for kind in game.kinds for field in kind.fields.values())]
    every = [part for field in fields for part in parts(field)]
    assert all(one.max_length for one in every if isinstance(one, Text))
    assert all(one.limit for one in every if getattr(one, "shape", "") == "list")


def test_a_burst_of_200_is_within_the_rate_and_a_flood_is_not(ann, bob, one_minute):
    for _ in range(200):
        ann.do("log.say", text="x")
    rates.ACTING.counts[ann.seat.token] = rates.ACTING.a_minute
    assert "6000 a minute" in ann.refused("log.say", 429, text="x")
    bob.do("log.say", text="x")


def test_joins_from_one_address(gm, one_minute, monkeypatch):
    monkeypatch.setattr(rates.JOINING, "a_minute", 2)
    link = f"/j/{gm.seat.table.join_token}"
    assert [browser().post(link, {"name": name}).status_code for name in "ABC"] == [302, 302, 429]
    assert browser().post(link, {"name": "C"}, REMOTE_ADDR="10.0.0.2").status_code == 302
