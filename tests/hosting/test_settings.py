import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.project.environment import origin, proxies
from campaign.project.serving.proxies import as_the_client_sent_it
from tests.cast import browser
from tests.running import Server


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client"),
    [
        ("", "127.0.0.1", "203.0.113.9", "127.0.0.1"),
        ("127.0.0.1", "198.51.100.7", "203.0.113.9", "198.51.100.7"),
        ("127.0.0.1", "::ffff:127.0.0.1", "203.0.113.9", "203.0.113.9"),
        ("127.0.0.1", "127.0.0.1", "192.0.2.66, 203.0.113.9", "203.0.113.9"),
        ("127.0.0.1 10.0.0.0/8", "127.0.0.1", "192.0.2.66, 203.0.113.9, 10.1.1.1", "203.0.113.9"),
    ],
)
def test_only_a_known_proxy_names_the_client(settings, trusted, peer, forwarded, client):
    settings.SHIRMA_PROXIES = proxies(trusted)
    scope = {"client": [peer, 1], "headers": [(b"x-forwarded-for", forwarded.encode())]}
    assert as_the_client_sent_it(scope)["client"][0] == client


def test_the_deploy_check_is_clean_under_https(tmp_path):
    checked = Server(tmp_path, SHIRMA_URL="https://games.example.org").command("manage", "check", "--deploy")
    assert checked.stdout == "System check identified no issues (0 silenced).\n"


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL", "SHIRMA_PROXIES", "SHIRMA_URL"])
def test_a_bad_setting_is_named(tmp_path, name):
    refused = Server(tmp_path, **{name: "nonsense"}).command("backup", tmp_path / "x")
    assert (refused.returncode, refused.stderr.startswith(name)) == (2, True)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("https://Игры.рф/", "https://xn--c1ajz8b.xn--p1ai"),
        ("HTTPS://Games.Example.org:443", "https://games.example.org"),
        ("http://my_laptop:8000", "http://my_laptop:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_kept_as_a_browser_writes_it(typed, read):
    assert origin(typed) == read


def test_a_cyrillic_name_is_served(db, settings):
    settings.SHIRMA_URL = origin("http://игры.рф")
    assert browser().get("/", headers={"host": "игры.рф".encode("idna").decode()}).status_code == 200


def test_compose_passes_on_every_setting_of_the_manual():
    root = Path(__file__).parents[2]
    in_the_manual = set(re.findall(r"^\| `([A-Z_]+)`", (root / "docs/hosting.md").read_text("utf-8"), re.M))
    passed_on = set(re.findall(r"^ {6}([A-Z_]+):", (root / "docker-compose.yml").read_text("utf-8"), re.M))
    assert in_the_manual - passed_on == {"SHIRMA_DATA"}  # The image sets that one.
    assert {"HTTPS_PROXY", "ALL_PROXY"} <= in_the_manual


def test_an_old_name_of_a_time_zone_is_known_on_a_system_that_has_none():
    script = "import zoneinfo; print('Europe/Kiev' in zoneinfo.available_timezones())"
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONTZPATH": ""}).strip()
        == b"True"
    )
