import logging
import re

from campaign.core.games import GAMES
from campaign.engine.demo import add_demo_tables, demo_seats
from campaign.project.logs import Masked
from tests import dom
from tests.cast import Person


def test_every_demo_page_opens_in_both_languages_with_no_inline_script(db):
    add_demo_tables()
    add_demo_tables()
    assert [gm.table.game for gm, _player in demo_seats()] == list(GAMES)
    for gm, player in (map(Person, seats) for seats in demo_seats()):
        sheets = [(gm, f"?sheet={sheet['id']}") for sheet in gm.state()["sheets"]]
        for who, path in [(gm, ""), (gm, "settings"), (gm, "invite"), (player, ""), *sheets]:
            for language in ("en", "ru"):
                html = who.page(path, language)
                assert not dom.select(html, "script:not([src]), style, [style]")
                assert not [name for name, _value in dom.attributes(html) if name.startswith("on") or "hx-on" in name]
                assert bool(re.search("[а-я]{3} [а-я]{3}", html)) == (language == "ru")
        assert "default-src 'self'" in gm.client.get(gm.base)["Content-Security-Policy"]


def test_the_odds_are_on_the_buttons(ann):
    assert dom.texts(ann.page(), "[name=stake]") == ["Low stake 61%", "High stake 41%"]
    modified = ann.page("preview/tarawa.roll?modifier=−45")
    assert dom.texts(modified, "[name=stake]") == ["Low stake 31%", "High stake 11%"]


def test_a_roll_has_no_rehearsal(ann):
    assert ann.client.get(f"{ann.base}preview/dice.roll?formula=d6").status_code == 403


def test_link_tokens_are_masked_in_logs():
    record = logging.makeLogRecord({"msg": "Failed: /s/abc-DEF_123 and /welcome/xyz"})
    assert Masked().format(record) == "Failed: /s/*** and /welcome/***"


def test_a_gm_on_localhost_gives_out_the_network_address(gm, settings, tmp_path):
    settings.SHIRMA_DATA = tmp_path
    (tmp_path / "address").write_text("http://192.168.1.20:8000")
    assert "http://192.168.1.20:8000/j/" in gm.page("invite")
    assert "Remote players cannot use it" in gm.page("invite")
    settings.SHIRMA_URL = "https://games.example.org"
    assert "https://games.example.org/j/" in gm.page("invite")
    assert "Remote players" not in gm.page("invite")
